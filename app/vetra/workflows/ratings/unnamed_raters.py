"""Scores that come without names. They go by their file's name, which people change and reuse."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import count

from vetra.assessment.questions import Answers, Choice, Question
from vetra.wording import counted
from vetra.workflows.ratings.storing import NewRating, Rater
from vetra_db.rows import Connection, fetch, fetch_columns
from vetra_db.tables.ratings import rater, rating

_MOST_CHANGES_IN_ANY_CORRECTION = 4


def identify_raters(
    connection: Connection, ratings: Sequence[NewRating], answers: Answers
) -> list[NewRating]:
    """A renamed copy of a file is no new rater, and a stranger's file of the same name is no correction."""
    nameless: dict[Rater, list[NewRating]] = defaultdict(list)
    for new in ratings:
        if not new.given.rater:
            nameless[new.rater].append(new)
    found = {each: _identify(connection, each, own, answers) for each, own in nameless.items()}
    return [new if new.given.rater else new._replace(rater=found[new.rater]) for new in ratings]


def _identify(
    connection: Connection, supposed: Rater, ratings: Sequence[NewRating], answers: Answers
) -> Rater:
    rows = fetch(connection, rater, source_lang=supposed.source_lang, lang=supposed.lang)
    known = {supposed._replace(name=row.name, unnamed=row.unnamed): row.id for row in rows}
    if (namesake := supposed._replace(unnamed=True)) in known:
        if not answers.rater:
            _require_correction(connection, namesake, known, ratings)
        return namesake
    # Two people whom she has named are two, even if they agree on everything.
    others = (each for each in known if each.unnamed or supposed.unnamed)
    return next((each for each in others if _gave_just_these(connection, known[each], ratings)), supposed)


def _gave_just_these(connection: Connection, rater_id: int, ratings: Sequence[NewRating]) -> bool:
    subjects = {new.item.partition("\t")[0] for new in ratings}
    earlier = zip(*fetch_columns(connection, rating, ["item", "score"], rater_id=rater_id), strict=True)
    on_these = Counter((item, score) for item, score in earlier if item.partition("\t")[0] in subjects)
    return on_these == Counter((new.item, new.given.score) for new in ratings)


def _require_correction(
    connection: Connection, namesake: Rater, known: dict[Rater, int], ratings: Sequence[NewRating]
) -> None:
    """A correction changes a few scores. Another person changes most."""
    version_ids, scores = fetch_columns(connection, rating, ["version_id", "score"], rater_id=known[namesake])
    earlier, rated = set(zip(version_ids, scores, strict=True)), set(filter(None, version_ids))
    differs = [(new.version_id, new.given.score) not in earlier for new in ratings if new.version_id in rated]
    if sum(differs) > max(_MOST_CHANGES_IN_ANY_CORRECTION, len(differs) / 2):
        taken = {each.name for each in known}
        fresh = next(name for number in count(2) if (name := f"{namesake.name} {number}") not in taken)
        raise Question(
            f"it names no rater, and differs in {counted(sum(differs), 'score')} from an earlier file of "
            "this name. Whose is it?",
            "rater",
            [
                Choice(fresh, "Another rater's: keep both files' scores"),
                Choice(namesake.name, "The same rater's: replace the earlier scores"),
            ],
        )

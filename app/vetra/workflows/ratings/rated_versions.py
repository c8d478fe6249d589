"""Which version of a segment a score is about, once some segments have been repaired."""

from collections.abc import Sequence
from typing import NamedTuple

from vetra.assessment.line_finder import comparable
from vetra.assessment.questions import Choice, Question
from vetra.model import Version
from vetra.wording import counted
from vetra.workflows.ratings.storing import NewRating
from vetra_db.queries.ratings import with_raters
from vetra_db.rows import Connection

DELIVERED, CURRENT = "delivered", "current"
_EARLIEST_REAL_TIME = 1e9


class Located(NamedTuple):
    rating: NewRating
    versions: Sequence[Version]  # of its segment, oldest first


def rated_versions(connection: Connection, located: Sequence[Located], answer: str | None) -> list[Version]:
    if all(len(each.versions) == 1 for each in located):
        return [each.versions[0] for each in located]
    version_ids = {version.id for each in located for version in each.versions}
    stored = {
        (row.version_id, row.item, row.score, None if row.unnamed else row.name.casefold())
        for row in with_raters(connection, version_id=version_ids)
    }
    known = [_loaded_before(each, stored) for each in located]
    possible = [
        found if found and not answer else _possible(each) for each, found in zip(located, known, strict=True)
    ]
    # New scores for repaired lines and no others are a re-rating.
    is_rerating = all(len(each.versions) > 1 for each, found in zip(located, known, strict=True) if not found)
    if not answer and not is_rerating and (undecided := sum(len(versions) > 1 for versions in possible)):
        raise Question(
            f"{counted(undecided, 'score')} could be for the text before or after a repair. Which was rated?",
            "rated",
            [Choice(DELIVERED, "The text as first delivered"), Choice(CURRENT, "The text as it stands now")],
        )
    return [versions[0 if answer == DELIVERED else -1] for versions in possible]


def _loaded_before(located: Located, stored: set[tuple[int, str, float, str | None]]) -> Sequence[Version]:
    new = located.rating
    name = None if new.rater.unnamed else new.rater.name.casefold()
    shown = _possible(located)
    return [version for version in shown if (version.id, new.item, new.given.score, name) in stored][-1:]


def _possible(located: Located) -> Sequence[Version]:
    given = located.rating.given
    text = comparable(given.address.target or given.address.item)
    if quoted := [version for version in located.versions if comparable(version.text) == text]:
        return quoted[-1:]
    if given.ended and given.ended > _EARLIEST_REAL_TIME:
        return [version for version in located.versions if (version.made_at or 0) <= given.ended]
    return located.versions

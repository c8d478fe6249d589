"""Working out which delivery each row of a score file is about."""

from collections.abc import Callable, Collection, Sequence
from pathlib import PurePath
from typing import NamedTuple

from vetra.assessment.questions import Answers, Choice, Question
from vetra.errors import VetraError
from vetra.languages import language_name, languages_in_file_name, parse_language, same_language
from vetra.model import UNKNOWN_LANGUAGE, Delivery
from vetra.text import folded
from vetra.wording import listed


class Subject(NamedTuple):
    """What some rows say that they rate. Any part may be empty."""

    system: str
    source_lang: str
    lang: str

    @property
    def pair(self) -> tuple[str, str]:
        return self.source_lang, self.lang


def attribute(
    subjects: Sequence[Subject],
    deliveries: Sequence[Delivery],
    engines: Collection[str],
    file_name: str,
    answers: Answers,
) -> dict[Subject, Delivery]:
    """Subjects that are no delivery's are left out."""
    pool = [delivery for delivery in deliveries if answers.delivery in (None, delivery.name)]
    spoken = [subject for subject in subjects if _in_language(subject, pool)]
    if not spoken:
        languages = sorted({_pair_name(subject) for subject in subjects})
        raise VetraError(f"the scores are for {listed(languages)}, and no delivery to take them is.")
    chosen = _of_system(spoken, answers.system) if answers.system else spoken

    named = {
        subject: found
        for subject in chosen
        if (found := _named_by(subject.system, _in_language(subject, pool)))
    }
    if not named:
        _require_one_system(chosen, engines, answers)
        named = {subject: _in_language(subject, pool) for subject in chosen}
    found_for = {subject: _only(subject, candidates, file_name) for subject, candidates in named.items()}
    _require_one_subject_each(found_for)
    return found_for


def names_deliveries(titles: Sequence[str], deliveries: Sequence[Delivery]) -> bool:
    """Whether sheets or columns are named after deliveries and not raters. "Ben" is not Bengali."""
    return any(_named_by(title, deliveries) for title in titles if len(title) > 3 or not title.istitle())


def _named_by(name: str, deliveries: Sequence[Delivery]) -> list[Delivery]:
    """The deliveries that have this name, or else this vendor, or else this language."""
    if not name:
        return []
    language = parse_language(name) or ""
    return _first_match(
        deliveries,
        lambda delivery: folded(name) == folded(delivery.name),
        lambda delivery: folded(name) == folded(delivery.file_name) or _is_file_of(name, delivery.name),
        lambda delivery: folded(name) == folded(delivery.vendor),
        lambda delivery: language == delivery.lang,
        lambda delivery: same_language(language, delivery.lang),
    )


def _first_match(deliveries: Sequence[Delivery], *tests: Callable[[Delivery], bool]) -> list[Delivery]:
    return next(filter(None, (list(filter(test, deliveries)) for test in tests)), [])


def _is_file_of(file_name: str, name: str) -> bool:
    """`refA.txt` and `refA.de.txt` are files of `refA`, but `refA.v2` is something else."""
    rest = folded(file_name).removeprefix(folded(name) + ".")
    return rest != folded(file_name) and all(part.isalpha() and len(part) <= 5 for part in rest.split("."))


def _in_language(subject: Subject, deliveries: Sequence[Delivery]) -> list[Delivery]:
    from_source = [
        delivery
        for delivery in deliveries
        if not subject.source_lang
        or delivery.source_lang == UNKNOWN_LANGUAGE
        or same_language(subject.source_lang, delivery.source_lang)
    ]
    return _first_match(
        from_source,
        lambda delivery: "-" in subject.lang and subject.lang == delivery.lang,
        lambda delivery: not subject.lang or same_language(subject.lang, delivery.lang),
        lambda delivery: delivery.lang == UNKNOWN_LANGUAGE,
    )


def _pair_name(subject: Subject) -> str:
    return " to ".join(map(language_name, filter(None, subject.pair)))


def _of_system(subjects: Sequence[Subject], system: str) -> list[Subject]:
    exact = [subject for subject in subjects if subject.system == system]
    if found := exact or [subject for subject in subjects if folded(subject.system) in (folded(system), "")]:
        return found
    raise _which_system(f'the file has no system "{system}". Which one is the delivery?', subjects)


def _require_one_system(subjects: Sequence[Subject], engines: Collection[str], answers: Answers) -> None:
    if len({subject.system for subject in subjects}) > 1:
        raise _which_system("no system in the file has a delivery's name. Which one is it?", subjects)
    system = subjects[0].system
    if not answers.system and any(
        folded(system) == folded(name) or _is_file_of(system, name) for name in engines
    ):
        raise _which_system(
            f'"{system}" is the name of an engine. Is it the delivery all the same?', subjects
        )


def _require_one_subject_each(deliveries: dict[Subject, Delivery]) -> None:
    first_for: dict[Delivery, Subject] = {}
    for subject, delivery in deliveries.items():
        first = first_for.setdefault(delivery, subject)
        if folded(first.system) != folded(subject.system):
            raise _which_system(f'two systems could be "{delivery.name}". Which one is?', [first, subject])
        if first.lang and subject.lang and not same_language(first.lang, subject.lang):
            raise VetraError(
                f'the scores are for several languages. Set the language of "{delivery.name}" first.'
            )


def _which_system(text: str, subjects: Sequence[Subject]) -> Question:
    systems = sorted({subject.system for subject in subjects}, key=folded)
    return Question(text, "system", [Choice(system) for system in systems if system])


def _only(subject: Subject, candidates: Sequence[Delivery], file_name: str) -> Delivery:
    if len(candidates) == 1:
        return candidates[0]
    if len(found := _in_title(file_name, candidates)) == 1:
        return found[0]
    whose = f'"{subject.system}"' if subject.system else "the scores"
    choices = [
        Choice(delivery.name, ", ".join(filter(None, (language_name(delivery.lang), delivery.vendor))))
        for delivery in candidates
    ]
    raise Question(f"{whose} could belong to several deliveries. Which was rated?", "delivery", choices)


def _in_title(title: str, deliveries: Sequence[Delivery]) -> list[Delivery]:
    """`refA.scores.csv` names a delivery, and `scores.de.csv` a language. `Ben.csv` names only a rater."""
    stem = PurePath(title).stem
    words = {folded(title), folded(stem)} | {
        folded(stem).removeprefix(f"scores{joint}").removesuffix(f"{joint}scores") for joint in "._- "
    }
    language = None if stem.isalpha() and len(stem) == 3 else languages_in_file_name(title)[1]
    return _first_match(
        deliveries,
        lambda delivery: folded(delivery.name) in words,
        # On a score file, "da" is Direct Assessment sooner than Danish.
        lambda delivery: language == delivery.lang != "da",
    )

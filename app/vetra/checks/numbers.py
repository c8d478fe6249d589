"""Numbers, compared by value."""

from collections import Counter
from collections.abc import Iterator

from vetra.checks.bitext import Bitext
from vetra.checks.figures import Figure, figures_in, says_the_same
from vetra.checks.findings import Flaw
from vetra.lines import Floats, Lines, indexes
from vetra.wording import listed

_OFTEN_SPELLED_OUT = 20
_MOST_TO_RECONCILE = 30  # differing figures in one line


def numbers(bitext: Bitext) -> Iterator[Flaw]:
    """A number is changed, missing or added."""
    in_source, in_target = _digits_by_line(bitext.source), _digits_by_line(bitext.target)
    fewest_digits = _digits_never_spelled_out(in_source, in_target)
    for line in indexes(in_source != in_target):
        source, target = figures_in(bitext.source[line]), figures_in(bitext.target[line])
        missing, added = _unmatched(source, target, bitext)
        # One missing and another present is a far stronger sign than either alone.
        if not (missing and added):
            missing = [figure for figure in missing if _is_needed(figure, target, fewest_digits)]
            added = [figure for figure in added if _is_unfounded(figure, source, bitext)]
        if missing or added:
            spans, source_spans = (tuple(figure.span for figure in side) for side in (added, missing))
            yield Flaw(line, "warning", _message(missing, added), spans, source_spans)


def _digits_by_line(lines: Lines) -> Floats:
    """Equal on two lines that have the same runs of digits, in any order."""
    return lines.total_of_words(lines.words.is_number * lines.words.spelling.astype(float))


def _digits_never_spelled_out(in_source: Floats, in_target: Floats) -> int:
    """From how many significant digits on this translator can be expected to write a figure."""
    in_words = (((in_source > 0) & (in_target == 0)).sum() - 2) / max(1, (in_source > 0).sum())
    return 2 if in_words < 0.03 else 3 if in_words < 0.25 else 5


def _unmatched(
    source: list[Figure], target: list[Figure], bitext: Bitext
) -> tuple[list[Figure], list[Figure]]:
    missing, added = _without_equals(source, target), _without_equals(target, source)
    if len(missing) + len(added) > _MOST_TO_RECONCILE:
        return missing, added
    same = {
        (original, rendered)
        for original in missing
        for rendered in added
        if says_the_same(original, bitext.source_lang, rendered, bitext.lang)
    }
    explained_here, explained_there = {pair[0] for pair in same}, {pair[1] for pair in same}
    return (
        [figure for figure in missing if figure not in explained_here and not _is_regrouped(figure, added)],
        [figure for figure in added if figure not in explained_there and not _is_regrouped(figure, missing)],
    )


def _without_equals(these: list[Figure], those: list[Figure]) -> list[Figure]:
    available = Counter(value for figure in those for value in figure.values)
    left = []
    for figure in these:
        if any(available[value] > 0 for value in figure.values):
            available.subtract(figure.values)
        else:
            left.append(figure)
    return left


def _is_regrouped(figure: Figure, others: list[Figure]) -> bool:
    """Dates, times and scores are joined and parted in many ways: 10.30, 10 h 30."""
    known = {part for other in others for part in other.parts}
    unknown = [part for part in figure.parts if part not in known]
    month_in_words = (
        len(figure.parts) == 3 and len(unknown) == 1 and 1 <= unknown[0] <= 12 and ":" not in figure.text
    )
    return not unknown or month_in_words


def _is_needed(figure: Figure, target: list[Figure], fewest_digits: int) -> bool:
    if any(figure.values & other.values for other in target):
        return False  # the source says it twice
    return (
        not figure.is_aside
        and max(figure.values) > _OFTEN_SPELLED_OUT
        and figure.significant_digits >= fewest_digits
    )


def _is_unfounded(figure: Figure, source: list[Figure], bitext: Bitext) -> bool:
    """A short or round figure may stand for the source's words."""
    return figure.significant_digits > 2 and not any(
        says_the_same(original, bitext.source_lang, figure, bitext.lang)
        for original in source[:_MOST_TO_RECONCILE]
    )


def _message(missing: list[Figure], added: list[Figure]) -> str:
    theirs, ours = listed([figure.text for figure in missing]), listed([figure.text for figure in added])
    if missing and added:
        return f"The source has {theirs} where the translation has {ours}."
    return f"The translation lacks the number {theirs}." if missing else f"The source does not have {ours}."

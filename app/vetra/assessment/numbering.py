"""Working out what a score file's item ids mean.

Scores on the wrong lines send good work back and let bad work pass. So every meaning is tried on every
row, and where the evidence leaves two standing, the user is asked.
"""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vetra.assessment.line_finder import LineFinder, whole_number
from vetra.assessment.questions import Choice, Question
from vetra.assessment.score_rows import Address, Numbering, ScoreRow
from vetra.errors import VetraError
from vetra.text import squeezed
from vetra.wording import shortened

_COMMON = (Numbering.FROM_1, Numbering.FROM_0, Numbering.SEGMENT_ID, Numbering.TEXT)
_STRAY_IDS = 2  # typing slips
_STRAY_SHARE = 0.02
_FEWEST_TELLING_SPANS = 5
_EXAMPLE_LENGTH = 60


class Reading(NamedTuple):
    numbering: Numbering
    basis: str


# The lines found for each address that fits.
Landings = dict[Address, Sequence[int]]


def work_out_numbering(
    rows: Sequence[ScoreRow], finder: LineFinder, usual: Sequence[Numbering], others: Iterable[Address] = ()
) -> Reading:
    """`others` are the ids of other systems' rows on the same source, which are evidence too."""
    addresses = list(dict.fromkeys([*(row.address for row in rows), *others]))
    in_documents = [address for address in addresses if finder.knows_document(address.doc)]
    addresses = in_documents or addresses
    trials = {numbering: _landings(addresses, finder, numbering) for numbering in finder.numberings}
    most = max(map(len, trials.values()))
    if not most:
        raise VetraError(_nothing_fits(addresses[0], finder))
    best = {numbering: found for numbering, found in trials.items() if len(found) == most}

    if any(address.source or address.target for address in addresses):
        return Reading(next(iter(best)), "the text agrees")
    # Rows such as "Average" speak against no count.
    numbered = sum(whole_number(address.item) is not None for address in addresses)
    strays, tolerated = numbered - most, _STRAY_SHARE * len(addresses)
    # A wrong count still puts most rows in the right document, so nearly all must be.
    if in_documents and strays <= tolerated and (only := _only(best, list(Numbering))):
        return Reading(only, "the documents agree")
    if strays <= max(_STRAY_IDS, tolerated):
        if only := _best_by_spans(best, rows, finder):
            return Reading(only, "the marked errors fall on whole words")
        if only := _only(best, usual):
            return Reading(only, "as is usual in this layout")
        # Ids beside unknown documents may count within them, and then any fit is chance.
        if not any(address.doc for address in addresses) and (only := _only(best, _COMMON)):
            return Reading(only, "nothing else fits")
    raise _question(trials, len(addresses), finder)


def lines_of(rows: Sequence[ScoreRow], finder: LineFinder, numbering: Numbering) -> list[int | str]:
    """For each row its line, from 0, or the reason why it has none."""
    found = {address: finder.find(address, numbering) for address in {row.address for row in rows}}
    turns: dict[tuple[str, Sequence[int]], dict[int, int]] = defaultdict(dict)
    for row in rows:
        if len(found[row.address]) > 1:
            seen = turns[row.rater, tuple(found[row.address])]
            seen.setdefault(row.row, len(seen))

    def line_of(row: ScoreRow) -> int | str:
        lines = found[row.address]
        if len(lines) < 2:
            return lines[0] if lines else finder.why_not_found(row.address, numbering)
        # A text that stands three times in both files is matched in order.
        seen = turns[row.rater, tuple(lines)]
        return lines[seen[row.row]] if len(seen) == len(lines) else "fits several lines; add a Line column"

    return [line_of(row) for row in rows]


def _landings(addresses: Sequence[Address], finder: LineFinder, numbering: Numbering) -> Landings:
    found = {address: lines for address in addresses if (lines := finder.find(address, numbering))}
    claims = {(lines[0], address.doc) for address, lines in found.items() if address.doc and len(lines) == 1}
    two_documents_share_a_line = len(claims) > len({line for line, _ in claims})
    return {} if two_documents_share_a_line else found


def _distinct(trials: dict[Numbering, Landings]) -> dict[Numbering, Landings]:
    """Meanings that lead to the same lines are one."""
    kept: dict[Numbering, Landings] = {}
    for numbering, found in trials.items():
        if found and found not in kept.values():
            kept[numbering] = found
    return kept


def _only(trials: dict[Numbering, Landings], among: Sequence[Numbering]) -> Numbering | None:
    standing = list(_distinct({numbering: trials[numbering] for numbering in among if numbering in trials}))
    return standing[0] if len(standing) == 1 else None


def _best_by_spans(
    trials: dict[Numbering, Landings], rows: Sequence[ScoreRow], finder: LineFinder
) -> Numbering | None:
    """Raters mark whole words. Laid over the wrong line, their marks cut words in two."""
    marks = [(row.address, error.span) for row in rows for error in row.spans if error.span]
    hits = {
        numbering: sum(
            any(all(_is_word_edge(text, edge) for edge in span) for text in finder.lines[line].texts)
            for address, span in marks
            for line in found.get(address, ())
        )
        for numbering, found in _distinct(trials).items()
    }
    leader = max(hits, key=hits.__getitem__)
    runner_up = max((count for numbering, count in hits.items() if numbering != leader), default=0)
    telling = hits[leader] >= max(len(marks) / 2, 2 * runner_up + _FEWEST_TELLING_SPANS)
    return leader if telling else None


def _is_word_edge(text: str, offset: int) -> bool:
    if offset > len(text):
        return False
    around = f" {text} "[offset : offset + 2]
    return any(unicodedata.category(character)[0] not in "LMN" for character in around)


def _nothing_fits(address: Address, finder: LineFinder) -> str:
    if address.source or address.target:
        return (
            "none of the file's texts is in the delivery. Choose the delivery that was rated, "
            "or remove the text columns to match by line."
        )
    if address.doc and not finder.knows_document(address.doc):
        return (
            f'the ids count within documents such as "{address.doc}", which the delivery does not have. '
            "Import the delivery with its document ids."
        )
    return (
        f'no id, such as "{address.item}", is one of the delivery\'s {len(finder.lines):,} lines or '
        "segment IDs. Choose the delivery that was rated."
    )


def _question(trials: dict[Numbering, Landings], ids: int, finder: LineFinder) -> Question:
    choices = []
    for numbering, found in sorted(_distinct(trials).items(), key=lambda trial: -len(trial[1])):
        address, (line, *_) = next(iter(found.items()))
        opening = shortened(squeezed(finder.lines[line].source), _EXAMPLE_LENGTH)
        example = f"Id {address.item} is line {line + 1:,}, “{opening}”"
        meaning = f"{numbering.meaning[0].upper()}{numbering.meaning[1:]}"
        choices.append(Choice(numbering.value, f"{meaning}: {len(found):,} of {ids:,} ids fit. {example}"))
    return Question("it is not certain what the item ids count. Which is it?", "ids", choices)

"""Laying a file's segments beside those of its source."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from vetra.alignment.steps import Realignment
from vetra.errors import VetraError
from vetra.formats.values import SkippedRow, Unit
from vetra.text import squeezed
from vetra.wording import counted, listed
from vetra.workflows.importing.plan import PlannedFile, Role
from vetra.workflows.importing.sources import SourceText, without_blank_end


class WrongLineCount(VetraError):
    """`fix` is where the window's realign view starts; it has no steps where none could be proposed."""

    def __init__(self, message: str, fix: Realignment, source_lang: str | None) -> None:
        super().__init__(message)
        self.fix, self.source_lang = fix, source_lang


@dataclass(frozen=True)
class Fitted:
    units: list[Unit]  # one for each line of the source
    moved: bool = False  # some no longer stand where the file has them
    fix: Realignment | None = None
    skipped: list[SkippedRow] = field(default_factory=list)


def fit_lines(planned: PlannedFile, units: list[Unit], source: SourceText) -> Fitted:
    """By ids where both sides have them, and otherwise line by line."""
    if by_id := _fit_by_id(planned.file.name, units, source):
        return by_id
    units = without_blank_end(units, keep=len(source))
    if len(units) == len(source):
        return Fitted(units)
    counts = f"{planned.file.name} has {counted(len(units), 'line')}, but {source.name} has {len(source):,}."
    if planned.role == Role.ENGINE:
        raise VetraError(f"{counts} An engine's output needs one line for each line of the source.")
    fix = _realignment(planned, [unit.target for unit in units], source, counts)
    fitted = [(units[row.lines[0]] if row.lines else Unit(""))._replace(target=row.text) for row in fix.rows]
    skipped = [SkippedRow(f"line {line + 1:,}", f"set aside: {text}") for line, text in fix.set_aside.items()]
    return Fitted(fitted, moved=True, fix=fix, skipped=skipped)


def _realignment(planned: PlannedFile, lines: list[str], source: SourceText, counts: str) -> Realignment:
    from vetra.alignment.proposal import Unalignable, propose

    hers = Realignment(source.source.texts, lines, planned.steps or ())
    if not hers.surplus:
        return hers
    try:
        fix = propose(source.source.texts, lines)
    except Unalignable as error:
        raise WrongLineCount(f"{counts} {error}", hers, source.lang) from error
    if not planned.realign:
        raise WrongLineCount(
            f"{counts} {fix.drift()} Ask for a corrected file, or realign it (--realign).", fix, source.lang
        )
    return fix


def _fit_by_id(name: str, units: list[Unit], source: SourceText) -> Fitted | None:
    ids, wanted = map(_numbered, _comparable_ids(units, source))
    if set(ids).isdisjoint(wanted):
        return None
    by_id = dict(zip(ids, units, strict=True))
    fitted = [by_id.pop(each, Unit("")) for each in wanted]
    strays = {" ".join(filter(None, [unit.doc, f"segment {unit.key}"])): unit for unit in by_id.values()}
    if strays and len(ids) == len(wanted):
        raise VetraError(
            f"{name} has as many segments as {source.name}, but other ids: {listed(list(strays), 3)}. "
            "Give both the same ids, or remove them to pair the segments in order."
        )
    skipped = [SkippedRow(place, f"not in the source: {unit.target}") for place, unit in strays.items()]
    return Fitted(fitted, moved=ids != wanted, skipped=skipped)


def _comparable_ids(units: list[Unit], source: SourceText) -> tuple[Sequence[Hashable], Sequence[Hashable]]:
    """The file's and the source's, of the surest kind that both have."""
    keys, docs, source_docs = [unit.key for unit in units], [unit.doc for unit in units], source.source.docs
    if all(keys) and source.keys and all(source.keys):
        if any(docs) and any(source_docs):
            return list(zip(docs, keys, strict=True)), list(zip(source_docs, source.keys, strict=True))
        return keys, source.keys
    if all(keys) and set(keys) == set(lines := [str(line) for line in range(1, len(source) + 1)]):
        return keys, lines
    return (docs, source_docs) if all(docs) and Counter(docs) == Counter(source_docs) else ((), ())


def _numbered(ids: Iterable[Hashable]) -> list[tuple[Hashable, int]]:
    """Each id with how often it has come before."""
    seen: Counter[Hashable] = Counter()
    numbered = []
    for each in ids:
        numbered.append((each, seen[each]))
        seen[each] += 1
    return numbered


def fit_by_source(name: str, units: list[Unit], sources: Sequence[SourceText]) -> tuple[SourceText, Fitted]:
    """For an engine's output that names each segment's source, and may cover only some, in any order."""
    by_text = defaultdict(list)
    for unit in units:
        by_text[squeezed(unit.source or "")].append(unit)
    texts = {source: [squeezed(text) for text in source.source.texts] for source in sources}
    source = max(sources, key=lambda each: len(by_text.keys() & set(texts[each])), default=None)
    if source is None or by_text.keys().isdisjoint(texts[source]):
        raise VetraError(f"{name} translates none of this project's sources. Import the delivery first.")
    fitted = [
        found[min(turn, len(found) - 1)] if (found := by_text.get(str(text))) else Unit("")
        for text, turn in _numbered(texts[source])
    ]
    known = set(texts[source])
    skipped = [
        SkippedRow(f"segment {number:,}", "its source is not in the project")
        for number, unit in enumerate(units, 1)
        if squeezed(unit.source or "") not in known
    ]
    return source, Fitted(fitted, skipped=skipped)

"""Lining a file up with its source, outside any project."""

from collections.abc import Collection, Iterable
from pathlib import Path

from vetra.alignment.proposal import Unalignable, cuts_in, propose
from vetra.alignment.steps import Realignment, Step
from vetra.errors import VetraError
from vetra.formats.limits import read_bytes
from vetra.formats.reading import read_file
from vetra.formats.values import ReadOptions, Translation, Unit
from vetra.formats.writing import write_text
from vetra.saving import save_files
from vetra.wording import counted


def propose_for_files(source: Path, translation: Path) -> Realignment:
    try:
        return propose(_lines(source), _lines(translation))
    except Unalignable as error:
        raise VetraError(f"{translation.name} does not fit {source.name}. {error}") from error


def adjusted(fix: Realignment, left_alone: Collection[int], added: Iterable[Step]) -> Realignment:
    """Without the steps on some lines, and with others. A split at 0 is made where it seems best."""
    for step in fix.steps:
        if step.line in left_alone:
            fix = fix.without(step)
    for step in added:
        if step.kind == "split" and not step.at and 0 <= step.line < len(fix.delivered):
            step = step._replace(at=cuts_in(fix.delivered[step.line], [1, 1])[0])
        fix = fix.adding(step)
    return fix


def save_realigned(fix: Realignment, path: Path, *, overwrite: bool = False) -> None:
    if fix.surplus:
        remedy = "Drop or merge" if fix.surplus > 0 else "Split or leave gaps for"
        raise VetraError(
            f"These steps give {counted(len(fix.rows), 'line')} for a source of {len(fix.sources):,}. "
            f"{remedy} {abs(fix.surplus):,} more."
        )
    save_files({path: write_text(Translation([Unit(row.text) for row in fix.rows]))}, overwrite=overwrite)


def _lines(path: Path) -> list[str]:
    translations = read_file(path.name, read_bytes(path), ReadOptions()).translations
    if len(translations) != 1 or any(unit.source is not None for unit in translations[0].units):
        raise VetraError(f"{path.name} holds more than one text. Give a file with one language only.")
    return [unit.target for unit in translations[0].units]

"""Quality-estimation data in the layout of MLQE-PE (Fomicheva et al., 2022)."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from vetra.formats.lines import on_one_line

_HEADINGS = ("index", "original", "translation", "scores", "mean", "z_scores", "z_mean", "model_scores")


class Assessment(NamedTuple):
    source: str
    translation: str
    scores: list[float]
    mean: float
    z_scores: list[float]
    z_mean: float


class PostEdit(NamedTuple):
    """A line of each file. The names are the files' endings, and the texts are tokenised."""

    src: str
    mt: str
    pe: str
    hter: str
    tags: str


def assessment_files(langs: tuple[str, str], split: str, rows: Sequence[Assessment]) -> dict[str, bytes]:
    """By path inside the data set. `model_scores`, an MT system's own confidence, is left empty."""
    table: list[Sequence[object]] = [_HEADINGS, *((index, *row, "") for index, row in enumerate(rows))]
    lines = ("\t".join(on_one_line(str(cell)).replace("\t", " ") for cell in row) for row in table)
    return {f"direct-assessments/{'-'.join(langs)}/{split}.{''.join(langs)}.df.short.tsv": _as_file(lines)}


def post_editing_files(langs: tuple[str, str], split: str, rows: Sequence[PostEdit]) -> dict[str, bytes]:
    return {
        f"post-editing/{'-'.join(langs)}/{split}.{ending}": _as_file(lines)
        for ending, lines in zip(PostEdit._fields, zip(*rows, strict=True), strict=True)
    }


def _as_file(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()

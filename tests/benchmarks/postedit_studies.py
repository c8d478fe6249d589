"""Public translations whose origin is known, for fitting and measuring post-edit detection."""

import json
from dataclasses import dataclass

from tests.conftest import SHARED_DATA
from tests.text_files import lines_of

# MLQE-PE's Nepali and Sinhala engines were so poor that their editors started again, and its Estonian
# post-edits are among the studies already.
MLQE_PAIRS = ("en-de", "en-zh", "ro-en", "ru-en")


@dataclass(frozen=True)
class Study:
    name: str
    sources: list[str]
    engines: dict[str, list[str]]
    from_scratch: dict[str, list[str]]
    post_edited: dict[str, list[str]]  # by the engine that was edited
    docs: list[str] | None = None

    @property
    def two_sided(self):
        return bool(self.from_scratch and self.post_edited)


def texts_in(folder):
    return {path.stem: lines_of(path) for path in sorted(folder.glob("*.txt"))}


def wmt_references():
    """Each labelled reference's folder, name, and the engine that it was edited from, if any."""
    for entry in json.loads((SHARED_DATA / "wmt" / "expected.json").read_bytes()):
        path = SHARED_DATA / "wmt" / entry["delivery"]
        yield path.parent, path.name, entry["engine"]


def all_studies():
    """WMT's post-edited references are never fitted on: nobody knows which of their lines were edited."""
    for folder in sorted((SHARED_DATA / "post-editing").iterdir()):
        texts = (texts_in(folder / name) for name in ("mt", "scratch", "post-edited"))
        yield Study(folder.name, lines_of(folder / "source.txt"), *texts, lines_of(folder / "docs.txt"))
    honest = {}
    for folder, name, engine in wmt_references():
        if engine is None:
            honest.setdefault(folder, {})[name] = lines_of(folder / f"{name}.txt")
    for folder, references in honest.items():
        yield Study(folder.name, lines_of(folder / "source.txt"), texts_in(folder / "mt"), references, {})
    for pair in MLQE_PAIRS:
        stem = SHARED_DATA / "mlqe-pe" / "post-editing" / pair / "dev"
        sources, raw, edited = (lines_of(stem.with_suffix(suffix)) for suffix in (".src", ".mt", ".pe"))
        yield Study(f"mlqe-pe-{pair}", sources, {"nmt": raw}, {}, {"nmt": edited})

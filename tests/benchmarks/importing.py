"""Reading deliveries, beside the library that a script would use for each format.

Run from the project's root: python -m tests.benchmarks.importing [SEGMENTS]
translate-toolkit (GPL) is timed where it is installed; Vetra does not depend on it.
"""

import sys
import tempfile
import time
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

import docx
import pandas as pd
import polib

from tests.conftest import SHARED_DATA
from tests.formats.delivered import WRITERS
from vetra.formats.lines import read_lines
from vetra.formats.reading import read_file
from vetra.formats.rewriting import rewrite
from vetra.formats.values import ReadOptions
from vetra.workflows.importing.loading import import_files
from vetra.workflows.importing.requests import ImportRequest, plan_import
from vetra.workflows.project import Project

NTREX = SHARED_DATA / "ntrex"


def with_python_docx(data):
    return [[cell.text for cell in row.cells] for row in docx.Document(BytesIO(data)).tables[0].rows]


def with_toolkit(data):
    from translate.storage import tmx, xliff

    store = xliff.xlifffile if b"<xliff" in data[:200] else tmx.tmxfile
    return [(unit.source, unit.target) for unit in store.parsestring(data).units]


PEERS = {
    "news.xlsx": ("pandas.read_excel", lambda data: pd.read_excel(BytesIO(data), engine="openpyxl")),
    "news.csv": ("pandas.read_csv", lambda data: pd.read_csv(BytesIO(data))),
    "news.docx": ("python-docx", with_python_docx),
    "news.po": ("polib", lambda data: polib.pofile(data.decode())),
}
if find_spec("translate"):
    PEERS |= dict.fromkeys(("news.xlf", "news.sdlxliff", "news.tmx"), ("translate-toolkit", with_toolkit))


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main(size=10_000):
    files = [NTREX / f"newstest2019-{side}.txt" for side in ("src.eng", "ref.deu")]
    pairs = list(zip(*(read_lines(file.name, file.read_bytes()) for file in files), strict=True))
    pairs = (pairs * (size // len(pairs) + 1))[:size]
    print(f"{'':16}{'segments':>9}{'read':>8}{'rewrite':>9}{'peer':>8}")
    for name, write in WRITERS.items():
        written = pairs[:2000] if name == "news.docx" else pairs  # python-docx writes slowly
        data, changes = write(written), dict.fromkeys(range(0, len(written), 10), ("Neu.", ()))
        read_file(name, write(pairs[:5]), ReadOptions())
        reading = seconds(read_file, name, data, ReadOptions())
        rewriting = seconds(rewrite, name, data, ReadOptions(), "", changes)
        peer = f"{seconds(PEERS[name][1], data):8.2f}  {PEERS[name][0]}" if name in PEERS else ""
        print(f"{name:16}{len(written):9,}{reading:8.2f}{rewriting:9.2f}{peer}")
    with tempfile.TemporaryDirectory() as folder, Project.create(Path(folder, "ntrex.vetra")) as project:
        taken = seconds(lambda: import_files(project, plan_import(ImportRequest([NTREX]))))
    print(f"All of NTREX, stored and checked: {taken:.1f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""A whole round on the command line, at the usual size and at ten times that: seconds and peak memory.

    python -m tests.benchmarks.commands

The delivery is WMT22's German-English refA with four engines (1,984 lines). The large one repeats it, with
a word added to tell the copies apart. One line in ten is scored low, and comes back as refB has it.
"""

import os
import random
import subprocess
import time
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import openpyxl

from tests.conftest import SHARED_DATA

CASE = SHARED_DATA / "wmt" / "wmt22-de-en"
ROUND = [
    "import P refA.txt --source source.txt --docs docs.txt --source-lang de --lang en",
    "add-mt P mt --lang en",
    "add-scores P scores.csv",
    "status P",
    "intake P",
    "segments P --json",
    "evidence P",
    "evidence-report P --internal --out evidence.html",
    "sample P",
    "raters P",
    "estimate P --no-model",
    "add-column P --against ONLINE-B --metric chrf",
    "correlations P",
    "rank-engines P",
    "export-segments P --out view.xlsx",
    "export-repairs P --out out",
    "import-repairs P returned.xlsx",
    "effort P",
    "correct P 1 Corrected.",
    "undo P",
    "report P --out report.pdf",
    "hand-over P --delivery refA --out colleague.vetra",
    "merge P colleague.vetra",
    "release P --force --out release",
]


def write_case(copies):
    Path("mt").mkdir()
    for path in CASE.rglob("*.txt"):
        lines = path.read_text("utf-8").removesuffix("\n").split("\n")
        copied = [f"{line} {'abcdefghij'[copy] * 3}" for copy in range(copies) for line in lines]
        path.relative_to(CASE).write_text("\n".join(copied), "utf-8")
    generator, numbers = random.Random(0), range(1, len(copied) + 1)
    Path("docs.txt").write_text("\n".join(f"doc{number // 20}" for number in numbers))
    scores = [f"{each},{generator.randrange(50) + (50 if each % 10 else 0)},r{each % 7}" for each in numbers]
    Path("scores.csv").write_text("\n".join(["line,score,rater", *scores]))


def answer_the_workbook():
    sources, repairs = (Path(name).read_text("utf-8").split("\n") for name in ("source.txt", "refB.txt"))
    by_source = dict(zip(sources, repairs, strict=True))
    book = openpyxl.load_workbook(next(Path("out").rglob("*.xlsx")))
    headings, *rows = book.worksheets[0].rows
    source, repair = map([cell.value for cell in headings].index, ("Source", "Repaired translation"))
    for row in rows:
        row[repair].value = by_source[row[source].value]
    book.save("returned.xlsx")


def play(copies):
    with TemporaryDirectory() as folder, chdir(folder):
        write_case(copies)
        for line in ROUND:
            if "returned.xlsx" in line:
                answer_the_workbook()
            start = time.perf_counter()
            command = ["vetra", *line.replace(" P", " job.vetra", 1).split()]
            _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
            assert status == 0, line
            yield f"{time.perf_counter() - start:5.1f} s {usage.ru_maxrss / 1024:5.0f} MB"


if __name__ == "__main__":
    for line, usual, tenfold in zip(ROUND, list(play(1)), play(10), strict=True):
        print(f"{line.split()[0]:18} {usual}   {tenfold}", flush=True)

"""A large repair batch out and back: Vetra beside plain pandas with openpyxl.

    python -m tests.benchmarks.repair_round_trip [ROWS]

Both write the same cells and read the same returned workbook, in which four rows in five are repaired.
pandas then merges the answers by ID. Vetra also gathers the rows from a project, records the batch, stores
the repairs as versions that can be undone, and checks them.
"""

import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

from tests.building import deliver
from tests.conftest import SHARED_DATA
from vetra.formats.lines import read_lines
from vetra.formats.tables import read_sheets
from vetra.formats.workbook import SheetColumn, Table, write_workbook
from vetra.model import Decision
from vetra.parallel import tune_process
from vetra.review_terms import Verdict
from vetra.workflows.decisions import decide
from vetra.workflows.project import Project
from vetra.workflows.repairs.applying import apply_returns
from vetra.workflows.repairs.returning import read_returns
from vetra.workflows.repairs.sending import next_batches, send_batches

wall, cpu = Counter(), Counter()


@contextmanager
def timed(step):
    started = time.perf_counter(), time.process_time()
    yield
    wall[step] += time.perf_counter() - started[0]
    cpu[step] += time.process_time() - started[1]


def ntrex(ending, rows):
    """The file over and over, with each pass made different, as a workbook stores equal texts only once."""
    path = next((SHARED_DATA / "ntrex").rglob(f"*-{ending}.txt"))
    lines = read_lines(path.name, path.read_bytes())
    return [f"{lines[row % len(lines)]} ({row // len(lines)})" for row in range(rows)]


def answer(workbook, back):
    heading, *rows = (row.cells for row in read_sheets(workbook.name, workbook.read_bytes())[0].rows)
    sent = pd.DataFrame(rows, columns=heading)
    current, repaired = heading.index("Current translation"), heading.index("Repaired translation")
    for number, row in enumerate(rows):
        if number % 5:
            row[repaired] = row[current].replace(" ", " auch ", 1)
    back.write_bytes(write_workbook([Table("Repairs", list(map(SheetColumn, heading)), rows)]))
    return sent


def main(rows):
    tune_process()  # as the program does; pandas gains from it too
    with TemporaryDirectory() as scratch, Project.create(Path(scratch, "large.vetra")) as project:
        back = Path(scratch, "back.xlsx")
        delivery = deliver(project, ntrex("src.eng", rows), ntrex("ref.deu", rows))
        decide(project, delivery.segment_ids, Decision(Verdict.REPAIR, "Omission", "major"))
        with timed("Vetra: out"):
            (workbook,) = send_batches(project, next_batches(project), Path(scratch))
        sent = answer(workbook, back)
        with timed("Vetra: back, to the preview"):
            plan = read_returns(project, [back])
        with timed("Vetra: storing and checking the repairs"):
            apply_returns(project, plan)
        with timed("pandas: out"):
            sent.to_excel(Path(scratch, "pandas.xlsx"), index=False, engine="openpyxl")
        with timed("pandas: back"):
            returned = pd.read_excel(back, engine="openpyxl", dtype=str)
            merged = sent[["ID", "Current translation"]].merge(
                returned[["ID", "Repaired translation"]], on="ID"
            )
    print(
        f"{rows:,} rows. Vetra: {plan.summary}. pandas: {merged['Repaired translation'].count():,} repaired."
    )
    for step in wall:
        print(f"{step:42}{wall[step]:6.1f} s{cpu[step]:6.1f} s of CPU")
    for name, clock in ("wall", wall), ("CPU", cpu):
        peer = clock["pandas: out"] + clock["pandas: back"]
        own = clock.total() - peer
        files_only = own - clock["Vetra: storing and checking the repairs"]
        print(
            f"By {name} time: {peer / own:.2f} times as fast, or {peer / files_only:.2f} up to the preview."
        )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 50_000)

"""How well returned rows are judged, with MLQE-PE's professional post-edits standing in for repairs.

    python -m tests.benchmarks.repair_screening

The rows are those of the train sets that scored below 50 and were edited, in batches of 50.
"""

import csv
from collections import Counter
from itertools import compress
from random import Random

from tests.conftest import SHARED_DATA
from vetra.formats.lines import read_lines
from vetra.repairs.concerns import Repair, concerns_about
from vetra.repairs.outcomes import read_rows
from vetra.repairs.row_ids import RowId
from vetra.repairs.values import Outcome, ReturnedRow, SentRow

BATCH = 50


def repairs(pair):
    folder = SHARED_DATA / "mlqe-pe"
    with next((folder / "direct-assessments" / pair).glob("train*.tsv")).open(encoding="utf-8") as file:
        scores = [float(row["mean"]) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    paths = [folder / "post-editing" / pair / f"train.{kind}" for kind in ("src", "mt", "pe")]
    rows = zip(*(read_lines(path.name, path.read_bytes()) for path in paths), strict=True)
    return [row for row, score in zip(rows, scores, strict=True) if score < 50 and row[1] != row[2]]


def applied(rows, texts):
    sent = {
        RowId("BBBBBBB", number): SentRow(source, text, text) for number, (source, text, _) in enumerate(rows)
    }
    returned = [ReturnedRow("", "", row_id, repair=text) for row_id, text in zip(sent, texts, strict=True)]
    return [reading.outcome is Outcome.REPAIRED for reading in read_rows(returned, sent)]


def main():
    counts, random = Counter(), Random(1)
    for pair in sorted(path.name for path in (SHARED_DATA / "mlqe-pe" / "post-editing").iterdir()):
        every = repairs(pair)
        for rows in (every[start : start + BATCH] for start in range(0, len(every) - BATCH + 1, BATCH)):
            texts = [repair for *_, repair in rows]
            shuffled = random.sample(texts, BATCH)
            counts["repairs"] += BATCH
            one_astray = [texts[1], *texts[1:]]
            astray = list(map(str.__ne__, texts, shuffled))
            counts["in their own rows, but held"] += BATCH - sum(applied(rows, texts))
            counts["in a column one row off, but applied"] += sum(applied(rows, texts[1:] + texts[:1]))
            counts["astray in a shuffled column"] += sum(astray)
            counts["astray in a shuffled column, but applied"] += sum(
                compress(applied(rows, shuffled), astray)
            )
            counts["astray alone"] += 1
            counts["astray alone, but applied"] += applied(rows, one_astray)[0]
            counts["called trivial"] += sum(
                bool(concerns_about(Repair(before, after, True, [], {}))) for _, before, after in rows
            )
    for what, count in counts.items():
        print(f"{count:6,} {what}")


if __name__ == "__main__":
    main()

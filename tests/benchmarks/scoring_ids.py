"""How often the meaning of item ids is worked out rightly, asked about, or got wrong.

    python tests/benchmarks/scoring_ids.py ../shared/data

WMT24's English-Czech ESA scores of refA are renumbered in several ways and thinned out at random.
"""

import sys
from collections import Counter
from pathlib import Path
from random import Random

from vetra.assessment.line_finder import Line, LineFinder
from vetra.assessment.numbering import lines_of, work_out_numbering
from vetra.assessment.ratings import Kind
from vetra.errors import VetraError
from vetra.formats.scores import read_scores

TRIALS = 40


def renumberings(docs):
    """From a line, counted from 0, to its id. Vetra knows no count from 4, so it should ask."""
    for first in (-1, 0, 1, 2, 4):
        yield lambda line, first=first: line + first
    for first in (0, 1):
        yield lambda line, first=first: line - docs.index(docs[line]) + first


def outcome(rows, renumber, finder):
    truth = [int(row.address.item) for row in rows]
    rows = [
        row._replace(address=row.address._replace(item=str(renumber(int(row.address.item))))) for row in rows
    ]
    try:
        numbering = work_out_numbering(rows, finder, ()).numbering
    except VetraError:
        return "asked"
    return "right" if lines_of(rows, finder, numbering) == truth else "wrong"


def main(data):
    folder = data / "wmt" / "wmt24-en-cs"
    docs, targets = ((folder / name).read_text("utf-8").split("\n")[:-1] for name in ("docs.txt", "refA.txt"))
    (sheet,), _ = read_scores("esa.csv", (folder / "appraise-esa.csv").read_bytes())
    rows = [row for row in sheet.rows if row.system == "refA" and row.kind == Kind.REAL]
    random = Random(1)
    for title, known in (("with documents", docs), ("without", [""] * len(docs))):
        finder = LineFinder([Line("", doc, "", [text]) for doc, text in zip(known, targets, strict=True)])
        for size in (len(rows), 100, 30, 10):
            samples = [random.sample(rows, size) for _ in range(TRIALS if size < len(rows) else 1)]
            counts = Counter(
                outcome(each, renumber, finder) for each in samples for renumber in renumberings(docs)
            )
            print(
                f"{title:15}{size:4} rows",
                *(f"{counts[name]:4} {name}" for name in ("right", "asked", "wrong")),
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))

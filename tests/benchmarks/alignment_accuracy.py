"""Faults planted in NTREX: how many the proposed fix mends, and how many the alignment check finds.

python -m tests.benchmarks.alignment_accuracy [--languages N] [--seed N]
"""

import argparse
import random
from collections import defaultdict
from pathlib import Path
from statistics import mean

from tests.text_files import lines_of
from vetra.alignment.proposal import propose
from vetra.checks.catalogue import CHECKS
from vetra.checks.running import run_checks

NTREX = Path(__file__).resolve().parents[3] / "shared" / "data" / "ntrex"
ROOM = 60  # lines for each fault


def broken(text):
    cut = text.find(" ", len(text) // 3)
    cut = cut if cut > 0 else len(text) // 2
    return [text[:cut], text[cut:]]


# From a stretch of lines and a line from elsewhere: the stretch as delivered, and as it should come out.
WRONG_COUNTS = {
    "empty line added": lambda lines, stray: (["", *lines], lines),
    "line repeated": lambda lines, stray: ([lines[0], *lines], lines),
    "stray line added": lambda lines, stray: ([stray, *lines], lines),
    "line broken in two": lambda lines, stray: ([*broken(lines[0]), *lines[1:]], lines),
    "two lines joined": lambda lines, stray: ([f"{lines[0]} {lines[1]}", *lines[2:]], lines),
    "line missing": lambda lines, stray: (lines[1:], ["", *lines[1:]]),
    "20 lines missing": lambda lines, stray: (lines[20:], [""] * 20 + lines[20:]),
}
# How many lines are involved, and by how many places they are rotated.
RIGHT_COUNTS = {"neighbours swapped": (2, 1), "3 lines shifted": (3, 1), "two runs of 15 swapped": (30, 15)}


def mended(sources, targets, draw):
    delivered, wanted, places = targets[:ROOM], targets[:ROOM], {}
    for start in range(ROOM, len(targets), ROOM):
        places[start] = kind = draw.choice(list(WRONG_COUNTS))
        stretch = targets[start : start + ROOM]
        faulty, right = WRONG_COUNTS[kind](stretch, draw.choice(targets)[::-1])
        delivered += faulty
        wanted += right[: len(stretch)]
    rows = propose(sources, delivered).rows
    right = [
        row.text.replace(" ", "") == text.replace(" ", "") for row, text in zip(rows, wanted, strict=True)
    ]
    yield from ((f"mended: {kind}", all(right[start - 20 : start + 40])) for start, kind in places.items())
    yield from (("rows right after the fix", each) for each in right)


def found(sources, targets, draw):
    moved, places = list(targets), {}
    for start in range(ROOM, len(targets) - ROOM, ROOM):
        kind = draw.choice(list(RIGHT_COUNTS))
        size, by = RIGHT_COUNTS[kind]
        moved[start : start + size] = moved[start + by : start + size] + moved[start : start + by]
        places[range(start, start + size)] = kind
    checks = [check for check in CHECKS if check.id == "alignment"]
    flagged = {finding.line for finding in run_checks(sources, moved, "en", "und", checks=checks)}
    yield from ((f"found: {kind}", not flagged.isdisjoint(lines)) for lines, kind in places.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--languages", type=int, default=40)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    draw = random.Random(arguments.seed)
    sources = lines_of(NTREX / "newstest2019-src.eng.txt")
    paths = [path for path in sorted(NTREX.glob("newstest2019-ref.*.txt")) if ".eng" not in path.name]
    outcomes = defaultdict(list)
    for path in draw.sample(paths, arguments.languages):
        for trial in (mended, found):
            for name, outcome in trial(sources, lines_of(path), draw):
                outcomes[name].append(outcome)
    for name, each in sorted(outcomes.items()):
        print(f"{name:34}{mean(each):7.1%} of {len(each):,}")


if __name__ == "__main__":
    main()

"""MLQE-PE's Direct Assessment data (Fomicheva et al., 2022), for tests and benchmarks."""

import csv
import random
from typing import NamedTuple

from tests.conftest import SHARED_DATA

PAIRS = ["en-de", "en-zh", "ro-en", "et-en", "ne-en", "si-en", "ru-en"]


class Row(NamedTuple):
    source: str
    target: str
    da: float
    z: float


def read_rows(pair, part, seed=0):
    """Training rows come shuffled, so that the first N are a random sample."""
    path = SHARED_DATA / "mlqe-pe/direct-assessments" / pair / f"{part}.{pair.replace('-', '')}.df.short.tsv"
    with path.open(encoding="utf-8", newline="") as file:
        rows = [
            Row(row["original"], row["translation"], float(row["mean"]), float(row["z_mean"]))
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ]
    if part == "train":
        random.Random(seed).shuffle(rows)
    return rows

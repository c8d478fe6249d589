"""What is assumed before there are ratings. tests/benchmarks/estimation_fallback.py fits it on MLQE-PE."""

import json
from typing import NamedTuple

from vetra_resources import ROOT

FILE = ROOT / "estimation.json"


class Fallback(NamedTuple):
    mean_da: float
    da_deviation: float
    with_meaning: dict[str, float]  # a weight for each signal
    without_meaning: dict[str, float]


def shipped_fallback() -> Fallback:
    return Fallback(**json.loads(FILE.read_bytes()))

"""Per-segment scores as COMET and BLEURT write them."""

import json
import math
import re
from typing import NamedTuple

from vetra.errors import VetraError
from vetra.formats.lines import read_lines
from vetra.formats.values import SkippedRow

_NO_SCORE = ("nan", "none", "n/a", "#n/a")
_SCORE = re.compile(r"[-−+]?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?|[-−]?\.\d+|" + "|".join(_NO_SCORE), re.IGNORECASE)
_COMET_LINE = re.compile(rf"\bSegment (\d{{1,9}})\s+score: ({_SCORE.pattern})", re.IGNORECASE)
_REMEDY = "Give the output of comet-score, printed or as JSON, or a file with one score a line."


class SystemScores(NamedTuple):
    system: str  # the file that was scored, where the output names it
    scores: list[float | None]  # in line order
    texts: list[str] | None = None  # what was scored, where the output holds it


class MetricOutput(NamedTuple):
    metric: str | None  # where the layout gives it away
    systems: list[SystemScores]
    skipped: list[SkippedRow]


def read_metric_output(name: str, data: bytes) -> MetricOutput:
    lines = [line.strip() for line in read_lines(name, data)]
    if any(map(_COMET_LINE.search, lines)) and not name.lower().endswith(".json"):
        output = _read_printed(name, lines)
    elif next(filter(None, lines), "").startswith(("{", "[")):
        output = _read_json(name, "\n".join(lines))
    else:
        output = _read_plain(name, lines)
    if not any(score is not None for system in output.systems for score in system.scores):
        raise VetraError(f"{name} holds no segment scores. {_REMEDY}")
    return output


def _read_printed(name: str, lines: list[str]) -> MetricOutput:
    systems: dict[str, list[float | None]] = {}
    skipped = []
    for number, line in enumerate(lines, start=1):
        if found := _COMET_LINE.search(line):
            scores = systems.setdefault(line[: found.start()].strip(), [])
            if int(found[1]) != len(scores):
                raise VetraError(
                    f"{name}, line {number}: segment {found[1]} stands where segment {len(scores)} should. "
                    "Give the whole output of one run, in its order."
                )
            scores.append(_score(found[2]))
        elif line:
            skipped.append(SkippedRow(f"line {number}", "not a segment's score"))
    return MetricOutput("COMET", [SystemScores(*system) for system in systems.items()], skipped)


def _read_plain(name: str, lines: list[str]) -> MetricOutput:
    """Words may stand above and below the scores, but not among them."""
    rows = [(number, cell) for number, line in enumerate(lines, start=1) if (cell := line.strip('",;\t'))]
    scored = [number for number, cell in rows if _SCORE.fullmatch(cell)] or [0]
    scores, skipped = [], []
    for number, cell in rows:
        if _SCORE.fullmatch(cell):
            scores.append(_score(cell))
        elif scored[0] < number < scored[-1]:
            raise VetraError(f"{name}, line {number} is not a number. {_REMEDY}")
        else:
            skipped.append(SkippedRow(f"line {number}", "not a number"))
    return MetricOutput(None, [SystemScores("", scores)], skipped)


def _read_json(name: str, text: str) -> MetricOutput:
    try:
        content = json.loads(text)
        systems = content if isinstance(content, dict) else {"": content}
        found = [_json_system(system, rows) for system, rows in systems.items() if isinstance(rows, list)]
        with_reference = any("ref" in row for system in found for row in systems[system.system][:1])
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise VetraError(f"{name} is not JSON as COMET writes it. {_REMEDY}") from error
    return MetricOutput("COMET" if with_reference else "COMET-src", found, [])


def _json_system(system: str, rows: list[dict[str, object]]) -> SystemScores:
    scores = [_score(str(row["COMET"])) for row in rows]
    return SystemScores(system, scores, [str(row["mt"]) for row in rows])


def _score(text: str) -> float | None:
    value = math.nan if text.lower() in _NO_SCORE else float(text.replace(",", ".").replace("−", "-"))
    return value if math.isfinite(value) else None

"""The checks beside pofilter on released NTREX files: CPU time, and the share of lines flagged.

    python -m tests.benchmarks.checks_speed PEER_PYTHON [--languages N]

PEER_PYTHON is the interpreter of an environment with translate-toolkit. Both sides are given the text in
memory, and neither side's start-up is counted. Then the whole of `vetra import` is timed on all of NTREX,
against pofilter's checks alone at the pace just measured.
"""

import argparse
import json
import subprocess
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.text_files import lines_of
from vetra.checks.running import run_checks
from vetra.languages import base_language, require_language

NTREX = Path(__file__).resolve().parents[3] / "shared" / "data" / "ntrex"
POFILTER = """
import json, sys, time
from translate.filters.checks import CheckerConfig, StandardChecker
from translate.storage.po import pounit

sources, deliveries = json.load(sys.stdin)
seconds = flagged = 0
for lang, targets in deliveries:
    checker = StandardChecker(CheckerConfig(targetlanguage=lang), excludefilters=["spellcheck"])
    units = [pounit(source) for source in sources]
    for unit, target in zip(units, targets):
        unit.target = target
    start = time.process_time()
    flagged += sum(bool(checker.run_filters(unit)) for unit in units)
    seconds += time.process_time() - start
print(json.dumps([seconds, flagged]))
"""


def with_vetra(sources, deliveries):
    start = time.process_time()
    findings = [run_checks(sources, targets, "en", lang) for lang, targets in deliveries]
    seconds = time.process_time() - start
    return seconds, sum(len({f.line for f in found if f.severity != "note"} - {None}) for found in findings)


def with_pofilter(python, sources, deliveries):
    given = json.dumps([sources, [(base_language(lang), targets) for lang, targets in deliveries]])
    done = subprocess.run([python, "-c", POFILTER], input=given, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def whole_import():
    """Seconds on the clock, and the peak memory of the command with its workers, in MB (on Linux)."""
    with TemporaryDirectory() as folder:
        start, peak = time.perf_counter(), 0
        command = subprocess.Popen(
            ["vetra", "import", Path(folder, "ntrex.vetra"), NTREX], stdout=subprocess.DEVNULL
        )
        while command.poll() is None:
            sizes = subprocess.run(
                ["ps", "-o", "rss=", "-p", str(command.pid), "--ppid", str(command.pid)], capture_output=True
            )
            peak = max(peak, sum(map(int, sizes.stdout.split())))
            time.sleep(0.25)
        assert command.returncode == 0
        return time.perf_counter() - start, peak / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer_python")
    parser.add_argument("--languages", type=int, default=16)
    arguments = parser.parse_args()
    paths = [path for path in sorted(NTREX.glob("newstest2019-ref.*.txt")) if ".eng" not in path.name]
    chosen = paths[:: max(1, len(paths) // arguments.languages)][: arguments.languages]
    deliveries = [(require_language(path.name.split(".")[1]), lines_of(path)) for path in chosen]
    sources = lines_of(NTREX / "newstest2019-src.eng.txt")
    lines = len(sources) * len(deliveries)
    results = {
        "Vetra": with_vetra(sources, deliveries),
        "pofilter": with_pofilter(arguments.peer_python, sources, deliveries),
    }
    for name, (seconds, flagged) in results.items():
        print(f"{name:9}{seconds:6.2f} s{lines / seconds:9,.0f} lines/s{flagged / lines:7.1%} flagged")
    print(f"{results['pofilter'][0] / results['Vetra'][0]:.1f} times as fast, on {lines:,} lines")
    seconds, megabytes = whole_import()
    peer_seconds = results["pofilter"][0] / len(deliveries) * len(list(NTREX.glob("*-ref*.txt")))
    print(f"vetra import: {seconds:.1f} s and {megabytes:.0f} MB; pofilter: {peer_seconds:.0f} s")
    print(f"{peer_seconds / seconds:.1f} times as fast, on all of NTREX")


if __name__ == "__main__":
    main()

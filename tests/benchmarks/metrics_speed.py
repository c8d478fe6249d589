"""Each metric through `vetra score`, beside the usual tool, start-up included.

    python -m tests.benchmarks.metrics_speed PEER_PYTHON [--pairs N] [--metric NAME]...

PEER_PYTHON is the interpreter of an environment with rouge-score, nltk and jiwer.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.benchmarks import metrics_peers
from tests.text_files import lines_of

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
VETRA = Path(sys.executable).with_name("vetra")
SACREBLEU_OPTIONS = {
    "bleu": ["-m", "bleu"],
    "chrf": ["-m", "chrf"],
    "chrf++": ["-m", "chrf", "--chrf-word-order", "2"],
    "ter": ["-m", "ter"],
}
SHARE_OF_PAIRS = {"ter": 0.25, "levenshtein": 2, "levenshtein-words": 2}


def english_pairs():
    """Every engine against every reference of the WMT sets into English."""
    return [
        pair
        for folder in sorted(DATA.glob("wmt/*-en"))
        for reference in sorted(folder.glob("ref*.txt"))
        for engine in sorted(folder.glob("mt/*.txt"))
        for pair in zip(lines_of(engine), lines_of(reference), strict=True)
    ]


def write_pairs(pairs, folder):
    paths = Path(folder, "hypothesis.txt"), Path(folder, "reference.txt")
    for path, lines in zip(paths, zip(*pairs, strict=True), strict=True):
        path.write_text("".join(f"{line}\n" for line in lines), "utf-8")
    return paths


def output_of(*command):
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, encoding="utf-8").stdout


def sacrebleu(hypothesis, reference, options):
    return float(
        output_of(sys.executable, "-m", "sacrebleu", reference, "-i", hypothesis, "-b", "-w", "8", *options)
    )


def seconds(run, *arguments):
    start = time.perf_counter()
    run(*arguments)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("peer_python")
    parser.add_argument("--pairs", type=int, default=36_000)
    parser.add_argument("--metric", action="append")
    options = parser.parse_args()
    pairs = english_pairs()
    print(f"{'metric':<18}{'pairs':>9}  {'peer':<12}{'peer s':>7}{'Vetra s':>9}{'times':>7}")
    for name in [*(f"sacreBLEU:{metric}" for metric in SACREBLEU_OPTIONS), *metrics_peers.PEERS]:
        peer, metric = name.split(":")
        if options.metric and metric not in options.metric:
            continue
        size = int(options.pairs * SHARE_OF_PAIRS.get(metric, 1))
        with tempfile.TemporaryDirectory() as folder:
            files = write_pairs(list(islice(cycle(pairs), size)), folder)
            if metric in SACREBLEU_OPTIONS:
                theirs = seconds(sacrebleu, *files, SACREBLEU_OPTIONS[metric])
            else:
                theirs = seconds(output_of, options.peer_python, metrics_peers.__file__, name, *files)
            ours = seconds(output_of, VETRA, "score", *files, "--lang", "en", "--metric", metric)
        print(
            f"{metric:<18}{size:>9,}  {peer:<12}{theirs:>7.2f}{ours:>9.2f}{theirs / ours:>7.1f}", flush=True
        )


if __name__ == "__main__":
    main()

"""Vetra's numbers beside those of sacreBLEU's command, the usual libraries and MLQE-PE.

    python -m tests.benchmarks.metrics_agreement PEER_PYTHON

PEER_PYTHON is the interpreter of an environment with rouge-score, nltk and jiwer.
"""

import json
import sys

import numpy as np

from tests.benchmarks import metrics_peers
from tests.benchmarks.metrics_speed import DATA, SACREBLEU_OPTIONS, VETRA, output_of, sacrebleu
from tests.text_files import lines_of
from vetra.metrics.effort import word_effort, word_tags

ASIAN_TER = ["--ter-normalized", "--ter-asian-support"]
LANGUAGE_OPTIONS = {
    "wmt23-he-en": [],
    "wmt21-en-ru": [],
    "wmt24-en-hi": [],
    "wmt22-en-zh": ["-tok", "zh", *ASIAN_TER],
    "wmt21-en-ja": ["-tok", "char", *ASIAN_TER],
}


def files_of(name):
    return DATA / "wmt" / name / "mt" / "ONLINE-A.txt", DATA / "wmt" / name / "refA.txt"


def beside_sacrebleu():
    for name, language_options in LANGUAGE_OPTIONS.items():
        ours = json.loads(output_of(VETRA, "score", *files_of(name), "--as-typed", "--json"))
        for metric, options in SACREBLEU_OPTIONS.items():
            theirs = sacrebleu(*files_of(name), [*options, *language_options])
            print(f"{name} {metric:<7} sacreBLEU {theirs:.8f}  Vetra {ours[metric]['score']:.8f}", flush=True)


def beside_libraries(peer_python):
    files = files_of("wmt23-he-en")
    rows = list(
        map(
            json.loads, output_of(VETRA, "score", *files, "--lang", "en", "--segments", "--json").splitlines()
        )
    )
    for name in metrics_peers.PEERS:
        theirs = np.array(json.loads(output_of(peer_python, metrics_peers.__file__, name, *files)))
        ours = np.array([row[name.split(":")[1]] for row in rows])
        equal = np.isclose(ours, theirs).mean()
        print(f"{name:<24} equal {equal:.2%}  means {theirs.mean():.3f} {ours.mean():.3f}")


def beside_mlqe_pe():
    for folder in sorted((DATA / "mlqe-pe" / "post-editing").iterdir()):
        mt, pe, hter, tags = (
            [*map(str.split, lines_of(folder / f"dev.{end}"))] for end in ("mt", "pe", "hter", "tags")
        )
        pearson = np.corrcoef(
            [each.hter for each in map(word_effort, mt, pe)], np.array(hter, float).ravel()
        )[0, 1]
        equal = np.concatenate([str(each).split() for each in map(word_tags, mt, pe)]) == np.concatenate(tags)
        print(f"{folder.name} HTER Pearson {pearson:.5f}  tags equal {equal.mean():.3%}")


if __name__ == "__main__":
    beside_mlqe_pe()
    beside_libraries(sys.argv[1])
    beside_sacrebleu()

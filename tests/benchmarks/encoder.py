"""Vetra's encoder beside sentence-transformers, and its BERTScore beside the bert-score package.

The peers need PyTorch and another release of tokenizers, so they get an environment of their own:

    python -m venv peers && peers/bin/pip install sentence-transformers bert-score
    python -m tests.benchmarks.encoder peers/bin/python speed
    python -m tests.benchmarks.encoder peers/bin/python bertscore --model FacebookAI/xlm-roberta-base
"""

import argparse
import json
import subprocess
import time
from pathlib import Path

import numpy as np

from tests.conftest import SHARED_DATA
from tests.estimation.mlqe_pe import read_rows
from vetra.estimation.embedding import unit_length
from vetra.estimation.encoders import DEFAULT_MODEL, fast_encoder, find_model
from vetra.metrics.semantic import BertScore


def ask_peer(python, *job):
    script = Path(__file__).with_name("encoder_peers.py")
    printed = subprocess.check_output([python, script], input=json.dumps(job), text=True)
    return json.loads(printed.splitlines()[-1])


def compare_speed(options):
    model = find_model(options.model)
    rows = read_rows("ro-en", "dev")[: options.segments]
    texts = [row.source for row in rows] + [row.target for row in rows]
    peer = ask_peer(options.python, "encode", model.name, texts)

    encoder = fast_encoder(model)
    list(encoder.embed(texts[:4]))
    wall, cpu = time.perf_counter(), time.process_time()
    embeddings = dict(encoder.embed(texts))
    ours = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    ours["vectors"] = [embeddings[text].sentence for text in texts]

    for name, run in {"sentence-transformers": peer, "Vetra": ours}.items():
        run["vectors"] = unit_length(np.array(run["vectors"], np.float32))
        sources, targets = np.split(run["vectors"], 2)
        pearson = np.corrcoef((sources * targets).sum(axis=1), [row.z for row in rows])[0, 1]
        print(
            f"{name:22} {len(rows) / run['wall']:5.1f} segments/s  "
            f"{len(rows) / run['cpu']:5.1f} a CPU second  Pearson of cosine with DA {pearson:.4f}"
        )
    agreement = (peer["vectors"] * ours["vectors"]).sum(axis=1)
    print(f"{peer['wall'] / ours['wall']:.2f} times as fast ({peer['cpu'] / ours['cpu']:.2f} in CPU time)")
    print(
        f"cosine between the two programs' vectors: mean {agreement.mean():.4f}, least {agreement.min():.4f}"
    )


def compare_bertscore(options):
    hypotheses, references = (
        [
            line
            for pair in ("en-de", "en-zh", "ro-en")
            for line in (SHARED_DATA / f"mlqe-pe/post-editing/{pair}/dev.{kind}")
            .read_text("utf-8")
            .splitlines()[: options.segments // 15]
        ]
        for kind in ("mt", "pe")
    )
    theirs = ask_peer(options.python, "bertscore", options.model, hypotheses, references, options.layer)
    scorer = BertScore(options.model, options.layer)
    ours = scorer.segment_scores(scorer.count(hypotheses, references))
    print(f"{scorer.signature}: mean {np.mean(ours):.6f}, bert-score {np.mean(theirs):.6f}")
    print(f"largest difference in {len(ours)} pairs: {np.abs(np.subtract(ours, theirs)).max():.1e}")


if __name__ == "__main__":
    comparisons = {"speed": compare_speed, "bertscore": compare_bertscore}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("python", help="the interpreter that has the peers")
    parser.add_argument("comparison", choices=comparisons)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--layer", type=int, default=9)
    parser.add_argument("--segments", type=int, default=300)
    options = parser.parse_args()
    comparisons[options.comparison](options)

"""MLQE-PE's language pairs as deliveries, for the benchmarks of predicted quality."""

import argparse
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from tempfile import gettempdir

import numpy as np

from tests.estimation.mlqe_pe import read_rows
from vetra.checks.findings import SEVERITIES
from vetra.checks.running import run_checks
from vetra.estimation.encoders import find_model
from vetra.estimation.features import Evidence
from vetra.text import composed
from vetra.workflows.estimation.cache import opened_cache

DEV_ROWS = 1000


def parser_with_encoder(description):
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model")
    parser.add_argument("--cache", type=Path, default=Path(gettempdir()) / "vetra-benchmark-embeddings")
    return parser


@contextmanager
def cached_embed(options):
    with opened_cache(options.cache, find_model(options.model)) as embeddings:
        yield embeddings.embed


def unrated(languages, sources, targets):
    findings = np.zeros((len(sources), len(SEVERITIES)))
    for finding in run_checks(sources, targets, *languages):
        if finding.line is not None:
            findings[finding.line, SEVERITIES.index(finding.severity)] += 1
    docs, scores, da = [None] * len(sources), np.zeros((len(sources), 0)), np.full(len(sources), np.nan)
    return Evidence(languages, sources, targets, docs, findings, scores, da, da)


@cache
def delivery(pair, train_rows):
    """The dev rows, unrated, and then some rated training rows."""
    rows = read_rows(pair, "dev") + read_rows(pair, "train")[:train_rows]
    sources, targets = [composed(row.source) for row in rows], [composed(row.target) for row in rows]
    da, z = np.array([(row.da, row.z) for row in rows]).T
    da[:DEV_ROWS] = z[:DEV_ROWS] = np.nan
    return replace(unrated(tuple(pair.split("-")), sources, targets), da=da, da_z=z)

"""The counts are Vetra's own, so every number is held against sacreBLEU's."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sacrebleu.metrics import BLEU, CHRF, TER
from sacrebleu.metrics.lib_ter import translation_edit_rate

from vetra.metrics.catalogue import METRICS, scorer_for
from vetra.metrics.scorer import Settings
from vetra.metrics.scoring import Job, run_jobs
from vetra.metrics.shifts import edits_with_shifts
from vetra.metrics.tokens import Writing

ENGLISH, CHINESE, JAPANESE = Writing("en", "Latn"), Writing("zh", "Hans"), Writing("ja", "Jpan")
PEERS = [
    ("bleu", ENGLISH, BLEU, {}),
    ("bleu", CHINESE, BLEU, {"tokenize": "zh"}),
    ("bleu", JAPANESE, BLEU, {"tokenize": "char"}),
    ("chrf", ENGLISH, CHRF, {}),
    ("chrf++", ENGLISH, CHRF, {"word_order": 2}),
    ("ter", ENGLISH, TER, {}),
    ("ter", CHINESE, TER, {"normalized": True, "asian_support": True}),
]
PIECES = [*"ab A1.,-( \t\n\u00a0猫の。😀", " ", "ab", "&amp;", "<skipped>", "3.5", "the cat "]
texts = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def assert_equal_to_peer(metric, writing, peer_type, options, hypotheses, references):
    scorer = scorer_for(metric, Settings(writing))
    [counts] = run_jobs([Job(METRICS[metric], Settings(writing), hypotheses, references)])
    peer = peer_type(**options)
    assert scorer.corpus_score(counts) == peer.corpus_score(hypotheses, [references]).score
    assert scorer.signature == peer.get_signature().format()
    peer = peer_type(**options, **({"effective_order": True} if metric == "bleu" else {}))
    expected = [peer.sentence_score(*pair).score for pair in zip(hypotheses, zip(references), strict=True)]
    assert scorer.segment_scores(counts) == expected


@pytest.mark.parametrize(("metric", "writing", "peer_type", "options"), PEERS)
@given(pairs=st.lists(st.tuples(texts, texts), min_size=1, max_size=5))
def test_any_text_scores_as_in_sacrebleu(metric, writing, peer_type, options, pairs):
    assert_equal_to_peer(metric, writing, peer_type, options, *map(list, zip(*pairs, strict=True)))


@pytest.mark.parametrize(("metric", "writing", "peer_type", "options"), PEERS)
def test_real_text_scores_as_in_sacrebleu(shared_data, metric, writing, peer_type, options):
    folder = {ENGLISH: "wmt22-de-en", CHINESE: "wmt22-en-zh", JAPANESE: "wmt21-en-ja"}[writing]
    hypotheses, references = (
        (shared_data / "wmt" / folder / name).read_text("utf-8").split("\n")[:25]
        for name in ("mt/ONLINE-B.txt", "refA.txt")
    )
    assert_equal_to_peer(metric, writing, peer_type, options, hypotheses, references)


def words(count, vocabulary, seed=0):
    return random.Random(seed).choices([f"w{number}" for number in range(vocabulary)], k=count)


@pytest.mark.parametrize(
    ("hypothesis", "reference"),
    [
        pytest.param(words(35, 200), ["new"] * 30 + words(35, 200), id="best path left of the beam"),
        pytest.param(["old"] * 28 + words(12, 200), words(12, 200) + ["new"] * 28, id="right of the beam"),
        pytest.param(words(2, 9), words(130, 9, seed=1), id="beam widened"),
        pytest.param(words(30, 2), words(30, 2, seed=1), id="too many shifts to try"),
        pytest.param(words(28, 99)[14:] + words(28, 99)[:14], words(28, 99), id="phrase too long to shift"),
    ],
)
def test_ter_keeps_to_sacrebleus_limits(hypothesis, reference):
    assert edits_with_shifts(hypothesis, reference) == translation_edit_rate(hypothesis, reference)[0]

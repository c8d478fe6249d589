import json

import pytest

from vetra.metrics.catalogue import METRICS


@pytest.fixture
def score(vetra, tmp_path):
    def run(hypothesis, reference, *options, status=0):
        for name, content in (("hyp.txt", hypothesis), ("ref.txt", reference)):
            (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return vetra("score", tmp_path / "hyp.txt", tmp_path / "ref.txt", *options, status=status)

    return run


def test_every_score_has_a_signature_and_a_direction(score):
    texts = ("the cat sat down\n", "the cat lay down\n")
    scores = json.loads(score(*texts, "--json").stdout)
    assert list(scores) == [metric.id for metric in METRICS.values() if not metric.needs_model]
    assert (scores["ter"]["score"], scores["ter"]["higher_is_better"]) == (25, False)
    assert scores["rouge1"]["segment_mean"] == 75
    assert "tok:13a" in scores["bleu"]["signature"]
    assert score(*texts, "--metric", "TER").stdout.splitlines()[1].split()[:3] == ["TER", "25.0", "lower"]


def test_the_help_names_every_metric(vetra):
    text = vetra("score", "--help").stdout.replace("-\n", "-")
    assert [name for name in METRICS if name not in "".join(text.split())] == []


def test_scores_of_each_line(score):
    lines = score("a b\n\n", "a x\nc\n", "--metric", "ter", "--segments", "--json").stdout.splitlines()
    assert list(map(json.loads, lines)) == [{"line": 1, "ter": 50}, {"line": 2, "ter": 100}]


def test_a_file_saved_by_notepad_scores_like_a_clean_one(score):
    reference = "Grüße aus Köln\nbis bald\n"
    clean = score("Grüße von Köln\nbis dann\n", reference, "--json").stdout
    assert score("Grüße von Köln \r\nbis dann\r\n\r\n".encode("utf-16"), reference, "--json").stdout == clean


def test_composition_counts_only_when_asked_for(score):
    arguments = ("cafe\u0301\n", "café\n", "--metric", "ter", "--json")
    composed = score(*arguments)
    assert json.loads(composed.stdout)["ter"]["score"] == 0
    assert "--as-typed" in composed.stderr
    assert json.loads(score(*arguments, "--as-typed").stdout)["ter"]["score"] == 100


def test_meteor_finds_the_language_of_its_stems(score):
    pytest.importorskip("pycld2")
    text = "Die Kinder spielen heute den ganzen Nachmittag im Garten ihrer Großeltern.\n"
    assert "stem:snowball-de" in score(text, text, "--metric", "meteor").stdout


def test_meteor_with_stems_and_synonyms(score, tmp_path):
    (tmp_path / "synonyms.csv").write_text("big,large\n")
    options = ("--metric", "meteor", "--lang", "English", "--synonyms", tmp_path / "synonyms.csv", "--json")
    assert json.loads(score("big cats\n", "large cat\n", *options).stdout)["meteor"]["score"] == 93.75


@pytest.mark.parametrize(
    ("hypothesis", "reference", "message"),
    [
        ("a\nb\n", "a\n", "hyp.txt has 2 lines and ref.txt has 1"),
        ("", "\n", "are empty"),
        pytest.param("a" * 100_001, "a", "hyp.txt, line 1 is longer than", id="long"),
    ],
)
def test_refusals(score, hypothesis, reference, message):
    assert message in score(hypothesis, reference, status=1).stderr

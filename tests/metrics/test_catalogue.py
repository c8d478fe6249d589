import pytest

from vetra.errors import VetraError
from vetra.metrics.catalogue import METRICS, find_metric, scorer_for
from vetra.metrics.scorer import Settings
from vetra.metrics.scoring import Job, run_jobs
from vetra.metrics.synonyms import Synonyms
from vetra.metrics.tokens import Writing, writing_of

STRING_METRICS = [metric for metric in METRICS.values() if not metric.needs_model]
ENGLISH = Settings(Writing("en"))


def score(metric_id, hypothesis, reference, settings=ENGLISH):
    [counts] = run_jobs([Job(METRICS[metric_id], settings, [hypothesis], [reference])])
    return scorer_for(metric_id, settings).segment_scores(counts)[0]


@pytest.mark.parametrize(
    ("metric", "hypothesis", "reference", "expected"),
    [
        ("levenshtein", "kitten", "sitting", 100 * 3 / 7),
        ("levenshtein-words", "a b c d", "a x c", 50),
        ("rouge1", "The cat, the dog.", "the cat sat", 200 * 2 / 7),
        ("rouge2", "the cat sat down", "the cat lay down", 100 / 3),
        ("rougeL", "a b c d", "b a c d", 75),
        ("rouge1", "Привет, мир", "привет мир!", 100),
        ("meteor", "the cats sat", "the cat sat", 100 * (1 - 0.5 / 27)),
        ("meteor", "b a", "a b", 50),
        ("meteor", "x", "y", 0),
        ("hter", "a b c d e f", "x y", 1),
    ],
)
def test_scores_worked_out_from_the_definitions(metric, hypothesis, reference, expected):
    assert score(metric, hypothesis, reference) == pytest.approx(expected)


@pytest.mark.parametrize("metric", STRING_METRICS, ids=lambda metric: metric.id)
@pytest.mark.parametrize(
    ("reference", "near", "far"),
    [
        ("The café opens early on Monday.", "The café opens late on Monday.", "Nobody came that day."),
        ("今天的天气非常好，我们去公园", "今天的天气非常好，我们去商店", "他昨天买了一本书"),
        ("今日はとても良い天気ですね", "今日はとても悪い天気ですね", "彼が昨夜本を買った"),
        ("วันนี้อากาศดีมากเราไปสวน", "วันนี้อากาศดีมากเราไปตลาด", "เขาซื้อหนังสือเล่มหนึ่ง"),
        ("ថ្ងៃនេះអាកាសធាតុល្អណាស់", "ថ្ងៃនេះអាកាសធាតុក្តៅណាស់", "គាត់ទិញសៀវភៅមួយ"),
        ("དེ་རིང་གནམ་གཤིས་ཡག་པོ་འདུག", "དེ་རིང་གནམ་གཤིས་གྲང་མོ་འདུག", "ཁོས་དེབ་ཅིག་ཉོས"),
    ],
    ids=["en", "zh", "ja", "th", "km", "bo"],
)
def test_every_metric_orders_texts_in_its_stated_direction(metric, reference, near, far):
    settings = Settings(writing_of([reference], None))
    scores = [score(metric.id, text, reference, settings) for text in (reference, near, far)]
    assert scores == sorted(set(scores), reverse=metric.higher_is_better)


@pytest.mark.parametrize("metric", STRING_METRICS, ids=lambda metric: metric.id)
def test_empty_texts_and_composition(metric):
    worst = score(metric.id, "", "a b c d")
    assert worst == (0 if metric.higher_is_better else 1 if metric.id == "hter" else 100)
    assert score(metric.id, "", "") == 0
    assert score(metric.id, "un cafe\u0301 noir", "un café noir") == score(metric.id, *["un café noir"] * 2)


def test_a_corpus_score_is_not_the_mean_of_its_segments():
    [counts] = run_jobs([Job(METRICS["rouge1"], ENGLISH, ["a", "b c d"], ["x", "b c d"])])
    assert scorer_for("rouge1", ENGLISH).corpus_score(counts) == 75


def test_meteor_says_what_it_matched():
    def signature(settings):
        return scorer_for("meteor", settings).signature

    with_synonyms = ENGLISH._replace(synonyms=Synonyms.of([["Car", "automobile"]]))
    assert score("meteor", "two cars", "two automobiles", with_synonyms) > score(
        "meteor", "two cars", "two automobiles"
    )
    assert with_synonyms.synonyms == Synonyms.of([["automobile", "car"]])
    assert f"synonyms:{with_synonyms.synonyms.fingerprint}" in signature(with_synonyms)
    assert "stem:snowball-de" in signature(Settings(Writing("de")))
    assert "stem:none|synonyms:none" in signature(Settings(Writing("liv")))


def test_the_writing_follows_the_text_unless_the_language_has_no_spaces():
    assert writing_of(["iPhone Pro Max 很好"], "zh-TW").chinese
    assert writing_of(["東京都知事選挙の結果"], None).japanese
    assert not writing_of(["konnichiwa"], "ja-Latn").unspaced


def test_metrics_are_found_as_people_write_them():
    names = ["ROUGE-L", "rouge_1", "chrF++", "BLEU"]
    assert [find_metric(name).id for name in names] == ["rougeL", "rouge1", "chrf++", "bleu"]
    with pytest.raises(VetraError, match="Choose from chrf"):
        find_metric("blue")

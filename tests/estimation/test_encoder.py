import importlib
import json
import os

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import erf, softmax

from tests.estimation import tiny_model
from vetra.errors import VetraError
from vetra.estimation import encoders, neural
from vetra.estimation.embedding import Embedding, unit_length
from vetra.estimation.encoders import NoEncoder, NotDownloaded, exact_encoder, fast_encoder, find_model

TEXT = "en1 xx2 en3s ."
IDS = [tiny_model.VOCABULARY.index(token) for token in ["[CLS]", "en1", "xx2", "en3", "##s", ".", "[SEP]"]]


def textbook_bert(ids, first_position=0):
    tensors = tiny_model.weights()

    def dense(x, name):
        return x @ tensors[f"{name}.weight"].T + tensors[f"{name}.bias"]

    def norm(x, name):
        standard = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return standard * tensors[f"{name}.LayerNorm.weight"] + tensors[f"{name}.LayerNorm.bias"]

    words, positions, kinds = (
        tensors[f"embeddings.{table}_embeddings.weight"] for table in ("word", "position", "token_type")
    )
    x = norm(words[ids] + positions[first_position:][: len(ids)] + kinds[0], "embeddings")
    for layer in (f"encoder.layer.{index}" for index in range(tiny_model.DEPTH)):
        parts = (dense(x, f"{layer}.attention.self.{part}") for part in ("query", "key", "value"))
        heads = zip(*(np.hsplit(part, tiny_model.HEADS) for part in parts), strict=True)
        heard = np.hstack([softmax(q @ k.T / np.sqrt(q.shape[1]), axis=1) @ v for q, k, v in heads])
        x = norm(x + dense(heard, f"{layer}.attention.output.dense"), f"{layer}.attention.output")
        wide = dense(x, f"{layer}.intermediate.dense")
        x = norm(
            x + dense(wide * (1 + erf(wide / np.sqrt(2))) / 2, f"{layer}.output.dense"), f"{layer}.output"
        )
    return x


def last_layer(folder):
    return dict(exact_encoder(find_model(str(folder))).token_vectors([TEXT], tiny_model.DEPTH))[TEXT]


def test_the_exact_encoder_computes_bert(model):
    assert last_layer(model.folder) == pytest.approx(textbook_bert(IDS), abs=1e-4)


def test_xlm_r_counts_positions_from_after_its_padding_and_may_have_a_prefix(tmp_path):
    tensors = {f"roberta.{name}": tensor for name, tensor in tiny_model.weights().items()}
    tiny_model.build(tmp_path, tensors, model_type="xlm-roberta", pad_token_id=1)
    assert last_layer(tmp_path) == pytest.approx(textbook_bert(IDS, first_position=2), abs=1e-4)


def test_a_sentence_model_pools_its_first_token_through_its_dense_step(tmp_path):
    tiny_model.build(tmp_path)
    weight = np.random.default_rng(1).normal(0, 0.1, (8, tiny_model.WIDTH)).astype(np.float32)
    dense = {"linear.weight": weight, "linear.bias": np.ones(8, np.float32)}
    tiny_model.build(tmp_path / "2_Dense", dense, activation_function="torch.nn.Tanh")
    tiny_model.build(tmp_path / "1_Pooling", pooling_mode_cls_token=True)
    modules = [{"path": "1_Pooling", "type": "models.Pooling"}, {"path": "2_Dense", "type": "models.Dense"}]
    (tmp_path / "modules.json").write_text(json.dumps(modules))
    ((_, embedding),) = exact_encoder(find_model(str(tmp_path))).embed([TEXT])
    assert embedding.sentence == pytest.approx(
        unit_length(np.tanh(weight @ textbook_bert(IDS)[0] + 1)), abs=1e-4
    )


def test_eight_bit_arithmetic_is_close_and_the_same_in_any_batch(model):
    texts, _ = tiny_model.sentences(40)
    exact, fast = (dict(make(model).embed(texts)) for make in (exact_encoder, fast_encoder))
    assert min(exact[text].sentence @ fast[text].sentence for text in texts) > 0.999
    ((_, alone),) = fast_encoder(model).embed(texts[:1])
    assert alone.sentence == pytest.approx(fast[texts[0]].sentence, abs=1e-6)


@given(st.text() | st.just("en1 " * 5000))
def test_any_text_has_an_embedding_that_survives_packing(embed, text):
    (embedding,) = embed([text])
    for before, after in zip(embedding, Embedding.unpacked(embedding.packed()), strict=True):
        assert after == pytest.approx(before, abs=0.03)


def test_the_models_own_marks_are_plain_text_in_a_translation(model):
    (ids,) = fast_encoder(model).token_ids(["en1 [SEP] en2"])
    assert ids.count(tiny_model.VOCABULARY.index("[SEP]")) == 1


def test_other_weights_have_another_fingerprint(model, tmp_path):
    same = tiny_model.build(tmp_path / "same")
    other = tiny_model.build(tmp_path / "other", tiny_model.weights(seed=1))
    assert find_model(str(same)).fingerprint() == model.fingerprint() != find_model(str(other)).fingerprint()


@pytest.mark.parametrize(
    ("file", "content"),
    [("model.safetensors", "cut short"), ("config.json", '{"model_type": "gpt2"}'), ("tokenizer.json", "{")],
)
def test_an_unusable_model_is_refused(tmp_path, file, content):
    (tiny_model.build(tmp_path) / file).write_text(content)
    with pytest.raises(VetraError, match="cannot be used"):
        fast_encoder(find_model(str(tmp_path)))


def test_a_missing_model_says_how_to_get_it(model, tmp_path):
    with pytest.raises(NotDownloaded, match="vetra download-model nobody/nothing"):
        find_model("nobody/nothing")
    with pytest.raises(NoEncoder, match=r"has no config\.json"):
        find_model(str(tmp_path))
    with pytest.raises(NoEncoder, match="neither a folder nor"):
        find_model(str(tmp_path / "gone"))


def test_without_the_extra_it_says_how_to_add_it(monkeypatch):
    monkeypatch.setattr(encoders, "find_spec", lambda library: None)
    with pytest.raises(NoEncoder, match=r'pip install "\.\[neural\]"'):
        find_model()


def test_telemetry_is_turned_off_before_the_libraries_load(monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    importlib.reload(neural)
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"

"""A two-layer encoder that knows English and one invented language, and texts in them.

Word 17 is "en17" in English and "xx17" in the invented language. "zz17" is in a language that it never saw.
"""

import json
import random

import numpy as np
import pytest

WORDS, WIDTH, HEADS, DEPTH, POSITIONS = 400, 96, 2, 2, 40
MARKS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", ".", "##s"]
VOCABULARY = [*MARKS, *(f"{language}{word}" for language in ("en", "xx", "zz") for word in range(WORDS))]
_LAYER_SHAPES = {
    **{f"attention.self.{part}": (WIDTH, WIDTH) for part in ("query", "key", "value")},
    "attention.output.dense": (WIDTH, WIDTH),
    "intermediate.dense": (2 * WIDTH, WIDTH),
    "output.dense": (WIDTH, 2 * WIDTH),
}


def sentences(count, language="xx", seed=0):
    """English sentences, and their word-for-word translations."""
    chance = random.Random(seed)
    meanings = [chance.sample(range(WORDS), chance.randint(8, 14)) for _ in range(count)]
    return ([" ".join(f"{each}{word}" for word in words) for words in meanings] for each in ("en", language))


def mistranslated(count, seed=0):
    """Sources, targets with some words wrong, and DA scores that fall with the share of those."""
    chance = random.Random(seed)
    sources, right = sentences(count, seed=seed)
    shares = [0.7 * chance.random() ** 2 for _ in right]
    targets = [
        " ".join(f"xx{chance.randrange(WORDS)}" if chance.random() < share else word for word in text.split())
        for text, share in zip(right, shares, strict=True)
    ]
    return sources, targets, [95 - 120 * share for share in shares]


def weights(seed=0):
    normal = np.random.default_rng(seed).normal
    meanings = normal(size=(WORDS, WIDTH))
    table = [normal(size=(len(MARKS), WIDTH)), meanings, meanings + normal(0, 0.3, meanings.shape)]
    tensors = {
        "embeddings.word_embeddings.weight": np.vstack([*table, normal(size=meanings.shape)]),
        "embeddings.position_embeddings.weight": normal(0, 0.1, (POSITIONS, WIDTH)),
        "embeddings.token_type_embeddings.weight": normal(0, 0.1, (2, WIDTH)),
    }
    norms = ["embeddings.LayerNorm"]
    for layer in (f"encoder.layer.{index}" for index in range(DEPTH)):
        norms += [f"{layer}.attention.output.LayerNorm", f"{layer}.output.LayerNorm"]
        for part, shape in _LAYER_SHAPES.items():
            tensors[f"{layer}.{part}.weight"] = normal(0, 0.06, shape)
            tensors[f"{layer}.{part}.bias"] = normal(0, 0.02, shape[0])
    for norm in norms:
        tensors |= {f"{norm}.weight": normal(1, 0.1, WIDTH), f"{norm}.bias": normal(0, 0.02, WIDTH)}
    return {name: tensor.astype(np.float32) for name, tensor in tensors.items()}


def build(folder, tensors=None, **config):
    """Skips the test where the neural extra is missing."""
    safetensors = pytest.importorskip("safetensors.numpy", reason="the neural extra is not installed")
    folder.mkdir(parents=True, exist_ok=True)
    safetensors.save_file(tensors or weights(), folder / "model.safetensors")
    config = {"model_type": "bert", "num_hidden_layers": DEPTH, "num_attention_heads": HEADS} | config
    (folder / "config.json").write_text(json.dumps(config), "utf-8")
    (folder / "tokenizer.json").write_text(json.dumps(_tokenizer()), "utf-8")
    return folder


def _tokenizer():
    flags = dict.fromkeys(["single_word", "lstrip", "rstrip", "normalized"], False)
    return {
        "version": "1.0",
        "added_tokens": [
            {"id": index, "content": mark, "special": True, **flags} for index, mark in enumerate(MARKS[:4])
        ],
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "post_processor": {"type": "BertProcessing", "cls": ["[CLS]", 2], "sep": ["[SEP]", 3]},
        "model": {
            "type": "WordPiece",
            "unk_token": "[UNK]",
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {token: index for index, token in enumerate(VOCABULARY)},
        },
    }

"""A BERT-like model's folder, in the layout of the transformers and sentence-transformers libraries."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open

from vetra.estimation.embedding import Floats

_ROBERTA_TYPES = ("roberta", "xlm-roberta", "camembert")
_WORD_TABLE = "embeddings.word_embeddings.weight"
# Each part of a layer, as BERT and as DistilBERT name it.
_LAYER_PARTS = {
    "query": ("attention.self.query", "attention.q_lin"),
    "key": ("attention.self.key", "attention.k_lin"),
    "value": ("attention.self.value", "attention.v_lin"),
    "mixed": ("attention.output.dense", "attention.out_lin"),
    "attended": ("attention.output.LayerNorm", "sa_layer_norm"),
    "widened": ("intermediate.dense", "ffn.lin1"),
    "narrowed": ("output.dense", "ffn.lin2"),
    "output": ("output.LayerNorm", "output_layer_norm"),
}


class Weights(NamedTuple):
    weight: Floats
    bias: Floats


class Dense(NamedTuple):
    """A step that sentence-transformers applies after pooling."""

    weights: Weights
    tanh: bool


def _weights_file(folder: Path) -> Any:
    return safe_open(folder / "model.safetensors", "numpy")


class Checkpoint:
    """Reads weights when they are asked for. Raises ValueError for a model of another design."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        config = self._json("config.json")
        self._distilled = config["model_type"] == "distilbert"
        if config["model_type"] not in ("bert", "distilbert", *_ROBERTA_TYPES):
            raise ValueError(f"it is a {config['model_type']} model")
        if config.get("hidden_act", "gelu") != "gelu":
            raise ValueError(f"its activation is {config['hidden_act']}")
        self.depth: int = config["n_layers" if self._distilled else "num_hidden_layers"]
        self.heads: int = config["n_heads" if self._distilled else "num_attention_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)

        self._file = _weights_file(folder)
        # A model saved with a task's head has a prefix, and early ones say gamma and beta.
        stored: list[str] = self._file.keys()
        prefix = next((key.removesuffix(_WORD_TABLE) for key in stored if key.endswith(_WORD_TABLE)), "")
        self._keys = {
            key.removeprefix(prefix).replace(".gamma", ".weight").replace(".beta", ".bias"): key
            for key in stored
        }
        first_position = config["pad_token_id"] + 1 if config["model_type"] in _ROBERTA_TYPES else 0
        self._positions = self._tensor("embeddings.position_embeddings.weight")[first_position:]
        if not self._distilled:
            self._positions += self._tensor("embeddings.token_type_embeddings.weight")[0]
        self._input_norm = self._weights("embeddings.LayerNorm")
        self.most_tokens = len(self._positions)

        self.pools_first_token = any(
            self._json(f"{path}/config.json").get("pooling_mode_cls_token")
            for path in self._module_paths("Pooling")
        )
        self.dense_steps = [self._dense(path) for path in self._module_paths("Dense")]

    def input_states(self, token_ids: list[list[int]]) -> Floats:
        """What enters the first layer, for texts of one length."""
        # LaBSE's table is 1.5 GB, so only the rows in use are read.
        table = self._file.get_slice(self._keys[_WORD_TABLE])
        words = np.array([[table[word : word + 1][0] for word in text] for text in token_ids], np.float32)
        states = words + self._positions[: words.shape[1]]
        states -= states.mean(axis=-1, keepdims=True)
        states /= np.sqrt(states.var(axis=-1, keepdims=True) + self.epsilon)
        return states * self._input_norm.weight + self._input_norm.bias

    def layer(self, index: int) -> dict[str, Weights]:
        stack = "transformer" if self._distilled else "encoder"
        return {
            part: self._weights(f"{stack}.layer.{index}.{names[self._distilled]}")
            for part, names in _LAYER_PARTS.items()
        }

    def _tensor(self, name: str) -> Floats:
        return np.asarray(self._file.get_tensor(self._keys[name]), np.float32)

    def _weights(self, name: str) -> Weights:
        return Weights(self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias"))

    def _json(self, name: str) -> Any:
        return json.loads((self._folder / name).read_bytes())

    def _module_paths(self, kind: str) -> list[str]:
        modules = self._json("modules.json") if (self._folder / "modules.json").exists() else []
        return [module["path"] for module in modules if module["type"].endswith(f".{kind}")]

    def _dense(self, path: str) -> Dense:
        file = _weights_file(self._folder / path)
        weights = Weights(
            *(np.asarray(file.get_tensor(f"linear.{name}"), np.float32) for name in Weights._fields)
        )
        return Dense(weights, self._json(f"{path}/config.json")["activation_function"].endswith("Tanh"))

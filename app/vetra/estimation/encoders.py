"""Finding, fetching and opening a neural encoder. This module loads without the `neural` extra."""

import hashlib
import re
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from vetra.errors import VetraError
from vetra.progress import Progress, unwatched

if TYPE_CHECKING:
    from vetra.estimation.neural.encoder import Encoder

DEFAULT_MODEL = "sentence-transformers/LaBSE"

_LIBRARIES = ("huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers")
_NAME_ON_HUGGING_FACE = re.compile(r"(\w[\w.-]*/)?\w[\w.-]*")
_SAMPLED_BYTES = 1 << 20


class NoEncoder(VetraError):
    """The extra or the model is not on this computer. The message says how to add it."""


class NotDownloaded(NoEncoder):
    """Only a download is needed."""


class Model(NamedTuple):
    name: str  # as the user gave it: a name on Hugging Face, or a folder
    folder: Path

    @property
    def title(self) -> str:
        """For projects and exports, which should not tell where things lie on her computer."""
        return Path(self.name).absolute().name

    def fingerprint(self) -> str:
        """Tells one set of weights from another, wherever it lies, without reading gigabytes."""
        digest = hashlib.sha256((self.folder / "config.json").read_bytes())
        with (self.folder / "model.safetensors").open("rb") as weights:
            size = weights.seek(0, 2)
            for start in (0, size // 2, max(0, size - _SAMPLED_BYTES)):
                weights.seek(start)
                digest.update(weights.read(_SAMPLED_BYTES))
        return digest.hexdigest()[:12]


def find_model(name: str | None = None) -> Model:
    """A model that is already on this computer. Never uses the network."""
    _require_extra()
    from vetra.estimation.neural.download import downloaded_folder

    name = name or DEFAULT_MODEL
    folder = Path(name) if Path(name).is_dir() else downloaded_folder(name)
    if folder is None and not _NAME_ON_HUGGING_FACE.fullmatch(name):
        raise NoEncoder(f"{name} is neither a folder nor the name of a model, such as {DEFAULT_MODEL}.")
    if folder is None:
        command = "vetra download-model" + ("" if name == DEFAULT_MODEL else f" {name}")
        raise NotDownloaded(
            f"The model {name} is not on this computer. Fetch it with `{command}`, or name its folder."
        )
    for file in ("config.json", "tokenizer.json", "model.safetensors"):
        if not (folder / file).is_file():
            raise NoEncoder(f"{folder} has no {file}. Name the folder that holds the model's own files.")
    return Model(name, folder)


def download_model(name: str | None = None, progress: Progress = unwatched) -> Model:
    _require_extra()
    from vetra.estimation.neural.download import download

    download(name or DEFAULT_MODEL, progress)
    return find_model(name)


def fast_encoder(model: Model) -> "Encoder":
    from vetra.estimation.neural import encoder, layer

    return encoder.Encoder(model.folder, layer.eight_bit)


def exact_encoder(model: Model) -> "Encoder":
    """For published metrics, whose numbers must match other programs'."""
    from vetra.estimation.neural import encoder, layer

    return encoder.Encoder(model.folder, layer.exact)


def _require_extra() -> None:
    if not all(map(find_spec, _LIBRARIES)):
        raise NoEncoder(
            'The neural extra is not installed. To add it, run pip install ".[neural]" in the folder of '
            "Vetra's source. The stand-alone program cannot take it."
        )

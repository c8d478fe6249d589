"""The one place where Vetra uses the network: fetching a model that the user asked for."""

import io
import re
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, try_to_load_from_cache
from huggingface_hub.errors import HFValidationError, HTTPError, RepositoryNotFoundError
from huggingface_hub.utils.tqdm import tqdm

from vetra.errors import VetraError
from vetra.progress import Progress

# A pickled checkpoint could run code, so only this format is ever fetched or read.
_WEIGHTS = "model.safetensors"
_SMALL_FILES = re.compile(r"(config|modules|tokenizer)\.json|\d+_\w+/(config\.json|model\.safetensors)")
_MEGABYTE = 1_000_000


def downloaded_folder(name: str) -> Path | None:
    try:
        weights = try_to_load_from_cache(name, _WEIGHTS)
    except HFValidationError:
        return None
    return Path(weights).parent if isinstance(weights, str) else None


def download(name: str, progress: Progress) -> None:
    class Reporter(tqdm):  # type: ignore[misc]
        def __init__(self, **options: Any) -> None:
            super().__init__(**options | {"file": io.StringIO(), "disable": False})

        def update(self, n: float | None = 1) -> None:
            super().update(n)
            progress(f"Downloading {name}", self.n // _MEGABYTE, (self.total or 0) // _MEGABYTE + 1)

    try:
        hub = HfApi()
        files = hub.list_repo_files(name)
        if missing := sorted({_WEIGHTS, "tokenizer.json"} - set(files)):
            raise VetraError(f"{name} has no {missing[0]}, so Vetra cannot use it. Name another model.")
        # The weights come last, so a folder that has them is complete.
        for file in [*filter(_SMALL_FILES.fullmatch, files), _WEIGHTS]:
            hub.hf_hub_download(name, file, tqdm_class=Reporter)
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise VetraError(f'Hugging Face has no public model named "{name}". Check the name.') from error
    except (HTTPError, OSError) as error:
        raise VetraError(
            f"{name} could not be downloaded. Check the connection and the free space on the disk, or copy "
            "the model's folder from another computer and name that."
        ) from error

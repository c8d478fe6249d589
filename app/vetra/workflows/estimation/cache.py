"""Encoding each text once. What a cancelled run had encoded is kept, so the next one resumes."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from vetra.errors import VetraError
from vetra.estimation.embedding import LAYOUT, Embedding
from vetra.estimation.encoders import Model, fast_encoder
from vetra.progress import Progress, unwatched
from vetra_db.embeddings import EmbeddingFile
from vetra_db.errors import StorageError

if TYPE_CHECKING:
    from vetra.estimation.neural.encoder import Encoder

_TEXTS_IN_A_WRITE = 100


class EmbeddingCache:
    def __init__(self, file: EmbeddingFile, model: Model, progress: Progress) -> None:
        self._file, self.model, self._progress = file, model, progress
        self._prefix = f"{LAYOUT}:{model.fingerprint()}:"
        self.encoded = 0

    @cached_property
    def _encoder(self) -> "Encoder":
        self._progress("Loading the model", 0, 0)
        return fast_encoder(self.model)

    def fill(self, texts: Iterable[str]) -> None:
        by_digest = {self._digest(text): text for text in texts}
        present = self._file.present(by_digest)
        missing = [text for digest, text in by_digest.items() if digest not in present]
        if not missing:
            return
        fresh: dict[str, bytes] = {}
        try:
            for done, (text, embedding) in enumerate(self._encoder.embed(missing), 1):
                fresh[self._digest(text)] = embedding.packed()
                self.encoded += 1
                if len(fresh) == _TEXTS_IN_A_WRITE:
                    self._file.write(fresh)
                    fresh = {}
                self._progress("Encoding texts", done, len(missing))
        finally:
            self._file.write(fresh)

    def embed(self, texts: Sequence[str]) -> list[Embedding]:
        digests = [self._digest(text) for text in texts]
        found = self._file.read(digests)
        if missing := {
            digest: text for digest, text in zip(digests, texts, strict=True) if digest not in found
        }:
            self.fill(missing.values())
            found |= self._file.read(missing)
        return [Embedding.unpacked(found[digest]) for digest in digests]

    def _digest(self, text: str) -> str:
        return hashlib.blake2b(f"{self._prefix}{text}".encode(), digest_size=16).hexdigest()


def cache_path(project_path: Path) -> Path:
    return project_path.with_name(f"{project_path.name}-embeddings")


@contextmanager
def opened_cache(path: Path, model: Model, progress: Progress = unwatched) -> Iterator[EmbeddingCache]:
    try:
        with closing(EmbeddingFile(path)) as file:
            yield EmbeddingCache(file, model, progress)
    except (StorageError, OSError) as error:
        raise VetraError(
            f"{path} could not be read or written. Check that its folder can be written to and that the disk "
            "has space. If it is damaged, delete it: it holds only what can be computed again."
        ) from error

"""Fetch a model once, and load it from disk ever after."""

import logging
import os
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from . import hub
from .hub import Progress
from .interface import Encoder, LanguageModel, ModelError

if TYPE_CHECKING:
    from .generator import LocalGenerator

_ENVIRONMENT = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    # torch keeps a kernel for every shape of batch: gigabytes, for no gain, as ours all differ.
    "LRU_CACHE_CAPACITY": "1",
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "16",
}
_FEWEST_PIECES = 5
_one_at_a_time = threading.RLock()
T = TypeVar("T")


def load_model(name: str, progress: Progress | None = None, language: str = "ja") -> LanguageModel:
    def build(folder: Path, label: str) -> LanguageModel:
        from .masked_lm import MaskedLM

        return MaskedLM(folder, label, language)

    return load(name, build, progress)


@lru_cache(maxsize=3)
def load_encoder(name: str) -> Encoder:
    def build(folder: Path, label: str) -> Encoder:
        from .encoder import TransformerEncoder

        return TransformerEncoder(folder, label)

    return load(name, build)


@lru_cache(maxsize=3)
def load_generator(name: str) -> "LocalGenerator":
    def build(folder: Path, label: str) -> "LocalGenerator":
        from .generator import LocalGenerator

        return LocalGenerator(folder, label)

    return load(name, build)


def load(name: str, build: Callable[[Path, str], T], progress: Progress | None = None) -> T:
    """`name` is a folder or a model on the Hugging Face hub."""
    for variable, value in _ENVIRONMENT.items():
        os.environ.setdefault(variable, value)

    def built(folder: Path) -> T:
        # A snapshot's folder is named after the model's revision.
        return build(folder, f"{name}@{folder.name[:7]}")

    try:
        # transformers imports and builds lazily, and neither is safe in two threads at once.
        with _one_at_a_time:
            folder = Path(name).expanduser()
            if folder.is_dir():
                return build(folder, folder.name)
            try:
                return built(hub.cached(name))
            # Short of memory, a download would not help.
            except (MemoryError, RuntimeError):
                raise
            except Exception:
                logging.getLogger(__name__).info("%s is not there yet, or not whole", name)
        folder = hub.download(name, progress)
        with _one_at_a_time:
            return built(folder)
    except ModelError:
        raise
    # The tokenizers and the weight readers share no exception type.
    except Exception as error:
        reason = " ".join(str(error).split())[:300] or type(error).__name__
        raise ModelError(f"{name}: {reason}") from error


def open_tokenizer(folder: Path, **options: Any) -> Any:
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, local_files_only=True, **options)
    # Without its files, transformers makes one that knows no word, and says nothing.
    if len(tokenizer) - len(tokenizer.all_special_ids) < _FEWEST_PIECES:
        raise ValueError("its tokenizer's files are missing")
    return tokenizer

"""A model's files: from the Hugging Face hub once, and from its cache ever after."""

import errno
from collections.abc import Callable
from pathlib import Path
from typing import Any

from .interface import ModelError

# Told the bytes fetched so far and the bytes in all.
Progress = Callable[[int, int], None]

_CONFIG = "config.json"
_SMALL_FILES = (".json", ".txt", ".model", ".jinja")
_SECONDS = 15


def cached(name: str) -> Path:
    from huggingface_hub import hf_hub_download

    return Path(hf_hub_download(name, _CONFIG, local_files_only=True)).parent


def download(name: str, progress: Progress | None) -> Path:
    from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError

    try:
        return _fetched(name, progress)
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise ModelError(
            "{name} is no folder, and no public model on the hub", name=name
        ) from error
    # The hub's two transports and the file system share no exception type.
    except Exception as error:
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        if getattr(error, "errno", 0) == errno.ENOSPC or "No space left" in reason:
            raise ModelError(
                "{name} could not be downloaded: the disk is full", name=name
            ) from error
        raise ModelError(
            "{name} is not on this computer in full, and could not be downloaded; "
            "check the network ({reason})",
            name=name,
            reason=reason,
        ) from error


def _fetched(name: str, progress: Progress | None) -> Path:
    from huggingface_hub import hf_hub_download, model_info
    from tqdm import tqdm

    class Reporting(tqdm):  # type: ignore[misc]
        def __init__(self, *args: Any, **kwargs: Any) -> None:
            kwargs.pop("name", None)
            super().__init__(*args, **kwargs | {"disable": False})

        def display(self, msg: str | None = None, pos: int | None = None) -> None:
            if progress and self.total:
                progress(int(self.n), int(self.total))

    listed = model_info(name, files_metadata=True, timeout=_SECONDS).siblings or ()
    sizes = {file.rfilename: file.size for file in listed if "/" not in file.rfilename}
    # Repositories hold the same weights in several formats; fetch one.
    weights = [file for file in sizes if file.endswith(".safetensors")]
    weights = weights or [file for file in sizes if file.startswith("pytorch_model")]
    small = [file for file in sizes if file.endswith(_SMALL_FILES) and file != _CONFIG]
    # The configuration comes last, since `cached` takes it to mean that the rest is there.
    for file in (*weights, *small, _CONFIG):
        bar = Reporting if progress and file in weights else None
        path = Path(hf_hub_download(name, file, tqdm_class=bar))
        if sizes.get(file) not in (None, path.stat().st_size):
            hf_hub_download(name, file, tqdm_class=bar, force_download=True)
    return path.parent

"""A text encoder's hidden states: for words in context, and for whole sentences."""

import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
import transformers

from ..text import Span
from .hardware import for_inference, hardware
from .interface import Encoded
from .loading import open_tokenizer

_LONGEST = 128
_BATCH = 24


class TransformerEncoder:
    def __init__(self, folder: Path, name: str) -> None:
        self._device, dtype = hardware()
        model = transformers.AutoModel.from_pretrained(folder, dtype=dtype, local_files_only=True)
        self._model = for_inference(model)
        self._tokenizer = open_tokenizer(folder)
        self._lock = threading.Lock()
        self.folder, self.signature = folder, name

    def encode(self, texts: Sequence[str], layers: Sequence[int] = (-1,)) -> Iterator[Encoded]:
        # Sorted by length within a stretch, so that little is padding and memory stays level.
        for start in range(0, len(texts), 16 * _BATCH):
            order = sorted(
                range(start, min(start + 16 * _BATCH, len(texts))), key=lambda n: len(texts[n])
            )
            results: dict[int, Encoded] = {}
            for first in range(0, len(order), _BATCH):
                batch = order[first : first + _BATCH]
                results.update(
                    zip(batch, self._batch([texts[n] for n in batch], layers), strict=True)
                )
            yield from (results[number] for number in sorted(results))

    @torch.inference_mode()
    def _batch(self, texts: list[str], layers: Sequence[int]) -> list[Encoded]:
        with self._lock:
            inputs = self._tokenizer(
                [text.encode(errors="replace").decode() for text in texts],
                padding=True,
                truncation=True,
                max_length=_LONGEST,
                return_offsets_mapping=True,
                split_special_tokens=True,
                return_tensors="pt",
            )
            offsets = inputs.pop("offset_mapping").numpy()
            states = self._model(**inputs.to(self._device), output_hidden_states=True).hidden_states
        chosen = torch.cat([states[layer] for layer in layers], dim=-1).float().cpu().numpy()
        encoded = []
        for places, vectors in zip(offsets, chosen, strict=True):
            is_text = places[:, 1] > places[:, 0]
            is_text[0] |= not is_text.any()
            encoded.append(
                Encoded(
                    [Span(*place) for place in places[is_text].tolist()], np.array(vectors[is_text])
                )
            )
        return encoded

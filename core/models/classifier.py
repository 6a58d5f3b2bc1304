"""Oka's two heads on an encoder, which is frozen unless the user asks for full fine-tuning."""

import random
from collections.abc import Callable, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

import torch
import transformers
from safetensors.torch import load_file, save_file
from torch import nn

from .hardware import hardware
from .interface import Encoder

_HEAD_FILE = "head.safetensors"
Labelled = Sequence[tuple[str, int]]


class Settings(NamedTuple):
    head: str
    fine_tunes: bool
    rate: float
    batch: int = 32
    dropout: float = 0.5


class _Head(nn.Module):
    def __init__(self, settings: Settings, width: int, classes: int) -> None:
        super().__init__()
        self.convolution = (
            nn.Conv1d(width, 128, 3, padding=1) if settings.head == "convolution" else None
        )
        self.dropout = nn.Dropout(settings.dropout if self.convolution else 0)
        self.linear = nn.Linear(128 if self.convolution else width, classes)

    def forward(self, states: torch.Tensor, mask: torch.Tensor) -> torch.Tensor:
        states = states * mask[..., None]
        if self.convolution:
            pooled = (self.convolution(states.transpose(1, 2)).relu() * mask[:, None]).amax(2)
        else:
            pooled = states.sum(1) / mask.sum(1, keepdim=True)
        scores: torch.Tensor = self.linear(self.dropout(pooled))
        return scores


class Classifier:
    def __init__(
        self,
        encoder: Encoder,
        settings: Settings,
        classes: int,
        states: dict[str, Any] | None = None,
    ) -> None:
        """`states` holds the frozen encoder's, by sentence, for several trainings to share."""
        torch.manual_seed(0)
        self._encoder, self._settings, self._states = (
            encoder,
            settings,
            {} if states is None else states,
        )
        self._device = hardware()[0]
        config = transformers.AutoConfig.from_pretrained(encoder.folder)
        self._layers = nn.ModuleDict({"head": _Head(settings, config.hidden_size, classes)})
        if settings.fine_tunes:
            self._layers["encoder"] = transformers.AutoModel.from_pretrained(
                encoder.folder, dtype=torch.float32
            )
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(encoder.folder)
        self._layers.to(self._device)

    def fit(
        self, training: Labelled, validation: Labelled, epochs: int, tell: Callable[[float], None]
    ) -> float:
        """Keeps the epoch that does best on `validation`, and returns its accuracy there."""
        optimiser = torch.optim.AdamW(self._layers.parameters(), self._settings.rate)
        best, kept, size = -1.0, {}, self._settings.batch
        for epoch in range(epochs):
            self._layers.train()
            order = random.Random(epoch).sample(training, len(training))
            for start in range(0, len(order), size):
                texts, labels = zip(*order[start : start + size], strict=True)
                optimiser.zero_grad()
                wanted = torch.tensor(labels, device=self._device)
                nn.functional.cross_entropy(self._scores(texts), wanted).backward()  # type: ignore[no-untyped-call]
                optimiser.step()
                tell((epoch + start / len(order)) / epochs)
            guesses = self.predict([text for text, _ in validation])
            accuracy = sum(
                g == label for g, (_, label) in zip(guesses, validation, strict=True)
            ) / len(validation)
            if accuracy > best:
                best, kept = accuracy, deepcopy(self._layers.state_dict())
        self._layers.load_state_dict(kept)
        return best

    @torch.no_grad()
    def predict(self, texts: Sequence[str]) -> list[int]:
        self._layers.eval()
        return [
            n
            for start in range(0, len(texts), 64)
            for n in self._scores(texts[start : start + 64]).argmax(1).tolist()
        ]

    def forget(self) -> None:
        self._states.clear()

    def save(self, folder: Path) -> None:
        save_file(
            {name: t.contiguous() for name, t in self._layers.state_dict().items()},
            folder / _HEAD_FILE,
        )

    def load(self, folder: Path) -> None:
        self._layers.load_state_dict(load_file(folder / _HEAD_FILE))

    def _scores(self, texts: Sequence[str]) -> torch.Tensor:
        if self._settings.fine_tunes:
            options = {
                "padding": True,
                "truncation": True,
                "max_length": 128,
                "return_tensors": "pt",
            }
            inputs = self._tokenizer(list(texts), **options).to(self._device)
            states, mask = (
                self._layers["encoder"](**inputs).last_hidden_state,
                inputs["attention_mask"],
            )
        else:
            new = [text for text in dict.fromkeys(texts) if text not in self._states]
            for text, encoded in zip(new, self._encoder.encode(new), strict=True):
                self._states[text] = torch.from_numpy(encoded.vectors).half()
            states = nn.utils.rnn.pad_sequence(
                [self._states[text] for text in texts], batch_first=True
            )
            states = states.float().to(self._device)
            mask = states.abs().sum(2) > 0
        scores: torch.Tensor = self._layers["head"](states, mask.float())
        return scores

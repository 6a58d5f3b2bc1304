"""Tuning a model that writes, for the scripts: on prompts and the texts wanted for them."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch.nn import functional

from ..text import Span
from .generator import as_prompt, open_model
from .hardware import hardware
from .loading import load

_IGNORED = -100


class Lesson(NamedTuple):
    prompt: str
    text: str
    # The loss of these parts of the text counts twice.
    stressed: Sequence[Span] = ()


class Tuner:
    def __init__(self, name: str, rate: float, with_lora: bool = False) -> None:
        torch.manual_seed(0)
        self._device, self._dtype = hardware()
        self._model, self._tokenizer = load(name, lambda folder, _: open_model(folder))
        self._is_chat = not self._model.config.is_encoder_decoder
        if with_lora:
            from peft import LoraConfig, get_peft_model

            # Oshika's settings.
            self._model = get_peft_model(
                self._model, LoraConfig(r=16, lora_alpha=32, target_modules="all-linear")
            )
            self._model.peft_config["default"].base_model_name_or_path = name
        self._model.to(self._device)
        self._rate = rate

    def epochs(self, lessons: Sequence[Lesson], count: int, batch: int = 16) -> Iterator[float]:
        """Yields each epoch's mean loss. The rate falls in a line to nothing."""
        optimiser = torch.optim.AdamW(
            [p for p in self._model.parameters() if p.requires_grad], self._rate
        )
        # Lessons of a length go together, so that little is padding.
        ordered = sorted(lessons, key=lambda lesson: len(lesson.prompt) + len(lesson.text))
        batches = [ordered[start : start + batch] for start in range(0, len(ordered), batch)]
        schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0, count * len(batches))
        for epoch in range(count):
            self._model.train()
            total = 0.0
            for own in random.Random(epoch).sample(batches, len(batches)):
                optimiser.zero_grad()
                (loss := self._loss(own)).backward()  # type: ignore[no-untyped-call]
                optimiser.step()
                schedule.step()
                total += loss.item()
            yield total / len(batches)

    @torch.no_grad()
    def cross_entropy(self, lessons: Sequence[Lesson]) -> float:
        self._model.eval()
        plain = [lesson._replace(stressed=()) for lesson in lessons]
        losses = [
            self._loss(plain[start : start + 32]).item() for start in range(0, len(plain), 32)
        ]
        return sum(losses) / len(losses)

    def save(self, folder: Path) -> None:
        self._model.save_pretrained(folder)
        self._tokenizer.save_pretrained(folder)

    def _loss(self, lessons: Sequence[Lesson]) -> torch.Tensor:
        prompts = [as_prompt(self._tokenizer, lesson.prompt, self._is_chat) for lesson in lessons]
        # A chat model reads the prompt and the text as one, and is marked on the text alone.
        openings = prompts if self._is_chat else [""] * len(prompts)
        ending = self._tokenizer.eos_token * self._is_chat
        wanted = self._encoded(
            [o + lesson.text + ending for o, lesson in zip(openings, lessons, strict=True)]
        )
        starts, ends = wanted.pop("offset_mapping").unbind(-1)
        weights = wanted["attention_mask"].float()
        for row, (opening, lesson) in enumerate(zip(openings, lessons, strict=True)):
            weights[row] *= starts[row] >= len(opening)
            for span in (span.shifted(len(opening)) for span in lesson.stressed):
                weights[row] += (starts[row] < span.end) & (ends[row] > span.start)
        labels = wanted["input_ids"]
        with torch.autocast(self._device, torch.bfloat16, enabled=self._dtype == torch.bfloat16):
            if self._is_chat:
                logits, labels, weights = (
                    self._model(**wanted).logits[:, :-1],
                    labels[:, 1:],
                    weights[:, 1:],
                )
            else:
                inputs = self._encoded(prompts)
                del inputs["offset_mapping"]
                logits = self._model(
                    **inputs, labels=labels.masked_fill(weights == 0, _IGNORED)
                ).logits
        losses = functional.cross_entropy(
            logits.float().flatten(0, 1), labels.flatten(), reduction="none"
        )
        loss: torch.Tensor = (losses * weights.flatten()).sum() / (weights > 0).sum()
        return loss

    def _encoded(self, texts: Sequence[str]) -> Any:
        options = {
            "padding": True,
            "truncation": True,
            "max_length": 256,
            "return_offsets_mapping": True,
        }
        return self._tokenizer(list(texts), return_tensors="pt", **options).to(self._device)

"""A local model that writes: sequence-to-sequence or chat, with or without a LoRA adapter."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers

from .hardware import hardware
from .loading import load, open_tokenizer

_LONGEST_PROMPT = 400
# The paper's width for decoding with words banned.
_BEAMS = 6


class LocalGenerator:
    def __init__(self, folder: Path, name: str) -> None:
        self._device, dtype = hardware()
        self.model, self.tokenizer = open_model(folder, dtype)
        self.model = self.model.to(self._device).eval()
        self._is_chat = not self.model.config.is_encoder_decoder
        self._lock = threading.Lock()
        self.signature = name
        probe = self.tokenizer("寺を建てる", add_special_tokens=False)["input_ids"]
        self.reads_japanese = self.tokenizer.decode(probe).strip() == "寺を建てる"

    def complete(self, prompt: str, longest: int, banned: frozenset[str] = frozenset()) -> str:
        options: dict[str, Any] = {"do_sample": False}
        if banned:
            options |= {"num_beams": _BEAMS, "logits_processor": [_Ban(banned, self.tokenizer)]}
        return self._generate([prompt], longest, options)[0]

    def sample(self, prompts: Sequence[str], longest: int, count: int, seed: int) -> list[str]:
        """`count` texts for each prompt; with 1, the likeliest."""
        options = {
            "do_sample": True,
            "top_k": 20,
            "temperature": 0.6,
            "num_return_sequences": count,
        }
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            return self._generate(prompts, longest, options if count > 1 else {"do_sample": False})

    @torch.inference_mode()
    def fluency(self, texts: Sequence[str]) -> list[float]:
        """Each text's mean log probability, by a model that continues text."""
        scores = []
        with self._lock:
            for text in texts:
                ids = self.tokenizer(self.tokenizer.eos_token + text, return_tensors="pt")[
                    "input_ids"
                ]
                scores.append(
                    -float(self.model(ids.to(self._device), labels=ids.to(self._device)).loss)
                )
        return scores

    @torch.inference_mode()
    def _generate(self, prompts: Sequence[str], longest: int, options: dict[str, Any]) -> list[str]:
        with self._lock:
            inputs = self.tokenizer(
                [as_prompt(self.tokenizer, prompt, self._is_chat) for prompt in prompts],
                return_tensors="pt",
                padding=True,
                truncation=True,
                max_length=_LONGEST_PROMPT,
            ).to(self._device)
            outputs = self.model.generate(**inputs, max_new_tokens=longest, **options)
            written = outputs[:, inputs["input_ids"].shape[1] :] if self._is_chat else outputs
            return [
                text.strip()
                for text in self.tokenizer.batch_decode(written, skip_special_tokens=True)
            ]


class _Ban(transformers.LogitsProcessor):  # type: ignore[misc]
    """As in the paper, a hypothesis that has finished a banned word gets no further."""

    def __init__(self, words: frozenset[str], tokenizer: Any) -> None:
        self._words, self._tokenizer = words, tokenizer
        self._start: int | None = None
        # A word that is one piece is stopped at once, or every beam might take it together.
        self._pieces = [
            n for p, n in tokenizer.get_vocab().items() if p[0] in "▁Ġ" and p[1:] in words
        ]

    def __call__(self, input_ids: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
        self._start = input_ids.shape[1] if self._start is None else self._start
        for row, text in enumerate(
            self._tokenizer.batch_decode(input_ids[:, self._start :], skip_special_tokens=True)
        ):
            *finished, _ = "".join(c if c.isalpha() else " " for c in text).split(" ")
            if not self._words.isdisjoint(finished):
                scores[row] = -1e9
        scores[:, self._pieces] = -1e9
        return scores


def open_model(folder: Path, dtype: torch.dtype = torch.float32) -> tuple[Any, Any]:
    """The model and its tokenizer. An adapter's folder names the model that it is for."""
    if (folder / "adapter_config.json").exists():
        from peft import PeftModel

        base = json.loads((folder / "adapter_config.json").read_bytes())["base_model_name_or_path"]
        model, tokenizer = load(base, lambda path, _: open_model(path, dtype))
        return PeftModel.from_pretrained(model, folder).merge_and_unload(), tokenizer
    is_seq2seq = transformers.AutoConfig.from_pretrained(
        folder, local_files_only=True
    ).is_encoder_decoder
    kind = transformers.AutoModelForSeq2SeqLM if is_seq2seq else transformers.AutoModelForCausalLM
    side = "right" if is_seq2seq else "left"
    tokenizer = open_tokenizer(folder, padding_side=side)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return kind.from_pretrained(folder, dtype=dtype, local_files_only=True), tokenizer


def as_prompt(tokenizer: Any, prompt: str, is_chat: bool) -> str:
    # A writer's "</s>" must not be the model's.
    for marker in tokenizer.all_special_tokens:
        prompt = prompt.replace(marker, f"{marker[0]} {marker[1:]}")
    if not (is_chat and tokenizer.chat_template):
        return prompt
    messages = [{"role": "user", "content": prompt}]
    return str(tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True))

"""Any masked LM, run with its output layer cut down to the pieces that the language uses."""

import re
import threading
import zlib
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import torch
import transformers
from torch.nn import functional

from ..text import Slot
from .hardware import for_inference, hardware
from .interface import Blank
from .loading import open_tokenizer

DROPOUT = 0.3
# Pieces of context on each side. More costs time and changes little.
_GENERATION_CONTEXT = 48
_LONGEST_SLOT = 24
_LEAST_LIKELY = -20
# From Greek to the scripts of India and South-East Asia, and Hangul.
_OTHER_SCRIPT = re.compile("[\u0370-\u1fff\uac00-\ud7af]")


class _Script(NamedTuple):
    used_piece: re.Pattern[str]
    is_spaced: bool
    # In characters.
    longest_piece: int
    # Pieces that a candidate is assessed between.
    left: int
    right: int


_SCRIPTS = {
    "ja": _Script(re.compile(r"[▁#Ġ]*[ぁ-ヿ一-鿿々、。「」（）(),.\d]*"), False, 4, 12, 6),
    "en": _Script(re.compile(r"[▁#Ġ]*[A-Za-z,.'-]*"), True, 10, 12, 8),
}


class MaskedLM:
    def __init__(self, folder: Path, name: str, language: str = "ja") -> None:
        self._script = _SCRIPTS[language]
        self._device, self._dtype = hardware()
        model = transformers.AutoModelForMaskedLM.from_pretrained(
            folder, dtype=self._dtype, local_files_only=True
        )
        self._tokenizer = open_tokenizer(folder)
        self._mask = self._tokenizer.mask_token_id
        if self._mask is None:
            raise ValueError("its tokenizer has no mask token")
        self._model = model.to(self._device)
        marked = self._tokenizer(self._tokenizer.mask_token)["input_ids"]
        self._opening, self._closing = marked[:1], marked[-1:]
        pair = self._tokenizer(self._tokenizer.mask_token, self._tokenizer.mask_token)["input_ids"]
        self._between = [id_ for id_ in pair[1:-1] if id_ in (*self._opening, *self._closing)]
        self._window = min(model.config.max_position_embeddings - 4, 500)
        vocabulary = self._tokenizer.get_vocab()
        self._restrict_output(vocabulary)
        self._restrict_input(vocabulary)
        self._model = for_inference(model)
        self._pieces = lru_cache(maxsize=20_000)(self._tokenize)
        # Tokenizers and the positions to read are not safe across threads.
        self._lock = threading.RLock()
        self.signature = f"{name}:{str(self._dtype).removeprefix('torch.')}"

    @torch.inference_mode()
    def predict(self, blanks: Sequence[Blank], count: int) -> list[list[tuple[str, float]]]:
        with self._lock:
            reach = min(_GENERATION_CONTEXT, self._window // 4)
            lefts = [self._before(blank.left, reach) for blank in blanks]
            rights = [self._after(b.right, reach // (2 if b.paired else 4)) for b in blanks]
            for left, blank, right in zip(lefts, blanks, rights, strict=True):
                if blank.paired:
                    left[:0] = [
                        *left,
                        *self._pieces(blank.hidden)[:_LONGEST_SLOT],
                        *right,
                        *self._between,
                    ]
            rows = [
                [*left, *[self._mask] * (1 + blank.mask_follows), *right]
                for left, blank, right in zip(lefts, blanks, rights, strict=True)
            ]
            ids, attention = self._batch(rows)
            inputs = self._embeddings(ids)
            places = [(row, len(left) + 1) for row, left in enumerate(lefts)]
            for place, blank in zip(places, blanks, strict=True):
                if blank.variant != "mask":
                    inputs[place] = self._average(blank)
            _, log_probabilities = self._run(inputs, attention, places)
            best = log_probabilities.topk(min(count, len(self._texts)))
            return [
                [(self._texts[index], value) for index, value in zip(indices, values, strict=True)]
                for indices, values in zip(best.indices.tolist(), best.values.tolist(), strict=True)
            ]

    @torch.inference_mode()
    def assess(self, slot: Slot, texts: Sequence[str]) -> list[dict[str, float]]:
        with self._lock:
            room = self._window // 3
            left = self._before(slot.left, min(self._script.left, room))
            right = self._after(slot.right, min(self._script.right, room))
            longest = min(_LONGEST_SLOT, room)
            fillers = [
                self._pieces(text)[:longest] or [self._mask] for text in (slot.original, *texts)
            ]
            # One row with each filler in place, and one row of masks for each length of filler.
            lengths = sorted({len(filler) for filler in fillers})
            blanks = [[self._mask] * length for length in lengths]
            rows = [[*left, *middle, *right] for middle in (*fillers, *blanks)]
            start = len(left) + 1
            places = [
                (len(fillers) + lengths.index(len(filler)), start + offset)
                for filler in fillers
                for offset in range(len(filler))
            ]
            asked = list(fillers)
            # In English a wording must also suit its neighbours: its article, its preposition.
            if self._script.is_spaced and left and right:
                for filler in fillers:
                    places += [(len(rows), start - 1), (len(rows), start + len(filler))]
                    rows.append([*left[:-1], self._mask, *filler, self._mask, *right[1:]])
                    asked.append([left[-1], right[0]])
            ids, attention = self._batch(rows)
            states, log_probabilities = self._run(self._embeddings(ids), attention, places)
            wanted = self._output_index[[piece for pieces in asked for piece in pieces]]
            chances = log_probabilities.gather(1, wanted[:, None]).clamp(min=_LEAST_LIKELY)
            fluency = [part.mean().item() for part in torch.split(chances, list(map(len, asked)))]
            beside = fluency[len(fillers) :]

            # States share one large direction; without the sentence's mean, cosines tell more.
            states = states.float() - states[0, attention[0].bool()].float().mean(0)
            inside, around = [], []
            for row, filler in zip(states, fillers, strict=False):
                end = start + len(filler)
                inside.append(row[start:end].mean(0))
                around.append(
                    torch.cat(
                        [row[max(start - 4, 1) : start], row[end : end + min(len(right), 2) + 1]]
                    )
                )
            return [
                {
                    "fluency": fluency[index] - fluency[0],
                    "slot_similarity": _cosine(inside[index], inside[0]),
                    "context_similarity": _cosine(around[index], around[0]),
                }
                | ({"neighbour_fluency": min(beside[index] - beside[0], 0.5)} if beside else {})
                for index in range(1, len(fillers))
            ]

    @torch.inference_mode()
    def word_similarity(self, words: Sequence[str], others: Sequence[str]) -> list[list[float]]:
        with self._lock:
            vectors = torch.stack([self._mean_embedding(word) for word in (*words, *others)])
            vectors = functional.normalize(vectors.float() - self._centre, dim=1)
            return (vectors[: len(words)] @ vectors[len(words) :].T).tolist()

    def _before(self, text: str, count: int) -> list[int]:
        return self._pieces(text[-count * self._script.longest_piece :])[-count:]

    def _after(self, text: str, count: int) -> list[int]:
        return self._pieces(text[: count * self._script.longest_piece])[:count]

    def _tokenize(self, text: str) -> list[int]:
        if self._script.is_spaced and text.strip():
            text = " " * (text.lstrip()[0] not in ",.;:!?)'’") + " ".join(text.split())
        # Split as text, so that a writer's "<mask>" is not the model's.
        ids = self._tokenizer(text, add_special_tokens=False, split_special_tokens=True)[
            "input_ids"
        ]
        # SentencePiece opens every string with a space that mid-sentence Japanese lacks.
        return [self._unspaced.get(id_, id_) for id_ in ids if id_ != self._space]

    def _mean_embedding(self, text: str) -> torch.Tensor:
        ids = self._pieces(text) or [self._mask]
        mean: torch.Tensor = self._embeddings(torch.tensor(ids, device=self._device)).mean(0)
        return mean

    def _average(self, blank: Blank) -> torch.Tensor:
        average = self._mean_embedding(blank.hidden)
        if blank.variant == "average":
            return average
        # Seeded by the text alone, and drawn on the CPU, so that it always gets the same dropout.
        seed = zlib.crc32((blank.left + blank.hidden).encode())
        kept = torch.rand(len(average), generator=torch.Generator().manual_seed(seed)) >= DROPOUT
        return average * kept.to(self._device)

    def _batch(self, rows: Sequence[Sequence[int]]) -> tuple[torch.Tensor, torch.Tensor]:
        width = max(map(len, rows))
        padding = [self._tokenizer.pad_token_id or 0]
        ids = [
            [*self._opening, *row, *self._closing, *padding * (width - len(row))] for row in rows
        ]
        attention = [[1] * (len(row) + 2) + [0] * (width - len(row)) for row in rows]
        return torch.tensor(ids, device=self._device), torch.tensor(attention, device=self._device)

    def _run(
        self, inputs: torch.Tensor, attention: torch.Tensor, places: Sequence[tuple[int, int]]
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """The last hidden states, and log probabilities at `places` only."""
        states = []

        def keep_places(
            _module: object, _inputs: object, output: transformers.utils.ModelOutput
        ) -> None:
            states.append(output.last_hidden_state)
            rows, columns = zip(*places, strict=True)
            output.last_hidden_state = output.last_hidden_state[None, list(rows), list(columns)]

        # Every architecture names its head differently, but each feeds it the base model's output.
        with self._model.base_model.register_forward_hook(keep_places):
            logits = self._model(inputs_embeds=inputs, attention_mask=attention).logits
        return states[0], logits[0].float().log_softmax(-1)

    def _embeddings(self, ids: torch.Tensor) -> torch.Tensor:
        embedded: torch.Tensor = self._model.get_input_embeddings()(self._input_index[ids])
        return embedded.to(self._dtype)

    def _restrict_input(self, vocabulary: dict[str, int]) -> None:
        """Pieces in other scripts become the unknown one, which halves XLM-R's largest table."""
        table = self._model.get_input_embeddings()
        kept = sorted(id_ for piece, id_ in vocabulary.items() if not _OTHER_SCRIPT.search(piece))
        index = torch.tensor(kept, device=self._device)
        unknown = kept.index(self._tokenizer.unk_token_id or 0)
        self._input_index = torch.full((len(table.weight),), unknown, device=self._device)
        self._input_index[index] = torch.arange(len(kept), device=self._device)
        # Any CPU can look rows up in bfloat16.
        stored = torch.bfloat16 if self._device == "cpu" else self._dtype
        rows = torch.cat(
            [table.weight.data[part].to(stored) for part in torch.split(index, 10_000)]
        )
        table.weight = torch.nn.Parameter(rows, requires_grad=False)

    def _restrict_output(self, vocabulary: dict[str, int]) -> None:
        """Keep only the language's pieces in the output layer: a tenth of XLM-R's for Japanese."""
        self._space = vocabulary.get("▁")
        self._unspaced = {
            id_: vocabulary[piece[1:]]
            for piece, id_ in vocabulary.items()
            if piece[0] == "▁" and piece[1:2] >= "、" and piece[1:] in vocabulary
        }
        kept = sorted(
            id_ for piece, id_ in vocabulary.items() if self._script.used_piece.fullmatch(piece)
        )
        kept = [self._tokenizer.unk_token_id or 0, *kept]
        pieces = self._tokenizer.convert_ids_to_tokens(kept)
        self._texts = [piece.lstrip("▁#") for piece in pieces]
        if self._script.is_spaced:
            # A piece from inside a word is no word. Vocabularies mark either those or the others.
            marks_starts = any(piece[0] in "▁Ġ" for piece in pieces)
            self._texts = [
                p.lstrip("▁Ġ") * (p[0] in "▁Ġ" if marks_starts else p[0] != "#") for p in pieces
            ]
        index = torch.tensor(kept, device=self._device)
        full = self._model.get_output_embeddings()
        self._output_index = torch.zeros(full.out_features, dtype=torch.long, device=self._device)
        self._output_index[index] = torch.arange(len(kept), device=self._device)
        full.weight = torch.nn.Parameter(full.weight[index], requires_grad=False)
        if full.bias is not None:
            full.bias = torch.nn.Parameter(full.bias[index], requires_grad=False)
        self._centre = self._model.get_input_embeddings().weight[index].detach().float().mean(0)


def _cosine(one: torch.Tensor, other: torch.Tensor) -> float:
    return functional.cosine_similarity(one, other, dim=-1).mean().item()

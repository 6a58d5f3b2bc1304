"""A model that answers each question once, since ablations ask the same ones again and again."""

from collections.abc import Sequence

from core.models.interface import Blank, LanguageModel
from core.text import Slot


class Remembering:
    def __init__(self, model: LanguageModel) -> None:
        self.signature = model.signature
        self.word_similarity = model.word_similarity
        self._model = model
        self.predictions: dict[tuple[tuple[Blank, ...], int], list[list[tuple[str, float]]]] = {}
        self.assessments: dict[tuple[Slot, str], dict[str, float]] = {}

    def predict(self, blanks: Sequence[Blank], count: int) -> list[list[tuple[str, float]]]:
        key = tuple(blanks), count
        if key not in self.predictions:
            self.predictions[key] = self._model.predict(blanks, count)
        return self.predictions[key]

    def assess(self, slot: Slot, texts: Sequence[str]) -> list[dict[str, float]]:
        if new := [text for text in texts if (slot, text) not in self.assessments]:
            keys = ((slot, text) for text in new)
            self.assessments.update(zip(keys, self._model.assess(slot, new), strict=True))
        return [self.assessments[slot, text] for text in texts]

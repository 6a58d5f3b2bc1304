"""What the engine asks of a language model."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from ..text import Slot

Variant = Literal["mask", "average", "average-dropout"]


class ModelError(Exception):
    """The model could not be loaded; the message says why."""


class Blank(NamedTuple):
    """One position to predict. `variant` says how much of `hidden` the model sees there."""

    left: str
    hidden: str
    right: str
    variant: Variant
    mask_follows: bool = False


class LanguageModel(Protocol):
    signature: str

    def predict(self, blanks: Sequence[Blank], count: int) -> list[list[tuple[str, float]]]:
        """The likeliest pieces for each blank, with their log probabilities."""

    def assess(self, slot: Slot, texts: Sequence[str]) -> list[dict[str, float]]:
        """Ranking features for each text in the slot."""

    def word_similarity(self, words: Sequence[str], others: Sequence[str]) -> list[list[float]]:
        """Cosines out of context, a row for each of `words`."""

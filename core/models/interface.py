"""What the engine asks of a language model."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol, TypeAlias

from ..text import PlainError, Slot, Span

if TYPE_CHECKING:
    from numpy.typing import NDArray

Vector: TypeAlias = "NDArray[Any]"
Variant = Literal["mask", "average", "average-dropout"]


class ModelError(PlainError):
    """The model could not be loaded or did not answer."""


class Blank(NamedTuple):
    """One position to predict. `variant` says how much of `hidden` the model sees there."""

    left: str
    hidden: str
    right: str
    variant: Variant
    mask_follows: bool = False
    # Whether the whole sentence stands before it, as the first of a pair.
    paired: bool = False


class LanguageModel(Protocol):
    signature: str

    def predict(self, blanks: Sequence[Blank], count: int) -> list[list[tuple[str, float]]]:
        """The likeliest pieces for each blank, with their log probabilities."""

    def assess(self, slot: Slot, texts: Sequence[str]) -> list[dict[str, float]]:
        """Ranking features for each text in the slot."""

    def word_similarity(self, words: Sequence[str], others: Sequence[str]) -> list[list[float]]:
        """Cosines out of context, a row for each of `words`."""


class Encoded(NamedTuple):
    """A text's pieces, and a row for each."""

    spans: list[Span]
    vectors: Vector

    def at(self, span: Span) -> "Vector | None":
        """None beyond the model's window."""
        rows = [row for row, piece in enumerate(self.spans) if piece.overlaps(span)]
        return self.vectors[rows].mean(0) if rows else None


class Encoder(Protocol):
    signature: str
    folder: Path

    def encode(self, texts: Sequence[str], layers: Sequence[int] = (-1,)) -> Iterator[Encoded]:
        """The chosen layers' states, side by side."""


class Generator(Protocol):
    @property
    def signature(self) -> str: ...

    @property
    def reads_japanese(self) -> bool: ...

    def complete(self, prompt: str, longest: int, banned: frozenset[str] = frozenset()) -> str:
        """The likeliest reply, of about `longest` tokens at most."""

    def sample(self, prompts: Sequence[str], longest: int, count: int, seed: int) -> list[str]:
        """`count` replies to each prompt."""

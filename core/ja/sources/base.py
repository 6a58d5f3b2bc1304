"""What a candidate source returns."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ...models.interface import LanguageModel
from ..detect import Target
from ..lexicon import Wording


@dataclass(frozen=True, slots=True)
class Proposal:
    """A wording in its dictionary form, with the source's evidence for the ranker."""

    wording: Wording
    features: dict[str, float] = field(default_factory=dict)
    # Written for this headword, so known to take its particles and its voice.
    curated: bool = False


Source = Callable[[Target, LanguageModel | None], Iterable[Proposal]]

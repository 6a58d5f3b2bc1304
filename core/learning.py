"""What a team's choices have taught: which wordings rise for a word, and which sink."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

# One choice may be chance.
_LEAST_EVIDENCE = 2


class Tally(NamedTuple):
    chosen: int = 0
    passed: int = 0

    @property
    def is_teams(self) -> bool:
        return self.chosen >= _LEAST_EVIDENCE and self.chosen > self.passed

    def adjusted(self, chance: float) -> float:
        """The ranker's odds times the team's, so that the sentence still has a say."""
        if self.chosen + self.passed < _LEAST_EVIDENCE:
            return chance
        in_favour = chance * (self.chosen + 1)
        return in_favour / (in_favour + (1 - chance) * (self.passed + 1))


@dataclass(frozen=True, eq=False)
class Learned:
    # By word, then by wording, both in their dictionary forms.
    tallies: Mapping[str, Mapping[str, Tally]] = field(default_factory=dict)
    serial: int = 0

    def of(self, word: str) -> Mapping[str, Tally]:
        return self.tallies.get(word, {})


def votes(shown: Sequence[str], rank: int | None, entry: str) -> Iterator[tuple[str, Tally]]:
    """A choice speaks against the wordings above it; those below it may not have been read."""
    for passed in dict.fromkeys(shown[: rank - 1] if rank else shown):
        if passed and passed != entry:
            yield passed, Tally(passed=1)
    if entry:
        yield entry, Tally(chosen=1)

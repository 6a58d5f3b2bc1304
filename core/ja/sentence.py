"""One sentence: the writer's characters, their normalised copy, and its tokens."""

from ..text import Token
from .normalise import normalise
from .segmentation import segment


class Sentence:
    def __init__(self, original: str) -> None:
        self.original = original
        self.normalised = normalise(original)
        self.text = self.normalised.text
        self.tokens = segment(self.text)
        self.index_after = {token.end: index + 1 for index, token in enumerate(self.tokens)}

    def token(self, index: int) -> Token | None:
        return self.tokens[index] if 0 <= index < len(self.tokens) else None

    def written(self, first: int, last: int) -> str:
        """Tokens `first` up to `last`, normalised."""
        return (
            self.text[self.tokens[first].start : self.tokens[last - 1].end] if first < last else ""
        )

    def is_final(self, index: int) -> bool:
        """Whether only punctuation follows from token `index` on."""
        rest = self.tokens[index : index + 4]
        return len(rest) < 4 and all(t.pos == "補助記号" and t.surface != "、" for t in rest)

    def is_spaced(self, index: int) -> bool:
        """Whether the writer typed a space before this token; a wrapped line is not one."""
        start = self.tokens[index].start
        gap = self.original[self.normalised.ends[start - 1] : self.normalised.starts[start]]
        return gap[-1:] in (" ", "\t", "　") and "\n" not in gap

    @property
    def is_past(self) -> bool:
        last = range(max(len(self.tokens) - 3, 0), len(self.tokens))
        return any(self.tokens[index].lemma == "た" and self.is_final(index + 1) for index in last)

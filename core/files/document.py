"""The text of a file, with the readings that its writer gave."""

from dataclasses import dataclass, field

from ..ja.ruby import on_kanji
from ..text import InputError, Reading
from .content import refuse_length


@dataclass(frozen=True)
class Document:
    text: str
    readings: list[Reading] = field(default_factory=list)
    # What the file holds and the text lacks, for the user to be told.
    omissions: list[InputError] = field(default_factory=list)


class Builder:
    """Collects a document piece by piece."""

    def __init__(self) -> None:
        self._pieces: list[str] = []
        self._length = 0
        self._readings: list[Reading] = []
        self.omissions: list[InputError] = []

    @property
    def at_line_start(self) -> bool:
        return not self._pieces or self._pieces[-1].endswith("\n")

    def add(self, text: str, ruby: str = "") -> None:
        readings = on_kanji(text, ruby) if ruby.strip() else []
        if ruby.strip() and not readings:
            # Ruby that is no reading (a gloss, a year) is part of the text.
            text += f"（{ruby.strip()}）"
        self._readings += (Reading(span.shifted(self._length), kana) for span, kana in readings)
        if text:
            self._pieces.append(text)
            self._length += len(text)
            # The last line break is not part of the text.
            refuse_length(self._length - 1)

    def end_line(self) -> None:
        if not self.at_line_start:
            self.add("\n")

    def document(self) -> Document:
        text = "".join(self._pieces).rstrip("\n")
        return Document(text, self._readings, self.omissions)

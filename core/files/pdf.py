"""Reading a PDF's text layer, with small kana beside a line as its readings.

Text is taken in the order it is drawn. pdfminer's own layout analysis shuffles lines with ruby.
"""

import io
import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from pdfminer.converter import PDFPageAggregator
from pdfminer.layout import LTChar, LTImage
from pdfminer.pdfdocument import PDFEncryptionError
from pdfminer.pdfinterp import PDFPageInterpreter, PDFResourceManager
from pdfminer.pdfpage import PDFPage

from ..ja.characters import is_kana, kanji_of
from ..ja.normalise import normalise
from ..text import InputError
from .document import Builder, Document

MOST_PAGES = 1000
# Ruby is about half the size of its text.
_RUBY_SIZE = 0.7
_UNNAMED = "〓"
_BY_SHAPE = re.compile("[\u2e80-\u2fdf\ufe10-\ufe19\ufe30-\ufe4f\ufb00-\ufb06]")


class _Glyph(NamedTuple):
    """Positions run along the line and across it, so that both directions read alike."""

    text: str
    start: float
    end: float
    low: float
    high: float

    @property
    def size(self) -> float:
        return self.high - self.low

    @property
    def is_kanji(self) -> bool:
        return bool(kanji_of(self.text)) or self.text in "〇々"

    def is_in_line_with(self, other: "_Glyph") -> bool:
        shared = min(self.high, other.high) - max(self.low, other.low)
        return shared > min(self.size, other.size) / 2 and other.end > self.start


def read_pdf(content: bytes) -> Document:
    # It warns at length about fonts and colours that have no bearing on the text.
    logging.getLogger("pdfminer").setLevel(logging.ERROR)
    builder = Builder()
    pictures = []
    for number, parts in enumerate(_pages(content), 1):
        glyphs = _glyphs([part for part in parts if isinstance(part, LTChar)])
        if any(glyph.text == _UNNAMED for glyph in glyphs):
            message = "page {page} has characters that its font does not name: 〓"
            builder.omissions.append(InputError(message, page=number))
        if len(glyphs) < 10 and any(isinstance(part, LTImage) for part in parts):
            pictures.append(str(number))
        _add_page(glyphs, builder)
    if pictures:
        pages = ", ".join(pictures)
        builder.omissions.append(InputError("pictures on page {pages} were not read", pages=pages))
    document = builder.document()
    if not any(map(str.isalpha, document.text)):
        raise InputError("the PDF has no text layer; a scanned one needs OCR first")
    return document


def _pages(content: bytes) -> Iterator[list[Any]]:
    if b"%%EOF" not in content[-2048:]:
        raise InputError("the file is cut short, or is no PDF")
    resources = PDFResourceManager()
    device = PDFPageAggregator(resources)
    try:
        pages = list(PDFPage.get_pages(io.BytesIO(content), maxpages=MOST_PAGES + 1))
        if len(pages) > MOST_PAGES:
            raise InputError("the PDF has more than {limit} pages", limit=MOST_PAGES)
        for page in pages:
            PDFPageInterpreter(resources, device).process_page(page)
            yield list(_leaves(device.get_result()))
    except InputError:
        raise
    except PDFEncryptionError as error:
        raise InputError("the PDF has a password; save it without one") from error
    # On a damaged file, pdfminer raises whatever its parser runs into.
    except Exception as error:
        raise InputError("the PDF is damaged: {detail}", detail=repr(error)) from error


def _leaves(item: Any) -> Iterator[Any]:
    if isinstance(item, Iterable):
        for child in item:
            yield from _leaves(child)
    else:
        yield item


def _glyphs(characters: list[LTChar]) -> list[_Glyph]:
    """Each reads downwards if the page around it mostly does."""
    downwards = [abs(b.y0 - a.y0) > abs(b.x0 - a.x0) for a, b in pairwise(characters)]
    glyphs = []
    for index, c in enumerate(characters):
        near = downwards[max(index - 4, 0) : index + 4]
        box = (-c.y1, -c.y0, c.x0, c.x1) if 2 * sum(near) > len(near) else (c.x0, c.x1, c.y0, c.y1)
        glyphs.append(_Glyph(_meant(c.get_text()), *box))
    return glyphs


def _meant(text: str) -> str:
    """Fonts name some kanji as radicals, and the marks of vertical text by their shape."""
    if text.startswith("(cid:"):
        return _UNNAMED
    return normalise(text).text if _BY_SHAPE.fullmatch(text) else text


def _add_page(glyphs: list[_Glyph], builder: Builder) -> None:
    ruby = _ruby(glyphs)
    in_ruby = {kana for readings in ruby.values() for kana in readings}
    lines: list[list[_Glyph]] = []
    for glyph in (glyph for glyph in glyphs if glyph not in in_ruby):
        last = lines[-1][-1] if lines else None
        if last is None or not last.is_in_line_with(glyph):
            lines.append([])
        else:
            is_latin = (last.text + glyph.text).isascii() and " " not in (last.text, glyph.text)
            if glyph.start - last.end > glyph.size * (0.15 if is_latin else 2):
                lines[-1].append(glyph._replace(text=" "))
        lines[-1].append(glyph)
    for line in lines:
        for _, group in groupby(line, lambda glyph: glyph.is_kanji):
            run = list(group)
            read = [index for index, glyph in enumerate(run) if glyph in ruby] or [len(run)]
            kana = "".join(k.text for glyph in run for k in ruby.get(glyph, ()))
            parts = run[: read[0]], run[read[0] : read[-1] + 1], run[read[-1] + 1 :]
            for part, reading in zip(parts, ("", kana, ""), strict=True):
                builder.add("".join(glyph.text for glyph in part), reading)
        builder.end_line()


def _ruby(glyphs: list[_Glyph]) -> dict[_Glyph, list[_Glyph]]:
    """Each kanji's small kana: those that are nearer to it than to any other."""
    by_line: dict[float, list[_Glyph]] = defaultdict(list)
    for glyph in glyphs:
        if glyph.is_kanji:
            by_line[round(glyph.high)].append(glyph)
    ruby: dict[_Glyph, list[_Glyph]] = defaultdict(list)
    # A line that holds more than kana is text, however large the heading below it.
    body = {(round(g.low), round(g.size)) for g in glyphs if g.text.strip() and not is_kana(g.text)}
    for kana in (
        g for g in glyphs if is_kana(g.text) and (round(g.low), round(g.size)) not in body
    ):
        distances = {
            kanji: abs(kanji.start + kanji.end - kana.start - kana.end) / 2
            for high, line in by_line.items()
            if abs(kana.low - high) < kana.size
            for kanji in line
            if kana.size < _RUBY_SIZE * kanji.size
        }
        nearest = min(distances, key=distances.__getitem__, default=None)
        if nearest and distances[nearest] < 2 * nearest.size:
            ruby[nearest].append(kana)
    return dict(ruby)

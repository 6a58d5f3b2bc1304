"""A finished text with its readings: as Word, as a web page, or as plain text."""

import io
import re
from collections.abc import Callable, Iterator, Sequence
from html import escape
from typing import Any, NamedTuple

from ..ja.furigana import Ruby
from .printing import page

_LINE_BREAK = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FONT = "Yu Gothic"
# In half points, as Word counts.
_TEXT_SIZE, _HEADING_SIZE = 26, 30


class Section(NamedTuple):
    heading: Sequence[Ruby]
    text: Sequence[Ruby]


def to_text(sections: Sequence[Section]) -> bytes:
    blocks = ("\n".join(filter(None, map(bracketed, section))) for section in sections)
    return ("\n\n".join(block.rstrip("\r\n") for block in blocks) + "\n").encode(errors="replace")


def bracketed(pieces: Sequence[Ruby]) -> str:
    return "".join(f"{p.text}({p.kana})" if p.kana else p.text for p in pieces)


def to_html(sections: Sequence[Section]) -> bytes:
    def marked_up(pieces: Sequence[Ruby]) -> str:
        return "".join(
            f"<ruby>{escape(text)}<rp>(</rp><rt>{escape(kana)}</rt><rp>)</rp></ruby>"
            if kana
            else escape(text)
            for text, kana, _ in pieces
        )

    body = []
    for heading, text in sections:
        body += [f"<h2>{marked_up(heading)}</h2>\n"] if heading else []
        body += (f'<p class="text">{marked_up(line) or "<br>"}</p>\n' for line in _lines(text))
    opening = next(
        (line for section in sections for part in section for line in _lines(part) if line), []
    )
    return page("".join(piece.text for piece in opening).strip()[:30], "".join(body))


def to_docx(sections: Sequence[Section]) -> bytes:
    import docx
    from docx.oxml.ns import qn
    from docx.shared import Mm, Pt, RGBColor

    document = docx.Document()
    document.core_properties.author = document.core_properties.comments = ""
    paper = document.sections[0]
    paper.page_width, paper.page_height = Mm(210), Mm(297)
    paper.left_margin = paper.right_margin = paper.top_margin = paper.bottom_margin = Mm(22)
    for name, size in (("Normal", _TEXT_SIZE), ("Heading 2", _HEADING_SIZE)):
        style = document.styles[name]
        style.font.size, style.font.color.rgb = Pt(size / 2), RGBColor(0, 0, 0)
        # A fixed height, so that lines with and without ruby are evenly spaced.
        style.paragraph_format.line_spacing = Pt(size * 1.1)
        style.paragraph_format.space_after = Pt(0)
        fonts = style.element.get_or_add_rPr().get_or_add_rFonts()
        fonts.attrib.clear()
        fonts.attrib.update({qn(f"w:{script}"): _FONT for script in ("ascii", "hAnsi", "eastAsia")})
        _add(style.element.rPr, "lang", eastAsia="ja-JP")
    # Adding at the end searches the whole body each time; adding before a paragraph does not.
    end = document.add_paragraph()
    for heading, text in sections:
        if heading:
            _fill(end.insert_paragraph_before(style="Heading 2")._p, heading, _HEADING_SIZE)
        for line in _lines(text):
            _fill(end.insert_paragraph_before()._p, line, _TEXT_SIZE)
    document.element.body.remove(end._p)
    output = io.BytesIO()
    document.save(output)
    return output.getvalue()


def _fill(paragraph: Any, pieces: Sequence[Ruby], size: int) -> None:
    for text, kana, _ in pieces:
        run = _add(paragraph, "r")
        if kana:
            ruby = _add(run, "ruby")
            properties = _add(ruby, "rubyPr")
            sizes = {"hps": size // 2, "hpsRaise": size - 2, "hpsBaseText": size}
            for name, value in (
                {"rubyAlign": "distributeSpace"} | sizes | {"lid": "ja-JP"}
            ).items():
                _add(properties, name, val=str(value))
            reading = _add(_add(ruby, "rt"), "r")
            reading.text = kana
            _add(reading.get_or_add_rPr(), "sz", val=str(size // 2))
            run = _add(_add(ruby, "rubyBase"), "r")
        run.text = _NOT_XML.sub("〓", text)


def _add(parent: Any, name: str, **attributes: str) -> Any:
    namespace = parent.tag.rpartition("}")[0] + "}"
    child = parent.makeelement(namespace + name, {namespace + k: v for k, v in attributes.items()})
    parent.append(child)
    return child


def _lines(pieces: Sequence[Ruby]) -> Iterator[list[Ruby]]:
    line: list[Ruby] = []
    for piece in pieces:
        # A word that a hard wrap has cut stays whole under its reading.
        parts = [_LINE_BREAK.sub("", piece.text)] if piece.kana else _LINE_BREAK.split(piece.text)
        for index, part in enumerate(parts):
            if index:
                yield line
                line = []
            line += [piece._replace(text=part)] if part else []
    yield from [line] if line else []


PUBLISHERS: dict[str, Callable[[Sequence[Section]], bytes]] = {
    ".docx": to_docx,
    ".html": to_html,
    ".txt": to_text,
}

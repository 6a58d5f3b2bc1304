"""Reading Word files: all that Word shows with every tracked change accepted."""

import re
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn
from docx.oxml.parser import parse_xml

from ..text import InputError
from .content import LARGEST_WORD_MARKUP, office_file
from .document import Builder, Document

_OTHER_PARTS = (
    RELATIONSHIP_TYPE.FOOTNOTES,
    RELATIONSHIP_TYPE.ENDNOTES,
    RELATIONSHIP_TYPE.HEADER,
    RELATIONSHIP_TYPE.FOOTER,
)
# Fallback repeats a text box for older programs; the properties hold tab stops, not tabs.
_SKIPPED = {"del", "moveFrom", "Fallback", "pPr", "rPr", "tblPr", "trPr", "tcPr", "sectPr"}
_CHARACTERS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Word also stores ruby as a field: EQ \* jc2 … \o\ad(\s\up 9(がらん),伽藍)
_RUBY_FIELD = re.compile(r"\s*EQ\b.*\\s\\up\s*\d*\s*\((.*)\)\s*[,;](.*)\)\s*", re.DOTALL)


def read_word(content: bytes) -> Document:
    file = office_file(content, LARGEST_WORD_MARKUP)
    try:
        document = docx.Document(file)
        parts = [document.element.body] + [
            parse_xml(link.target_part.blob)
            for kind in _OTHER_PARTS
            for link in document.part.rels.values()
            if link.reltype == kind
        ]
        links = (r for r in document.part.rels.values() if r.reltype == RELATIONSHIP_TYPE.NUMBERING)
        numbered = {
            place for link in links for place in _numbered(parse_xml(link.target_part.blob))
        }
    # python-docx lets the errors of zipfile and of its XML parser through.
    except Exception as error:
        raise InputError("the Word file is damaged: {detail}", detail=error) from error
    walker = _Walker(numbered)
    for part in parts:
        walker.builder.end_line()
        walker.walk(part)
    return walker.builder.document()


class _Walker:
    def __init__(self, numbered: set[tuple[str, str]]) -> None:
        self._numbered, self._counts = numbered, dict[tuple[str, str], int]()
        self.builder = Builder()
        self._field = ""
        self._boxes: list[Any] = []

    def walk(self, parent: Any) -> None:
        for node in parent.iterchildren("{*}*"):
            name = node.tag.rpartition("}")[2]
            if name == "t":
                self.builder.add(node.text or "")
            elif name in _CHARACTERS:
                self.builder.add(_CHARACTERS[name])
            elif name == "ruby":
                self.builder.add(_text(node.find("{*}rubyBase")), _text(node.find("{*}rt")))
            elif name == "p":
                self._paragraph(node)
            elif name == "txbxContent":
                self._boxes.append(node)
            elif name == "instrText":
                self._field += node.text or ""
            elif name == "fldChar":
                if ruby := _RUBY_FIELD.fullmatch(self._field):
                    self.builder.add(ruby[2], ruby[1])
                self._field = ""
            elif name in ("altChunk", "chart", "relIds"):
                omission = InputError("an embedded chart, diagram or document was not read")
                self.builder.omissions[:] = [omission]
            elif name not in _SKIPPED:
                self.walk(node)

    def _paragraph(self, node: Any) -> None:
        if (numbering := node.find("{*}pPr/{*}numPr")) is not None and _text(node):
            self.builder.add(
                self._label(_value(numbering, "numId"), _value(numbering, "ilvl") or "0")
            )
        self.walk(node)
        if node.find("{*}pPr/{*}rPr/{*}del") is None:
            self.builder.add("\n")
        # A text box is anchored in mid-sentence, but read after the paragraph.
        boxes, self._boxes = self._boxes, []
        for box in boxes:
            self.walk(box)

    def _label(self, list_id: str, level: str) -> str:
        """Whatever a list counts in, it is given as 1. 2. 3."""
        if (list_id, level) not in self._numbered:
            return "・" * (list_id != "0")
        self._counts = {k: n for k, n in self._counts.items() if k[0] != list_id or k[1] <= level}
        self._counts[list_id, level] = self._counts.get((list_id, level), 0) + 1
        return f"{self._counts[list_id, level]}. "


def _numbered(numbering: Any) -> Iterator[tuple[str, str]]:
    """The lists and levels that count, and are no bullets."""
    styles = {
        style.get(qn("w:abstractNumId")): style for style in numbering.findall("{*}abstractNum")
    }
    for own in numbering.findall("{*}num"):
        for level in styles.get(_value(own, "abstractNumId"), own).findall("{*}lvl"):
            if _value(level, "numFmt") not in ("bullet", "none"):
                yield own.get(qn("w:numId")), level.get(qn("w:ilvl"))


def _value(parent: Any, name: str) -> str:
    child = parent.find("{*}" + name)
    return "" if child is None else str(child.get(qn("w:val"), ""))


def _text(node: Any) -> str:
    return "" if node is None else "".join(t.text or "" for t in node.iter("{*}t"))

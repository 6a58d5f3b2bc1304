"""Any input as records: a document, JSON lines, or a column of a table."""

import io
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from ..text import InputError, Reading, Span
from .content import decode, decode_text, refuse_large
from .document import Document
from .tables import MOST_ROWS, Table, is_table, read_table, refuse_rows

# Each reader as module and function, since their libraries are slow to import.
DOCUMENTS = {
    ".docx": ("word", "read_word"),
    ".pdf": ("pdf", "read_pdf"),
    ".html": ("web", "read_html"),
    ".htm": ("web", "read_html"),
    ".xhtml": ("web", "read_html"),
    ".md": ("web", "read_markdown"),
    ".markdown": ("web", "read_markdown"),
}
DOCUMENT_TYPES = [".txt", *DOCUMENTS]
_UNREAD = (".doc", ".xls", ".xlsm", ".ods", ".odt", ".rtf", ".pptx", ".jtd", ".pages", ".zip")
_BINARY_OPENINGS = (b"%PDF-", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x89PNG", b"\xff\xd8\xff")


@dataclass(frozen=True)
class Record:
    id: object
    text: str = ""
    selected: Span | None = None
    error: str = ""
    readings: Sequence[Reading] = ()
    label: str = ""
    # The row's cells, or the line's fields.
    fields: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Input:
    records: list[Record]
    table: Table | None = None
    omissions: Sequence[InputError] = ()


def read_input(content: bytes, name: str, column: str | None = None) -> Input:
    refuse_large(content)
    if is_table(name):
        table = read_table(content, name, column)
        rows = enumerate(table.rows(), 1)
        return Input([Record(n, r.text, label=r.label, fields=r.cells) for n, r in rows], table)
    if Path(name).suffix.lower() == ".jsonl":
        lines = list(islice(json_lines(content), MOST_ROWS + 1))
        refuse_rows(len(lines))
        return Input([_json_record(fields, number) for number, fields in lines])
    document = read_document(content, name)
    return Input([Record(1, document.text, readings=document.readings)], None, document.omissions)


def read_document(content: bytes, name: str) -> Document:
    refuse_large(content)
    suffix = Path(name).suffix.lower()
    if suffix in DOCUMENTS:
        module, function = DOCUMENTS[suffix]
        document: Document = getattr(import_module(f".{module}", __package__), function)(content)
        return document
    if suffix in _UNREAD or content.startswith(_BINARY_OPENINGS):
        raise InputError("this kind of file cannot be read; save it as .docx, .xlsx, .pdf or .txt")
    return Document(decode_text(content))


def json_lines(content: bytes) -> Iterator[tuple[int, dict[str, Any] | str]]:
    """Each line's number with its object, or with what is wrong with it."""
    # Not splitlines, which also breaks at characters that JSON strings may hold.
    for number, line in enumerate(io.StringIO(decode(content), newline=None), 1):
        try:
            fields = json.loads(line) if line.strip() else None
        except (ValueError, RecursionError) as error:
            yield number, f"line {number} is not JSON: {error}"
            continue
        if line.strip():
            yield number, fields if isinstance(fields, dict) else f"line {number} is no JSON object"


def _json_record(fields: dict[str, Any] | str, number: int) -> Record:
    if isinstance(fields, str):
        return Record(number, error=fields)
    id_, text = fields.get("id", number), fields.get("text")
    if not isinstance(text, str):
        return Record(id_, error=f'line {number} has no "text"')
    start, end = fields.get("start"), fields.get("end")
    if start is None and end is None:
        return Record(id_, text, fields=fields)
    # pandas writes 3.0 in a column that has gaps.
    if not all(isinstance(edge, int | float) and edge % 1 == 0 for edge in (start, end)):
        return Record(id_, text, error="start and end must both be whole numbers")
    return Record(id_, text, Span(int(start or 0), int(end or 0)), fields=fields)

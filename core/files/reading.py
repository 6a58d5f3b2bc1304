"""The command's input as records: plain text, JSON lines, or a column of a table."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

import charset_normalizer

from ..text import InputError, Span

LARGEST_FILE = 100_000_000
_NOT_TEXT = (".doc", ".docx", ".pdf", ".xls", ".ods", ".odt", ".rtf", ".html", ".htm", ".zip")
# Rows in which a table's header is looked for.
_HEADER_ROWS = 20


@dataclass(frozen=True)
class Record:
    id: object
    text: str = ""
    selected: Span | None = None
    error: str = ""


def read_records(content: bytes, name: str, column: str | None = None) -> list[Record]:
    suffix = Path(name).suffix.lower()
    if len(content) > LARGEST_FILE:
        raise InputError(f"{name} is larger than {LARGEST_FILE // 1_000_000} MB")
    if suffix in _NOT_TEXT:
        raise InputError(f"{suffix} files cannot be read; save the text as .txt")
    if suffix in _TABLES:
        return _column(_TABLES[suffix](content), column)
    if suffix == ".jsonl":
        # Not splitlines, which also breaks at characters that JSON strings may hold.
        lines = enumerate(io.StringIO(decode(content), newline=None), 1)
        return [_json_record(line, number) for number, line in lines if line.strip()]
    return [Record(1, decode(content))]


def read_columns(content: bytes, name: str) -> list[list[str]]:
    """A list of words: the columns of a table, or the lines of a text as one column."""
    tables = _TABLES.get(Path(name).suffix.lower())
    if tables is None:
        return [read_records(content, name)[0].text.splitlines()]
    read = []
    for table in tables(content):
        with suppress(csv.Error):
            read.append([["" if cell is None else str(cell) for cell in row] for row in table])
    # Sheets follow each other; of a CSV's readings, the right delimiter gives the most cells.
    if tables is _delimited:
        read = [max(read, key=lambda rows: sum(map(len, rows)), default=[])]
    return [
        list(column)
        for column in zip_longest(*(row for rows in read for row in rows), fillvalue="")
    ]


def decode(content: bytes) -> str:
    best = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", "cp932"], threshold=1.0
    ).best()
    if best is None:
        raise InputError("the file is not text in UTF-8, UTF-16 or Shift_JIS")
    return str(best)


def _json_record(line: str, number: int) -> Record:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        return Record(number, error=f"line {number} is not JSON: {error}")
    if not isinstance(fields, dict):
        return Record(number, error=f"line {number} is not a JSON object")
    id_, text = fields.get("id", number), fields.get("text")
    if not isinstance(text, str):
        return Record(id_, error=f'line {number} has no "text"')
    start, end = fields.get("start"), fields.get("end")
    if start is None and end is None:
        return Record(id_, text)
    # pandas writes 3.0 in a column that has gaps.
    if not all(isinstance(edge, int | float) and edge % 1 == 0 for edge in (start, end)):
        return Record(id_, text, error="start and end must both be whole numbers")
    return Record(id_, text, Span(int(start or 0), int(end or 0)))


Rows = Iterable[Sequence[object]]


def _delimited(content: bytes) -> Iterator[Rows]:
    """The file split at each delimiter that spreadsheets use."""
    text = decode(content)
    csv.field_size_limit(LARGEST_FILE)
    for delimiter in ",\t;":
        yield csv.reader(
            io.StringIO(text, newline=""),
            delimiter=delimiter,
            skipinitialspace=True,
            strict=delimiter != "\t",
        )


def _sheets(content: bytes) -> Iterator[Rows]:
    import openpyxl

    try:
        workbook = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
    # openpyxl lets the errors of zipfile and of its XML parser through.
    except Exception as error:
        raise InputError(f"the file is not a whole Excel workbook: {error}") from error
    for sheet in workbook.worksheets:
        # Some programs record a wrong size, which would cut the sheet short.
        sheet.reset_dimensions()
        yield sheet.iter_rows(values_only=True)


def _column(tables: Iterable[Rows], column: str | None) -> list[Record]:
    """The records of the first table that has `column` in a header row."""
    headers: list[list[str]] = []
    for table in tables:
        position = None
        records: list[Record] = []
        try:
            for number, row in enumerate(table):
                cells = ["" if cell is None else str(cell) for cell in row]
                if position is None:
                    if number >= _HEADER_ROWS:
                        break
                    names = [cell.strip() for cell in cells]
                    headers += [names] if number < 5 else []
                    if names.count(column or "\0") > 1:
                        raise InputError(f"two columns are named {column}")
                    position = names.index(column) if column in names else None
                    width = len(names)
                elif any(cell.strip() for cell in cells[width:]) and isinstance(row, list):
                    raise csv.Error("it has more cells than the header")
                elif any(cell.strip() for cell in cells):
                    text = cells[position] if position < len(cells) else ""
                    records.append(Record(len(records) + 1, text))
        except csv.Error as error:
            if position is not None:
                raise InputError(
                    f"row {len(records) + 1} of the table is broken: {error}"
                ) from error
        if position is not None:
            return records
    widest = max(headers, key=lambda names: sum(map(bool, names)), default=[])
    problem = f"there is no column named {column}" if column else "name the text with --column"
    raise InputError(f"{problem}; the columns are: {', '.join(filter(None, widest))[:500]}")


_TABLES: dict[str, Callable[[bytes], Iterable[Rows]]] = {
    ".csv": _delimited,
    ".tsv": _delimited,
    ".xlsx": _sheets,
}

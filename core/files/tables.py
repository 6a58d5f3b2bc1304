"""Reading CSV, TSV and Excel tables, whatever stands above the header."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, time
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from ..text import InputError
from .content import LARGEST_FILE, decode, office_file, refuse_large

TABLES = (".xlsx", ".csv", ".tsv")
MOST_ROWS, MOST_CELLS = 200_000, 10_000_000
# Rows in which a header is looked for.
_HEADER_ROWS = 20
_NAMING = re.compile("名称|題|title|name|^名$|件名|資料名|作品名", re.IGNORECASE)


class Sheet(NamedTuple):
    # Its file within the workbook; empty for a CSV.
    path: str
    rows: list[list[str]]
    # Why a CSV's rows stop early.
    fault: str = ""


class Part(NamedTuple):
    """A sheet that has the wanted column, at `position` in row `header`."""

    sheet: Sheet
    header: int
    position: int

    @property
    def lines(self) -> list[int]:
        rows = self.sheet.rows
        return [n for n in range(self.header + 1, len(rows)) if any(map(str.strip, rows[n]))]


class TableRow(NamedTuple):
    text: str
    # What people know the row by: its name, or else its first cell.
    label: str
    cells: dict[str, str]


@dataclass(frozen=True)
class Table:
    content: bytes
    parts: list[Part]

    def rows(self) -> Iterator[TableRow]:
        for part in self.parts:
            header = [name.strip() for name in part.sheet.rows[part.header]]
            others = [index for index in range(len(header)) if index != part.position]
            naming = [index for index in others if _NAMING.search(header[index])] + others
            for line in part.lines:
                cells = part.sheet.rows[line] + [""] * len(header)
                label = next(filter(None, (cells[index].strip() for index in naming)), "")
                yield TableRow(cells[part.position], label, dict(zip(header, cells, strict=False)))


def is_table(name: str) -> bool:
    return Path(name).suffix.lower() in TABLES


def read_table(content: bytes, name: str, *columns: str | None) -> Table:
    """The sheets that have a column of one of these names."""
    wanted = {header_key(column) for column in columns if column}
    readings = []
    for sheets in _readings(content, name):
        if parts := [part for sheet in sheets if (part := _part(sheet, wanted))]:
            return Table(content, parts)
        readings.append(sheets)
    names = ", ".join(_columns(readings))[:500]
    if not names:
        raise InputError("the table is empty")
    if wanted:
        message = "there is no column named {column}; the columns are: {names}"
        raise InputError(message, column=columns[0], names=names)
    raise InputError("name the text with --column; the columns are: {names}", names=names)


def column_names(content: bytes, name: str) -> list[str]:
    """The likeliest to hold Japanese prose first."""
    amounts = _columns(_readings(content, name))
    if not amounts:
        raise InputError("the table is empty")
    return sorted(amounts, key=lambda column: -amounts[column])


def read_columns(content: bytes, name: str) -> list[list[str]]:
    """Every column of a table that may have no header, its sheets one after another."""
    sheets = max(_readings(content, name), key=lambda s: sum(len(r) for x in s for r in x.rows))
    rows = (row for sheet in sheets for row in sheet.rows)
    return [list(column) for column in zip_longest(*rows, fillvalue="")]


def refuse_rows(count: int) -> None:
    if count > MOST_ROWS:
        raise InputError("the table has more than {limit:,} rows", limit=MOST_ROWS)


def header_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def _readings(content: bytes, name: str) -> Iterator[list[Sheet]]:
    """A workbook's sheets; or a CSV, split at each delimiter that spreadsheets use."""
    refuse_large(content)
    if Path(name).suffix.lower() == ".xlsx":
        yield _workbook(content)
        return
    text = re.sub(r"\Asep=.\r?\n", "", decode(content))
    csv.field_size_limit(LARGEST_FILE)
    for delimiter in ",\t;":
        sheet = _delimited(text, delimiter=delimiter, strict=True)
        # Programs other than spreadsheets write tabs without quoting anything.
        if sheet.fault and delimiter == "\t":
            sheet = _delimited(text, delimiter=delimiter, quoting=csv.QUOTE_NONE)
        yield [sheet]


def _delimited(text: str, **dialect: Any) -> Sheet:
    rows: list[list[str]] = []
    try:
        _collect(csv.reader(io.StringIO(text, newline=""), skipinitialspace=True, **dialect), rows)
    except csv.Error as error:
        return Sheet("", rows, str(error))
    return Sheet("", rows)


def _workbook(content: bytes) -> list[Sheet]:
    import openpyxl

    file = office_file(content)
    sheets = []
    try:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            refuse_rows(_filled_rows(zipfile.ZipFile(file), sheet._worksheet_path) - 1)
            # Some programs record a wrong size, which would cut the sheet short.
            sheet.reset_dimensions()
            sheets.append(Sheet(sheet._worksheet_path, []))
            _collect((list(map(_shown, row)) for row in sheet.iter_rows()), sheets[-1].rows)
    except InputError:
        raise
    # openpyxl lets the errors of zipfile and of its XML parser through.
    except Exception as error:
        raise InputError("the Excel file is damaged: {detail}", detail=error) from error
    return sheets


def _collect(source: Iterable[list[str]], rows: list[list[str]]) -> None:
    filled = cells = 0
    for row in source:
        filled, cells = filled + any(row), cells + len(row)
        # The first row names the columns.
        refuse_rows(filled - 1)
        if cells > MOST_CELLS:
            raise InputError("the table has more than {limit:,} cells", limit=MOST_CELLS)
        rows.append(row)


def _filled_rows(archive: zipfile.ZipFile, path: str) -> int:
    """Counted in the sheet's bytes, in a hundredth of the time that parsing them takes."""
    count, rest = 0, b""
    with archive.open(path) as sheet:
        while chunk := sheet.read(1 << 22):
            *rows, rest = (rest[-(1 << 22) :] + chunk).split(b"</row>")
            # A formula's result may be empty.
            count += sum((b"</v>" in row or b"</t>" in row) and b"<f" not in row for row in rows)
    return count


def _shown(cell: Any) -> str:
    """A cell's value as text; 7 in the format 000 is 007."""
    value = cell.value
    if isinstance(value, str) and "_x" in value:
        from openpyxl.utils.escape import unescape

        return str(unescape(value))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    if type(value) is int and not cell.number_format.strip("0"):
        return str(value).zfill(len(cell.number_format))
    return "" if value is None else str(value)


def _part(sheet: Sheet, wanted: set[str]) -> Part | None:
    names = [list(map(header_key, row)) for row in sheet.rows[:_HEADER_ROWS]]
    having = [number for number, row in enumerate(names) if wanted.intersection(row)]
    if not having:
        return None
    # A title may say the same as a column's name, but it stands alone.
    header = next((number for number in having if sum(map(bool, names[number])) > 1), having[0])
    position, *others = (index for index, name in enumerate(names[header]) if name in wanted)
    if any(names[header][other] == names[header][position] for other in others):
        raise InputError("two columns are named {column}", column=sheet.rows[header][position])
    if sheet.fault:
        message = "row {row} of the table is cut short or broken: {detail}"
        raise InputError(message, row=len(sheet.rows) + 1, detail=sheet.fault)
    part = Part(sheet, header, position)
    for line in part.lines if not sheet.path else ():
        if any(map(str.strip, sheet.rows[line][len(names[header]) :])):
            message = "row {row} has more cells than the header; put text with commas in quotes"
            raise InputError(message, row=line + 1)
    return part


def _columns(readings: Iterable[list[Sheet]]) -> dict[str, int]:
    """The names in what looks like a header, each with the amount of text under it."""

    def columns(sheet: Sheet) -> dict[str, int]:
        filled = [sum(map(bool, map(str.strip, row))) for row in sheet.rows[:_HEADER_ROWS]]
        header = next((n for n, count in enumerate(filled) if count > max(filled) * 0.6), None)
        if header is None:
            return {}
        below = list(islice(sheet.rows, header + 1, header + 200))
        return {
            name.strip(): sum(
                # Japanese outweighs its translation, and prose outweighs addresses of pages.
                len(cell) if cell.isascii() else 5 * len(cell)
                for row in below
                for cell in row[index : index + 1]
            )
            for index, name in enumerate(sheet.rows[header])
            if name.strip()
        }

    found = ({n: a for sheet in sheets for n, a in columns(sheet).items()} for sheets in readings)
    return max(found, key=len, default={})

"""Rows of results as JSON lines, or as a table that a spreadsheet opens safely."""

import csv
import io
import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..text import InputError

Row = Mapping[str, Any]

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
_LONGEST_CELL = 32_767
# What XML cannot hold is written as Excel's own escape, as is text that looks like one.
_ESCAPED_IN_EXCEL = re.compile(
    "[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
)


def json_line(row: Row) -> str:
    line = json.dumps(row, ensure_ascii=False)
    # Some readers break lines at these, and a lone surrogate has no UTF-8.
    return re.sub("[\x85\u2028\u2029\ud800-\udfff]", lambda m: f"\\u{ord(m[0]):04x}", line) + "\n"


def to_jsonl(rows: Sequence[Row]) -> bytes:
    return "".join(map(json_line, rows)).encode()


def to_csv(rows: Sequence[Row]) -> bytes:
    output = io.StringIO()
    csv.writer(output).writerows(
        [f"'{c}" if isinstance(c, str) and c.startswith(_FORMULA_START) else c for c in cells]
        for cells in _table(rows)
    )
    # Excel takes a CSV without a BOM for the system's code page.
    return output.getvalue().encode("utf-8-sig", errors="backslashreplace")


def to_xlsx(rows: Sequence[Row]) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell

    table = _table(rows)
    if any(isinstance(cell, str) and len(cell) > _LONGEST_CELL for row in table for cell in row):
        raise InputError(f"an Excel cell holds at most {_LONGEST_CELL:,} characters; use .jsonl")
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()

    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = WriteOnlyCell(sheet, _ESCAPED_IN_EXCEL.sub(lambda m: f"_x{ord(m[0]):04X}_", value))
        text.data_type = "s"
        return text

    for row in table:
        sheet.append([cell(value) for value in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def _table(rows: Sequence[Row]) -> list[list[Any]]:
    header = list({name: None for row in rows for name in row})

    def flat(value: object) -> object:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value

    return [header, *([flat(row.get(name)) for name in header] for row in rows)]


WRITERS: dict[str, Callable[[Sequence[Row]], bytes]] = {
    ".xlsx": to_xlsx,
    ".csv": to_csv,
    ".jsonl": to_jsonl,
}

"""Rows of results as JSON lines, or as a table that a spreadsheet opens safely."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ..text import InputError

Row = Mapping[str, Any]
Grid = Sequence[Sequence[object]]

_FORMULA = re.compile(r"[=+\-@\t\r](?!\d+(\.\d+)?$)|[=@]")
_LIKE_A_FORMULA = re.compile(f"'*(?:{_FORMULA.pattern})")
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
    return grid_to_csv(_grid(rows), is_read_back=True)


def to_xlsx(rows: Sequence[Row]) -> bytes:
    return grid_to_xlsx(_grid(rows))


def grid_to_csv(grid: Grid, is_read_back: bool = False) -> bytes:
    """For a file that `unescaped` will read, a cell that only looks escaped is escaped too."""
    risky, output = _LIKE_A_FORMULA if is_read_back else _FORMULA, io.StringIO()
    csv.writer(output).writerows(
        [f"'{c}" if isinstance(c, str) and risky.match(c) else c for c in cells] for cells in grid
    )
    # Excel takes a CSV without a BOM for the system's code page.
    return output.getvalue().encode("utf-8-sig", errors="backslashreplace")


def unescaped(cell: str, file_name: str) -> str:
    is_escaped = cell.startswith("'") and _LIKE_A_FORMULA.match(cell)
    return cell[1:] if is_escaped and not file_name.lower().endswith(".xlsx") else cell


def grid_to_xlsx(grid: Grid) -> bytes:
    import openpyxl
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Alignment
    from openpyxl.utils import get_column_letter

    texts = [[excel_text(c) if isinstance(c, str) else c for c in row] for row in grid]
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for index in range(max(map(len, grid), default=0)):
        cells = (cell for row in grid[:100] for cell in row[index : index + 1])
        sheet.column_dimensions[get_column_letter(index + 1)].width = column_width(cells)
    wrapped = Alignment(wrap_text=True, vertical="top")

    def cell(value: object) -> object:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        text = WriteOnlyCell(sheet, value)
        text.data_type = "s"
        if len(value) > 30 or "\n" in value:
            text.alignment = wrapped
        return text

    for row in texts:
        sheet.append([cell(value) for value in row])
    output = io.BytesIO()
    workbook.save(output)
    return output.getvalue()


def excel_text(text: str) -> str:
    if len(text) > _LONGEST_CELL:
        raise InputError(
            "an Excel cell holds at most {limit:,} characters; use CSV", limit=_LONGEST_CELL
        )
    return _ESCAPED_IN_EXCEL.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def column_width(cells: Iterable[object]) -> int:
    return min(max((2 * len(str(cell or "")) + 2 for cell in cells), default=10), 60)


def _grid(rows: Sequence[Row]) -> list[list[Any]]:
    header = list({name: None for row in rows for name in row})

    def flat(value: object) -> object:
        return json.dumps(value, ensure_ascii=False) if isinstance(value, list | dict) else value

    return [header, *([flat(row.get(name)) for name in header] for row in rows)]


WRITERS: dict[str, Callable[[Sequence[Row]], bytes]] = {
    ".xlsx": to_xlsx,
    ".csv": to_csv,
    ".jsonl": to_jsonl,
}

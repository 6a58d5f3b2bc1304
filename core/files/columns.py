"""A user's table again, with new columns at its right.

In a workbook only the new cells are written. openpyxl would rewrite all of it, and lose shapes,
phonetic guides and the results of formulas.
"""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import count, islice
from typing import Any

from .tables import Part, Table
from .writing import column_width, excel_text, grid_to_csv, grid_to_xlsx

Added = dict[int, list[str]]


def with_columns(table: Table, columns: Mapping[str, Sequence[str]], suffix: str) -> bytes:
    """`columns` holds a cell for each of the table's rows; `suffix` is .xlsx or .csv."""
    additions = list(_additions(table, columns))
    if suffix == ".xlsx" and table.parts[0].sheet.path:
        return _patched(table.content, additions)
    grid = []
    for part, added in additions:
        width = _width(part)
        for line, row in enumerate(part.sheet.rows):
            grid.append((row + [""] * width)[:width] + added.get(line, []) if any(row) else [])
    return grid_to_xlsx(grid) if suffix == ".xlsx" else grid_to_csv(grid)


def _additions(table: Table, columns: Mapping[str, Sequence[str]]) -> Iterator[tuple[Part, Added]]:
    rows = map(list, zip(*columns.values(), strict=True))
    for part in table.parts:
        # A table that has been here before gets やさしい文 2 beside its やさしい文.
        taken = set(part.sheet.rows[part.header])
        ending = next(
            ending
            for ending in (f" {n}" if n > 1 else "" for n in count(1))
            if not any(name + ending in taken for name in columns)
        )
        lines = part.lines
        added = dict(zip(lines, islice(rows, len(lines)), strict=True))
        yield part, added | {part.header: [name + ending for name in columns]}


def _width(part: Part) -> int:
    filled = (index for row in part.sheet.rows for index, cell in enumerate(row, 1) if cell)
    return max(filled)


def _patched(content: bytes, additions: Sequence[tuple[Part, Added]]) -> bytes:
    by_path = {part.sheet.path: (part, added) for part, added in additions}
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output, "w") as new:
        for member in old.infolist():
            data = old.read(member)
            if member.filename in by_path:
                data = _patched_sheet(data, *by_path[member.filename])
            new.writestr(member, data)
    return output.getvalue()


def _patched_sheet(xml: bytes, part: Part, added: Added) -> bytes:
    from lxml import etree
    from openpyxl.utils import get_column_letter

    sheet = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, huge_tree=True))
    rows = dict(_numbered(sheet.find("{*}sheetData")))
    # A formula whose result is empty takes up its column too.
    formulas = (n for row in rows.values() for n, c in _numbered(row) if c.find("{*}f") is not None)
    first = max(_width(part), max(formulas, default=0)) + 1
    for line, texts in added.items():
        row = rows[line + 1]
        row.attrib.pop("spans", None)
        cells = dict(_numbered(row))
        model = cells.get(part.position + 1)
        for column, text in enumerate(texts, first):
            cell = cells[column] = _child(row, "c", r=f"{get_column_letter(column)}{line + 1}")
            cell.set("t", "inlineStr")
            cell.set("s", "0" if model is None else model.get("s", "0"))
            value = _child(_child(cell, "is"), "t")
            value.text = excel_text(text)
            value.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
        row[:] = [cells[column] for column in sorted(cells)]
    _widen(sheet, first, [column_width(cells) for cells in zip(*added.values(), strict=True)])
    if (dimension := sheet.find("{*}dimension")) is not None:
        last = get_column_letter(first + len(added[part.header]) - 1)
        dimension.set("ref", f"A1:{last}{max(rows)}")
    patched: bytes = etree.tostring(sheet, xml_declaration=True, encoding="UTF-8", standalone=True)
    return patched


def _numbered(parent: Any) -> Iterator[tuple[int, Any]]:
    """Rows or cells by their number, which a file need not state."""
    from openpyxl.utils import column_index_from_string

    number = 0
    for node in parent.iterchildren("{*}row", "{*}c"):
        place = node.get("r", "")
        letters = place.rstrip("0123456789")
        number = column_index_from_string(letters) if letters else int(place or number + 1)
        yield number, node


def _widen(sheet: Any, first: int, widths: Sequence[int]) -> None:
    columns = sheet.find("{*}cols")
    if columns is None:
        columns = _child(sheet, "cols")
        sheet.find("{*}sheetData").addprevious(columns)
    # Excel often styles "all the rest" as one range, and ranges may not overlap.
    for column in list(columns):
        if int(column.get("min")) >= first:
            columns.remove(column)
        elif int(column.get("max")) >= first:
            column.set("max", str(first - 1))
    for number, width in enumerate(widths, first):
        _child(columns, "col", min=str(number), max=str(number), width=str(width), customWidth="1")


def _child(parent: Any, name: str, **attributes: str) -> Any:
    child = parent.makeelement(parent.tag.rpartition("}")[0] + "}" + name, attributes)
    parent.append(child)
    return child

import csv
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import Font

from core.files.columns import with_columns
from core.files.tables import column_names, read_table
from core.files.writing import grid_to_csv, grid_to_xlsx, unescaped


def cells(content, sheet=0):
    return openpyxl.load_workbook(io.BytesIO(content)).worksheets[sheet]


@pytest.fixture
def workbook():
    book = openpyxl.Workbook()
    for row in [
        ["一覧"],
        ["番号", "名称", "解説", "式"],
        [7, "門", "古い\n門", "=A3*2"],
        [],
        ["008", "庭", "広い", datetime(2020, 1, 2)],
    ]:
        book.active.append(row)
    book.active["A3"].number_format, book.active["C3"].font = "000", Font(bold=True)
    book.active["H3"].font = Font(italic=True)
    book.create_sheet("表紙").append(["町"])
    for row in [["解説"], ["塔"]]:
        (book["続き"] if "続き" in book else book.create_sheet("続き")).append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def test_a_workbook_gains_columns_and_keeps_everything_else(workbook):
    table = read_table(workbook, "a.xlsx", "解説")
    assert [row[:2] for row in table.rows()] == [("古い\n門", "門"), ("広い", "庭"), ("塔", "")]
    result = with_columns(table, {"やさしい文": ["=1+1", " b\n", "c"]}, ".xlsx")
    sheet = cells(result)
    assert [cell.value for cell in sheet["E"]] == [None, "やさしい文", "=1+1", None, " b\n"]
    assert (sheet["E3"].data_type, sheet["E3"].font.b, cells(result, 2)["B2"].value) == (
        "s",
        True,
        "c",
    )
    assert [cell.value for cell in sheet[3][:4]] == [7, "門", "古い\n門", "=A3*2"]
    assert (sheet["A3"].number_format, sheet["A5"].value, sheet["H3"].font.i) == (
        "000",
        "008",
        True,
    )
    old, new = (zipfile.ZipFile(io.BytesIO(content)) for content in (workbook, result))
    differing = [name for name in old.namelist() if old.read(name) != new.read(name)]
    assert differing == ["xl/worksheets/sheet1.xml", "xl/worksheets/sheet3.xml"]


def test_a_workbook_as_csv_shows_what_excel_shows(workbook):
    result = with_columns(read_table(workbook, "a.xlsx", "名称"), {"新": ["=a", "-5"]}, ".csv")
    rows = list(csv.reader(io.StringIO(result.decode("utf-8-sig"), newline="")))
    assert (rows[2], rows[4]) == (
        ["007", "門", "古い\n門", "", "'=a"],
        ["008", "庭", "広い", "2020-01-02", "-5"],
    )


def test_a_cp932_row_comes_back_as_text_and_a_second_run_adds_new_names():
    content = '番号,名称,解説\r\n007,髙橋家,"①門\n②庭"\r\n'.encode("cp932")
    assert column_names(content, "a.csv")[0] == "解説"
    once = with_columns(read_table(content, "a.csv", "解説"), {"新": ["門"]}, ".xlsx")
    twice = with_columns(read_table(once, "a.xlsx", "解説"), {"新": ["庭"]}, ".xlsx")
    assert list(cells(twice).values) == [
        ("番号", "名称", "解説", "新", "新 2"),
        ("007", "髙橋家", "①門\n②庭", "門", "庭"),
    ]


@pytest.mark.parametrize(("write", "name"), [(grid_to_csv, "a.csv"), (grid_to_xlsx, "a.xlsx")])
@settings(max_examples=30)
@given(
    st.lists(
        st.lists(st.sampled_from([*'寺0=+-@,;"\n\x0b', "_x000D_"]), max_size=5).map("".join),
        max_size=4,
    )
)
def test_any_cell_survives_a_round_trip(write, name, texts):
    table = read_table(write([["番号", "文"], *(["x", text] for text in texts)]), name, "文")
    assert [unescaped(row.text, name) for row in table.rows()] == texts

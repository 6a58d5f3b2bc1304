import csv
import io
import json

import openpyxl
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.files.reading import read_input
from core.files.tables import read_columns
from core.files.writing import to_csv, to_jsonl, to_xlsx
from core.text import InputError

TABLE = '番号,名称,解説\r\n007,髙橋家,"①門\n②庭"\r\n008,寺,像を安置する。\r\n'
TEXTS = ["①門\n②庭", "像を安置する。"]


def read_records(*arguments):
    return read_input(*arguments).records


def texts(content, name, column="解説"):
    return [record.text for record in read_records(content, name, column)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_text_is_read_as_saved(encoding):
    assert texts("髙い塔。\r\n古い門。".encode(encoding), "a.txt") == ["髙い塔。\r\n古い門。"]
    assert texts(TABLE.encode(encoding), "a.CSV") == TEXTS


@pytest.mark.parametrize(
    "table",
    [
        TABLE.replace(",", ";"),
        TABLE.replace(",", ", "),
        TABLE.replace(",", "\t"),
        "文化財の一覧,,\r\n\r\n" + TABLE + ",,\r\n\r\n",
        TABLE.replace(",解説", ", 解説　"),
    ],
)
def test_a_table_as_people_save_it(table):
    assert texts(table.encode(), "a.csv") == TEXTS


def test_a_workbook_is_searched_for_the_column():
    workbook = openpyxl.Workbook()
    workbook.active.append(["表紙"])
    sheet = workbook.create_sheet()
    for row in [["一覧"], *csv.reader(io.StringIO(TABLE, newline=""))]:
        sheet.append(row)
    workbook.save(file := io.BytesIO())
    assert texts(file.getvalue(), "a.xlsx") == TEXTS


@pytest.mark.parametrize(
    ("content", "name", "column", "cause"),
    [
        (TABLE, "a.csv", "説明", "no column named 説明; the columns are: 番号, 名称, 解説"),
        (TABLE, "a.csv", None, "--column"),
        ("解説,解説\n寺,門", "a.csv", "解説", "two columns"),
        ('番号,解説\n1,"門が\n2,庭', "a.csv", "解説", "row 2 .* broken"),
        ("番号,解説\n1,門,庭", "a.csv", "解説", "row 2 has more cells"),
        ("PK", "a.xlsx", "解説", "cut short, or is no Word or Excel"),
        ("%PDF", "a.pdf", None, "cut short"),
        ("text", "a.doc", None, "save it as .docx"),
    ],
)
def test_what_cannot_be_read_names_the_cause(content, name, column, cause):
    with pytest.raises(InputError, match=cause):
        read_records(content.encode(), name, column)


def test_a_bad_json_line_fails_alone():
    lines = '{"id": "a", "text": "寺", "start": 0, "end": 1.0}\n\n'
    lines += '{oops\n[]\n{"text": 1}\n{"text": "門", "start": 0}'
    first, *bad = read_records(lines.encode(), "a.jsonl")
    assert (first.id, first.text, first.selected, first.error) == ("a", "寺", (0, 1), "")
    assert [(record.id, bool(record.error)) for record in bad] == [(n, True) for n in (3, 4, 5, 6)]


def test_a_cell_never_becomes_a_formula():
    rows = [{"text": "=1+1", "id": "007", "rank": 2, "odd": "a\x0bb", "list": ["寺"]}]
    assert to_csv(rows).decode().splitlines()[:2] == [
        "\ufefftext,id,rank,odd,list",
        "'=1+1,007,2,a",
    ]
    cells = list(openpyxl.load_workbook(io.BytesIO(to_xlsx(rows))).active.rows)[1]
    assert [(cell.value, cell.data_type) for cell in cells[:3]] == [
        ("=1+1", "s"),
        ("007", "s"),
        (2, "n"),
    ]
    assert cells[4].value == '["寺"]'


@given(st.text(st.characters()))
def test_a_json_line_is_one_line_and_reads_back(text):
    (line,) = to_jsonl([{"text": text}]).decode().splitlines()
    assert json.loads(line) == json.loads(json.dumps({"text": text}))


@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_word_list_is_read_as_columns(delimiter):
    content = "第1課\nよみ,語\nてら,寺\n".replace(",", delimiter).encode("cp932")
    assert read_columns(content, "a.csv") == [["第1課", "よみ", "てら"], ["", "語", "寺"]]


def test_quotes_in_an_unquoted_tsv_are_text():
    content = b'id\ttext\n1\t"Kondo" is a hall.\n2\t"Open\n3\tlast\n'
    assert texts(content, "a.tsv", "text") == ['"Kondo" is a hall.', '"Open', "last"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_english_from_windows(encoding):
    text = "The temple’s hall wasn’t near the monks’ café."
    assert texts(text.encode(encoding), "a.txt") == [text]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@given(st.text("寺髙①表ソあアｱ。a1 \\\r\n", max_size=30))
def test_any_text_file_reads_back(encoding, text):
    assert texts(text.encode(encoding), "a.txt") == [text]


@given(st.lists(st.text(st.characters()), max_size=4))
@example(["æA²"])
def test_any_json_lines_read_back_as_records(lines):
    # JSON joins two surrogates that make a pair.
    lines = json.loads(json.dumps(lines))
    assert texts(to_jsonl([{"text": line} for line in lines]), "a.jsonl") == lines


def test_another_encoding_is_refused_and_not_misread():
    with pytest.raises(InputError, match="not text in UTF-8"):
        texts("寺を建立した。".encode("euc_jp"), "a.txt")

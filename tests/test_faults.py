"""The command at its limits and when things go wrong: a plain message, and nothing lost."""

import io
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import openpyxl
import psutil
import pytest

import cli
from core.files import tables
from core.files.publishing import Section, to_docx
from core.files.reading import read_document, read_input
from core.files.writing import grid_to_xlsx
from core.ja.furigana import Ruby
from core.text import LONGEST_TEXT, InputError
from db import connection
from db.records import Save, StorageError
from db.store import Store
from scripts.app_driver import ROOT, free_port

needs_limits = pytest.mark.skipif(sys.platform != "linux", reason="sets a process's limits")
SENTENCE = "門は古い。"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hiraku(*arguments, limit=None, **environment):
    def set_limit():
        psutil.Process().rlimit(getattr(psutil, limit[0]), (limit[1], limit[1]))

    return subprocess.run(
        [sys.executable, ROOT / "cli.py", *arguments],
        capture_output=True,
        encoding="utf-8",
        env=os.environ | environment,
        preexec_fn=limit and set_limit,
    )


def word_file(paragraphs):
    body = f"<w:p><w:r><w:t>{SENTENCE}</w:t></w:r></w:p>".encode() * paragraphs
    output, packing = io.BytesIO(), {"compression": zipfile.ZIP_DEFLATED, "compresslevel": 1}
    empty = io.BytesIO(to_docx([Section([], [Ruby("門")])]))
    with zipfile.ZipFile(empty) as old, zipfile.ZipFile(output, "w", **packing) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"<w:body>", b"<w:body>" + body))
    return output.getvalue()


@needs_limits
@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.txt", lambda: b"a" * 100_000_001, "larger than 100 MB"),
        ("a.txt", lambda: SENTENCE.encode() * 6_000_000, "more than 500,000 characters"),
        ("a.md", lambda: b"- a\n" * 20_000_000, "more than 500,000 characters"),
        ("a.html", lambda: b"<b>" * 20_000_000, "more than 12 MB"),
        ("a.docx", lambda: word_file(110_000), "more than 500,000 characters"),
        ("a.docx", lambda: word_file(2_000_000), "more than 80 MB"),
        ("a.csv", lambda: b"text\n" + b"a\n" * 40_000_000, "more than 200,000 rows"),
        ("a.jsonl", lambda: b"{}\n" * 30_000_000, "more than 200,000 rows"),
    ],
)
def test_past_a_limit_the_command_refuses_under_a_memory_cap(name, make, cause):
    Path(name).write_bytes(make())
    done = hiraku("check", name, "--column", "text", limit=("RLIMIT_DATA", 10**9))
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_a_workbooks_rows_are_counted_before_it_is_parsed(monkeypatch):
    content = grid_to_xlsx([["text"], *[[SENTENCE]] * 10, *[[""]] * 10])
    monkeypatch.setattr(tables, "MOST_ROWS", 10)
    assert len(read_input(content, "a.xlsx", "text").records) == 10
    monkeypatch.setattr(tables, "MOST_ROWS", 9)
    monkeypatch.setattr(tables, "_collect", None)
    with pytest.raises(InputError, match="more than 9 rows"):
        read_input(content, "a.xlsx", "text")


def test_the_longest_text_is_read_and_pictures_do_not_count():
    assert len(read_document("𠮷".encode() * LONGEST_TEXT, "a.txt").text) == LONGEST_TEXT
    picture = "data:image/png;base64," + "A" * 20_000_000
    for name, text in (("a.md", f"![]({picture})"), ("a.html", f'<img src="{picture}">')):
        assert read_document(f"{SENTENCE}{text}".encode(), name).text == SENTENCE


@pytest.mark.slow
def test_200000_characters_and_50000_rows_work(capsys):
    lines = [f"{number:05}番の寺を建立した。\n" for number in range(50_000)]
    Path("a.txt").write_text("".join(lines[:13_400]), "utf-8")
    assert cli.main(["check", "a.txt", "--format", "jsonl", "--rules", "none"]) == 0
    assert len(json.loads(capsys.readouterr().out)["findings"]) == 13_400
    Path("a.csv").write_text("text\n" + "".join(lines), "cp932")
    assert cli.main(["grade", "a.csv", "--column", "text", "--output", "a.xlsx"]) == 0
    *rows, last = openpyxl.load_workbook("a.xlsx", read_only=True).active.values
    assert (len(rows), last[0], last[1][0]) == (50_000, lines[-1].strip(), "N")


def test_several_processes_give_what_one_gives(store):
    store.amend_term("建立する", wording="ひらく")
    texts = ["寺を建立した。", "The gate was erected.", "", "像を安置する。"] * 10
    Path("a.jsonl").write_text("\n".join(json.dumps({"text": text}) for text in texts))
    call = ["suggest", "a.jsonl", "--format", "jsonl", "--model", "none", "--jobs"]
    one, two = hiraku(*call, "1"), hiraku(*call, "2")
    assert (two.returncode, two.stdout, two.stderr) == (1, one.stdout, "")
    assert two.stdout.count("寺をひらいた。") == 10


@needs_limits
def test_on_a_full_disk_the_earlier_file_stays_whole():
    Path("a.txt").write_text("寺を建立した。" * 100, "utf-8")
    Path("b.jsonl").write_text("earlier")
    done = hiraku("check", "a.txt", "--output", "b.jsonl", limit=("RLIMIT_FSIZE", 1000))
    assert (done.returncode, Path("b.jsonl").read_text()) == (2, "earlier")
    assert done.stderr.startswith("hiraku: b.jsonl could not be written")
    assert sorted(os.listdir()) == ["a.txt", "b.jsonl"]


def test_a_full_database_says_so_and_keeps_what_it_had(store, monkeypatch):
    store.save(Save("d", "e", 1, "", SENTENCE))
    monkeypatch.setattr(connection, "_PRAGMAS", (*connection._PRAGMAS, "max_page_count=1"))
    with pytest.raises(StorageError, match="the disk is full"):
        Store.open().save(Save("d", "e", 2, "", SENTENCE * 10_000))
    assert store.draft("d").text == SENTENCE


def test_a_locked_database_says_so_and_works_once_it_is_free(store, home, monkeypatch, capsys):
    monkeypatch.setattr(connection, "_LOCK_SECONDS", 0.1)
    row = {"annotator": "a", "text": SENTENCE, "start": 0, "end": 1, "candidate": "戸", "rank": 1}
    Path("a.jsonl").write_text(json.dumps(row | {"fluency": 1, "adequacy": 1}))
    with closing(sqlite3.connect(home / "hiraku.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert cli.main(["import", "a.jsonl"]) == 2
        assert "locked by another program" in capsys.readouterr().err
    assert cli.main(["import", "a.jsonl"]) == 0
    assert capsys.readouterr().out.startswith("1 of 1")


def test_a_damaged_database_is_named_and_left_alone(home, capsys):
    home.mkdir()
    (home / "hiraku.sqlite3").write_text(SENTENCE * 100, "utf-8")
    assert cli.main(["export"]) == 2
    assert "the database is damaged" in capsys.readouterr().err
    assert (home / "hiraku.sqlite3").read_text("utf-8") == SENTENCE * 100


def test_without_a_network_the_lexicon_answers_and_the_cause_is_told_once():
    Path("a.csv").write_text("text\n寺を建立した。\n像を安置する。", "utf-8")
    nowhere = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "HF_HUB_CACHE": "empty"}
    done = hiraku("simplify", "a.csv", "--column", "text", **nowhere)
    assert done.returncode == 0 and "寺を建てた。" in done.stdout and "像を置く。" in done.stdout
    (told,) = done.stderr.splitlines()
    assert "could not be downloaded; check the network" in told

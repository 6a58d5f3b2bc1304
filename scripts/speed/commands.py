"""Every command as a whole process; the largest inputs; and those past the limits."""

import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from core.assets import read_table
from core.files.publishing import Section, to_docx
from core.files.writing import grid_to_csv, grid_to_xlsx
from core.ja.furigana import Ruby

from ..app_driver import ROOT
from ..fit_english_grader import SCHOOL_YEARS
from .inputs import LENGTHS, Inputs
from .measuring import Row, shown, watching

_TEXT_COMMANDS = ("check", "suggest", "simplify", "grade", "furigana")


def run(
    arguments: Sequence[str], files: Mapping[str, bytes], folder: str = "", status: int = 0
) -> str:
    """Its time and peak memory. Commands that are given the same folder share a database."""
    with tempfile.TemporaryDirectory() as own:
        folder = folder or own
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        start = time.perf_counter()
        process = subprocess.Popen(
            [sys.executable, ROOT / "cli.py", *arguments],
            cwd=folder,
            env=os.environ | {"HIRAKU_HOME": folder},
            stdout=subprocess.DEVNULL,
        )
        with watching(process.pid) as memory:
            ended = process.wait()
            taken = time.perf_counter() - start
    return f"{shown(taken)}, {max(memory):.1f} GB" + f" (status {ended})" * (ended != status)


def every_command(inputs: Inputs) -> Iterator[Row]:
    for language in ("ja", "en"):
        for command in _TEXT_COMMANDS[: 5 if language == "ja" else 4]:
            texts = (inputs.text(language, length).encode() for length in LENGTHS)
            cells = (run([command, "a.txt"], {"a.txt": text}) for text in texts)
            yield f"`{command}`", language, "2,000 characters", *cells
        files = ({"a.jsonl": inputs.lines(language, count)} for count in (1, 5, 50))
        yield "`examples`", language, "5 words", *(run(["examples", "a.jsonl"], f) for f in files)
        stored = [_stored(inputs.judgements(language, count)) for count in (1, 4500, 45_000)]
        for command, *times in zip(("import", "export", "evaluate"), *stored, strict=True):
            yield f"`{command}`", language, "4,500 judgements", *times
    rows = [(text, year) for year, _, text in read_table(SCHOOL_YEARS)]
    books = (grid_to_csv([("text", "year"), *rows[:: len(rows) // n][:n]]) for n in (120, 1200))
    trained = (run(["train", "a.csv", "--column", "text"], {"a.csv": book}) for book in books)
    yield "`train`", "en", "120 sentences", "", *trained


def _stored(judgements: bytes) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        return [
            run(["import", "a.jsonl"], {"a.jsonl": judgements}, folder),
            run(["export", "--output", "a.xlsx"], {}, folder),
            run(["evaluate"], {}, folder),
        ]


def largest_inputs(inputs: Inputs) -> Iterator[Row]:
    for language in ("ja", "en"):
        text = {"a.txt": inputs.text(language, 200_000).encode()}
        yield f"`check`, 200,000 characters, {language}", run(["check", "a.txt"], text)
        yield f"`grade`, 200,000 characters, {language}", run(["grade", "a.txt"], text)
    table = {"a.xlsx": inputs.catalogue("ja", 50_000)}
    call = ["grade", "a.xlsx", "--column", "text", "--output", "b.xlsx"]
    yield "`grade`, a workbook of 50,000 rows", run(call, table)
    paragraph = "<w:p><w:r><w:t>門は古い。</w:t></w:r></w:p>".encode()
    word = to_docx([Section([], [Ruby("門")])])
    refused = {
        "a text of 99 MB": ("a.txt", "門は古い。".encode() * 6_600_000),
        "a web page of 99 MB": ("a.html", "<p>門は古い。".encode() * 5_500_000),
        "a CSV of 6,000,000 rows": ("a.csv", b"text\n" + "門は古い。\n".encode() * 6_000_000),
        "a workbook of 250,000 rows": ("a.xlsx", grid_to_xlsx([["text"], *[["門"]] * 250_000])),
        "a Word file of 75 MB unpacked": ("a.docx", _swollen(word, paragraph * 1_550_000)),
        "a Word file of 480 MB unpacked": ("a.docx", _swollen(word, paragraph * 10_000_000)),
    }
    for label, (name, content) in refused.items():
        call = ["check", name, "--column", "text"]
        yield f"refusing {label}", run(call, {name: content}, status=2)


def _swollen(word: bytes, paragraphs: bytes) -> bytes:
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(word)) as old, zipfile.ZipFile(output, "w") as new:
        for member in old.infolist():
            new.writestr(member, old.read(member).replace(b"<w:body>", b"<w:body>" + paragraphs))
    return output.getvalue()


def registry(inputs: Inputs, every: int) -> Iterator[Row]:
    lines = (inputs.data / "ja" / "prose_heritage_registry.jsonl").read_bytes().splitlines(True)
    for command in ("grade", "furigana", "check", "simplify"):
        given = lines[::every] if command == "simplify" else lines
        call = [command, "a.jsonl", "--output", "b.jsonl"]
        yield f"`{command}`, {len(given):,} descriptions", run(call, {"a.jsonl": b"".join(given)})

"""What the commands read, and where their results and messages go."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from core.files import outputs
from core.files.content import LARGEST_FILE, write_whole
from core.files.reports import Fields
from core.files.writing import WRITERS, json_line
from core.text import InputError

ROW_SUFFIXES = (*WRITERS, ".txt")


def read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1)
    with open(name, "rb") as file:
        return file.read(LARGEST_FILE + 1)


def check_output(path: Path | None, suffixes: Sequence[str], source: str = "") -> None:
    """Refuse before the work, not after it."""
    if path and path.suffix.lower() not in suffixes:
        raise InputError(f"{path.name} must end in {', '.join(suffixes)}")
    if path and not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")
    if path and path.resolve() == Path(source).resolve():
        raise InputError(f"{path.name} would overwrite the input; name another file")


def write_rows(
    arguments: argparse.Namespace, rows: Sequence[Fields], line: Callable[[Fields], str]
) -> None:
    """`line` shows a row to people."""
    path = arguments.output
    if path and (writer := WRITERS.get(path.suffix.lower())):
        write_whole(path, writer(rows))
        return
    content = outputs.lines_file(rows, json_line if arguments.format == "jsonl" else line)
    if path:
        write_whole(path, content)
    else:
        print(content.decode(), end="", flush=True)


def tell(message: object) -> None:
    print(f"hiraku: {message}", file=sys.stderr)

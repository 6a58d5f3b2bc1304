"""The `hiraku` command."""

import argparse
import io
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
# Installed or not, the project imports `core`, `db` and `pages` from its own folder.
sys.path.insert(0, str(HERE))

from core import VERSION, settings
from core.engine import DEFAULT_METHOD, METHODS, Engine
from core.files.reading import LARGEST_FILE, read_records
from core.files.reports import for_people, report
from core.files.writing import WRITERS, json_line
from core.ja.levels import BY_NAME, DEFAULT_READER, READER_LEVELS
from core.models.interface import LanguageModel, ModelError
from core.models.loading import load_model
from core.text import InputError
from db import known_words

_LOOPBACK = "127.0.0.1"
_USUAL_PORT = 8501
_TEXT_COMMANDS = {
    "check": "find what is hard",
    "suggest": "find what is hard, with up to five easier wordings each",
    "simplify": "rewrite until the text meets the level or nothing safe is left",
    "grade": "grade each text",
}


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows would otherwise get the system's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        status: int = arguments.run(arguments)
        return status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError) as error:
        print(f"hiraku: {error}", file=sys.stderr)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hiraku", description="Find hard Japanese and offer easier wordings. Alone, starts the app."
    )
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument("--port", type=int, help=f"default: the first free one from {_USUAL_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.set_defaults(run=_serve)
    output = argparse.ArgumentParser(add_help=False)
    output.add_argument("--format", choices=("text", "jsonl"), default="text")
    output.add_argument("--output", type=Path, metavar="FILE", help=".txt, " + ", ".join(WRITERS))
    commands = parser.add_subparsers(dest="command")
    for name, purpose in _TEXT_COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, parents=[output])
        command.add_argument("input", metavar="INPUT", help="a file, or - for standard input")
        command.add_argument("--column", help="the column of a table that holds the text")
        levels = [level.name for level in READER_LEVELS]
        command.add_argument("--level", type=str.upper, choices=levels, default=DEFAULT_READER.name)
        command.add_argument("--language", choices=("ja",), help="default: told from the text")
        command.add_argument(
            "--ignore-known-words", action="store_true", help="flag the class's known words too"
        )
        command.set_defaults(run=_process, method=DEFAULT_METHOD.name, model="none")
        if name in ("suggest", "simplify"):
            command.add_argument(
                "--model",
                default=settings.model_name(),
                help="a masked LM's name or folder, or none",
            )
        if name == "suggest":
            command.add_argument("--method", choices=METHODS, default=DEFAULT_METHOD.name)
    export = commands.add_parser("export", help="write the stored choices", parents=[output])
    export.set_defaults(run=_export)
    return parser


def _process(arguments: argparse.Namespace) -> int:
    _check_output(arguments.output)
    if arguments.input == "-":
        content = sys.stdin.buffer.read(LARGEST_FILE + 1)
    else:
        if arguments.output and arguments.output.resolve() == Path(arguments.input).resolve():
            raise InputError("--output would overwrite the input; name another file")
        with open(arguments.input, "rb") as file:
            content = file.read(LARGEST_FILE + 1)
    records = read_records(content, arguments.input, arguments.column)
    if not records:
        raise InputError(f"{arguments.input} has no records")
    known = frozenset() if arguments.ignore_known_words else known_words.load()
    engine = Engine(
        BY_NAME[arguments.level], _model(arguments.model), METHODS[arguments.method], known=known
    )
    failures = []

    def reports() -> Iterable[dict[str, Any]]:
        for record in records:
            fields = report(arguments.command, engine, record, bool(arguments.language))
            if "error" in fields:
                failures.append(record.id)
            yield fields

    # A simplified text saved as .txt is the text itself, ready to use.
    only_text = arguments.command == "simplify" and arguments.output
    _write(
        arguments,
        reports(),
        (lambda f: f["text"].rstrip("\r\n") + "\n") if only_text else for_people,
    )
    if failures and arguments.output:
        print(f"hiraku: {len(failures)} record(s) failed, the first {failures[0]}", file=sys.stderr)
    return 1 if failures else 0


def _export(arguments: argparse.Namespace) -> int:
    from db.store import StorageError, Store

    _check_output(arguments.output)
    try:
        rows = Store.open().export()
    except StorageError as error:
        raise InputError(str(error)) from error
    line = "{created_at}  {annotator}  {action}  {original} → {candidate}\n"
    _write(arguments, rows, line.format_map)
    return 0


def _check_output(path: Path | None) -> None:
    """Refuse before the work, not after it."""
    if path and path.suffix.lower() not in (".txt", *WRITERS):
        raise InputError(f"--output must end in .txt, {', '.join(WRITERS)}")
    if path and not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")


def _write(arguments: argparse.Namespace, rows: Iterable[dict[str, Any]], as_text: Any) -> None:
    line = json_line if arguments.format == "jsonl" else as_text
    if arguments.output is None:
        for row in rows:
            print(line(row), end="", flush=True)
    elif writer := WRITERS.get(arguments.output.suffix.lower()):
        arguments.output.write_bytes(writer(list(rows)))
    else:
        arguments.output.write_bytes("".join(map(line, rows)).encode(errors="backslashreplace"))


def _model(name: str) -> LanguageModel | None:
    if name == "none":
        return None
    try:
        return load_model(name)
    except ModelError as error:
        print(f"hiraku: going on without the language model. {error}", file=sys.stderr)
        return None


def _serve(arguments: argparse.Namespace) -> int:
    from streamlit.web import cli as streamlit

    port = arguments.port
    if port is None:
        port = next(
            (p for p in range(_USUAL_PORT, _USUAL_PORT + 100) if not _answers(p)), _USUAL_PORT
        )
    if not 0 < port < 65536 or _answers(port):
        raise InputError(f"port {port} is not available; choose another with --port")
    if not arguments.no_browser:
        threading.Thread(target=_open_browser, args=(port,), daemon=True).start()
    # The same path as `streamlit run app.py`, so .streamlit/config.toml governs both.
    command = ["run", str(HERE / "app.py"), "--server.port", str(port)]
    streamlit.main(command, prog_name="streamlit", standalone_mode=False)
    return 0


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0


def _open_browser(port: int) -> None:
    while not _answers(port):
        time.sleep(0.1)
    webbrowser.open(f"http://{_LOOPBACK}:{port}")


if __name__ == "__main__":
    sys.exit(main())

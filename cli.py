"""The `hiraku` command."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from tqdm import tqdm

# Installed or not, the project imports `core`, `db` and `pages` from its own folder.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from core import VERSION, settings
from core.engine import DEFAULT_METHOD, METHODS, Engine
from core.engines import Engines
from core.files import outputs
from core.files.approval import SHEETS
from core.files.content import LARGEST_FILE
from core.files.journal import Journal
from core.files.reading import Input, read_input
from core.files.reports import Fields, Task, for_people, report
from core.files.writing import WRITERS, json_line
from core.ja.advice import DEFAULT_SETS, RULE_SETS, RULES, rules_of
from core.ja.furigana import Furigana
from core.ja.levels import BY_NAME, DEFAULT_READER, READER_LEVELS
from core.learning import Learned
from core.models.interface import LanguageModel, ModelError
from core.models.loading import load_model
from core.text import InputError
from db.records import StorageError, Words
from pages.parts.launch import USUAL_PORT, serve

if TYPE_CHECKING:
    from db.store import Store

_TEXT_COMMANDS = {
    "check": "find what is hard",
    "suggest": "find what is hard, with up to five easier wordings each",
    "simplify": "rewrite until the text meets the level or nothing safe is left",
    "grade": "grade each text",
    "furigana": "add readings",
}
# The commands that take long enough for a stopped run to be worth going on with.
_RESUMABLE = ("suggest", "simplify")


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows would otherwise get the system's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (InputError, StorageError, OSError) as error:
        _tell(error)
        return 2


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hiraku", description="Find hard words and offer easier ones. Alone, starts the app."
    )
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument("--port", type=int, help=f"default: the first free one from {USUAL_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--host", help="an address to serve a team on; needs sign-in")
    parser.set_defaults(run=lambda a: serve(a.port, not a.no_browser, a.host))
    output = argparse.ArgumentParser(add_help=False)
    output.add_argument("--format", choices=("text", "jsonl"), default="text")
    output.add_argument("--output", type=Path, metavar="FILE", help="a file, by its extension")
    commands = parser.add_subparsers(dest="command")
    for name, purpose in _TEXT_COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, parents=[output])
        _add_text_options(name, command)
    export = commands.add_parser("export", help="write choices and judgements", parents=[output])
    export.set_defaults(run=_export)
    merge = commands.add_parser("import", help="merge an exported file")
    merge.add_argument("input", metavar="FILE", help=", ".join(WRITERS))
    merge.set_defaults(run=_import)
    evaluate = commands.add_parser("evaluate", help="figures from what is stored", parents=[output])
    for name in ("study", "method", "domain", "language", "annotator"):
        evaluate.add_argument(
            f"--{name}", action="append", default=[], help="only this; may be repeated"
        )
    for name in ("since", "until"):
        evaluate.add_argument(f"--{name}", type=date.fromisoformat, metavar="YYYY-MM-DD")
    evaluate.add_argument("--decided", action="store_true", help="let the lead's decisions stand")
    evaluate.set_defaults(run=_evaluate)
    return parser


def _add_text_options(name: str, command: argparse.ArgumentParser) -> None:
    add = command.add_argument
    add("input", metavar="INPUT", help="a file, or - for standard input")
    add("--column", type=_as_typed, help="the column of a table that holds the text")
    add("--level", type=str.upper, choices=[level.name for level in READER_LEVELS])
    add("--language", choices=("ja",), help="default: told from the text")
    add("--ignore-known-words", action="store_true", help="flag the class's known words too")
    command.set_defaults(run=_process, method=DEFAULT_METHOD.name, model="none", rules=None)
    command.set_defaults(changes=None, apply_advice=False, school_year=None, spaces=False)
    if name in ("check", "suggest", "simplify"):
        add("--rules", help=f"rules or sets ({', '.join(RULE_SETS)}) between commas, or none")
    if name in ("suggest", "simplify"):
        add("--model", default=None, help="a masked LM's name or folder, or none")
        command.set_defaults(model=None)
    if name == "suggest":
        add("--method", choices=METHODS, default=DEFAULT_METHOD.name)
    if name == "simplify":
        add("--apply-advice", action="store_true", help="make the rules' safe fixes too")
        add("--changes", type=Path, metavar="FILE", help="also write the before-and-after sheet")
        add("--furigana", action="store_true", help="add readings in a .docx, .html or .txt")
    if name == "furigana":
        add("--school-year", type=int, choices=range(1, 7), help="only kanji taught after it")
        add("--no-readings", action="store_true", help="take out the readings that are there")
    if name in outputs.PUBLISHING:
        add("--spaces", action="store_true", help="put spaces between phrases")


def _process(arguments: argparse.Namespace) -> int:
    _check_output(arguments.output, outputs.suffixes(arguments.command), arguments.input)
    _check_output(arguments.changes, SHEETS, arguments.input)
    source = read_input(_read(arguments.input), arguments.input, arguments.column)
    if not source.records:
        raise InputError(f"{arguments.input} has no records")
    for omission in source.omissions:
        _tell(omission)
    task = _task(arguments)
    journal = Journal(arguments.output) if arguments.output and task.command in _RESUMABLE else None
    results, failures = [], []
    for fields in _results(task, source, journal, shows_progress=bool(arguments.output)):
        failures += [fields] if "error" in fields else []
        results += [fields] if arguments.output or arguments.changes else []
        if arguments.output is None:
            print(
                (json_line if arguments.format == "jsonl" else for_people)(fields),
                end="",
                flush=True,
            )
    if path := arguments.output:
        is_lines = arguments.format == "jsonl" and path.suffix.lower() == ".txt"
        suffix = ".jsonl" if is_lines else path.suffix.lower()
        path.write_bytes(outputs.output_file(task, source, results, suffix))
        if failures:
            _tell(f"{len(failures)} record(s) failed; {failures[0]['id']}: {failures[0]['error']}")
    if path := arguments.changes:
        path.write_bytes(outputs.changes_file(task, source, results, path.suffix.lower()))
    if journal:
        journal.close()
    return 1 if failures else 0


def _results(
    task: Task, source: Input, journal: Journal | None, shows_progress: bool
) -> Iterator[Fields]:
    is_quiet = not shows_progress or len(source.records) == 1
    # With None, tqdm shows itself only on a terminal.
    for record in tqdm(source.records, disable=is_quiet or None, unit="text"):
        work = partial(report, task, record)
        if journal:
            engine = task.engine_for(record.text)
            identity = task.command, engine.signature, sorted(engine.rules), task.applies_advice
            yield journal.result((identity, record), work)
        else:
            yield work()


def _task(arguments: argparse.Namespace) -> Task:
    store = _store() if settings.has_database() else None
    words = store.words() if store else Words()
    engine = Engine(
        BY_NAME[arguments.level or DEFAULT_READER.name],
        method=METHODS[arguments.method],
        known=frozenset() if arguments.ignore_known_words else words.known,
        glossary=words.glossary,
        learned=store.learned() if store and arguments.command in _RESUMABLE else Learned(),
        rules=_rules(arguments.rules),
        dismissed=words.dismissed,
    )
    if arguments.command == "furigana":
        scope = (
            "none" if arguments.no_readings else arguments.school_year or arguments.level or "all"
        )
    else:
        scope = "all" if getattr(arguments, "furigana", False) else "own"
    return Task(
        arguments.command,
        Engines((engine,)),
        cache(partial(_model, arguments.model)),
        bool(arguments.language),
        Furigana(str(scope), arguments.spaces, words.glossary.readings),
        arguments.apply_advice,
    )


def _rules(chosen: str | None) -> frozenset[str]:
    names = DEFAULT_SETS if chosen is None else [name.strip() for name in chosen.split(",")]
    if unknown := set(names) - {*RULE_SETS, *RULES, "none"}:
        known = ", ".join((*RULE_SETS, *RULES))
        raise InputError(f"there is no rule {unknown.pop()!r}; the sets and rules are: {known}")
    return rules_of(names) | RULES.keys() & set(names)


def _export(arguments: argparse.Namespace) -> None:
    def line(row: Fields) -> str:
        said = (row.get(name) for name in ("action", "fluency", "adequacy", "accepted", "flag"))
        change = f"{row['text'][row['start'] : row['end']]} → {row.get('candidate', '')}"
        cells = (row.get("created_at"), row.get("annotator", row["type"]), *said, change)
        return "  ".join(str(cell) for cell in cells if cell not in (None, "")) + "\n"

    _check_output(arguments.output, [*WRITERS, ".txt"])
    _write(arguments, _store().export(), line)


def _import(arguments: argparse.Namespace) -> None:
    from db.lines import read_lines

    lines = read_lines(_read(arguments.input), arguments.input)
    print(f"{_store().merge(lines):,} of {len(lines):,} rows were new")


def _evaluate(arguments: argparse.Namespace) -> None:
    from core.evaluation.figures import ChoiceCount, choice_figures, plain, study_figures
    from core.evaluation.summary import summary
    from core.evaluation.verdicts import Filter, gathered

    _check_output(arguments.output, [*WRITERS, ".txt"])
    store = _store()
    studies = [s.id for s in store.studies() if {s.id, s.name} & set(arguments.study)]
    if arguments.study and not studies:
        raise InputError(f"there is no study named {arguments.study[0]}")
    named = arguments.method, arguments.domain, arguments.language, arguments.annotator
    wanted = Filter(studies, *named, arguments.since, arguments.until)
    figures = study_figures(gathered(*store.judged(), wanted, arguments.decided), wanted.methods)
    counts = [ChoiceCount(*row) for row in store.choice_counts(wanted)]
    figures["choices"] = choice_figures(counts, store.most_typed(wanted))
    _write(
        arguments, [plain(figures) | {"signature": f"hiraku:{VERSION}"}], lambda _: summary(figures)
    )


def _write(
    arguments: argparse.Namespace, rows: Sequence[Fields], line: Callable[[Fields], str]
) -> None:
    path = arguments.output
    if path and (writer := WRITERS.get(path.suffix.lower())):
        path.write_bytes(writer(rows))
        return
    content = outputs.lines_file(rows, json_line if arguments.format == "jsonl" else line)
    if path:
        path.write_bytes(content)
    else:
        print(content.decode(), end="")


def _as_typed(argument: str) -> str:
    """Under an ASCII locale, Python leaves an argument's UTF-8 undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(LARGEST_FILE + 1)
    with open(name, "rb") as file:
        return file.read(LARGEST_FILE + 1)


def _check_output(path: Path | None, suffixes: Sequence[str], source: str = "") -> None:
    """Refuse before the work, not after it."""
    if path and path.suffix.lower() not in suffixes:
        raise InputError(f"{path.name} must end in {', '.join(suffixes)}")
    if path and not path.parent.is_dir():
        raise InputError(f"there is no folder {path.parent}")
    if path and path.resolve() == Path(source).resolve():
        raise InputError(f"{path.name} would overwrite the input; name another file")


def _store() -> "Store":
    # Not at the top: SQLAlchemy takes a third of a second to import.
    from db.store import Store

    return Store.open()


def _model(name: str | None, language: str) -> LanguageModel | None:
    if name == "none":
        return None
    try:
        return load_model(name or settings.model_name())
    except ModelError as error:
        _tell(f"going on without the language model. {error}")
        return None


def _tell(message: object) -> None:
    print(f"hiraku: {message}", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())

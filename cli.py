"""The `hiraku` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tqdm import tqdm

# Installed or not, the project imports `core`, `db` and `pages` from its own folder.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from cli_options import command_line
from core import VERSION, settings
from core.en import levels as english
from core.en.grading_model import ENCODER
from core.engine import METHODS, Engine
from core.engines import Engines, Rewriting
from core.files import outputs
from core.files.approval import SHEETS
from core.files.content import LARGEST_FILE
from core.files.examples import wordnet_input
from core.files.journal import Journal
from core.files.reading import Input, read_document, read_input
from core.files.reports import Fields, Task, for_people, report
from core.files.writing import WRITERS, json_line
from core.ja.advice import DEFAULT_SETS, RULE_SETS, RULES, rules_of
from core.ja.furigana import Furigana
from core.ja.levels import BY_NAME, DEFAULT_READER
from core.learning import Learned
from core.models.interface import LanguageModel, ModelError
from core.models.loading import load_encoder, load_model
from core.text import InputError
from db.records import StorageError, Words
from pages.parts.launch import serve

if TYPE_CHECKING:
    from db.store import Store

T = TypeVar("T")
# The commands that take long enough for a stopped run to be worth going on with.
_RESUMABLE = ("suggest", "simplify", "examples")


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows would otherwise get the system's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = command_line().parse_args(argv)
    others = {
        None: _serve,
        "export": _export,
        "import": _import,
        "evaluate": _evaluate,
        "train": _train,
    }
    try:
        if arguments.command not in others:
            return _process(arguments)
        others[arguments.command](arguments)
        return 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (InputError, ModelError, StorageError, OSError) as error:
        _tell(error)
        return 2


def _serve(arguments: argparse.Namespace) -> None:
    serve(arguments.port, not arguments.no_browser, arguments.host)


def _process(arguments: argparse.Namespace) -> int:
    _check_output(arguments.output, outputs.suffixes(arguments.command), arguments.input)
    _check_output(arguments.changes, SHEETS, arguments.input)
    source = _input(arguments)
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
            yield journal.result(task.identity(record), work)
        else:
            yield work()


def _task(arguments: argparse.Namespace) -> Task:
    store = _store() if settings.has_database() else None
    words = store.words() if store else Words()
    engine = Engine(
        BY_NAME.get(arguments.level, DEFAULT_READER),
        method=METHODS[arguments.method],
        known=frozenset() if arguments.ignore_known_words else words.known,
        glossary=words.glossary,
        learned=store.learned() if store and arguments.command in _RESUMABLE else Learned(),
        rules=_rules(arguments.rules),
        dismissed=words.dismissed,
        chat=settings.chat_server() if arguments.command in _RESUMABLE else None,
    )
    reader = (
        english.reader_of_age(arguments.age)
        if arguments.age
        else english.BY_NAME.get(arguments.level)
    )
    kind: Any = arguments.rewriter if arguments.rewriter in ("words", "server") else "local"
    if kind == "server" and not engine.chat:
        raise InputError("--rewriter server needs HIRAKU_CHAT_URL and HIRAKU_CHAT_MODEL")
    if engine.chat:
        _tell(f"text may be sent to {engine.chat.host}")
    engines = replace(
        Engines.of(engine, reader),
        rewriting=Rewriting(kind, arguments.rewriter, engine.chat, arguments.variant),
        grammar_years=json.loads(store.preferences().get("grammar_years", "{}")) if store else {},
    )
    is_examples = arguments.command == "examples"
    if arguments.command == "furigana":
        scope = (
            "none"
            if arguments.no_readings
            else arguments.school_year or (arguments.level in BY_NAME and arguments.level) or "all"
        )
    else:
        scope = "all" if getattr(arguments, "furigana", False) else "own"
    return Task(
        arguments.command,
        engines.only(arguments.language) if arguments.language else engines,
        cache(
            partial(
                _model, arguments.model if arguments.command in ("suggest", "simplify") else "none"
            )
        ),
        bool(arguments.language),
        Furigana(str(scope), arguments.spaces, words.glossary.readings),
        arguments.apply_advice,
        cache(
            lambda: _optional(partial(load_encoder, ENCODER)) if arguments.model != "none" else None
        ),
        arguments.source or "source",
        settings.textbook_folder() if arguments.textbook else None,
        (arguments.model or settings.model_name("examples")) if is_examples else "",
        store.own_texts() if store and is_examples else {},
    )


def _input(arguments: argparse.Namespace) -> Input:
    if arguments.command == "examples" and arguments.input == "wordnet":
        return Input(list(islice(wordnet_input(), arguments.most)))
    source = read_input(_read(arguments.input), arguments.input, arguments.column)
    records = source.records[: getattr(arguments, "most", None)]
    if arguments.source and not any(arguments.source in record.fields for record in records):
        if len(records) > 1:
            raise InputError(f"no record has a field named {arguments.source}")
        japanese = read_document(_read(arguments.source), arguments.source).text
        records = [replace(record, fields={arguments.source: japanese}) for record in records]
    return replace(source, records=records)


def _train(arguments: argparse.Namespace) -> None:
    from core.en.textbook import Plan, labelled, train

    records = read_input(_read(arguments.input), arguments.input, arguments.column).records
    plan = Plan(arguments.head, not arguments.no_augment, arguments.fine_tune, arguments.trials)
    with tqdm(total=100, disable=None, unit="%") as bar:
        data = labelled(records, arguments.year_column)
        found = train(
            *data, plan, settings.textbook_folder(), lambda x: bar.update(int(100 * x) - bar.n)
        )
    lines = [
        f"test accuracy {found.accuracy:.2f} on {found.sizes[2]} sentences; rows are the true years"
    ]
    for year, row, new in zip(found.years, found.confusion, found.first_seen, strict=True):
        lines.append(f"{year}\t{' '.join(f'{n:4}' for n in row)}\t{len(new)} first-seen words")
    _write(arguments, [asdict(found)], lambda _: "\n".join(lines) + "\n")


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
    load = partial(load_model, name or settings.model_name(language), language=language)
    return None if name == "none" else _optional(load)


def _optional(load: Callable[[], T]) -> T | None:
    try:
        return load()
    except ModelError as error:
        _tell(f"going on without the language model. {error}")
        return None


def _tell(message: object) -> None:
    print(f"hiraku: {message}", file=sys.stderr)


if __name__ == "__main__":
    sys.exit(main())

"""The `hiraku` command."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from datetime import date
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from tqdm import tqdm

# Installed or not, the project imports `core`, `db` and `pages` from its own folder.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from core import VERSION, settings
from core.en import levels as english
from core.en.grading_model import ENCODER
from core.engine import DEFAULT_METHOD, LANGUAGES, METHODS, Engine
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
from core.ja.levels import BY_NAME, DEFAULT_READER, READER_LEVELS
from core.learning import Learned
from core.models.interface import LanguageModel, ModelError
from core.models.loading import load_encoder, load_model
from core.rewriters import VARIANTS
from core.text import InputError
from db.records import StorageError, Words
from pages.parts.launch import USUAL_PORT, serve

if TYPE_CHECKING:
    from db.store import Store

T = TypeVar("T")
_TEXT_COMMANDS = {
    "check": "find what is hard",
    "suggest": "find what is hard, with up to five easier wordings each",
    "simplify": "rewrite until the text meets the level or nothing safe is left",
    "grade": "grade each text",
    "furigana": "add readings",
    "examples": "write example sentences for a word in one sense",
}
# The commands that take long enough for a stopped run to be worth going on with.
_RESUMABLE = ("suggest", "simplify", "examples")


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
    except (InputError, ModelError, StorageError, OSError) as error:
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
    train = commands.add_parser(
        "train", help="train a grader on an English textbook", parents=[output]
    )
    train.add_argument("input", metavar="TABLE")
    train.add_argument("--column", type=_as_typed, help="the column of sentences")
    train.add_argument("--year-column", type=_as_typed, default="year")
    train.add_argument("--head", choices=("convolution", "linear"), default="convolution")
    train.add_argument("--no-augment", action="store_true")
    train.add_argument(
        "--fine-tune", action="store_true", help="train the encoder too; slow without a GPU"
    )
    train.add_argument("--trials", type=_count, default=0, help="of an Optuna search")
    train.set_defaults(run=_train)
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
    add(
        "--level",
        type=str.upper,
        choices=[*(level.name for level in READER_LEVELS), *english.BY_NAME],
    )
    add("--age", type=_age, metavar="YEARS", help="for English; words learned before it are easy")
    add("--language", choices=LANGUAGES, help="default: told from the text")
    add("--ignore-known-words", action="store_true", help="flag the class's known words too")
    command.set_defaults(run=_process, method=DEFAULT_METHOD.name, model="none", rules=None)
    command.set_defaults(changes=None, apply_advice=False, school_year=None, spaces=False)
    command.set_defaults(rewriter="words", variant="one", source=None, textbook=False)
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
        add(
            "--rewriter",
            default="words",
            help="for English: words, server, or a local model's name or folder",
        )
        add(
            "--variant",
            choices=VARIANTS,
            default="one",
            help="mark one hard word, mark all, or ban them",
        )
        add("--source", metavar="COLUMN|FILE", help="the Japanese that an English text translates")
    if name == "grade":
        add("--model", default=None, choices=["none"], help="grade English without BERT")
        add("--textbook", action="store_true", help="add the years of the grader that `train` made")
        command.set_defaults(model=None)
    if name == "examples":
        add("--model", default=None, help="the model that writes English, by name or folder")
        add(
            "--most",
            type=_count,
            help="only this many records; INPUT may be wordnet, for its examples",
        )
        command.set_defaults(model=None)
    if name == "furigana":
        add("--school-year", type=int, choices=range(1, 7), help="only kanji taught after it")
        add("--no-readings", action="store_true", help="take out the readings that are there")
    if name in outputs.PUBLISHING:
        add("--spaces", action="store_true", help="put spaces between phrases")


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


def _count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def _age(text: str) -> float:
    if not english.YOUNGEST <= float(text) <= english.OLDEST:
        raise argparse.ArgumentTypeError(f"must be from {english.YOUNGEST} to {english.OLDEST}")
    return float(text)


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

"""The commands and options that `hiraku` takes."""

import argparse
from datetime import date
from pathlib import Path

from core import VERSION
from core.en import levels as english
from core.engine import DEFAULT_METHOD, LANGUAGES, METHODS
from core.files import outputs
from core.files.writing import WRITERS
from core.ja.advice import RULE_SETS
from core.ja.levels import READER_LEVELS
from core.rewriters import VARIANTS
from pages.parts.launch import USUAL_PORT

_TEXT_COMMANDS = {
    "check": "find what is hard",
    "suggest": "find what is hard, with up to five easier wordings each",
    "simplify": "rewrite until the text meets the level or nothing safe is left",
    "grade": "grade each text",
    "furigana": "add readings",
    "examples": "write example sentences for a word in one sense",
}


def command_line() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "hiraku", description="Find hard words and offer easier ones. Alone, starts the app."
    )
    parser.add_argument("--version", action="version", version=VERSION)
    parser.add_argument("--port", type=int, help=f"default: the first free one from {USUAL_PORT}")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument("--host", help="an address to serve a team on; needs sign-in")
    output = argparse.ArgumentParser(add_help=False)
    output.add_argument("--format", choices=("text", "jsonl"), default="text")
    output.add_argument("--output", type=Path, metavar="FILE", help="a file, by its extension")
    commands = parser.add_subparsers(dest="command")
    for name, purpose in _TEXT_COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose, parents=[output])
        _add_text_options(name, command)
    commands.add_parser("export", help="write choices and judgements", parents=[output])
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
    merge = commands.add_parser("import", help="merge an exported file")
    merge.add_argument("input", metavar="FILE", help=", ".join(WRITERS))
    evaluate = commands.add_parser("evaluate", help="figures from what is stored", parents=[output])
    for name in ("study", "method", "domain", "language", "annotator"):
        evaluate.add_argument(
            f"--{name}", action="append", default=[], help="only this; may be repeated"
        )
    for name in ("since", "until"):
        evaluate.add_argument(f"--{name}", type=date.fromisoformat, metavar="YYYY-MM-DD")
    evaluate.add_argument("--decided", action="store_true", help="let the lead's decisions stand")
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
    add("--jobs", type=_count, help="processes; default: as many as cores and memory allow")
    # What a command has no option for.
    command.set_defaults(method=DEFAULT_METHOD.name, model=None, model_jobs=(), rules=None)
    command.set_defaults(changes=None, apply_advice=False, furigana=False, spaces=False, most=None)
    command.set_defaults(rewriter="words", variant="one", source=None, textbook=False)
    command.set_defaults(offers_wordings=name in ("suggest", "simplify", "examples"))
    if name in ("check", "suggest", "simplify"):
        add("--rules", help=f"rules or sets ({', '.join(RULE_SETS)}) between commas, or none")
    if name in ("suggest", "simplify"):
        add("--model", help="a masked LM's name or folder, or none")
        command.set_defaults(model_jobs=("ja", "en"))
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
        add("--model", choices=["none"], help="grade English without BERT")
        add("--textbook", action="store_true", help="add the years of the grader that `train` made")
        command.set_defaults(model_jobs=("grade",))
    if name == "examples":
        add("--model", help="the model that writes English, by name or folder")
        add(
            "--most",
            type=_count,
            help="only this many records; INPUT may be wordnet, for its examples",
        )
        command.set_defaults(model_jobs=("examples",))
    if name == "furigana":
        add("--school-year", type=int, choices=range(1, 7), help="only kanji taught after it")
        add("--no-readings", action="store_true", help="take out the readings that are there")
    if name in outputs.PUBLISHING:
        add("--spaces", action="store_true", help="put spaces between phrases")


def _count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def _age(text: str) -> float:
    if not english.YOUNGEST <= float(text) <= english.OLDEST:
        raise argparse.ArgumentTypeError(f"must be from {english.YOUNGEST} to {english.OLDEST}")
    return float(text)


def _as_typed(argument: str) -> str:
    """Under an ASCII locale, Python leaves an argument's UTF-8 undecoded."""
    return argument.encode(errors="surrogateescape").decode(errors="replace")

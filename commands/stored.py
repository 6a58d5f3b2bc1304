"""The commands on what is stored: export, import and evaluate."""

import argparse
from typing import TYPE_CHECKING

from core import VERSION
from core.files.reports import Fields
from core.text import InputError

from .streams import ROW_SUFFIXES, check_output, read, write_rows

if TYPE_CHECKING:
    from db.store import Store


def open_store() -> "Store":
    # Not at the top: SQLAlchemy takes a third of a second to import.
    from db.store import Store

    return Store.open()


def export(arguments: argparse.Namespace) -> None:
    check_output(arguments.output, ROW_SUFFIXES)
    write_rows(arguments, open_store().export(), _line)


def merge(arguments: argparse.Namespace) -> None:
    from db.lines import read_lines

    lines = read_lines(read(arguments.input), arguments.input)
    print(f"{open_store().merge(lines):,} of {len(lines):,} rows were new")


def evaluate(arguments: argparse.Namespace) -> None:
    from core.evaluation.figures import ChoiceCount, choice_figures, plain, study_figures
    from core.evaluation.summary import summary
    from core.evaluation.verdicts import Filter, gathered

    check_output(arguments.output, ROW_SUFFIXES)
    store = open_store()
    studies = [s.id for s in store.studies() if {s.id, s.name} & set(arguments.study)]
    if arguments.study and not studies:
        raise InputError(f"there is no study named {arguments.study[0]}")
    named = arguments.method, arguments.domain, arguments.language, arguments.annotator
    wanted = Filter(studies, *named, arguments.since, arguments.until)
    figures = study_figures(gathered(*store.judged(), wanted, arguments.decided), wanted.methods)
    counts = [ChoiceCount(*row) for row in store.choice_counts(wanted)]
    figures["choices"] = choice_figures(counts, store.most_typed(wanted))
    row = plain(figures) | {"signature": f"hiraku:{VERSION}"}
    write_rows(arguments, [row], lambda _: summary(figures))


def _line(row: Fields) -> str:
    said = (row.get(name) for name in ("action", "fluency", "adequacy", "accepted", "flag"))
    change = f"{row['text'][row['start'] : row['end']]} → {row.get('candidate', '')}"
    cells = (row.get("created_at"), row.get("annotator", row["type"]), *said, change)
    return "  ".join(str(cell) for cell in cells if cell not in (None, "")) + "\n"

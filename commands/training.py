"""The command that trains a grader on a teacher's textbook."""

import argparse
from dataclasses import asdict

from tqdm import tqdm

from core import settings
from core.files.reading import read_input

from .streams import ROW_SUFFIXES, check_output, read, write_rows


def train(arguments: argparse.Namespace) -> None:
    from core.en import textbook

    check_output(arguments.output, ROW_SUFFIXES, arguments.input)
    records = read_input(read(arguments.input), arguments.input, arguments.column).records
    options = arguments.head, not arguments.no_augment, arguments.fine_tune, arguments.trials
    with tqdm(total=100, disable=None, unit="%") as bar:
        found = textbook.train(
            *textbook.labelled(records, arguments.year_column),
            textbook.Plan(*options),
            settings.textbook_folder(),
            lambda share: bar.update(int(100 * share) - bar.n),
        )
    lines = [
        f"test accuracy {found.accuracy:.2f} on {found.sizes[2]} sentences; rows are the true years"
    ]
    for year, row, new in zip(found.years, found.confusion, found.first_seen, strict=True):
        lines.append(f"{year}\t{' '.join(f'{n:4}' for n in row)}\t{len(new)} first-seen words")
    write_rows(arguments, [asdict(found)], lambda _: "\n".join(lines) + "\n")

"""Oka's Table 7, on 1,200 model-written sentences of the three junior high years."""

import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from core.assets import read_table
from core.en.textbook import HEADS, Plan, labelled, train
from core.files.reading import Record

from .common import print_table
from .fit_english_grader import SCHOOL_YEARS


def rows() -> Iterator[tuple[object, ...]]:
    years = [[row for row in read_table(SCHOOL_YEARS) if row[0] == year][:400] for year in "123"]
    records = [Record(0, text, fields={"year": year}) for own in years for year, _, text in own]
    for head, augments in product(HEADS, (False, True)):
        start = time.perf_counter()
        with tempfile.TemporaryDirectory() as folder:
            report = train(
                *labelled(records, "year"),
                Plan(head, augments),
                Path(folder) / "model",
                lambda _: None,
            )
        yield (
            head,
            "yes" if augments else "no",
            report.sizes[3],
            report.accuracy,
            round(time.perf_counter() - start),
        )


if __name__ == "__main__":
    print_table(("head", "augmented", "trained on", "test accuracy", "seconds"), rows())

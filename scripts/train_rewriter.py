"""Builds Oshika's data set and tunes a rewriter on it with LoRA.

    python -m scripts.train_rewriter PAIRS.jsonl FOLDER [--model NAME] [--variant one|all]

A line has `text` and its easier `references`; or, with --translator, only an easy `text`, which is
translated to Japanese and back. Name the folder in the settings, or with `simplify --rewriter`.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from core.en.levels import reader_of_age
from core.engine import Engine
from core.models.interface import Generator
from core.models.loading import load_generator
from core.models.training import Lesson, Tuner
from core.rewriters import prompt, translated

from .common import is_held_out, read_jsonl
from .english_verdicts import english

_LEAST_GAP = 0.5
# A reference that only leaves the hard part out would teach the model to delete.
_SHORTEST = 0.7


def triples(
    rows: Sequence[dict[str, Any]], translator: Generator | None
) -> Iterator[tuple[str, str, str]]:
    """The Japanese, if there is any; the harder sentence; and the easier."""
    for row in rows:
        if translator is None:
            yield from (
                (row.get("source", ""), row["text"], easier) for easier in row["references"]
            )
        else:
            asked = f"Translate this English into Japanese. Reply with the translation only.\n\n{row['text']}"
            japanese = translator.complete(asked, 4 * len(row["text"].split()) + 20)
            yield japanese, translated(translator, japanese), row["text"]


def lesson(engine: Engine, source: str, harder: str, easier: str, marks_all: bool) -> Lesson | None:
    before, after = (engine.language.highest_age(text) or 0 for text in (harder, easier))
    if before - after < _LEAST_GAP or len(easier) < _SHORTEST * len(harder):
        return None
    beyond = Engine(reader_of_age(max(after, 2) + 0.01), language=engine.language).check(harder)
    marked = sorted(beyond, key=lambda finding: -(finding.age or 0))[: None if marks_all else 1]
    return Lesson(prompt(harder, [engine.language.core_of(f) for f in marked], source), easier)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("pairs", type=Path)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument("--model", default="google/flan-t5-small")
    arguments.add_argument("--variant", choices=("one", "all"), default="one")
    arguments.add_argument("--translator", help="a model that translates both ways when asked")
    arguments.add_argument("--epochs", type=int, default=1)
    arguments.add_argument("--most", type=int, default=2400, help="pairs to train on")
    options = arguments.parse_args()
    rows = [row for row in read_jsonl(options.pairs) if not is_held_out(row["text"])]
    translator = load_generator(options.translator) if options.translator else None
    reads_japanese, engine = load_generator(options.model).reads_japanese, english()
    made = (
        lesson(engine, source * reads_japanese, harder, easier, options.variant == "all")
        for source, harder, easier in triples(rows, translator)
    )
    lessons = list(filter(None, made))
    if not lessons:
        raise SystemExit("no pair's highest ages differ by 0.5 or more")
    chosen = random.Random(0).sample(lessons, min(len(lessons), options.most))
    print(f"{len(lessons)} pairs; training on {len(chosen)}", flush=True)
    tuner = Tuner(options.model, 1e-3, with_lora=True)
    for loss in tuner.epochs(chosen, options.epochs):
        print(f"loss {loss:.3f}", flush=True)
    tuner.save(options.folder)


if __name__ == "__main__":
    main()

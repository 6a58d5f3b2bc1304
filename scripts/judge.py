"""Write blind sheets of the candidates that have no verdict yet, and collect the answers.

`training` holds every option of findings outside the held-out quarter. `evaluation` holds what
each method shows for 100 held-out predicates of each prose set, mixed and shuffled.
"""

import random
import re
import string
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from core import settings
from core.engine import DEFAULT_METHOD, METHODS, Engine
from core.ja.levels import BY_NAME
from core.models.interface import LanguageModel
from core.models.loading import load_model

from .common import PROSE, parser, read_jsonl, write_jsonl
from .judgements import Item, Place, Verdict, draw, item_at, read_verdicts, write_verdicts

_SHEET = 100
_LABELS = [*string.ascii_lowercase, *string.ascii_uppercase]
_DRAWN = {
    "training": (
        ("predicate", "N2", 150),
        ("word", "N2", 110),
        ("predicate", "N4", 25),
        ("word", "N4", 25),
    ),
    "evaluation": (("predicate", "N2", 100),),
}


def items(data: Path, name: str, seed: str | None) -> Iterator[Item]:
    """Fresh findings if there is a seed, else those judged before."""
    if seed is None:
        yield from filter(None, (item_at(data, place) for place in read_verdicts(name)))
        return
    for prose in PROSE:
        for kind, reader, count in _DRAWN[name]:
            yield from islice(draw(data, prose, kind, reader, name == "evaluation", seed), count)


def offered(item: Item, name: str, model: LanguageModel) -> set[str]:
    reader = BY_NAME[item.place.reader]
    if name == "training":
        options = Engine(reader).language.options(
            item.finding, reader, DEFAULT_METHOD.sources, model, {}
        )
        return {option.text for option in options[: len(_LABELS)]}
    engines = (Engine(reader, model, method) for method in METHODS.values())
    return {c.text for engine in engines for c in engine.candidates(item.text, item.finding)}


def write_sheets(data: Path, name: str, seed: str | None, folder: Path) -> None:
    model = load_model(settings.model_name())
    known = read_verdicts(name)
    chance = random.Random(0)
    drawn = list(items(data, name, seed))
    chance.shuffle(drawn)
    key, blocks = [], []
    for item in drawn:
        texts = sorted(offered(item, name, model) - known.get(item.place, {}).keys())
        chance.shuffle(texts)
        key.append({"place": item.place, "texts": texts})
        if texts:
            span, sentence = item.finding.span, item.finding.sentence
            before, after = (
                item.text[sentence.start : span.start],
                item.text[span.end : sentence.end],
            )
            lines = [f"#{len(key)} {before}【{item.finding.text}】{after}"]
            lines += (
                f" {label} {before[-5:]}【{text}】{after[:5]}"
                for label, text in zip(_LABELS, texts, strict=False)
            )
            blocks.append("\n".join(lines) + "\n")
    folder.mkdir(parents=True, exist_ok=True)
    write_jsonl(folder / "key.jsonl", key)
    for start in range(0, len(blocks), _SHEET):
        sheet = folder / f"sheet-{start // _SHEET + 1:02}.txt"
        sheet.write_text("".join(blocks[start : start + _SHEET]), encoding="utf-8")


def collect(name: str, folder: Path) -> None:
    """Answers are lines such as `#12 a11 b13`, in files named answers-*.txt."""
    lines = (
        line
        for path in folder.glob("answers-*.txt")
        for line in path.read_text("utf-8").splitlines()
    )
    answers = {int(line.split()[0][1:]): line for line in lines if line.startswith("#")}
    verdicts = read_verdicts(name)
    for number, entry in enumerate(read_jsonl(folder / "key.jsonl"), 1):
        marks = {
            m[0]: Verdict(int(m[1]), int(m[2]))
            for m in re.findall("([a-zA-Z])([123])([123])", answers.get(number, ""))
        }
        if len(marks) != len(entry["texts"]):
            raise SystemExit(
                f"#{number} has {len(marks)} answers for {len(entry['texts'])} candidates"
            )
        judged = {text: marks[label] for label, text in zip(_LABELS, entry["texts"], strict=False)}
        verdicts.setdefault(Place(*entry["place"]), {}).update(judged)
    write_verdicts(name, verdicts)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("step", choices=("sheets", "collect"))
    arguments.add_argument("name", choices=_DRAWN)
    arguments.add_argument("folder", type=Path, help="where the sheets and answers lie")
    arguments.add_argument("--seed", help="draw fresh findings")
    options = arguments.parse_args()
    if options.step == "sheets":
        write_sheets(options.data, options.name, options.seed, options.folder)
    else:
        collect(options.name, options.folder)


if __name__ == "__main__":
    main()

"""Readings of held-out registry sentences against model-written labels, beside plain unidic-lite."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product
from pathlib import Path

from core.assets import read_table
from core.ja.characters import hiragana, kanji_of
from core.ja.furigana import Furigana
from core.ja.numerals import read_number
from core.ja.ruby import on_kanji
from core.ja.tagger import tokenize
from core.text import Reading, Span

from .common import parser, print_table, prose_sentences

Label = tuple[Span, list[str]]
_LABELS = Path(__file__).with_name("judgements") / "readings.tsv"


def plain_unidic(text: str) -> list[Reading]:
    return [
        Reading(span.shifted(token.start), kana)
        for token in tokenize(text)
        if kanji_of(token.surface)
        for span, kana in on_kanji(token.surface, token.kana)
    ]


def verdicts(text: str, labels: Sequence[Label], readings: Sequence[Reading]) -> Iterator[bool]:
    """One for each label. Labels that share a reading of ours are right or wrong together."""
    groups: list[tuple[Span, list[Label]]] = []
    for label in labels:
        spans = [label[0], *(span for span, _ in readings if span.overlaps(label[0]))]
        whole, members = Span(min(s.start for s in spans), max(s.end for s in spans)), [label]
        if groups and groups[-1][0].overlaps(whole):
            earlier, others = groups.pop()
            whole, members = Span(earlier.start, whole.end), others + members
        groups.append((whole, members))
    for whole, members in groups:
        ours = _spelled(text, whole, readings)
        allowed = (
            _spelled(
                text, whole, [Reading(m[0], kana) for m, kana in zip(members, way, strict=True)]
            )
            for way in product(*(ways for _, ways in members))
        )
        yield from [any(_same(ours, theirs) for theirs in allowed)] * len(members)


def _spelled(text: str, whole: Span, readings: Sequence[Reading]) -> str:
    result = whole.of(text)
    for span, kana in sorted(readings, reverse=True):
        if span.overlaps(whole):
            result = span.shifted(-whole.start).replaced(result, kana)
    return hiragana(result)


def _same(ours: str, theirs: str) -> bool:
    """A label leaves digits and decimal points unread, where we read 1階 as いっかい."""
    if "・" in theirs:
        return (
            ours.replace("いってん", "いちてん") == theirs.replace("・", "てん") or ours == theirs
        )
    rest = theirs.lstrip("0123456789０１２３４５６７８９")
    if rest == theirs or ours == theirs:
        return ours == theirs
    number = read_number(int(theirs.removesuffix(rest)))
    return ours in (number[:-1] + ending + rest for ending in ("っ", "", number[-1]))


def main() -> None:
    data = parser(__doc__).parse_args().data
    sentences = list(islice(prose_sentences(data, "heritage_registry", held_out=True, seed=5), 200))
    labels: list[list[Label]] = [[] for _ in sentences]
    for number, start, end, ways in read_table(_LABELS):
        labels[int(number)].append((Span(int(start), int(end)), ways.split("/")))
    readers: dict[str, Callable[[str], list[Reading]]] = {
        "Hiraku": lambda text: Furigana().marked(text).readings,
        "unidic-lite": plain_unidic,
    }
    rows = []
    for name, read in readers.items():
        right = [
            v
            for text, own in zip(sentences, labels, strict=True)
            for v in verdicts(text, own, read(text))
        ]
        rows.append((name, len(right), f"{sum(right) / len(right):.3f}"))
    print_table(("readings", "kanji words", "right"), rows)


if __name__ == "__main__":
    main()

"""Easy words whose JMdict glosses are nearest, from the table of scripts/build_neighbours.py."""

from collections.abc import Iterator
from functools import cache

from ...assets import read_table
from ...models.interface import LanguageModel
from ..detect import Target
from ..lexicon import Wording
from .base import Proposal


def propose(target: Target, model: LanguageModel | None) -> Iterator[Proposal]:
    word = target.word
    last = target.sentence.tokens[word.last - 1]
    spellings = [word.base, *(entry.headword for entry in word.entries)]
    spellings += [last.lemma] * (word.last == word.first + 1)
    suffix = "だ" if word.word_class == "adjective" and last.pos != "形容詞" else ""
    row = next((row for s in spellings if (row := _table().get(s + suffix) or _table().get(s))), "")
    for position, item in enumerate(row.split()):
        text, nearness = item.split(":")
        features = {
            "dictionary": 1.0,
            "dictionary_nearness": int(nearness) / 100 - 0.8,
            "dictionary_position": position**0.5,
        }
        yield Proposal(Wording(text), features)


@cache
def _table() -> dict[str, str]:
    return dict(read_table("ja/neighbours.tsv"))

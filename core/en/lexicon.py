"""Our easy-English lexicon (assets/en/lexicon)."""

from collections import defaultdict
from functools import cache
from typing import NamedTuple

from ..assets import ASSETS, read_table


class Wording(NamedTuple):
    words: tuple[str, ...]
    # The word that takes the plural, if it is not the last.
    head: int | None = None
    # Uncountable, or with a number of its own.
    is_fixed: bool = False
    follows_noun: bool = False
    written: str = ""

    @property
    def text(self) -> str:
        return " ".join(self.words)


def parse_wording(item: str) -> Wording:
    words = item.lstrip("~>").split() or [item]
    head = next((index for index, word in enumerate(words) if word.startswith("*")), None)
    plain = tuple(word.lstrip("*") or word for word in words)
    return Wording(plain, head, item.startswith("~"), item.startswith(">"), item)


class Entry(NamedTuple):
    """One sense of a headword."""

    headword: str
    pos: str
    items: str
    cues: str = ""

    @property
    def wordings(self) -> list[Wording]:
        return [parse_wording(item) for item in self.items.split("|") if item[0] != "="]

    @property
    def explanation(self) -> str:
        return next((item[1:] for item in self.items.split("|") if item[0] == "="), "")


@cache
def lexicon() -> dict[str, list[Entry]]:
    entries = defaultdict(list)
    for file in sorted((ASSETS / "en" / "lexicon").glob("*.tsv")):
        for row in read_table(file):
            entries[row[0]].append(Entry(*row))
    return dict(entries)


@cache
def phrase_openings() -> frozenset[str]:
    phrases = (headword.split() for headword in lexicon() if " " in headword)
    return frozenset(" ".join(words[:n]) for words in phrases for n in range(1, len(words)))

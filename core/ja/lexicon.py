"""Our easy-Japanese lexicon (assets/ja/lexicon), and look-up by spelling, lemma and reading."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from ..assets import ASSETS, read_table
from .characters import kanji_of
from .tagger import tokenize

VERBS = ("vt", "vi")
ADJECTIVES = ("i", "na")
NOUNS = ("n", "term")
FIXED = ("adv", "det", "conj", "particle")

_CHANGE = re.compile(r"\[(.+?)>(.+?)\](.+)")
_OKURIGANA = str.maketrans("", "", "きしちみりけえせねめげびい")
_TO_DICTIONARY_FORM = str.maketrans("きぎしちびみりい", "くぐすつぶむるう")


class Wording(NamedTuple):
    """An easier way to say a word. `change` is the particle that it replaces, and with what."""

    text: str
    change: tuple[str, str] | None = None
    # Whether it carries a causative itself, as 遅くする does for 減速させる.
    causes: bool = False

    @property
    def written(self) -> str:
        return f"[{self.change[0]}>{self.change[1]}]{self.text}" if self.change else self.text


def parse_wording(item: str) -> Wording:
    changing = _CHANGE.fullmatch(item)
    return Wording(changing[3], (changing[1], changing[2])) if changing else Wording(item)


class Entry(NamedTuple):
    """One sense of a headword."""

    headword: str
    reading: str
    pos: str
    rating: str
    items: str
    cues: str = ""

    @property
    def wordings(self) -> list[Wording]:
        return [parse_wording(item) for item in self.items.split("|") if item[0] not in "=-"]

    @property
    def explanation(self) -> str:
        return next((item[1:] for item in self.items.split("|") if item[0] == "="), "")

    @property
    def meaning(self) -> str:
        """The explanation, or else the best wording that stands on its own."""
        wordings = sorted(self.wordings, key=lambda wording: wording.change is not None)
        return self.explanation or (wordings[0].text if wordings else "")


class Lexicon:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._by_headword: dict[str, list[Entry]] = defaultdict(list)
        self._by_reading: dict[str, list[Entry]] = defaultdict(list)
        self._terms: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            self._by_headword[entry.headword].append(entry)
            self._by_reading[entry.reading].append(entry)
            if entry.pos == "term" and len(kanji_of(entry.headword)) > 1:
                self._terms[without_okurigana(entry.headword)].append(entry)

    def spelled(self, word: str) -> list[Entry]:
        """Entries with this spelling; a term also with other okurigana (切妻造り, 桟瓦葺き)."""
        return self._by_headword.get(word) or self._terms.get(without_okurigana(word), [])

    def find(self, base: str, lemma: str, reading: str, pos: tuple[str, ...]) -> list[Entry]:
        for entries in self._matches(base, lemma, reading):
            if entries := [entry for entry in entries if entry.pos in pos]:
                # 下屋 is げや though UniDic reads したや, so a reading only breaks ties.
                return [entry for entry in entries if entry.reading == reading] or entries
        return []

    def verbs_behind(self, noun: str) -> list[Entry]:
        """The entries of the verb that a noun is made from: 再建する, 衰える, 願う."""
        godan = noun[:-1] + noun[-1:].translate(_TO_DICTIONARY_FORM)
        for verb in (noun + "する", godan, noun + "る") if len(noun) > 1 else ():
            if entries := [entry for entry in self.spelled(verb) if entry.pos in VERBS]:
                return entries
        return []

    def _matches(self, base: str, lemma: str, reading: str) -> Iterator[list[Entry]]:
        yield self.spelled(base)
        # 付す and 付する, 感ずる and 感じる are one verb each.
        for ending, other in (("する", "す"), ("す", "する"), ("ずる", "じる"), ("じる", "ずる")):
            if base.endswith(ending) and len(base) == len(ending) + 1:
                yield self.spelled(base[0] + other)
        yield self.spelled(lemma)
        kanji = set(kanji_of(base) or kanji_of(lemma))
        yield [
            entry
            for entry in self._by_reading.get(reading, ())
            if _is_spelling_of(entry.headword, kanji, lemma)
        ]


@lru_cache(maxsize=50_000)
def without_okurigana(term: str) -> str:
    return term.translate(_OKURIGANA)


def _is_spelling_of(headword: str, kanji: set[str], lemma: str) -> bool:
    """Whether a headword that reads the same is the same word, as 掛ける is not 欠ける."""
    theirs = set(kanji_of(headword))
    if not theirs:
        return "".join(token.lemma for token in tokenize(headword)) == lemma
    return theirs <= kanji or (bool(kanji) and kanji <= theirs)


@cache
def lexicon() -> Lexicon:
    files = sorted((ASSETS / "ja" / "lexicon").glob("*.tsv"))
    return Lexicon([Entry(*row) for file in files for row in read_table(file)])

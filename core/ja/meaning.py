"""Checks that a wording keeps direction, negation, "again", numbers and hedges."""

import re
from collections import defaultdict
from functools import cache, lru_cache

from ..assets import read_table
from .characters import kanji_of
from .detect import Target
from .tagger import tokenize

_AGAIN = re.compile(
    "再|もう一度|もう1度|また|直[さしすせ]|なお[しす]|戻|もど|元の|新しく|続[きけ]|やり直|繰り返|何度|返|替え|ふたたび|久しぶり"
)
_NEGATIVE = re.compile("^[不未無非]|ない|なく|ず$")
_NUMBER = re.compile(r"\d+")
# Verbs that mark a statement as hearsay or opinion when they follow と.
_HEDGES = frozenset(
    {
        *("言う", "伝える", "伝わる", "聞く", "話す", "呼ぶ", "称する", "言い伝える", "噂", "伝承"),
        *("考える", "思う", "見る", "見える", "信ずる", "感ずる", "疑う", "目する", "見做す"),
        *("推す", "推定", "推測", "推察", "想定", "想像", "予想"),
    }
)


def keeps_meaning(target: Target, wording: str, curated: bool) -> bool:
    word = target.word.base
    if is_opposite(word, wording, curated):
        return False
    if word.startswith("再") and not _AGAIN.search(wording):
        return False
    if _is_hedge(target) and not _lemmas(wording) & _HEDGES:
        return False
    if curated:
        return True
    # A lexicon can know that 不安 is 心配; a guess that differs in these ways is wrong.
    if bool(_NEGATIVE.search(word)) != bool(_NEGATIVE.search(wording)):
        return False
    # One kanji of a word is seldom a word, unless it is a native noun.
    if len(wording) == 1 and wording in word:
        (token,) = tokenize(wording)
        if (token.pos, token.origin) != ("名詞", "和"):
            return False
    if _AGAIN.match(wording) and not _AGAIN.search(word):
        return False
    return _NUMBER.findall(word) == _NUMBER.findall(wording)


def _is_hedge(target: Target) -> bool:
    before = target.sentence.text[: target.sentence.tokens[target.word.first].start]
    return before.endswith(("と", "とも")) and bool(_lemmas(target.word.base) & _HEDGES)


def is_opposite(word: str, wording: str, curated: bool) -> bool:
    # Denying the opposite keeps the meaning: 未定 is 決まっていない.
    if "ない" in wording:
        return False
    opposites = _opposites()
    if any(opposites[lemma] & _lemmas(wording) for lemma in _lemmas(word) & opposites.keys()):
        return not _lemmas(word) & _lemmas(wording)
    if curated:
        return False
    ours, theirs = set(kanji_of(word)), set(kanji_of(wording))
    # The other side's kanji may be new, or be all that is left of a pair: 縦横, 横.
    return any(opposites[kanji] & theirs for kanji in (ours - theirs) & opposites.keys())


@lru_cache(maxsize=20_000)
def _lemmas(text: str) -> frozenset[str]:
    tokens = [token for token in tokenize(text) if token.lemma != "為る" and "助" not in token.pos]
    return frozenset(form for token in tokens for form in (token.lemma, token.base))


@cache
def _opposites() -> dict[str, set[str]]:
    opposites: dict[str, set[str]] = defaultdict(set)
    for one, other in (map(str.split, row) for row in read_table("ja/opposites.tsv")):
        for side, facing in ((one, other), (other, one)):
            for word in side:
                opposites[word].update(facing)
    return dict(opposites)

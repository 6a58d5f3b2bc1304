"""Conjugation of verbs, adjectives and the copula, from assets/ja/conjugation.tsv."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..assets import read_table
from ..text import Token
from .tagger import tokenize

_GODAN = dict(
    zip("くぐすつぬぶむるう", ("ku", "gu", "su", "tsu", "nu", "bu", "mu", "ru", "u"), strict=True)
)
_IRREGULAR = {
    "行く": "iku",
    "逝く": "iku",
    "問う": "tou",
    "請う": "tou",
    "為さる": "nasaru",
    "下さる": "nasaru",
    "いらっしゃる": "nasaru",
    "仰る": "nasaru",
    "御座る": "nasaru",
}


class Phrase(NamedTuple):
    """Words in their dictionary form, and the class by which the last one conjugates."""

    text: str
    conjugation: str

    @property
    def is_verb(self) -> bool:
        return "masu" in _classes()[self.conjugation][1]

    @property
    def stem(self) -> str:
        """The part that no form changes."""
        return self.text.removesuffix(_classes()[self.conjugation][0])

    @property
    def suffixes(self) -> dict[str, str]:
        return _classes()[self.conjugation][1]

    def form(self, name: str) -> str | None:
        suffix = self.suffixes.get(name)
        return None if suffix is None else self.stem + suffix


def conjugation_of(token: Token) -> str | None:
    """The class of a verb or i-adjective; None for other words and for classical forms."""
    kind, base = token.inflection, token.base
    if kind == "形容詞":
        return {"いい": "ii", "ない": "nai"}.get(base, "i") if base.endswith("い") else None
    if kind.startswith("五段"):
        return "aru" if base == "ある" else _IRREGULAR.get(token.lemma) or _GODAN.get(base[-1])
    if kind.startswith(("上一段", "下一段")) or kind == "助動詞-レル":
        return "iru" if token.lemma == "居る" else "ichidan"
    if kind == "サ行変格":
        # 愛する and 属する: 愛さない, not 愛しない.
        if (
            len(base) == 3
            and base.endswith("する")
            and not token.reading.endswith(("っする", "んする"))
        ):
            return "aisuru"
        return {"する": "suru", "ずる": "zuru"}.get(base[-2:])
    if kind == "カ行変格":
        return "kuru_kana" if base.endswith("くる") else "kuru"
    return None


@lru_cache(maxsize=20_000)
def predicate_tokens(text: str) -> Sequence[Token]:
    """A wording's tokens. Alone, kana verbs (かける, よる) are taken for other words."""
    for before, after in (("", "。"), ("それを", "とき"), ("それが", "とき")):
        tokens = [
            t for t in tokenize(before + text + after) if len(before) < t.end <= len(before + text)
        ]
        whole = "".join(token.surface for token in tokens) == text
        if (
            whole
            and tokens[-1].pos in ("動詞", "形容詞", "助動詞")
            and tokens[-1].surface == tokens[-1].base
        ):
            return tokens
    return tokenize(text)


def wording_phrase(text: str) -> Phrase | None:
    """A wording such as 名前をつける or 簡単だ, ready to conjugate; None if it is no predicate."""
    tokens = predicate_tokens(text)
    last = tokens[-1]
    if last.lemma == "た" or last.surface in ("の", "な") or last.pos == "連体詞":
        return Phrase(text, "modifier")
    if text.endswith("だ"):
        adjectival = len(tokens) > 1 and takes_na(tokens[-2])
        return Phrase(text, "na" if adjectival else "noun")
    if last.inflection == "助動詞-ナイ":
        verb = conjugation_of(tokens[-2]) if len(tokens) > 1 else None
        name = f"{'ichidan' if verb == 'iru' else verb}_negative"
        return Phrase(text, name if name in _classes() else "negative")
    if last.inflection in ("助動詞-タイ", "助動詞-ラシイ"):
        return Phrase(text, "i")
    conjugation = conjugation_of(last)
    return Phrase(text, conjugation) if conjugation and last.surface == last.base else None


def takes_na(token: Token) -> bool:
    adjectival = token.pos == "形状詞" or "形状詞" in token.usage or token.subpos == "形状詞的"
    return adjectival and token.lemma not in ("沢山", "普通", "本当", "別", "一杯", "最高", "特有")


@cache
def _classes() -> dict[str, tuple[str, dict[str, str]]]:
    header, *rows = read_table("ja/conjugation.tsv")
    return {
        name: (ending, {f: s for f, s in zip(header[2:], suffixes, strict=True) if s != "-"})
        for name, ending, *suffixes in rows
    }

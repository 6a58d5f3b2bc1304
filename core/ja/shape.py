"""What rebuilding needs to know about a wording."""

from functools import lru_cache
from typing import NamedTuple

from .conjugation import Phrase, predicate_tokens, wording_phrase
from .levels import transitivity

# Verbs that name no one's act, and so have no passive and no potential.
_SPONTANEOUS = (
    "有る",
    "居る",
    "成る",
    "出来る",
    "分かる",
    "見える",
    "聞こえる",
    "要る",
    "れる",
    "られる",
)


class Shape(NamedTuple):
    phrase: Phrase | None
    particles: frozenset[str]
    opens_with_noun: bool
    is_spontaneous: bool
    is_causative: bool
    transitivity: str
    verbs: int

    @property
    def is_state(self) -> bool:
        phrase = self.phrase
        return phrase is None or not phrase.is_verb or phrase.conjugation in ("aru", "iru")

    @property
    def is_negative(self) -> bool:
        return self.phrase is not None and self.phrase.text.endswith("ない")


@lru_cache(maxsize=20_000)
def shape_of(text: str) -> Shape:
    tokens = predicate_tokens(text)
    last = tokens[-1]
    verb = tokens[-2].base if last.lemma == "為る" and len(tokens) == 2 else last.base
    return Shape(
        phrase=wording_phrase(text),
        particles=frozenset(token.surface for token in tokens if token.subpos == "格助詞"),
        opens_with_noun=[token.pos for token in tokens[:2]] == ["名詞", "助詞"],
        is_spontaneous=last.lemma in _SPONTANEOUS or last.base.endswith("なる"),
        is_causative=last.lemma in ("せる", "させる") or text.endswith("ようにする"),
        transitivity=transitivity(verb),
        verbs=sum(token.pos == "動詞" and token.lemma != "居る" for token in tokens),
    )

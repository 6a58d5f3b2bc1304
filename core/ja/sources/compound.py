"""Wordings for a compound that the lexicon lacks, put together from those of its two parts."""

from collections.abc import Iterator
from itertools import product

from ...models.interface import LanguageModel
from ..conjugation import wording_phrase
from ..detect import Target
from ..levels import listed
from ..lexicon import ADJECTIVES, VERBS, Wording, lexicon
from ..words import Word
from .base import Proposal
from .lexicon import fitting_entries

_EASY_PART = 0.6
_ADVERBIAL_PREFIXES = {"再": "もう一度", "初": "初めて"}
_PREFIXES = {
    "各": "それぞれの",
    "旧": "昔の",
    "元": "前の",
    "同": "この",
    "全": "すべての",
    "両": "両方の",
    "新": "新しい",
    "諸": "いろいろな",
}
_SUFFIXES = {
    "内": "の中",
    "外": "の外",
    "等": "など",
    "時": "のとき",
    "後": "のあと",
    "前": "の前",
    "用": "のため",
    "群": "の集まり",
    "毎": "ごと",
    "部": "の部分",
    "名": "の名前",
    "数": "の数",
    "費": "のお金",
}


def propose(target: Target, model: LanguageModel | None) -> Iterator[Proposal]:
    if len(target.word.parts) != 2:
        return
    first, second = target.word.parts
    is_verb = target.word.word_class == "verb"
    if is_verb and len(second.base.removesuffix("する")) == 1:
        return
    if is_verb:
        heads = [w for entry in fitting_entries(target, second.entries)[:1] for w in entry.wordings]
        heads = heads[:2] if second.difficulty > _EASY_PART else [Wording(second.base)]
        # The first part may be the object (債権放棄), or add little (家宅捜索).
        has_object = "を" in target.clause.particles or "passive" in target.roles
        objects = (
            []
            if has_object or first.word_class == "verb"
            else [n + "を" for n in _nouns(first)[:1]]
        )
        modifiers = [*_adverbials(first), *objects, ""]
    elif second.base in _SUFFIXES:
        heads, modifiers = [Wording(_SUFFIXES[second.base])], _nouns(first)
    else:
        heads, modifiers = [Wording(text) for text in _nouns(second)], _attributives(first)
    for position, (head, modifier) in enumerate(product(heads, modifiers)):
        if modifier.startswith(head.text):
            continue
        features = {
            "compound": 1.0,
            "compound_position": position**0.5,
            "compound_of_verbs": is_verb,
            "compound_head_only": not modifier,
            "compound_with_object": modifier.endswith("を"),
            "compound_with_affix": first.base in _PREFIXES | _ADVERBIAL_PREFIXES
            or second.base in _SUFFIXES,
            "compound_keeps_part": modifier.startswith(first.base) or head.text == second.base,
            # A compound common enough to be listed often means more than its parts.
            "compound_listed": listed(target.word.base) is not None,
        }
        yield Proposal(Wording(modifier + head.text, head.change), features, curated=True)


def _wordings(part: Word, pos: tuple[str, ...], suffix: str = "") -> list[str]:
    entries = [entry for entry in lexicon().spelled(part.base + suffix) if entry.pos in pos]
    return [w.text for entry in entries[:1] for w in entry.wordings if not w.change][:2]


def _nouns(part: Word) -> list[str]:
    if len(part.base) == 1:
        return []
    if part.difficulty <= _EASY_PART:
        return [part.base]
    return [text for text in _wordings(part, ("n",)) if not text.endswith("こと")]


def _forms(texts: list[str], form: str) -> list[str]:
    phrases = (wording_phrase(text) for text in texts)
    return [inflected for phrase in phrases if phrase and (inflected := phrase.form(form))]


def _attributives(part: Word) -> list[str]:
    if part.base in _PREFIXES:
        return [_PREFIXES[part.base]]
    described = _forms(_wordings(part, ADJECTIVES) or _wordings(part, VERBS, "する"), "attributive")
    return [*(noun + "の" for noun in _nouns(part)), *described][:2]


def _adverbials(part: Word) -> list[str]:
    if part.base in _ADVERBIAL_PREFIXES:
        return [_ADVERBIAL_PREFIXES[part.base]]
    if part.word_class == "verb":
        return _forms(
            [part.base] if part.difficulty <= _EASY_PART else _wordings(part, VERBS), "te"
        )
    verbs = _forms(_wordings(part, VERBS, "する"), "te")
    return (
        verbs
        or _forms(_wordings(part, ADJECTIVES), "adverbial")
        or [n + "で" for n in _nouns(part)]
    )

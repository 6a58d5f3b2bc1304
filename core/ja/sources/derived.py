"""Wordings of a related entry: 再建 from 再建する, 衰え from 衰える, and the other way round."""

from collections.abc import Iterator

from ...models.interface import LanguageModel
from ..conjugation import wording_phrase
from ..detect import Target
from ..lexicon import ADJECTIVES, Wording, lexicon
from ..tagger import tokenize
from .base import Proposal


def propose(target: Target, model: LanguageModel | None) -> Iterator[Proposal]:
    word = target.word
    wordings: list[Wording] = []
    if word.word_class == "noun":
        related = lexicon().verbs_behind(word.base) or [
            e for e in word.entries if e.pos in ADJECTIVES
        ]
        for wording in (w for entry in related[:2] for w in entry.wordings[:2] if not w.change):
            phrase = wording_phrase(wording.text)
            if phrase and (described := phrase.form("attributive")):
                wordings.append(Wording(described + "こと"))
    elif word.word_class == "verb" and word.base.endswith("する") and not word.entries:
        for wording in (
            w for entry in lexicon().spelled(word.base[:-2])[:2] for w in entry.wordings
        ):
            if wording.text.endswith("こと"):
                wordings.append(Wording(wording.text[:-2]))
            elif tokenize(wording.text)[-1].usage.startswith("サ変"):
                wordings.append(Wording(wording.text + "する"))
    for position, wording in enumerate(wordings):
        yield Proposal(wording, {"derived": 1.0, "derived_position": position**0.5}, curated=True)

"""Wordings that come from outside: the glossary's, the team's, or a chat model's."""

from collections.abc import Iterator

from ...models.interface import LanguageModel
from ..conjugation import wording_phrase
from ..detect import Target
from ..lexicon import Wording, lexicon, parse_wording
from ..tagger import tokenize
from .base import Proposal


def propose(target: Target, model: LanguageModel | None, source: str) -> Iterator[Proposal]:
    for position, text in enumerate(target.offered.get(source, ())):
        features = {source: 1.0, "offered_position": position}
        yield Proposal(_in_class(target, parse_wording(text)), features, curated=source != "chat")


def _in_class(target: Target, wording: Wording) -> Wording:
    """People write 安置→置く and 設置→配置 for the verb and the noun alike."""
    text, word_class = wording.text, target.word.word_class
    is_predicate = wording_phrase(text) is not None
    if word_class == "verb" and not is_predicate and tokenize(text)[-1].usage.startswith("サ変"):
        return wording._replace(text=text + "する")
    if word_class == "noun" and is_predicate and lexicon().verbs_behind(target.word.base):
        return wording._replace(text=text + "こと")
    if word_class == "adjective" and text.endswith("な"):
        return wording._replace(text=text[:-1] + "だ")
    return wording

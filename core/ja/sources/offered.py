"""The organisation's own wordings, matched on whole words in any inflection."""

from collections.abc import Iterator

from ...models.interface import LanguageModel
from ..detect import Target
from ..lexicon import Wording
from .base import Proposal


def propose(target: Target, model: LanguageModel | None) -> Iterator[Proposal]:
    for word, wording in target.glossary:
        if word in target.word.spellings:
            yield Proposal(Wording(wording), {"glossary": 1.0}, curated=True)

"""Oka's first study as a tool: the sentences that use a word as an example does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..models.interface import Encoder
from ..text import InputError, Span
from .tagger import tokenize

# The paper's three bands of cosine, by their lower ends.
BANDS = (0.7, 0.6, 0.5)


class Use(NamedTuple):
    band: float
    cosine: float
    sentence: str
    span: Span


def similar_uses(example: str, word: Span, sentences: Sequence[str], encoder: Encoder) -> list[Use]:
    """Each sentence's nearest word, the nearest first."""
    states = encoder.encode([example, *sentences])
    wanted = next(states).at(word)
    if wanted is None:
        raise InputError("there is no word between start and end")
    uses = []
    for sentence, encoded in zip(sentences, states, strict=True):
        cosines = (
            encoded.vectors
            @ wanted
            / np.linalg.norm(encoded.vectors, axis=1)
            / np.linalg.norm(wanted)
        )
        cosine, piece = float(cosines.max()), encoded.spans[int(cosines.argmax())]
        words = (Span(*token[:2]) for token in tokenize(sentence))
        if band := next((band for band in BANDS if cosine >= band), None):
            uses.append(Use(band, cosine, sentence, next(filter(piece.overlaps, words), piece)))
    return sorted(uses, reverse=True)

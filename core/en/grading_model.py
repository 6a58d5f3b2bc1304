"""A CEFR level, a school year and the grammar of each sentence: small weights on BERT's states."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ..assets import read_table
from ..models.interface import Encoded, Encoder, Vector
from ..settings import model_name
from ..text import Grade, Grammar, Span
from . import grammar
from .grading import assembled, features, quick_grade, weighted, worded_sentences
from .tagger import tokenize

ENCODER = model_name("grade")
# The middle layers know more of wording and syntax than the last.
LAYERS = (4, 8)


def grade(text: str, encoder: Encoder | None, years: Mapping[str, int]) -> Grade:
    """Without the encoder, the level is the quick one and the tagger decides on each that."""
    spans = worded_sentences(text)
    sentences = [span.of(text) for span in spans]
    states = encoder.encode(sentences, LAYERS) if encoder else [None] * len(spans)
    levels, corrections, school_years, found = [], [], [], []
    for span, sentence, encoded in zip(spans, sentences, states, strict=True):
        own = sorted([*grammar.find(sentence), *_relative_thats(sentence, encoded)])
        found += [Grammar(c.span.shifted(span.start), c.name, years[c.name]) for c in own]
        year = max((years[c.name] for c in own), default=1)
        if encoded:
            vector = sentence_vector(sentence, encoded)
            levels.append(float(vector @ _weights("level")))
            corrections.append(float(vector @ _weights("text")))
            # The weights follow the shipped table; a teacher's changes move the year with them.
            shift = year - _usual_year(own)
            year = round(min(max(float(vector @ _weights("year")) + shift, 1), len(grammar.YEARS)))
        school_years.append(year)
    graded = assembled(text, spans, levels, corrections) if encoder else quick_grade(text)
    return replace(with_years(text, graded, school_years), grammar=found)


def with_years(text: str, graded: Grade, years: Sequence[int]) -> Grade:
    sentences = [s._replace(year=year) for s, year in zip(graded.sentences, years, strict=True)]
    mean = weighted(years, (len(s.span.of(text).split()) for s in sentences))
    return replace(
        graded, sentences=sentences, scores=graded.scores | {"school_year": round(mean, 2)}
    )


def sentence_vector(sentence: str, encoded: Encoded) -> Vector:
    year = _usual_year(grammar.find(sentence))
    known = [*features(sentence).values(), *(year > step for step in range(1, len(grammar.YEARS)))]
    return np.concatenate([known, encoded.vectors.mean(0)])


def that_vectors(sentence: str, encoded: Encoded) -> dict[Span, Vector]:
    spans = (Span(*token[:2]) for token in tokenize(sentence) if token.word == "that")
    return {
        span: np.append(1, vector) for span in spans if (vector := encoded.at(span)) is not None
    }


def _usual_year(found: Sequence[grammar.Construction]) -> int:
    return max((grammar.constructions()[c.name].year for c in found), default=1)


def _relative_thats(sentence: str, encoded: Encoded | None) -> list[grammar.Construction]:
    vectors = that_vectors(sentence, encoded) if encoded else {}
    return [
        grammar.Construction(span, grammar.RELATIVE)
        for token in tokenize(sentence)
        if token.word == "that" and (span := Span(*token[:2]))
        if (vectors[span] @ _weights("relative") > 0 if span in vectors else token.tag == "PNQ")
    ]


@cache
def _weights(name: str) -> Vector:
    row = next(row for row in read_table("en/grading_model.tsv") if row[0] == name)
    return np.array(row[1].split(), dtype=float)

"""Steps 2 and 3 together: every source's wordings, rebuilt, validated and merged."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from ..models.interface import LanguageModel
from ..text import Level, Option
from .characters import kanji_of
from .detect import Target
from .levels import level_of, phrase_difficulty
from .meaning import keeps_meaning
from .rebuild import rebuild, rebuild_function_part
from .sources import compound, derived, dictionary, lexicon, masked_lm, offered
from .sources.base import Source
from .tagger import is_content, tokenize

# In order of trust: a candidate that several sources offer is credited to the first.
SOURCES: dict[str, Source] = {
    "glossary": partial(offered.propose, source="glossary"),
    "lexicon": lexicon.propose,
    "derived": derived.propose,
    "compound": compound.propose,
    "dictionary": dictionary.propose,
    "masked-lm": masked_lm.propose,
    "team": partial(offered.propose, source="team"),
    "chat": partial(offered.propose, source="chat"),
    "masked-lm-mask": partial(masked_lm.propose, variant="mask"),
    "masked-lm-average": partial(masked_lm.propose, variant="average"),
    "single-dropout": partial(masked_lm.propose_single, paired=False),
    "single-pair": partial(masked_lm.propose_single, paired=True),
}
_BY_SOURCE = (
    "dictionary",
    "masked_lm",
    "is_noun",
    "is_phrase",
    "shares_kanji",
    "difficulty",
    "length",
)


def options(
    target: Target, reader: Level, sources: Sequence[str], model: LanguageModel | None
) -> list[Option]:
    merged: dict[str, Option] = {}
    for option in _options(target, reader, sources, model):
        earlier = merged.setdefault(option.text, option)
        if earlier is option:
            continue
        if earlier.source != option.source:
            earlier.features = option.features | earlier.features
        elif option.features.get("cue_match", 0) > earlier.features.get("cue_match", 0):
            earlier.features = option.features | {"in_several_senses": 1.0}
        elif option.source == "lexicon":
            earlier.features["in_several_senses"] = 1.0
    for option in merged.values():
        # Agreement and fit mean more for a guess than for a wording that was written for the word.
        if option.source == "lexicon":
            option.features |= {
                f"lexicon_{name}": option.features.get(name, 0.0) for name in _BY_SOURCE
            }
    return list(merged.values())


def _options(
    target: Target, reader: Level, sources: Sequence[str], model: LanguageModel | None
) -> Iterator[Option]:
    word = target.word
    if word.word_class == "term":
        return
    if not target.replace_content or word.difficulty <= reader.limit:
        level = level_of(max(word.difficulty, 0.3))
        for text, features in rebuild_function_part(target):
            yield Option(text, word.base, level, "grammar", features | {"grammar": 1.0})
    if not target.replace_content or word.first == word.last:
        return
    for name in sources:
        for proposal in SOURCES[name](target, model):
            wording = proposal.wording.text
            difficulty = phrase_difficulty(wording)
            is_easier = difficulty < word.difficulty
            is_peoples = name in ("glossary", "team")
            if not is_peoples and not (
                is_easier and keeps_meaning(target, wording, proposal.curated)
            ):
                continue
            shared = proposal.features | _wording_features(target, wording, difficulty)
            for text, features in rebuild(target, proposal.wording, proposal.curated):
                yield Option(
                    text,
                    wording,
                    level_of(difficulty),
                    name,
                    shared | features,
                    proposal.wording.written,
                )


def _wording_features(target: Target, wording: str, difficulty: float) -> dict[str, float]:
    words = _content_words(wording)
    word, clause = target.word, target.clause
    return {
        "difficulty": difficulty,
        "is_phrase": len(words) > 1,
        "length": len(wording) / 10,
        "shares_kanji": bool(set(kanji_of(wording)) & set(kanji_of(word.base))),
        "repeats_neighbour": any(base in clause.neighbours[:2] for base in words),
        "nominalised": wording.endswith("こと"),
        "modified_phrase": word.word_class == "noun" and clause.is_modified and len(words) > 1,
        "is_noun": word.word_class == "noun",
        "inside_compound": word.word_class == "noun" and any(target.compound_neighbours),
    }


@lru_cache(maxsize=20_000)
def _content_words(wording: str) -> tuple[str, ...]:
    return tuple(t.base for t in tokenize(wording) if is_content(t) and t.lemma != "為る")

"""Every source's wordings, rebuilt, checked and merged."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..models.interface import Blank, LanguageModel
from ..text import Level, Option
from . import wordnet
from .detect import Target, rating_of
from .forms import UNIVERSAL, lemmas_of
from .levels import Ages, Rating, is_listed
from .lexicon import Entry, Wording, lexicon, parse_wording
from .rebuild import rebuild
from .tagger import tokenize

# The model's likeliest pieces: these many are proposed, and these many rate the other sources.
_PROPOSED, _CONSULTED = 12, 400
_UNLIKELY = -13.0
_NEGATING = ("un", "in", "im", "ir", "il", "non", "non-", "dis", "anti")


class Proposal(NamedTuple):
    wording: Wording
    pos: str
    # The form of the hard word that the wording stands for; the rest is inflection.
    headword: str
    features: dict[str, float]


def options(
    target: Target,
    reader: Level,
    sources: Sequence[str],
    model: LanguageModel | None,
    offered: Mapping[str, Sequence[str]],
    ages: Ages,
) -> list[Option]:
    asks_model = model and any(name.startswith(("masked-lm", "single")) for name in sources)
    guesses = _guesses(model, target, sources) if model and asks_model else {}
    merged: dict[str, Option] = {}
    for name in sources:
        for proposal in _proposals(name, target, model, guesses, offered):
            wording, is_peoples = proposal.wording, name in ("glossary", "team")
            rating = _rating(wording.text, ages)
            if not is_peoples and not _is_fit(target, wording, rating, name, model is not None):
                continue
            if (
                name == "masked-lm"
                and "lexicon" in sources
                and _is_sibling(target, wording, merged)
            ):
                continue
            if built := rebuild(target, wording, proposal.pos, proposal.headword):
                source = "masked-lm" if name.startswith(("masked-lm", "single")) else name
                features = (
                    proposal.features
                    | built[1]
                    | _own_features(target, wording, rating, built[0], guesses)
                )
                option = Option(
                    built[0], wording.text, rating.level, source, features, wording.written
                )
                option.is_within, option.age = rating.is_within(reader), rating.age
                earlier = merged.setdefault(option.text, option)
                if earlier is not option:
                    again = {"in_several_senses": 1.0} if earlier.source == source else {}
                    is_cued = features.get("cue_match", 0) > earlier.features.get("cue_match", 0)
                    earlier.features = (
                        earlier.features | features if is_cued else features | earlier.features
                    ) | again
    for option in merged.values():
        # The model's opinion means more for its own guess than for a wording written for the word.
        if option.source == "lexicon":
            option.features |= {
                f"lexicon_{n}": option.features.get(n, 0.0)
                for n in ("masked_lm_likelihood", "is_phrase")
            }
    return list(merged.values())


def _proposals(
    name: str,
    target: Target,
    model: LanguageModel | None,
    guesses: Mapping[str, float],
    offered: Mapping[str, Sequence[str]],
) -> Iterator[Proposal]:
    pos = (
        target.head.pos
        if target.last - target.first == 1
        else next((e.pos for e in target.entries), "other")
    )
    if name in offered:
        for position, text in enumerate(offered[name]):
            yield Proposal(
                parse_wording(text), pos, target.base, {name: 1.0, "offered_position": position}
            )
    elif name == "lexicon":
        yield from _from_lexicon(target, model)
    # WordNet takes seconds to load, so it waits for the model.
    elif name == "dictionary" and model:
        for order, sense in enumerate(wordnet.senses(target.base, pos)[:4]):
            for word in filter(str.islower, sense.words):
                features = {
                    "dictionary": 1.0,
                    "dictionary_sense": order,
                    "dictionary_nearness": -order,
                }
                yield Proposal(parse_wording(word), pos, target.base, features)
    elif (
        name.startswith(("masked-lm", "single"))
        and pos in UNIVERSAL
        and target.last - target.first == 1
    ):
        for word in list(guesses)[:_PROPOSED]:
            for lemma in lemmas_of(word, pos)[:1]:
                yield Proposal(parse_wording(lemma), pos, target.base, {"masked_lm": 1.0})


def _from_lexicon(target: Target, model: LanguageModel | None) -> Iterator[Proposal]:
    entries, head = target.entries, target.head
    neighbours = [token.lemma for token in target.neighbours(8) if token.pos != "other"]
    written = " ".join(token.word for token in target.tokens[target.first : target.last])

    def is_other_class(entry: Entry) -> bool:
        is_participle = {entry.pos, head.pos} == {"v", "adj"} and head.word.endswith(
            ("ed", "en", "ing")
        )
        return entry.pos != head.pos and " " not in entry.headword and not is_participle

    entries = sorted(
        entries,
        key=lambda e: (
            is_other_class(e),
            e.headword != written or (e.pos == "n" and head.tag != "NN2"),
        ),
    )
    matches = [sum(_lemma(cue) in neighbours for cue in entry.cues.split()) for entry in entries]
    nearness = [
        _cue_nearness(entry, neighbours, model) if len(entries) > 1 else 0 for entry in entries
    ]
    for sense, entry in enumerate(entries):
        # A British spelling stands for its American headword.
        headword = entry.headword if entry.headword in target.spellings else target.base
        for position, wording in enumerate(entry.wordings):
            features = {
                "lexicon": 1.0,
                "lexicon_position": position**0.5,
                "lexicon_first": position == 0,
                "sense_order": min(sense, 3) ** 0.5,
                "several_senses": len(entries) > 1,
                "other_class": is_other_class(entry),
                "other_class_is_all": all(map(is_other_class, entries)),
                "cue_match": min(matches[sense], 1),
                "cue_match_elsewhere": max(matches) > matches[sense],
                "cue_gap": max(nearness) - nearness[sense] if entry.cues else 0,
                "whole_phrase": " " in entry.headword,
            }
            yield Proposal(wording, entry.pos, headword, features)


def _cue_nearness(entry: Entry, neighbours: Sequence[str], model: LanguageModel | None) -> float:
    if model is None or not entry.cues or not neighbours:
        return 0.0
    return max(map(max, model.word_similarity(neighbours, entry.cues.split())))


def _guesses(model: LanguageModel, target: Target, sources: Sequence[str]) -> dict[str, float]:
    """Words for the place, the likeliest first. By default the model sees the sentence beside it."""
    start, end = target.span(target.first, target.last)
    left, hidden, right = target.sentence[:start], target.sentence[start:end], target.sentence[end:]
    blank = Blank(left, hidden, right, "mask", paired=True)
    if "lexicon" not in sources and "single-pair" not in sources:
        variants = {
            "masked-lm-mask": blank._replace(paired=False),
            "masked-lm-average": Blank(left, hidden, right, "average"),
        }
        blank = variants.get(sources[0], Blank(left, hidden, right, "average-dropout"))
    guesses: dict[str, float] = {}
    for word, likelihood in model.predict([blank], _CONSULTED)[0]:
        if word.isalpha() and word.lower() != hidden.lower():
            guesses.setdefault(word.lower(), likelihood)
    return guesses


def _is_fit(
    target: Target, wording: Wording, rating: Rating, source: str, has_wordnet: bool
) -> bool:
    word, hard = target.base, target.rating
    if wording.text in target.spellings:
        return False
    # A word that is learned late but is common (mandatory) still helps a writer who asked.
    helps_anyway = target.selected and (source == "lexicon" or rating.zipf > hard.zipf)
    if rating.age >= hard.age and rating.level >= hard.level and not helps_anyway:
        return False
    if source == "lexicon":
        return True
    is_negation = any(word == p + wording.text or wording.text == p + word for p in _NEGATING)
    is_same_stem = len(word) > 5 and word[:5] == wording.text[:5]
    is_opposite = is_negation or (has_wordnet and wording.text in wordnet.opposites(word))
    return not (is_opposite or is_same_stem) and all(map(is_listed, wording.words))


def _is_sibling(target: Target, wording: Wording, known: Mapping[str, Option]) -> bool:
    """Whether a guess fits the place but names another thing: granite for limestone."""
    names = wordnet.true_names(target.base) if target.head.pos in ("n", "adj") else None
    is_vouched_for = any(option.wording == wording.text for option in known.values())
    return names is not None and wording.text not in names and not is_vouched_for


def _own_features(
    target: Target, wording: Wording, rating: Rating, text: str, guesses: Mapping[str, float]
) -> dict[str, float]:
    features = {
        "zipf": rating.zipf - 4.5,
        "too_general": max(rating.zipf - 5.5, 0),
        "is_phrase": len(wording.words) > 1,
        "length": len(wording.words) - 1,
        "follows_noun": wording.follows_noun,
        "is_noun": target.head.pos == "n",
        "inside_compound": target.head.pos == "n" and bool(target.modified_nouns),
        # Whether the lexicon gives the hard word for the wording too.
        "mutual": any(target.base in e.items.split("|") for e in lexicon().get(wording.text, ())),
    }
    if guesses:
        words = [word for word in text.lower().split() if word not in ("a", "an")] or [text]
        chance = max(guesses.get(form, _UNLIKELY) for form in (words[0], wording.text))
        # Against the best guess, since the model often spends nearly all on the hard word itself.
        features["masked_lm_likelihood"] = (max(chance - max(guesses.values()), -8) + 4) / 4
        features["masked_lm_sureness"] = (max(chance, _UNLIKELY) + 8) / 4
    return features


@lru_cache(maxsize=50_000)
def _rating(wording: str, ages: Ages) -> Rating:
    return ages.rate(wording) if wording.isalpha() else rating_of(tokenize(wording), ages)


def _lemma(word: str) -> str:
    return next(iter(lemmas_of(word, "n") or lemmas_of(word, "v")), word)

"""Wordings from our lexicon, with the evidence that their sense is the sentence's."""

from collections.abc import Iterator, Sequence

from ...models.interface import LanguageModel
from ..characters import kanji_of
from ..detect import Target
from ..lexicon import Entry, Wording
from .base import Proposal

# Neighbours further off than this say little about a word's sense.
_NEAR = 4
# An explanation this short can stand in for its noun.
_SHORT_EXPLANATION = 16


def propose(target: Target, model: LanguageModel | None) -> Iterator[Proposal]:
    entries = fitting_entries(target, target.word.entries)
    neighbours = target.clause.neighbours
    matches = [_cue_match(entry, neighbours) for entry in entries]
    nearness = [
        _cue_nearness(entry, neighbours, model) if len(entries) > 1 else 0 for entry in entries
    ]
    for sense, entry in enumerate(entries):
        wordings = entry.wordings
        if entry.pos == "n" and 0 < len(entry.explanation) <= _SHORT_EXPLANATION:
            wordings.append(Wording(entry.explanation))
        if entry.pos == "vt" and _is_plain_causative(target, entries):
            wordings = [wording._replace(causes=True) for wording in wordings]
        for position, wording in enumerate(wordings):
            features = {
                "lexicon": 1.0,
                "lexicon_position": position**0.5,
                "lexicon_first": position == 0,
                "sense_order": min(sense, 2),
                "several_senses": len(entries) > 1,
                "cue_match": matches[sense],
                "cue_match_elsewhere": max(matches) - matches[sense],
                "cue_gap": max(nearness) - nearness[sense],
                "explanation": wording.text == entry.explanation,
                "transitivity_mismatch": entry.pos == "vi"
                and "を" in target.clause.particles
                and "causative" not in target.roles,
            }
            yield Proposal(wording, features, curated=True)


def fitting_entries(target: Target, entries: Sequence[Entry]) -> Sequence[Entry]:
    """The senses whose transitivity the clause shows, or all where it shows none."""
    particles = target.clause.particles
    wanted = None
    modifies = [link.form for link in target.word.chain[-1:]] == ["attributive"]
    if _is_plain_causative(target, entries):
        return entries
    if target.word.word_class == "noun":
        wanted = "n"
    elif ("を" in particles and "causative" not in target.roles) or target.roles & {
        "passive",
        "result",
    }:
        wanted = "vt"
    # In 同位体が発する熱, the noun that follows is the object.
    elif "causative" in target.roles or target.is_final or ("が" in particles and not modifies):
        wanted = "vi"
    return [entry for entry in entries if entry.pos == wanted] or entries


def _is_plain_causative(target: Target, entries: Sequence[Entry]) -> bool:
    """Whether させる only makes an intransitive verb transitive, with nobody made to act."""
    particles = target.clause.particles
    is_causative = [link.role for link in target.word.chain[:1]] == ["causative"]
    return is_causative and "に" not in particles and any(entry.pos == "vi" for entry in entries)


def _cue_match(entry: Entry, neighbours: Sequence[str]) -> float:
    cues = entry.cues.split()
    best = 0.0
    for distance, word in enumerate(neighbours):
        # The last kanji of a compound carries its kind: 本堂 is a 堂, 消費税 a 税.
        akin = any(kanji_of(word)[-1:] == cue[-1] for cue in cues)
        best = max(best, (1.0 if word in cues else 0.6 * akin) / (1 + 0.25 * distance))
    return best


def _cue_nearness(entry: Entry, neighbours: Sequence[str], model: LanguageModel | None) -> float:
    if model is None or not entry.cues or not neighbours:
        return 0.0
    similarity = model.word_similarity(neighbours[:_NEAR], entry.cues.split())
    weights = [1 / (1 + distance) for distance in range(len(similarity))]
    closest = [sum(sorted(row)[-2:]) / len(row[:2]) for row in similarity]
    return sum(w * c for w, c in zip(weights, closest, strict=True)) / sum(weights)

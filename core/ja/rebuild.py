"""Step 3: put a wording into the sentence, with the original's voice, aspect, tense and tone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..text import Span
from .conjugation import Phrase
from .detect import Target
from .grammar import Chain, easy_chains, has_role, inflect, step
from .lexicon import Wording, lexicon
from .nouns import is_nominal
from .shape import Shape, shape_of
from .tagger import tokenize
from .voice import Fitted, fit

# Nouns after which になる states what something is (木造の造りになる), not a change.
_MAKE_UP = re.compile("[造作]り|つくり|構[成造]|形式|建[築設立]|設計|意匠|外観")
_CHANGE_CUES = re.compile("[年月日時後]|から|より|ると|れば|たら|ため|ので|ことで|将来|予定|初めて")
_PLACE = re.compile("(?:[中外上下前横]|後ろ|周り|火事)(に|で|から)(?=..)")
_LIKE_SUFFIXES = ("以外", "以上", "以下", "以内", "以降", "自体", "自身")
_WITH_POTENTIAL = frozenset({"passive", "negative", "past", ""})


class Rebuilt(NamedTuple):
    text: str
    features: dict[str, float]


def rebuild(target: Target, wording: Wording, curated: bool) -> Iterator[Rebuilt]:
    """The grammatical ways for the wording to replace the finding, if there are any."""
    word = target.word
    if not word.chain:
        if word.word_class in ("noun", "fixed"):
            yield from _uninflected(target, wording.text)
        return
    wording = _without_repeat(target, wording)
    shape = shape_of(wording.text)
    phrase = _phrase(target, wording.text, shape, curated)
    for order, chain in enumerate(_chains(target, wording) if phrase else ()):
        is_noun = word.word_class == "noun"
        fitted = Fitted(chain) if is_noun else fit(target, chain, wording, shape, curated)
        if phrase and fitted and (text := inflect(phrase, fitted.chain)):
            features = _risks(target, phrase, shape, chain, fitted) | {"function_order": order}
            yield Rebuilt(_opening(target, fitted.particle) + text, features)


def rebuild_function_part(target: Target) -> Iterator[Rebuilt]:
    """The same content word with its function part in easy grammar."""
    phrase = target.word.phrase
    if phrase and target.word.has_hard_grammar:
        for order, chain in enumerate(_easy_chains(target)):
            if text := inflect(phrase, chain):
                yield Rebuilt(_opening(target, "") + text, {"function_order": order})


def _without_repeat(target: Target, wording: Wording) -> Wording:
    """箱に中に入れる needs no 中に: the clause already says where."""
    opening = _PLACE.match(wording.text)
    adjacent = target.clause.adjacent.replace("へ", "に")
    if opening and opening[1] == adjacent and not wording.change and not target.clause.is_dated:
        return wording._replace(text=wording.text[opening.end() :])
    return wording


def _phrase(target: Target, text: str, shape: Shape, curated: bool) -> Phrase | None:
    """The wording as something that takes the word's function part."""
    word, is_modified = target.word, target.clause.is_modified
    if word.word_class == "noun":
        if is_modified and _is_nominalised(text):
            return None
        if word.chain == (step("attributive:"),):
            return Phrase(_before_noun(text), "modifier")
        return Phrase(text + "だ", "noun")
    # In 重要な役割を果たす, 重要な needs a noun to stay after it.
    is_idiom = word.last - word.first > 2 and is_nominal(target.sentence.tokens[word.first])
    if is_idiom and not word.parts and is_modified and not shape.opens_with_noun:
        return None
    if shape.phrase is None and word.word_class == "adjective" and curated:
        return Phrase(text + "だ", "noun")
    return shape.phrase


def _chains(target: Target, wording: Wording) -> list[Chain]:
    chains = [chain[wording.causes :] for chain in _easy_chains(target)]
    # 得られる may be passive or potential, and もらえる is not もらわれる.
    is_ichidan = target.word.phrase is not None and target.word.phrase.conjugation == "ichidan"
    is_plausible = "negative" in target.roles or "past" not in target.roles
    if (
        is_ichidan
        and is_plausible
        and chains[0][0].role == "passive"
        and target.roles <= _WITH_POTENTIAL
    ):
        chains.append((step("potential:る"), *chains[0][1:]))
    return chains


def _easy_chains(target: Target) -> list[Chain]:
    chain = target.word.chain
    if _states_identity(target):
        chain = tuple(link for link in chain if link.role not in ("become", "progressive"))
    # ご協力いただければ asks a favour; ご利用いただけます only says what one can do.
    if chain[0] == step("honorific:いただける") and chain[-1] in (step("ba:"), step("past:ら")):
        chain = (step("te:いただける"), *chain[1:])
    # 無い模様。 ends on a noun, but 無いよう。 cannot.
    if len(chain) > 1 and chain[-1] == step("bare:") and chain[-2].is_hard and target.is_final:
        chain = (*chain[:-1], step("plain:"))
    return easy_chains(chain)


def _states_identity(target: Target) -> bool:
    """Whether となる or になる only means だ, as in 好例となる but not in 廃寺となった."""
    word, roles = target.word, target.roles
    becomes = word.word_class == "noun" and word.chain[0].role == "become"
    is_present = roles <= {"become", "progressive", ""} and word.chain[-1].form in (
        "plain",
        "polite",
    )
    if not (becomes and is_present):
        return False
    if "progressive" in roles or _MAKE_UP.fullmatch(word.base):
        return True
    return word.chain[0].text == "となる" and not _CHANGE_CUES.search(target.sentence.text)


def _risks(
    target: Target, phrase: Phrase, shape: Shape, chain: Chain, fitted: Fitted
) -> dict[str, float]:
    """What is grammatical but often reads badly, for the ranker to weigh."""
    is_passive = has_role(fitted.chain, "passive")
    as_potential = chain[0].role == "potential" and "passive" in target.roles
    is_past = any("past" in link.form for link in chain) and chain[-1].form != "attributive"
    is_event = target.word.word_class == "verb" and is_past and not has_role(chain, "progressive")
    is_adjective = phrase.conjugation in ("i", "na", "ii")
    return {
        "particle_changed": bool(fitted.particle),
        "repeats_particle": target.clause.adjacent in shape.particles,
        "voice_dropped": has_role(chain, "passive") and not is_passive,
        "passive": is_passive,
        "passive_of_phrase": is_passive and bool(shape.particles),
        "passive_of_causative": is_passive and shape.is_causative,
        "passive_of_two_verbs": is_passive and shape.verbs > 1,
        "passive_with_object": is_passive and "を" in shape.particles,
        "read_as_potential": as_potential,
        "negative_potential": as_potential and "negative" in target.roles,
        "negated_phrase": bool(shape.particles) and "negative" in target.roles,
        "state_for_event": shape.is_state and is_event,
        "state_as_link": phrase.conjugation == "iru" and fitted.chain[0].form in ("te", "stem"),
        "adverbial_of_other_class": chain[0].form == "adverbial" and not is_adjective,
    }


def _opening(target: Target, particle: str) -> str:
    """The span up to the content word, as the writer spelled and spaced it."""
    if target.first == target.word.first:
        return ""
    sentence = target.sentence
    old, head = sentence.tokens[target.first], sentence.tokens[target.word.first]
    span = sentence.normalised.original(old.start, old.end)
    gap = Span(span.end, sentence.normalised.starts[head.start])
    return (particle or span.of(sentence.original)) + gap.of(sentence.original)


def _uninflected(target: Target, text: str) -> Iterator[Rebuilt]:
    """A noun or a fixed word, joined to its neighbours."""
    if target.word.word_class == "fixed":
        clashing = {"の": ("の",), "に": ("です", "でし", "だ。")}.get(text[-1], ())
        if not target.sentence.text.startswith(clashing, target.extent.end):
            yield Rebuilt(text, {})
        return
    if text.endswith("だ"):
        return
    particle = ""
    if _is_nominalised(text) and target.clause.is_modified:
        # 土壌の改良 is 土壌をよくすること; 大きな改良 has no such form.
        if not target.particle or shape_of(text).particles & {"を", "が"}:
            return
        particle = "を" if lexicon().verbs_behind(target.word.base)[0].pos == "vt" else "が"
    before, after = target.compound_neighbours
    if len(tokenize(text)) > 1 or not target.selected:
        if after and after.pos != "接尾辞" and after.surface not in _LIKE_SUFFIXES:
            text = _before_noun(text)
        if before and before.pos != "接頭辞":
            text = "の" + text
    yield Rebuilt(_opening(target, particle) + text, {"object_for_no": bool(particle)})


def _before_noun(text: str) -> str:
    is_clause = text.endswith(("もの", "こと")) and len(text) > 3
    return text[:-2] if is_clause else text + "の"


def _is_nominalised(text: str) -> bool:
    return text.endswith("こと") and len(text) > 3

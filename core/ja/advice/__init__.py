"""Advice on sentences. assets/ja/rules.tsv names and explains each rule, and says whose it is."""

from collections.abc import Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from ...assets import read_table
from ...memos import per_sentence
from ...text import Advice, Edit, Span
from ..analysis import Analysis, analyse
from ..normalise import EXPLAINED, RUBY
from . import dates, endings, length, phrasing
from .note import Note, Rule

RULE_SETS = ("guideline", "nhk", "heritage", "hirosaki")
# Hirosaki's rules are for emergencies, and hardly any other sentence meets them.
DEFAULT_SETS = RULE_SETS[:3]
RULES: dict[str, Rule] = {
    "double-negative": phrasing.double_negative,
    "over-50-characters": length.over_50_characters,
    "over-30-morae": length.over_30_morae,
    "one-idea": length.one_idea,
    "era-year": dates.era_year,
    "period": dates.period,
    "slashed-date": dates.slashed_date,
    "wave-dash": dates.wave_dash,
    "polite": endings.polite,
    "noun-ending": endings.noun_ending,
    "request": endings.request,
    "passive": phrasing.passive,
    "causative": phrasing.causative,
    "honorific": phrasing.honorific,
    "many-items": phrasing.many_items,
    "vague": phrasing.vague,
    "abbreviation": phrasing.abbreviation,
    "mimetic": phrasing.mimetic,
    "verb-as-noun": phrasing.verb_as_noun,
}
# A lone sentence may be a title, and has no style to keep throughout.
_OF_WHOLE_TEXTS = frozenset({"polite", "noun-ending"})


class RuleText(NamedTuple):
    sets: list[str]
    # By interface language.
    title: dict[str, str]
    advice: dict[str, str]


@cache
def rule_texts() -> dict[str, RuleText]:
    return {
        name: RuleText(sets.split(), {"ja": ja, "en": en}, {"ja": ja_advice, "en": en_advice})
        for name, sets, ja, ja_advice, en, en_advice in read_table("ja/rules.tsv")
    }


def rules_of(sets: Sequence[str]) -> frozenset[str]:
    return frozenset(name for name, rule in rule_texts().items() if set(rule.sets) & set(sets))


def advise(text: str, sentences: Sequence[Span], rules: Set[str]) -> Iterator[Advice]:
    rules = frozenset(rules if len(sentences) > 1 else rules - _OF_WHOLE_TEXTS)
    topics = set()
    for sentence in sentences if rules else ():
        normalised, notes = _notes(sentence.of(text), rules)
        for rule, note, span, fix in notes:
            if not note.is_settled and note.topic not in topics:
                moved = fix and Edit(
                    fix.span.shifted(sentence.start), fix.original, fix.replacement, rule
                )
                yield Advice(rule, span.shifted(sentence.start), sentence, moved)
            topics |= {note.topic} - {""}
        # Two sentences that are the same are each too long.
        topics.discard(normalised)


@per_sentence
def _notes(
    text: str, rules: frozenset[str]
) -> tuple[str, list[tuple[str, Note, Span, Edit | None]]]:
    sentence = analyse(text)
    found = []
    for name in filter(rules.__contains__, RULES) if sentence.text else ():
        for note in RULES[name](sentence):
            span, fix = sentence.normalised.original(*note.span), _edit(sentence, note)
            if fix:
                span = Span(min(span.start, fix.span.start), max(span.end, fix.span.end))
            found.append((name, note, span, fix))
    return sentence.text, found


def _edit(sentence: Analysis, note: Note) -> Edit | None:
    """The least change that makes the fix, so that the writer's readings and spelling stay."""
    if note.fix is None:
        return None
    old, normalised = note.span.of(sentence.text), sentence.normalised
    head = Prefix.similarity(old, note.fix)
    tail = Postfix.similarity(old[head:], note.fix[head:])
    start, end = note.span.start + head, note.span.end - tail
    if start < end:
        span = normalised.original(start, end)
    else:
        place = normalised.ends[start - 1] if start else 0
        beside = EXPLAINED.match(sentence.original, place) or RUBY.match(sentence.original, place)
        span = Span(*[beside.end() if beside else place] * 2)
    return Edit(span, span.of(sentence.original), note.fix[head : len(note.fix) - tail], "")

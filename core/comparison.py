"""A text beside its original: which sentences changed, and what they lost."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from .edits import placed
from .language import Language
from .text import Edit, Fact, Span

# A sentence is looked for this many sentences on from the last one found.
_REACH = 6
# Out of 100: a sentence that is less like every old one is a new sentence.
_ALIKE = 45
# Characters that arrive at once.
_PASTED = 10
_UNIT = re.compile(r"[A-Za-z]+|\d+|.", re.DOTALL)


class Pair(NamedTuple):
    """Sentences of the original and what became of them. Either span may be empty."""

    before: Span
    after: Span


class Loss(NamedTuple):
    """A fact that has gone or changed; a negation may also have been added."""

    fact: Fact
    is_added: bool
    # The sentences as they are now, and as they were.
    span: Span
    original: str

    @property
    def key(self) -> str:
        return hashlib.blake2b(repr((self.fact, self.original)).encode(), digest_size=6).hexdigest()


@lru_cache(maxsize=16)
def changed(language: Language, original: str, text: str) -> list[Pair]:
    if original == text:
        return []
    old, new = _sentences(language, original), _sentences(language, text)
    old_texts, new_texts = [s.of(original) for s in old], [s.of(text) for s in new]
    pairs = []
    codes = Levenshtein.opcodes(old_texts, new_texts)
    for is_equal, run in groupby(codes, lambda code: code.tag == "equal"):
        block = list(run)
        olds = range(block[0].src_start, block[-1].src_end)
        news = range(block[0].dest_start, block[-1].dest_end)
        for before, after in () if is_equal else _grouped(old_texts, new_texts, olds, news):
            pairs.append(Pair(_covering(old, before), _covering(new, after)))
    return pairs


def losses(language: Language, original: str, text: str) -> list[Loss]:
    pairs = changed(language, original, text)
    found = []
    for index, (before, after) in enumerate(pairs):
        if before.start == before.end or not text.strip():
            continue
        # What is moved into the next sentence is not lost.
        near = pairs[max(index - 1, 0) : index + 2]
        olds, news = [p.before.of(original) for p in near], [p.after.of(text) for p in near]
        own = lost(language, [before.of(original)], [after.of(text)])
        still = own and {(f.kind, f.value, added) for f, added in lost(language, olds, news)}
        for fact, is_added in own:
            is_moved = (fact.kind, fact.value, is_added) not in still and _gained(
                language, fact, original, text, near
            )
            if not is_moved:
                found.append(Loss(fact, is_added, after, before.of(original)))
    return found


def lost(
    language: Language, before: Sequence[str], after: Sequence[str]
) -> list[tuple[Fact, bool]]:
    """The facts that `after` lacks, and with True the negations that it adds."""
    old, new = _facts(language, before), _facts(language, after)
    kept, plain = {fact[:2] for fact in new}, language.plain(" ".join(after)).lower()
    gone = {
        fact[:2]: (fact, False)
        for fact in old
        if not fact.is_implied and fact.kind != "negation" and fact[:2] not in kept
        if not (fact.kind == "name" and fact.value.lower() in plain)
    }
    result = list(gone.values())
    # 高さ=3 has changed if 高さ now has another number, though a 3 may stand elsewhere.
    labels = {fact.value.partition("=")[0] for fact in new if "=" in fact.value}
    swapped = (
        f
        for f in old
        if "=" in f.value and f.value.partition("=")[0] in labels and f[:2] not in kept
    )
    result += [] if result else [(fact, False) for fact in swapped]
    negations = [[fact for fact in facts if fact.kind == "negation"] for facts in (old, new)]
    # The 不 of a 不動堂 that both have excuses nothing.
    implied = [Counter(fact.written for fact in own if fact.is_implied) for own in negations]
    for is_added in (False, True):
        stated = [fact for fact in negations[is_added] if not fact.is_implied]
        others = Counter(fact.written for fact in negations[not is_added]) - (
            implied[0] & implied[1]
        )
        if len(stated) > others.total():
            result.append((min(stated, key=lambda fact: others[fact.written]), is_added))
    return result


def with_new_sentences(language: Language, original: str, previous: str, text: str) -> str:
    """The original of a draft that began empty: each sentence as it was pasted, or first finished."""
    pairs = changed(language, original, text)
    if not pairs or not text.strip():
        return original
    is_pasted = len(text) - len(previous) >= _PASTED

    def is_complete(sentence: Span) -> bool:
        ending = sentence.of(text).rstrip("」』）)\"'”’")[-1:]
        return is_pasted or ending in "。．！？.!?" or "\n" in text[sentence.end : sentence.end + 2]

    # A sentence or two may be wholly reworded; more, or an emptied draft, make way for another text.
    is_whole = sum(end - start for (start, end), _ in pairs) >= len(original.strip()) * 0.9
    may_be_new = is_whole and (not previous.strip() or len(_sentences(language, original)) > 2)
    is_unrelated = may_be_new and fuzz.ratio(original[:2000], text[:2000]) < _ALIKE / 1.5
    if is_unrelated and any(map(is_complete, _sentences(language, text))):
        original, pairs = "", changed(language, "", text)
    parts, position = [], 0
    for before, after in (pair for pair in pairs if pair.before.start == pair.before.end):
        spans = (span.shifted(after.start) for span in language.sentences(after.of(text)))
        if complete := list(filter(is_complete, spans)):
            parts += [original[position : before.start], text[after.start : complete[-1].end]]
            position = before.start
    return "\n\n".join([*parts, original[position:]])


def differences(before: str, after: str, known: Sequence[Edit]) -> list[Edit]:
    """What was changed, in order. `known` have their spans in `after`; the rest was typed."""
    reverted = after
    for edit in sorted(known, key=lambda edit: edit.span, reverse=True):
        reverted = edit.span.replaced(reverted, edit.original)
    return sorted((*known, *placed(typed_edits(before, reverted, "typed"))), key=lambda e: e.span)


def typed_edits(before: str, after: str, source: str) -> list[Edit]:
    """Edits of `before` that make `after`. English changes by whole words."""
    old, new = _UNIT.findall(before), _UNIT.findall(after)
    old_at, new_at = ([0, *accumulate(map(len, units))] for units in (old, new))
    spans: list[tuple[Span, Span]] = []
    for code in (code for code in Levenshtein.opcodes(old, new) if code.tag != "equal"):
        gone = Span(old_at[code.src_start], old_at[code.src_end])
        come = Span(new_at[code.dest_start], new_at[code.dest_end])
        # A character or two in common is chance, and would cut one change in two.
        if spans and gone.start - spans[-1][0].end <= 2:
            earlier, later = spans.pop()
            gone, come = Span(earlier.start, gone.end), Span(later.start, come.end)
        spans.append((gone, come))
    return [Edit(gone, gone.of(before), come.of(after), source) for gone, come in spans]


def against_source(
    japanese: Language, source: str, english: Language, text: str
) -> list[tuple[Fact, bool]]:
    """Numbers that a translation lacks, and with True those that only it has."""
    sides = [
        [
            fact
            for fact in _facts(language, [own])
            if fact.kind in ("number", "date") and fact.value[0].isdigit()
        ]
        for language, own in ((japanese, source), (english, text))
    ]

    def number(fact: Fact) -> str:
        return re.split(r"[^\d.]", fact.value)[0]

    differing = {
        (number(fact), bool(side)): fact
        for side, facts in enumerate(sides)
        for fact in facts
        if not fact.is_implied and number(fact) not in map(number, sides[not side])
    }
    return [(fact, is_added) for (_, is_added), fact in differing.items()]


def _gained(language: Language, fact: Fact, original: str, text: str, near: Sequence[Pair]) -> bool:
    """Whether a neighbour has the fact now, and did not before."""

    def has(stretch: str) -> bool:
        return any(other[:2] == fact[:2] for other in _facts(language, [stretch]))

    return any(has(pair.after.of(text)) != has(pair.before.of(original)) for pair in near)


def _facts(language: Language, texts: Sequence[str]) -> list[Fact]:
    return [
        f for text in texts for s in language.sentences(text) for f in language.facts(s.of(text))
    ]


@lru_cache(maxsize=16)
def _sentences(language: Language, text: str) -> list[Span]:
    return language.sentences(text)


def _covering(sentences: Sequence[Span], indices: range) -> Span:
    if indices:
        return Span(sentences[indices[0]].start, sentences[indices[-1]].end)
    place = sentences[indices.start - 1].end if indices.start else 0
    return Span(place, place)


def _grouped(
    old: Sequence[str], new: Sequence[str], olds: range, news: range
) -> Iterator[tuple[range, range]]:
    """Each old sentence with the new ones that are most like it, and the rest with each other."""
    sources: list[tuple[int, int]] = []
    position = olds.start
    for index in news:
        likeness = {
            source: _likeness(old[source], new[index]) - 2 * (source - position)
            for source in range(position, min(position + _REACH, olds.stop))
        }
        if likeness and likeness[best := max(likeness, key=likeness.__getitem__)] >= _ALIKE:
            sources.append((position := best, index))
    old_end, new_end = olds.start, news.start
    for source, run in groupby(sources, lambda pair: pair[0]):
        indices = [index for _, index in run]
        if (old_end, new_end) != (source, indices[0]):
            yield range(old_end, source), range(new_end, indices[0])
        old_end, new_end = source + 1, indices[-1] + 1
        yield range(source, old_end), range(indices[0], new_end)
    if (old_end, new_end) != (olds.stop, news.stop):
        yield range(old_end, olds.stop), range(new_end, news.stop)


def _likeness(old: str, new: str) -> float:
    """Half of a split sentence is like a part of the old one."""
    old, new = old[:500], new[:500]
    is_part = 8 <= len(new) < len(old)
    return max(fuzz.ratio(old, new), 0.9 * fuzz.partial_ratio(old, new) if is_part else 0)

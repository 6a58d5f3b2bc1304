"""です・ます at the end of every sentence."""

import re
from collections.abc import Iterator, Sequence

from ...text import Span, Token
from ..analysis import Analysis
from ..conjugation import Phrase, conjugation_of
from ..detect import noun_ending_as_verb
from ..grammar import inflect, step
from ..nouns import is_nominal
from .note import Note

# An order (…すること。), a reference, or a source with its date.
_NO_STATEMENT = re.compile(r"(?:こと|参照|[^\w]|、\d+年\d+月\d+日|[A-Za-z、]\d{4}).$")
_COPULAS = {
    "である": "です",
    "であった": "でした",
    "だった": "でした",
    "であろう": "でしょう",
    "だろう": "でしょう",
    "でない": "ではありません",
    "でなかった": "ではありませんでした",
}


def polite(sentence: Analysis) -> Iterator[Note]:
    tokens = _before_stop(sentence)
    if tokens and (found := polite_ending(tokens)):
        first = next((w.first for w in reversed(sentence.words) if w.first < len(tokens)), 0)
        start = min(tokens[first].start, found[0])
        yield Note(Span(start, tokens[-1].end), sentence.text[start : found[0]] + found[1])


def noun_ending(sentence: Analysis) -> Iterator[Note]:
    tokens = _before_stop(sentence)
    if len(tokens) < 3 or not is_nominal(tokens[-1]) or _NO_STATEMENT.search(sentence.text):
        return
    first = len(tokens) - 1
    while first and is_nominal(tokens[first - 1]):
        first -= 1
    span = Span(tokens[first].start, tokens[-1].end)
    before = tokens[first - 1] if first else None
    is_described = before and (before.surface in ("の", "な") or before.pos in ("動詞", "助動詞"))
    is_action = tokens[-1].usage.startswith("サ変") or tokens[-1].surface in ("済", "済み", "築")
    is_governed = before and before.surface in ("を", "に", "へ", "から", "と", "より")
    word = noun_ending_as_verb(sentence, sentence.words[-1]) if sentence.words else None
    if word and word.phrase and word.word_class == "verb" and word.last == len(tokens):
        chain = tuple(link for link in word.chain if link.role == "passive")
        form = "polite_past:" if step("past:") in word.chain else "polite:"
        # Without a date, nothing tells the tense.
        fix = inflect(word.phrase, (*chain, step(form))) if form == "polite_past:" else None
        yield Note(Span(tokens[word.first].start, span.end), fix)
    else:
        is_adjective = tokens[-1].pos == "形状詞"
        is_safe = is_adjective or (not is_governed and (is_described or not is_action))
        yield Note(span, span.of(sentence.text) + "です" if is_safe else None)


def request(sentence: Analysis) -> Iterator[Note]:
    tokens = _before_stop(sentence)
    if len(tokens) > 1 and tokens[-1].surface == "ましょう" and "一緒" not in sentence.text:
        phrase = _phrase(tokens[-2])
        fix = phrase and inflect(phrase, (step("te:ください"),))
        yield Note(Span(tokens[-2].start, tokens[-1].end), fix or None)


def polite_ending(tokens: Sequence[Token]) -> tuple[int, str] | None:
    """Where a plain ending starts, and its polite form."""
    for count in (3, 2):
        written = "".join(token.surface for token in tokens[-count:])
        if written in _COPULAS and len(tokens) > count and tokens[-count].pos != "動詞":
            return tokens[-count].start, _COPULAS[written]
    last = tokens[-1]
    if last.surface == "だろう" or (last.surface, last.lemma) == ("だ", "だ"):
        return last.start, _COPULAS.get(last.surface, "です")
    is_past = last.lemma == "た" and last.surface in ("た", "だ")
    rest = tokens[:-1] if is_past else tokens
    if not rest or (not is_past and last.surface != last.base):
        return None
    head, tense = rest[-1], "_past" * is_past
    if head.lemma == "無い" and head.base in ("ない", "無い"):
        return head.start, "ありません" + "でした" * is_past
    if head.lemma == "ない" and len(rest) > 1 and (verb := _phrase(rest[-2])):
        form = verb.form("polite_negative" + tense)
        return (rest[-2].start, form) if form else None
    if head.pos == "形容詞" or head.subpos == "形容詞的" or head.lemma in ("たい", "らしい"):
        is_modern = is_past or head.surface.endswith("い")
        return (last.end, "です") if is_modern else None
    verb = _phrase(head)
    form = verb and verb.form("polite" + tense)
    return (head.start, form) if form else None


def _phrase(token: Token) -> Phrase | None:
    conjugation = conjugation_of(token)
    return Phrase(token.base, conjugation) if conjugation else None


def _before_stop(sentence: Analysis) -> Sequence[Token]:
    """Nothing for a heading, which has no full stop."""
    return sentence.tokens[:-1] if sentence.text.endswith(("。", ".")) else ()

"""What stands around a word in its clause: particles, arguments and modifiers."""

import re
from dataclasses import dataclass

from .nouns import is_nominal
from .sentence import Sentence
from .words import Word

PARTICLES = ("が", "を", "に", "と", "で", "へ", "から")
_REACH = 40
_COMPOUND_WITH_WO = ("をはじめ", "を始めと", "を中心に", "を中心と", "をもとに")
_TIME = re.compile(
    r"[\d〇一二三四五六七八九十元]年|時代|世紀|年間|[初中後末前]期|明治|大正|昭和|平成|江戸"
)


@dataclass(frozen=True, slots=True)
class Clause:
    # Each case particle of the clause, with the index of its token nearest the predicate.
    particles: dict[str, int]
    # The particle just before the word, of any kind.
    adjacent: str
    has_agent: bool
    is_dated: bool
    # Whether an adjective, a clause or の describes the word as a noun.
    is_modified: bool
    # Content words near the word, the nearest first.
    neighbours: tuple[str, ...]


def clause_of(sentence: Sentence, word: Word) -> Clause:
    tokens = sentence.tokens
    particles: dict[str, int] = {}
    start = word.first
    while start > max(0, word.first - _REACH):
        token = tokens[start - 1]
        # The verbs of として and によって govern no object of their own.
        if token.pos == "動詞" and not _in_compound_particle(sentence, start - 1):
            break
        start -= 1
        is_compound = sentence.text.startswith(_COMPOUND_WITH_WO, token.start)
        if token.subpos == "格助詞" and token.surface in PARTICLES and not is_compound:
            particles.setdefault(token.surface, start)
    before = tokens[word.first - 1] if word.first else None
    text = sentence.text[tokens[start].start : tokens[word.first].start]
    near = [*range(word.first - 1, max(-1, word.first - 16), -1), *range(word.stop, word.stop + 8)]
    near.sort(
        key=lambda index: word.first - index if index < word.first else index - word.stop + 2.5
    )
    return Clause(
        particles,
        adjacent=before.surface if before and before.pos == "助詞" else "",
        has_agent="によって" in text or "により" in text,
        is_dated=bool(_TIME.search(text)),
        is_modified=before is not None
        and (
            before.surface == "の"
            or (
                before.pos in ("連体詞", "形容詞", "動詞", "助動詞")
                and before.surface[-1] not in "くにでりし"
            )
            or (is_nominal(before) and before.usage != "副詞可能")
        ),
        neighbours=tuple(
            tokens[index].base
            for index in near
            if index < len(tokens)
            and tokens[index].pos in ("名詞", "動詞", "形容詞", "形状詞", "接尾辞", "副詞")
            if tokens[index].subpos not in ("数詞", "非自立可能")
        ),
    )


def _in_compound_particle(sentence: Sentence, index: int) -> bool:
    start = sentence.tokens[index].start
    return sentence.text.startswith(
        ("として", "によって", "により", "において", "に対して"), start - 1
    )

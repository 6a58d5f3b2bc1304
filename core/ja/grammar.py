"""A predicate's function part, as a chain of steps that can be replayed on another word.

Parsing tries the same steps that rebuilding applies, so the two cannot disagree.
"""

from collections.abc import Iterator, Sequence
from functools import cache, reduce
from itertools import product
from typing import NamedTuple

from ..assets import read_table
from .conjugation import Phrase

EASY_LEVELS = ("N5", "N4")
_MOST_STEPS = 8
# Steps that follow only a noun or a na-adjective.
_AFTER_COPULA = ("である", "でない", "じゃない", "となる", "とする", "でございます")


class Step(NamedTuple):
    form: str
    text: str
    conjugation: str
    level: str
    role: str = ""
    easy: str = ""

    @property
    def is_hard(self) -> bool:
        return self.level not in EASY_LEVELS

    @property
    def stem(self) -> str:
        """The part of its text that no later step changes."""
        return Phrase(self.text, self.conjugation).stem if self.conjugation else self.text

    def follows(self, phrase: Phrase) -> bool:
        if self.form == "bare" and self.text in _AFTER_COPULA:
            return phrase.conjugation in ("na", "noun")
        if self.form == "te" and self.role:
            return phrase.is_verb
        return True


Chain = tuple[Step, ...]


def step(key: str) -> Step:
    """The table's row for `form:text`."""
    return all_steps()[key]


def has_role(chain: Chain, *roles: str) -> bool:
    return any(link.role in roles for link in chain)


def inflect(phrase: Phrase, chain: Sequence[Step]) -> str | None:
    """The phrase with the whole chain applied; None if it lacks a form that the chain needs."""
    for link in chain:
        form = phrase.form(link.form) if link.follows(phrase) else None
        if form is None:
            return None
        phrase = Phrase(form + link.text, link.conjugation)
    return phrase.text


def parse(phrase: Phrase, text: str, start: int) -> list[tuple[Chain, int]]:
    """The chains that turn `phrase` into `text` at `start`, with their ends, longest first."""
    if not text.startswith(phrase.stem, start):
        return []
    chains = _chains(phrase.conjugation, text, start + len(phrase.stem), ())
    # Of equally long readings, a set expression wins over its parts, then the table's order.
    return sorted(chains, key=lambda found: (-found[1], len(found[0])))


def easy_chains(chain: Chain) -> list[Chain]:
    """The ways to say `chain` in N4 grammar, best first."""
    return [reduce(_joined, parts, Chain()) for parts in product(*map(_easy_forms, chain))][:3]


def _joined(left: Chain, right: Chain) -> Chain:
    """できかねます says "can" once, and its easy form ends in ません."""
    if len(right) > 1 and left and left[-1].role == right[0].role == "potential":
        return left + right[1:]
    if len(left) > 1 and left[-2].role == "potential" and left[-1] == step("negative:ない"):
        polite = {
            (step("polite:"),): "polite_negative:",
            (step("polite_past:"),): "polite_negative_past:",
        }
        if right in polite:
            return (*left[:-1], step(polite[right]))
    return left + right


def _easy_forms(link: Step) -> list[Chain]:
    if not link.easy:
        return [(link,)]
    if link.easy == "-":
        return [()]
    return [tuple(map(step, way.split("+"))) for way in link.easy.split("|")]


def _chains(conjugation: str, text: str, start: int, chain: Chain) -> Iterator[tuple[Chain, int]]:
    """`start` is where the last word's ending, which its forms replace, begins."""
    continuations = _continuations(conjugation)
    for written, link in continuations.get(text[start : start + 1], continuations[""]):
        if text.startswith(written, start) and not (chain and link.form == "honorific"):
            if not link.conjugation:
                yield (*chain, link), start + len(written)
            elif len(chain) < _MOST_STEPS:
                yield from _chains(link.conjugation, text, start + len(written), (*chain, link))


@cache
def all_steps() -> dict[str, Step]:
    return {f"{row[0]}:{row[1]}": Step(*row) for row in read_table("ja/function_expressions.tsv")}


@cache
def _continuations(conjugation: str) -> dict[str, list[tuple[str, Step]]]:
    """The steps that can follow a class, as written up to their own ending, by first character."""
    phrase = Phrase("", conjugation)
    forms = list(dict.fromkeys(link.form for link in all_steps().values()))
    found = [
        (suffix + link.stem, link)
        for link in sorted(all_steps().values(), key=lambda link: forms.index(link.form))
        if (suffix := phrase.form(link.form)) is not None and link.follows(phrase)
    ]
    openings = {"", *(written[:1] for written, _ in found)}
    return {first: [pair for pair in found if pair[0][:1] in (first, "")] for first in openings}

"""Lemmas, inflections, syllables and the indefinite article."""

import re
import sys
from functools import cache, lru_cache
from importlib.abc import MetaPathFinder
from typing import Any

UNIVERSAL = {"n": "NOUN", "v": "VERB", "adj": "ADJ", "adv": "ADV"}
_SAME = frozenset({"people", "fish", "sheep", "deer", "series", "species", "means", "aircraft"})
# Where the library's first form is that of a sense which no wording has.
_USUAL = {
    ("lie", "VBD"): "lay",
    ("lie", "VBN"): "lain",
    ("bear", "VBN"): "borne",
    ("get", "VBN"): "gotten",
}
_VOWEL_SOUND = re.compile(
    r"(?!uni(?![mn]|de)|us[eu]|ut[eio]|ur[aei]|uk|ub|eu|ewe|once|one\b)[aeiou]|hour|hono|honest|heir|8|1[18]\b"
)
_SILENT = re.compile(
    r"(?<=[^aeiouyl])e$|(?<=[aeiouy]l)e$|(?<=ll)e$|(?<=[^aeioutd])ed$|(?<=[^aeiouyscgxzhl])es$"
)
_NUCLEUS = re.compile(
    r"i(?=a(?!l|n|g)|o(?![nu])|um|ng\b)|[aeiou]y(?=[aeiou])|[aeiouy]+?(?=ing\b)|[aeiouy]+"
)


@lru_cache(maxsize=100_000)
def lemmas_of(word: str, pos: str) -> tuple[str, ...]:
    """Nothing for a word that is not known as this part of speech."""
    found: dict[str, tuple[str, ...]] = _lemminflect().getAllLemmas(word, UNIVERSAL[pos])
    return found.get(UNIVERSAL[pos], ())


@lru_cache(maxsize=100_000)
def inflected(lemma: str, form: str) -> str:
    """`form` is a Penn tag."""
    if (lemma, form) in _USUAL:
        return _USUAL[lemma, form]
    forms: tuple[str, ...] = _lemminflect().getInflection(lemma, form)
    # Some lists open with the unchanged word, as for a noun that can also be uncountable.
    changed = (
        [one for one in forms if one != lemma] if form == "NNS" and lemma not in _SAME else forms
    )
    return (*changed, *forms, lemma)[0]


@lru_cache(maxsize=20_000)
def has_form(lemma: str, form: str) -> bool:
    return bool(_lemminflect().getInflection(lemma, form, inflect_oov=False))


@lru_cache(maxsize=20_000)
def all_forms(lemma: str) -> frozenset[str]:
    return frozenset({lemma}.union(*_lemminflect().getAllInflections(lemma).values()))


def article_for(phrase: str) -> str:
    return "an" if _VOWEL_SOUND.match(phrase.lower()) else "a"


@lru_cache(maxsize=100_000)
def syllables(word: str) -> int:
    return max(len(_NUCLEUS.findall(_SILENT.sub("", word.lower()))), 1)


class _WithoutSpacy(MetaPathFinder):
    """lemminflect imports spaCy where the ages extra has installed it, and spaCy imports torch."""

    def find_spec(self, name: str, *_: object) -> None:
        if name == "spacy":
            raise ImportError(name)


@cache
def _lemminflect() -> Any:
    sys.meta_path.insert(0, finder := _WithoutSpacy())
    try:
        import lemminflect
    finally:
        sys.meta_path.remove(finder)
    return lemminflect

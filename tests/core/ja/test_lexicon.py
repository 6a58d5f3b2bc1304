"""Every row of the lexicon."""

import re
from collections import Counter

from core.ja.conjugation import wording_phrase
from core.ja.levels import headword_difficulty, phrase_difficulty
from core.ja.lexicon import ADJECTIVES, FIXED, NOUNS, VERBS, lexicon

ENTRIES = lexicon().entries
CATEGORIES = {
    *["building", "part", "roof", "technique", "material", "garden", "buddhism", "shinto"],
    *[
        "statue",
        "art",
        "craft",
        "archaeology",
        "period",
        "history",
        "designation",
        "folk",
        "nature",
    ],
}
PARTICLES = {"を", "に", "が", "と", "から", "で", "へ", "の", "について"}


def test_it_is_as_large_as_documented():
    assert len({entry.headword for entry in ENTRIES if entry.pos != "term"}) >= 15_000
    assert len({entry.headword for entry in ENTRIES if entry.pos == "term"}) >= 2_000


def test_every_row_parses():
    def is_sound(entry):
        return (
            re.fullmatch("[ぁ-ゖー]+", entry.reading)
            and entry.pos in VERBS + ADJECTIVES + NOUNS + FIXED
            and 0 <= int(entry.rating) <= 100
            and len(entry.wordings) <= 5
            and (entry.meaning or entry.items == "-")
            and not any(re.search(r"[\[\]()（）〜<>＜＞]", w.text) for w in entry.wordings)
            and all(set(w.change) <= PARTICLES for w in entry.wordings if w.change)
        )

    assert [entry for entry in ENTRIES if not is_sound(entry)] == []


def test_no_row_stands_twice():
    counts = Counter((entry.headword, entry.reading, entry.pos, entry.items) for entry in ENTRIES)
    assert [row for row, count in counts.items() if count > 1] == []


def test_every_term_is_explained_and_not_replaced():
    terms = [entry for entry in ENTRIES if entry.pos == "term"]
    assert [t for t in terms if not t.explanation or t.wordings or t.cues not in CATEGORIES] == []


def test_every_wording_of_a_predicate_conjugates():
    def conjugates(entry, text):
        phrase = wording_phrase(text)
        forms = ["attributive"] if entry.pos in ADJECTIVES else ["plain", "past", "polite", "te"]
        return phrase and all(phrase.form(form) for form in forms)

    predicates = [entry for entry in ENTRIES if entry.pos in VERBS + ADJECTIVES]
    assert [
        (e.headword, w.text) for e in predicates for w in e.wordings if not conjugates(e, w.text)
    ] == []


def test_every_wording_is_easier_than_its_headword():
    assert [
        (entry.headword, wording.text)
        for entry in ENTRIES
        for wording in entry.wordings
        if phrase_difficulty(wording.text) >= headword_difficulty(entry)
    ] == []

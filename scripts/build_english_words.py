"""Writes assets/en/words.tsv and ages.tsv, and says how well estimated ages agree with measured."""

import csv
import math
from collections import defaultdict
from pathlib import Path

import numpy as np
import wordfreq
from cefrpy import CEFRAnalyzer
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import LinearRegression

from core.en import wordnet
from core.en.forms import UNIVERSAL, lemmas_of, syllables
from core.en.levels import BY_NAME, DEFAULT_AGE, age_features
from core.en.lexicon import lexicon
from core.en.norms import load_ages

from .common import is_held_out, parser, print_table, write_table

_LISTS = ("cefrj-vocabulary-profile-1.5.csv", "octanove-vocabulary-profile-c1c2-1.0.csv")
_RAREST = 3e-8


def listed_levels(data: Path) -> dict[str, int]:
    levels: dict[str, int] = {}
    for name in _LISTS:
        with (data / "en" / name).open(encoding="utf-8-sig") as file:
            for row in csv.DictReader(file):
                for word in row["headword"].lower().split("/"):
                    level = list(BY_NAME).index(row["CEFR"]) + 1
                    levels[word] = min(level, levels.get(word, level))
    return {word: level for word, level in levels.items() if word.isalpha()}


def write_words(data: Path) -> None:
    levels = listed_levels(data)
    uses: dict[str, float] = defaultdict(float)
    for word, share in wordfreq.get_frequency_dict("en", "large").items():
        if share >= _RAREST and word.isalpha() and word.isascii():
            lemmas = {lemma for pos in UNIVERSAL for lemma in lemmas_of(word, pos)}
            is_common_noun = any(word in sense.words for sense in wordnet.senses(word))
            if word in levels or word in lexicon() or (not lemmas and is_common_noun):
                lemmas.add(word)
            for lemma in lemmas:
                uses[lemma] += share
    words = sorted(word for word in uses.keys() | levels.keys() if word.isalpha())
    zipf = {word: math.log10(max(uses[word], _RAREST)) + 9 for word in words}
    analyser = CEFRAnalyzer()
    table = np.array(
        [
            (zipf[w], len(w), syllables(w), analyser.get_average_word_level_float(w) or 6)
            for w in words
        ]
    )
    known = np.array([word in levels for word in words])
    # cefrpy repeats these lists where they have a word, so frequency must be able to outvote it.
    fitted = HistGradientBoostingRegressor(monotonic_cst=[-1, 1, 1], random_state=0)
    fitted.fit(table[known, :3], [levels[word] for word in words if word in levels])
    # That the lists lack a word says that it is harder than others as frequent.
    guesses = np.clip((fitted.predict(table[:, :3]) + 0.7 + table[:, 3]) / 2, 1, 6)
    write_table(
        "en/words.tsv",
        "By scripts/build_english_words.py; credits in docs/data.md. CC BY-SA 4.0.\n"
        "lemma\tCEFR level, 1 to 6; with a decimal, an estimate\tZipf frequency",
        (
            (w, levels.get(w, f"{guess:.1f}1"), f"{zipf[w]:.1f}")
            for w, guess in zip(words, guesses, strict=True)
        ),
    )


def write_ages() -> None:
    norms = load_ages().norms
    features = {word: age_features(word) for word in norms}
    names = list(age_features("word"))
    training = [word for word in norms if not is_held_out(word)]
    # Weighted towards the words that texts really hold.
    fitted = LinearRegression(fit_intercept=False).fit(
        [list(features[word].values()) for word in training],
        [norms[word] for word in training],
        [2 ** features[word]["zipf"] for word in training],
    )
    rows = zip(names, (f"{weight:.2f}" for weight in fitted.coef_), strict=True)
    write_table(
        "en/ages.tsv", "The estimate of a word's age, by scripts/build_english_words.py.", rows
    )
    tested = [word for word in norms if is_held_out(word)]
    ours = fitted.predict([list(features[word].values()) for word in tested])
    theirs = np.array([norms[word] for word in tested])
    same_side = np.mean((ours < DEFAULT_AGE) == (theirs < DEFAULT_AGE))
    figures = len(tested), np.corrcoef(ours, theirs)[0, 1], np.abs(ours - theirs).mean(), same_side
    print_table(("words", "Pearson", "mean error, years", "same side of 10"), [figures])


if __name__ == "__main__":
    write_words(parser(__doc__).parse_args().data)
    write_ages()

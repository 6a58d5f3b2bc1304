"""The teachers' words in three and six levels, and pairs of synonyms among them."""

from collections import defaultdict
from itertools import combinations
from pathlib import Path

import numpy as np

from . import jmdict
from .word_features import WordSources, teachers_levels

# The teachers' shares of the lower half of each level: 2 of 6, 13 of 49 and 36 of 45 per cent.
_LOWER_HALF = (2 / 6, 13 / 49, 36 / 45)


class WordLabels:
    def __init__(self, data: Path, sources: WordSources, every: int = 1) -> None:
        levels = teachers_levels(data)
        self.words = sorted(levels)[::every]
        self.three = np.array([levels[word] for word in self.words])
        self.six = self.three * 2
        # Only three levels are public, so the lists and the lexicon's ratings say which half.
        evidence = np.array([_evidence(word, sources) for word in self.words])
        for level, share in enumerate(_LOWER_HALF):
            members = np.flatnonzero(self.three == level)
            ordered = members[np.argsort(evidence[members], kind="stable")]
            self.six[ordered[round(share * len(members)) :]] += 1

    def pairs(self) -> np.ndarray:
        """Indices of words that share a gloss of their first sense in JMdict."""
        by_gloss = defaultdict(list)
        for index, word in enumerate(self.words):
            for article in jmdict.articles().get(word, [])[:1]:
                for gloss in article.senses[0].glosses:
                    by_gloss[gloss].append(index)
        return np.array(
            sorted({pair for group in by_gloss.values() for pair in combinations(group, 2)})
        )


def pair_accuracy(pairs: np.ndarray, predicted: np.ndarray, labels: np.ndarray) -> float:
    """The share of pairs that are rightly called easier, the same or harder."""
    ours, theirs = (np.sign(np.diff(levels[pairs])) for levels in (predicted, labels))
    return float(np.mean(ours == theirs))


def _evidence(word: str, sources: WordSources) -> float:
    limit = sources.list_limit(word)
    on_list = 0.85 if np.isnan(limit) else limit - 0.07
    return (on_list + sources.ratings.get(word, on_list)) / 2

"""How hard a Japanese word is, from the table that scripts/build_words.py predicts."""

from bisect import bisect_left
from functools import lru_cache
from itertools import combinations, pairwise

from ..text import Level, Token
from .characters import is_japanese_word, kanji_of
from .lexicon import Entry, lexicon
from .tagger import is_content, tokenize
from .vocabulary import word_facts

LEVELS = (
    Level(0.15, "N5"),
    Level(0.30, "N4"),
    Level(0.45, "N3"),
    Level(0.60, "N2"),
    Level(0.80, "N1"),
    Level(1.00, "N1+"),
)
BY_NAME = {level.name: level for level in LEVELS}
READER_LEVELS = LEVELS[:-1]
DEFAULT_READER = BY_NAME["N2"]
# A word too rare for the table.
UNLISTED = 0.9
# Set so that the teachers' words fall into the six bands in the teachers' proportions.
_BAND_LIMITS = (0.12, 0.27, 0.53, 0.71, 0.84)
# From the estimator's raw value to the levels' scale. N2's limit is set so that about one in
# twenty of SNOW's simplified sentences has a word beyond it.
CALIBRATION = ((0, 0), (0.15, 0.15), (0.27, 0.3), (0.36, 0.45), (0.45, 0.6), (0.68, 0.8), (0.92, 1))


def level_of(difficulty: float) -> Level:
    return next(level for level in LEVELS if difficulty <= level.limit)


def band_of(estimate: float) -> int:
    return bisect_left(_BAND_LIMITS, estimate) + 1


def felt_difficulty(estimate: float, kanji_limit: float) -> float:
    """From 0 to 1, as learners rate words.

    Nearly all common words feel easy, and a word feels harder with the level of its hardest kanji.
    """
    (raw, low), (next_raw, high) = next(p for p in pairwise(CALIBRATION) if estimate <= p[1][1])
    raw += (next_raw - raw) * (estimate - low) / (high - low)
    return round((raw / CALIBRATION[-1][0]) ** 3 * (0.64 + 0.36 * kanji_limit), 4)


def listed(word: str) -> float | None:
    facts = word_facts(word)
    return facts.difficulty if facts else None


def token_difficulty(token: Token) -> float:
    if token.pos in ("助詞", "助動詞") or not is_japanese_word(token.base):
        return 0.0
    spelled, lemma = listed(token.base), listed(token.lemma)
    # A spelling with kanji of its own is its own word (納める, lemma 収める); 片づける is not.
    if spelled is not None and not set(kanji_of(token.base)) <= set(kanji_of(token.lemma)):
        return spelled
    return min((value for value in (spelled, lemma) if value is not None), default=UNLISTED)


@lru_cache(maxsize=50_000)
def phrase_difficulty(text: str) -> float:
    """That of the hardest word in a wording."""
    tokens = tokenize(text)
    parts = [
        token_difficulty(t) if is_content(t) and t.subpos != "固有名詞" else 0.0 for t in tokens
    ]
    # The tagger cuts 飛行機 and おばあさん into parts that are harder than they are.
    for first, last in combinations(range(len(tokens)), 2):
        whole = listed(text[tokens[first].start : tokens[last].start] + tokens[last].base)
        if whole is not None:
            parts[first : last + 1] = (min(part, whole) for part in parts[first : last + 1])
    return max(parts, default=0.0)


def headword_difficulty(entry: Entry) -> float:
    """The table's estimate; the lexicon's own rating where the table's word is another one."""
    whole = listed(entry.headword.removesuffix("する")) or listed(entry.headword)
    return int(entry.rating) / 100 if whole is None or entry.pos == "particle" else whole


def transitivity(verb: str) -> str:
    """t, i, ti, or empty where neither JMdict nor the lexicon says."""
    facts = word_facts(verb, verb.removesuffix("する"))
    # JMdict leaves most する-verbs unmarked.
    kinds = {entry.pos for entry in lexicon().spelled(verb) or lexicon().spelled(verb + "する")}
    return (facts and facts.transitivity) or "t" * ("vt" in kinds) + "i" * ("vi" in kinds)

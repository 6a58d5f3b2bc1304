"""A level for each sentence and text, from vocabulary, kanji, grammar and length.

Everything rests on counts that add up, so a text's grade needs each sentence tagged only once.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from ..assets import read_table
from ..text import Grade, InputError, Level, SentenceGrade
from .characters import is_japanese_word, kanji_of
from .grammar import all_steps
from .kanji import kanji_facts
from .levels import BY_NAME, LEVELS, token_difficulty
from .lexicon import lexicon
from .normalise import without_layout
from .sentences import split_sentences
from .tagger import is_content, read_tag, tag

# With fewer words than this, one word can move the level.
_FEWEST_WORDS = 25
# A text's school year is the one by which this share of its kanji has been taught.
_TAUGHT_SHARE = 0.9
_STOPS = "。？！．"
_ENDS_SENTENCE = re.compile(f"[{_STOPS}?!.][」』）)]*$")
_HARD_AUXILIARIES = ("れる", "られる", "せる", "させる", "べし", "まい", "ごとし")


class Counts(NamedTuple):
    tokens: float
    stops: float
    kango: float
    wago: float
    verbs: float
    particles: float
    words: float
    word_difficulty: float
    beyond_n4: float
    beyond_n2: float
    kanji: float
    kanji_difficulty: float
    polite: float
    hard_grammar: float
    sentences: float = 0


def grade(text: str) -> Grade:
    spans = split_sentences(text)
    cleaned = [_cleaned(span.of(text)) for span in spans]
    counts = [_sentence_counts(sentence, index == 0) for index, sentence in enumerate(cleaned)]
    if not spans:
        raise InputError("the text cannot be graded: it is empty")
    graded = list(zip(spans, counts, strict=True))
    # A line of marks or figures is no sentence, unless it is all there is.
    worded = [(span, own) for span, own in graded if own.words] or graded
    total = add(own for _, own in worded)
    difficulty = _difficulty(total)
    return Grade(
        level=_level(difficulty),
        difficulty=round(difficulty, 3),
        reliable=total.words >= _FEWEST_WORDS,
        scores={
            "jreadability": _jreadability(add(counts), cleaned[-1][-1] in _STOPS),
            "kanji_year": _kanji_year("".join(cleaned)),
        },
        sentences=[SentenceGrade(span, *_graded(own)) for span, own in worded],
    )


def text_features(text: str) -> dict[str, float]:
    """What scripts/fit_grader.py fits the weights on."""
    sentences = (_cleaned(span.of(text)) for span in split_sentences(text))
    return _features(add(_sentence_counts(s, index == 0) for index, s in enumerate(sentences)))


def add(counts: Iterable[tuple[float, ...]]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


def _features(counts: Counts) -> dict[str, float]:
    words = counts.words or 1
    return {
        "word_difficulty": counts.word_difficulty / words,
        "words_beyond_n4": counts.beyond_n4 / words,
        "words_beyond_n2": counts.beyond_n2 / words,
        "kanji_share": counts.kanji / counts.tokens,
        "kanji_difficulty": counts.kanji_difficulty / counts.tokens,
        "hard_grammar": counts.hard_grammar / counts.tokens,
        "plain_style": max(0.0, 1 - counts.polite / counts.sentences),
        "length": math.log(counts.tokens / counts.sentences),
    }


def _difficulty(counts: Counts) -> float:
    """1 is a typical N5 passage, 5 a typical N1 one."""
    weights = _weights()
    return weights["bias"] + sum(weights[name] * x for name, x in _features(counts).items())


def _level(difficulty: float) -> Level:
    return LEVELS[min(max(round(difficulty), 1), len(LEVELS)) - 1]


@lru_cache(maxsize=8192)
def _graded(counts: Counts) -> tuple[Level, float]:
    difficulty = _difficulty(counts)
    return _level(difficulty), round(difficulty, 3)


def _jreadability(counts: Counts, ends_in_stop: bool) -> float:
    """Lee and Hasebe's formula, counted as the jreadability package counts. Higher is easier."""
    length = counts.tokens / (counts.stops + (not ends_in_stop) or 1)
    shares = 12.6 * counts.kango + 4.2 * counts.wago + 14.5 * counts.verbs + 4.4 * counts.particles
    return 11.724 - 0.056 * length - shares / counts.tokens


def _kanji_year(text: str) -> int:
    years: Counter[int] = Counter()
    for kanji, count in Counter(kanji_of(text)).items():
        years[kanji_facts(kanji).year] += count
    taught = 0
    for year in sorted(years):
        taught += years[year]
        if taught >= _TAUGHT_SHARE * years.total():
            return year
    return 1


@lru_cache(maxsize=8192)
def _cleaned(sentence: str) -> str:
    """A line that stops without a full stop is a sentence all the same."""
    text = without_layout(sentence)
    return text if _ENDS_SENTENCE.search(text[-5:]) else text + "。"


@lru_cache(maxsize=8192)
def _sentence_counts(sentence: str, is_first: bool) -> Counts:
    # After a full stop, the tagger reads a sentence as it would within the whole text.
    lines = tag(sentence) if is_first else tag("。" + sentence)[1:]
    counts = add(map(_token_counts, lines or tag("。")))
    patterns = len(_hard_patterns().findall(sentence))
    return counts._replace(hard_grammar=counts.hard_grammar + patterns, sentences=1)


@lru_cache(maxsize=100_000)
def _token_counts(line: str) -> tuple[float, ...]:
    token = read_tag(line)
    is_word = is_content(token) and bool(is_japanese_word(token.surface))
    # A name has to be read, but not to be known.
    difficulty = token_difficulty(token) if is_word and token.subpos != "固有名詞" else 0.0
    kanji = [kanji_facts(character) for character in kanji_of(token.surface)]
    is_auxiliary = token.pos == "助動詞"
    counts = Counts(
        tokens=1,
        stops=token.surface in _STOPS and len(token.surface) == 1,
        kango=token.origin == "漢",
        wago=token.origin == "和",
        verbs=token.pos == "動詞" and token.subpos != "非自立可能",
        particles=token.pos == "助詞",
        words=is_word,
        word_difficulty=difficulty,
        beyond_n4=difficulty > BY_NAME["N4"].limit,
        beyond_n2=difficulty > BY_NAME["N2"].limit,
        kanji=len(kanji),
        kanji_difficulty=sum(facts.level.limit for facts in kanji),
        polite=token.lemma in ("ます", "です", "下さる"),
        hard_grammar=is_auxiliary and (token.lemma in _HARD_AUXILIARIES or token.surface == "ず"),
    )
    # Python sums a run of floats much faster than mixed numbers.
    return tuple(map(float, counts))


@cache
def _hard_patterns() -> re.Pattern[str]:
    """Function expressions and compound particles beyond N4, as far as their spelling tells."""
    steps = (s for s in all_steps().values() if s.is_hard or s.role == "copula")
    texts = {s.stem for s in steps}
    texts |= {e.headword for e in lexicon().entries if e.pos == "particle" and int(e.rating) > 30}
    ordered = sorted((text for text in texts if len(text) > 2), key=lambda text: (-len(text), text))
    return re.compile("|".join(("であ[るっり]", "[てで]おり", *ordered)))


@cache
def _weights() -> dict[str, float]:
    return {name: float(weight) for name, weight in read_table("ja/grader.tsv")}

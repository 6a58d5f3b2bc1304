"""Writes assets/ja/compound_readings.tsv: what JMdict reads and the tagger does not."""

from collections.abc import Iterator

from core.ja.characters import hiragana, is_japanese_word, is_kana, kanji_of
from core.ja.nouns import is_nominal
from core.ja.numerals import NUMBER, counters
from core.ja.ruby import fitted
from core.ja.tagger import tokenize

from . import jmdict
from .common import write_table


def rows() -> Iterator[tuple[str, str]]:
    for word, readings in sorted(jmdict.readings().items()):
        tokens = tokenize(word)
        readings = [
            kana for kana in map(hiragana, readings) if is_kana(kana) and fitted(word, kana)
        ]
        if (
            len(tokens) < 2
            or len(word) > 6
            or not is_japanese_word(word)
            or not readings
            or not all(map(is_nominal, tokens))
        ):
            continue
        number = NUMBER.match(word)
        is_count = number and word[number.end() :] in counters()
        # Two kanji that the tagger takes apart are more often neighbours than a rare word.
        is_rare_pair = len(word) == 2 and not jmdict.articles()[word][0].tags[word]
        differs = "".join(token.kana for token in tokens) not in readings
        if differs and not is_count and not is_rare_pair and len(kanji_of(word)) > 1:
            yield word, readings[0]
    for kanji, reading in sorted(jmdict.kanji_readings().items()):
        yield f"?{kanji}", hiragana(reading)


if __name__ == "__main__":
    write_table(
        "ja/compound_readings.tsv",
        "From JMdict and KANJIDIC (EDRDG), by scripts/build_readings.py. CC BY-SA 4.0.\n"
        "word, or ? and a kanji's reading for where the tagger has none\treading",
        rows(),
    )

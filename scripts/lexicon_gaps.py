"""List the most frequent words that the lexicon lacks, as the next headwords to write.

Counts come from the prose sets, less their held-out quarter, and from general frequency.
"""

from collections import Counter, defaultdict

from core.ja.analysis import Analysis
from core.ja.levels import BY_NAME
from core.ja.sentences import split_sentences
from core.ja.tagger import tokenize
from core.ja.words import Word

from . import jmdict
from .common import PROSE, is_held_out, parser, read_jsonl
from .word_features import WordSources


def uncovered(word: Word) -> list[tuple[str, str, str]]:
    if word.entries or word.difficulty <= BY_NAME["N4"].limit:
        return []
    parts = [gap for part in word.parts if len(part.base) > 1 for gap in uncovered(part)]
    return [(word.base, word.reading, "compound" if word.parts else word.word_class), *parts]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--count", type=int, default=1000)
    options = arguments.parse_args()
    shares: dict[tuple[str, str, str], float] = defaultdict(float)
    heritage: set[tuple[str, str, str]] = set()
    for name in PROSE:
        rows = read_jsonl(options.data / "ja" / f"prose_{name}.jsonl")
        texts = [row["text"] for row in rows if not is_held_out(row["id"])]
        counts: Counter[tuple[str, str, str]] = Counter()
        for text in texts:
            found = (w for span in split_sentences(text) for w in Analysis(span.of(text)).words)
            counts.update({gap for word in found for gap in uncovered(word)})
        size = sum(map(len, texts)) / 1.6
        for gap, count in counts.items():
            # Compounds are endless, and their parts explain most of them.
            shares[gap] += (count - 0.8) / size * (0.25 if gap[2] == "compound" else 1)
            if name.startswith("heritage") and count > 1:
                heritage.add(gap)

    facts = WordSources(options.data)
    spoken_total = sum(counts[0] for counts in facts.spoken.values())
    written_total = sum(counts[0] for counts in facts.wikipedia.values())
    for spelling in facts.vocabulary():
        article = jmdict.articles().get(spelling, [jmdict.Article()])[0]
        tags = article.tags.get(spelling, [])
        frequency = facts.spoken.get(spelling, [0])[0] / spoken_total + facts.general.get(
            spelling, 0
        )
        frequency += 2 * facts.wikipedia.get(spelling, [0])[0] / written_total
        frequency += 2e-6 * len(tags) + 3e-6 * ("ichi1" in tags)
        takes_suru = tokenize(spelling)[-1].usage.startswith("サ変")
        if not article.senses:
            continue
        for text in (spelling, *[spelling + "する"] * takes_suru):
            words = Analysis(text + "。").words
            if len(words) == 1 and words[0].base == text and len(text) > 1:
                for gap in uncovered(words[0])[:1]:
                    # Frequency lists count a verb's forms apart, and predicates matter most.
                    shares[gap] += frequency * (1 if gap[2] == "noun" or takes_suru else 3)
    for gap in sorted(shares, key=lambda gap: -shares[gap])[: options.count]:
        print(*gap, "heritage" * (gap in heritage), sep="\t")


if __name__ == "__main__":
    main()

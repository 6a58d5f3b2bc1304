"""Nagatomo's training: T5 on CommonGen with two losses, each with three ways to choose the checkpoint.

Prints the paper's Table 1 on WordNet's examples. Each checkpoint's folder can be named in the settings.
"""

import random
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import mean

from core import settings
from core.en.tagger import tokenize
from core.examples.english import english_examples, keyword_prompt
from core.examples.keywords import find_keyword, has_keywords
from core.examples.records import Examples
from core.examples.similarity import ENCODERS, bert_score
from core.models.generator import LocalGenerator
from core.models.interface import Generator, ModelError
from core.models.loading import load_encoder, load_generator
from core.models.training import Lesson, Tuner

from .benchmark_examples import from_wordnet
from .common import parser, print_table, read_jsonl
from .english_verdicts import english

_PUBLISHED = "gagan3012/k2t-base"


def written(generator: Generator, prompts: Sequence[str]) -> list[str]:
    return [
        t
        for n in range(0, len(prompts), 50)
        for t in generator.sample(prompts[n : n + 50], 26, 1, 0)
    ]


def failures(texts: Sequence[str], keywords: Sequence[Sequence[str]]) -> list[object]:
    """A missing keyword, a repeated word, a be-verb, a quoted name."""
    words = [[token for token in tokenize(text) if token.is_word] for text in texts]
    return [
        len(texts),
        sum(not has_keywords(own, text) for own, text in zip(keywords, texts, strict=True)),
        sum(max(Counter(token.word for token in own).values(), default=0) > 1 for own in words),
        sum(any(token.tag.startswith("VB") for token in own) for own in words),
        sum('"' in text for text in texts),
    ]


def train(
    data: Path, folder: Path, name: str, size: int, epochs: int, stresses: bool
) -> Iterator[Path]:
    """The checkpoint that each criterion chooses."""
    chance = random.Random(0)
    rows = [
        chance.sample(r := read_jsonl(data / "en" / f"commongen_{part}.jsonl"), min(n, len(r)))
        for part, n in (("train", size), ("dev", 100))
    ]
    training, validation = (
        [
            Lesson(
                keyword_prompt(r["keywords"]),
                r["text"],
                [s for k in r["keywords"] if stresses and (s := find_keyword(k, r["text"]))],
            )
            for r in part
        ]
        for part in rows
    )
    tuner, encoder, best = Tuner(name, 5e-4), load_encoder(ENCODERS["en"]), dict[str, float]()
    loss, latest = "keyword" if stresses else "plain", folder / "latest"
    for _ in tuner.epochs(training, epochs):
        tuner.save(latest)
        texts = written(LocalGenerator(latest, ""), [lesson.prompt for lesson in validation])
        pairs = zip(
            encoder.encode(texts),
            encoder.encode([lesson.text for lesson in validation]),
            strict=True,
        )
        scores = {
            "cross-entropy": -tuner.cross_entropy(validation),
            "bertscore": mean(bert_score(*pair) for pair in pairs),
            "coverage": mean(
                bool(find_keyword(k, t))
                for r, t in zip(rows[1], texts, strict=True)
                for k in r["keywords"]
            ),
        }
        for criterion, score in scores.items():
            if score > best.get(criterion, -1e9):
                best[criterion] = score
                shutil.copytree(latest, folder / f"{loss}-loss-by-{criterion}", dirs_exist_ok=True)
    shutil.rmtree(latest)
    yield from (folder / f"{loss}-loss-by-{criterion}" for criterion in best)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("folder", type=Path)
    arguments.add_argument(
        "--model", default="google-t5/t5-small", help="the paper's is google-t5/t5-base"
    )
    arguments.add_argument(
        "--size", type=int, default=800, help="sentences to train on; there are 39,069"
    )
    arguments.add_argument("--epochs", type=int, default=3)
    arguments.add_argument("--words", type=int, default=200)
    options = arguments.parse_args()
    wanted, default = from_wordnet(options.words), load_generator(settings.model_name("examples"))
    ours: list[Examples] = [
        english_examples(w, english(), default, load_encoder(ENCODERS["en"])) for w in wanted
    ]
    keywords = [found.keywords for found in ours]
    prompts = list(map(keyword_prompt, keywords))

    def rows() -> Iterator[list[object]]:
        shown = [found for found in ours if found.sentences]
        yield [
            "Hiraku",
            *failures([f.sentences[0].text for f in shown], [f.keywords for f in shown]),
        ]
        yield ["its model, unfiltered", *failures(written(default, prompts), keywords)]
        for stresses in (False, True):
            for path in train(
                options.data, options.folder, options.model, options.size, options.epochs, stresses
            ):
                yield [path.name, *failures(written(LocalGenerator(path, ""), prompts), keywords)]
        try:
            yield [
                _PUBLISHED,
                *failures(
                    written(load_generator(_PUBLISHED), [" ".join(k) for k in keywords]), keywords
                ),
            ]
        except ModelError:
            yield [f"{_PUBLISHED} could not be fetched", *[""] * 5]
        yield ["WordNet's own", *failures([w.sentence for w in wanted], [()] * len(wanted))]

    print_table(
        ("model", "sentences", "missing keyword", "repeated word", "be-verb", "quoted name"), rows()
    )


if __name__ == "__main__":
    main()

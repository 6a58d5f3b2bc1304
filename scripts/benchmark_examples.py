"""Examples for 200 of WordNet's sentences and 60 long ones from the news.

--sheet FILE also writes the first sentences, mixed with those of a model in the paper's configuration,
for blind judging. --fit fits assets/en/examples.tsv on the verdicts in judgements/examples.tsv.
"""

import json
import random
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.linear_model import Ridge

from core import settings
from core.assets import read_table
from core.en import wordnet
from core.en.sentences import split_sentences
from core.examples.english import english_examples, keyword_prompt, wordnet_records
from core.examples.keywords import has_keywords
from core.examples.records import Examples, Wanted
from core.examples.similarity import ENCODERS
from core.models.loading import load_encoder, load_generator

from .common import is_held_out, parser, print_table, read_jsonl, write_table
from .english_verdicts import english

_TRAINING = Path(__file__).with_name("judgements") / "examples.tsv"
# The expected mark below which a sentence is shown only if there is no other.
_LEAST = 3.9


def from_wordnet(count: int, held_out: bool = True) -> list[Wanted]:
    """As in the paper, only examples that have three words to take as keywords."""
    rows = [
        w
        for _, w in wordnet_records()
        if is_held_out(w.sentence) == held_out and len(w.sentence.split()) > 4
    ]
    return [wanted._replace(sense="") for wanted in random.Random(0).sample(rows, count)]


def from_news(data: Path, count: int, held_out: bool = True) -> list[Wanted]:
    rows = read_jsonl(data / "en" / "onestop.jsonl")
    texts = [
        r["text"] for r in rows if r["level"] == "adv" and is_held_out(r["article"]) == held_out
    ]
    sentences = [" ".join(s.of(text).split()) for text in texts for s in split_sentences(text)]
    chance, engine, wanted = random.Random(0), english(), []
    for sentence in chance.sample(
        long := [s for s in sentences if len(s.split()) >= 25], len(long)
    ):
        if findings := [
            f for f in engine.check(sentence) if wordnet.senses(engine.language.word_of(f))
        ]:
            wanted.append(Wanted(sentence, engine.language.core_of(chance.choice(findings))))
    return wanted[:count]


def fit() -> None:
    rows = [
        (json.loads(features), min(int(fluency), int(sense)))
        for fluency, sense, features in read_table(_TRAINING)
    ]
    names = list(rows[0][0])
    fitted = Ridge(0.3).fit(
        [[features[name] for name in names] for features, _ in rows], [mark for _, mark in rows]
    )
    weights = dict(zip(names, np.round(fitted.coef_, 3), strict=True)) | {
        "bias": round(fitted.intercept_, 3),
        "least": _LEAST,
    }
    write_table(
        "en/examples.tsv", "Fitted by scripts/benchmark_examples.py --fit.", weights.items()
    )


def write_sheet(path: Path, results: Sequence[tuple[Wanted, Examples]], paper_model: str) -> None:
    """The key to it goes beside it, as .key."""
    chosen = random.Random(0).sample([pair for pair in results if pair[1].sentences], 100)
    theirs = load_generator(paper_model).sample(
        [keyword_prompt(found.keywords) for _, found in chosen], 26, 1, 0
    )
    lines = [
        (
            system,
            f"{wanted.span.replaced(wanted.sentence, f'[{wanted.span.of(wanted.sentence)}]')}\t{text}",
        )
        for (wanted, found), paper in zip(chosen, theirs, strict=True)
        for system, text in (("hiraku", found.sentences[0].text), ("paper", paper))
    ]
    random.Random(0).shuffle(lines)
    path.write_text("".join(f"{n}\t{line}\n" for n, (_, line) in enumerate(lines)), "utf-8")
    path.with_suffix(".key").write_text("".join(f"{system}\n" for system, _ in lines), "utf-8")


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sheet", type=Path)
    arguments.add_argument(
        "--paper-model", help="a folder from scripts.train_examples, for --sheet"
    )
    arguments.add_argument("--fit", action="store_true")
    options = arguments.parse_args()
    if options.fit:
        return fit()
    models = load_generator(settings.model_name("examples")), load_encoder(ENCODERS["en"])
    results, rows = [], []
    for name, wanted in (("WordNet", from_wordnet(200)), ("news", from_news(options.data, 60))):
        own, seconds = [], []
        for one in wanted:
            start = time.perf_counter()
            own.append(found := english_examples(one, english(), *models))
            seconds.append(time.perf_counter() - start)
            results.append((one, found))
        whole = [has_keywords(f.keywords, s.text) for f in own for s in f.sentences]
        served = np.mean([bool(found.sentences) for found in own])
        rows.append(
            (
                name,
                len(own),
                served,
                len(whole),
                np.mean(whole),
                median(seconds),
                np.quantile(seconds, 0.9),
            )
        )
    print_table(
        (
            "words from",
            "n",
            "with a sentence",
            "sentences",
            "with every keyword",
            "seconds, median",
            "90%",
        ),
        rows,
    )
    if options.sheet:
        write_sheet(options.sheet, results, options.paper_model)
    return None


if __name__ == "__main__":
    main()

"""English candidates on BenchLS and TSAR's trial; and Oshika's Table 1, on held-out ASSET.

--rewriter adds a model (a name or an adapter's folder) in its three variants. --sheet FILE writes
simplified sentences for judging.
"""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from statistics import mean
from typing import Any

import sacrebleu

from core.en.grading import quick_grade
from core.en.norms import load_ages
from core.en.sentences import split_sentences
from core.en.tagger import tokenize
from core.engine import METHODS, Engine
from core.models.loading import load_generator
from core.rewriters import VARIANTS, ModelRewriter, Rewriter
from core.simplify import WORDS, rewrite_sentence
from core.text import InputError, Span

from .common import is_held_out, parser, print_table, read_jsonl
from .english_verdicts import english, english_model

# A rewrite shorter than this has left the hard part out.
_SHORTEST = 0.7


def substitutions(data: Path) -> dict[str, list[tuple[str, Span, set[str]]]]:
    bench = []
    for line in (data / "en" / "BenchLS.txt").read_text("utf-8").splitlines():
        text, word, position, *ranked = line.split("\t")
        start = len("".join(token + " " for token in text.split(" ")[: int(position)]))
        bench.append(
            (text, Span(start, start + len(word)), {item.partition(":")[2] for item in ranked})
        )
    trial = read_jsonl(data / "en" / "tsar_trial.jsonl")
    return {
        "BenchLS": random.Random(0).sample(bench, 400),
        "TSAR's trial": [
            (r["text"], Span(r["start"], r["end"]), set(r["substitutes"])) for r in trial
        ],
    }


def hits(engine: Engine, text: str, span: Span, gold: set[str]) -> list[bool]:
    """BenchLS gives some substitutes uninflected, so the dictionary form counts too."""
    try:
        candidates = engine.candidates(text, engine.select(text, span))
    except InputError:
        return []
    forms = ({c.text.lower().removeprefix("a ").removeprefix("an "), c.entry} for c in candidates)
    return [not own.isdisjoint(gold) for own in forms]


def sari(
    sources: Sequence[str], outputs: Sequence[str], references: Sequence[Sequence[str]]
) -> float:
    """Xu et al.'s, over the corpus: F for adding and keeping, precision for deleting."""

    def grams(text: str, n: int) -> Counter[tuple[str, ...]]:
        words = [token.word for token in tokenize(text)]
        return Counter(zip(*(words[shift:] for shift in range(n)), strict=False))

    scores = []
    for n in range(1, 5):
        totals = [[0, 0, 0] for _ in range(3)]
        for source, output, theirs in zip(sources, outputs, references, strict=True):
            s, o = (
                Counter({g: c * len(theirs) for g, c in grams(t, n).items()})
                for t in (source, output)
            )
            r = sum((grams(text, n) for text in theirs), Counter[tuple[str, ...]]())
            added = Counter(o.keys() - s.keys()), Counter(r.keys() - s.keys())
            for total, (ours, wanted) in zip(
                totals, (added, (s & o, s & r), (s - o, s - r)), strict=True
            ):
                total[:] = (
                    total[0] + (ours & wanted).total(),
                    total[1] + ours.total(),
                    total[2] + wanted.total(),
                )
        scores += [2 * both / (ours + wanted or 1) for both, ours, wanted in totals[:2]]
        scores.append(totals[2][0] / (totals[2][1] or 1))
    return 100 * mean(scores)


def comet(rows: Sequence[dict[str, Any]], outputs: Sequence[str]) -> list[float]:
    """Only where the user has installed unbabel-comet, and so agreed to its model's terms."""
    if not find_spec("comet"):
        return []
    from comet import download_model, load_from_checkpoint

    triples = [
        {"src": r["text"], "mt": o, "ref": r["references"][0]}
        for r, o in zip(rows, outputs, strict=True)
    ]
    return [
        load_from_checkpoint(download_model("Unbabel/wmt22-comet-da"))
        .predict(triples, gpus=0)
        .system_score
    ]


def is_success(engine: Engine, original: str, text: str) -> bool:
    return len(text) >= _SHORTEST * len(original) and highest_age(text) < engine.reader.limit


def highest_age(text: str) -> float:
    """By the measured ages alone, as in the paper: a word that they lack does not count."""
    norms = load_ages().norms
    tokens = (t for span in split_sentences(text) for t in tokenize(span.of(text)) if not t.is_name)
    return max((norms.get(token.lemma, norms.get(token.word, 0)) for token in tokens), default=0)


def table_row(
    engine: Engine, rows: Sequence[dict[str, Any]], outputs: Sequence[str]
) -> list[object]:
    sources, references = [row["text"] for row in rows], [row["references"] for row in rows]

    def words(text: str) -> set[str]:
        return {token.word for token in tokenize(text) if token.is_word}

    brought = [
        any(word in words(reference) for reference in theirs)
        for source, output, theirs in zip(sources, outputs, references, strict=True)
        for word in words(output) - words(source)
    ]
    return [
        sacrebleu.corpus_bleu(outputs, list(zip(*references, strict=True))).score,
        sari(sources, outputs, references),
        quick_grade("\n\n".join(outputs)).scores["fkgl"],
        mean(map(highest_age, outputs)),
        mean(is_success(engine, *pair) for pair in zip(sources, outputs, strict=True)),
        mean(not engine.check(text) for text in outputs),
        mean(brought) if brought else "",
        *comet(rows, outputs),
    ]


def by_round(
    engine: Engine, rows: Sequence[dict[str, Any]], rewriter: Rewriter
) -> Iterator[list[str]]:
    rounds = [rewrite_sentence(engine, row["text"], rewriter).rounds for row in rows]
    for count in range(1, engine.language.most_rounds + 1):
        yield [
            own[:count][-1].result if own else row["text"]
            for row, own in zip(rows, rounds, strict=True)
        ]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--rewriter")
    arguments.add_argument("--most", type=int, help="sentences of ASSET")
    arguments.add_argument("--only-asset", action="store_true")
    arguments.add_argument("--sheet", type=Path)
    options = arguments.parse_args()
    engine = english(english_model())
    systems = {
        "Hiraku": engine,
        "without the model": english(),
        "the masked LM alone": replace(engine, method=METHODS["single-pair"]),
    }
    found = (
        (name, system, [hits(used, *item) for item in items])
        for name, items in ({} if options.only_asset else substitutions(options.data)).items()
        for system, used in systems.items()
    )
    shares = (
        (n, s, len(own), *(mean(any(h[:k]) for h in own) for k in (1, 5))) for n, s, own in found
    )
    print_table(("set", "candidates", "n", "ACC@1", "Potential@5"), shares)

    rows = [
        r
        for r in read_jsonl(options.data / "en" / "asset.jsonl")
        if is_held_out(r["text"]) and not is_success(engine, r["text"], r["text"])
    ]
    rows = [
        r for r in rows if any(is_success(engine, r["text"], text) for text in r["references"])
    ][: options.most]
    rewriters: list[Rewriter] = [WORDS]
    rewriters += [
        ModelRewriter(load_generator(options.rewriter), v) for v in VARIANTS if options.rewriter
    ]

    def lines() -> Iterator[list[object]]:
        yield [
            f"the {len(rows)} originals",
            "",
            *table_row(engine, rows, [row["text"] for row in rows]),
        ]
        for rewriter in rewriters:
            for number, outputs in enumerate(by_round(engine, rows, rewriter), 1):
                yield [rewriter.signature, number, *table_row(engine, rows, outputs)]
            if options.sheet and rewriter is WORDS:
                changed = [
                    f"{r['text']}\t{o}"
                    for r, o in zip(rows, outputs, strict=True)
                    if o != r["text"]
                ]
                options.sheet.write_text(
                    "".join(f"{n}\t{line}\n" for n, line in enumerate(changed[:150])), "utf-8"
                )

    names = (
        "rewriter",
        "round",
        "BLEU",
        "SARI",
        "FKGL",
        "mean highest age",
        "success",
        "nothing flagged",
        "words that a person used",
    )
    print_table([*names, *["COMET"] * bool(find_spec("comet"))], lines())


if __name__ == "__main__":
    main()

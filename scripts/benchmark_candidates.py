"""Expert match and judged acceptability of each method, and of ours with each part switched off."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from core import settings
from core.engine import DEFAULT_METHOD, METHODS, Engine
from core.evaluation.measures import precision, share_at
from core.ja.levels import DEFAULT_READER
from core.models.interface import LanguageModel
from core.models.loading import load_model

from .common import PROSE, parser, print_table
from .judgements import Verdict, item_at, read_verdicts
from .remembering import Remembering
from .substitutions import substitutions

_FEATURES = {
    "LM likelihood": ("masked_lm_likelihood",),
    "similarity of meaning": ("slot_similarity", "context_similarity", "word_similarity"),
    "fluency": ("fluency",),
    "sense cues": ("cue_match", "cue_match_elsewhere", "cue_gap"),
    "the lexicon's order": ("lexicon_position", "lexicon_first", "sense_order"),
}


def engines(model: LanguageModel) -> Iterator[tuple[str, Engine]]:
    yield from ((name, Engine(DEFAULT_READER, model, method)) for name, method in METHODS.items())
    yield "hiraku, shown at once (no model)", Engine(DEFAULT_READER)
    for source in (s for s in DEFAULT_METHOD.sources if s not in ("glossary", "team", "chat")):
        sources = tuple(other for other in DEFAULT_METHOD.sources if other != source)
        yield (
            f"without source: {source}",
            Engine(DEFAULT_READER, model, replace(DEFAULT_METHOD, sources=sources)),
        )
    for name, features in _FEATURES.items():
        method = replace(DEFAULT_METHOD, without=frozenset(features))
        yield f"without feature: {name}", Engine(DEFAULT_READER, model, method)


def expert_match(data: Path, model: LanguageModel, limit: int | None) -> None:
    sets = [
        list(substitutions(data, "matcha")),
        list(substitutions(data, "snow", held_out=True)),
    ]

    def row(name: str, engine: Engine, limit: int | None) -> Iterator[object]:
        yield name
        for rows in sets:
            matches = [
                [r.is_matched_by(c.text) for c in engine.candidates(r.text, r.finding)]
                for r in rows[:limit]
            ]
            yield from (share_at(matches, 1), share_at(matches, 5))

    header = ("method", f"MATCHA @1 (n={len(sets[0])})", "@5", f"SNOW @1 (n={len(sets[1])})", "@5")
    print_table(header, [list(row("hiraku", Engine(DEFAULT_READER, model), None))])
    print(f"\nThe first {limit} rows of each:\n")
    short = ("method", "MATCHA @1", "@5", "SNOW @1", "@5")
    print_table(short, (list(row(*named, limit)) for named in engines(model)))


def acceptability(data: Path, model: LanguageModel) -> None:
    verdicts = read_verdicts("evaluation")
    items = [item for place in verdicts if (item := item_at(data, place))]

    def row(name: str, engine: Engine) -> Sequence[object]:
        shown: list[list[Verdict | None]] = [
            [verdicts[item.place].get(c.text) for c in engine.candidates(item.text, item.finding)]
            for item in items
        ]
        # A candidate that nobody judged counts as a bad one.
        good = [[bool(v and v.is_acceptable) for v in found] for found in shown]
        flat = [verdict for found in shown for verdict in found]
        by_set = [
            [g for g, item in zip(good, items, strict=True) if item.place.prose == p] for p in PROSE
        ]
        return (
            name,
            share_at(good, 1),
            share_at(good, 5),
            " / ".join(f"{share_at(own, 5):.2f}" for own in by_set),
            precision(good),
            f"{sum(bool(v and v.fluency == 3) for v in flat) / len(flat):.1%}",
            len(flat) / len(items),
            flat.count(None),
        )

    sets = "@5: registry / temples / Wikipedia / news"
    header = ("method", f"Acceptable@1 (n={len(items)})", "@5", sets, "precision", "ungrammatical")
    print_table((*header, "shown", "not judged"), (row(*named) for named in engines(model)))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=("match", "judged"))
    arguments.add_argument(
        "--limit", type=int, default=250, help="expert rows on which to compare methods"
    )
    options = arguments.parse_args()
    model = Remembering(load_model(settings.model_name()))
    print(Engine(DEFAULT_READER, model).signature)
    if options.only != "match":
        acceptability(options.data, model)
    if options.only != "judged":
        expert_match(options.data, model, options.limit)


if __name__ == "__main__":
    main()

"""How much of real text gets a candidate or, for words and terms, an explanation."""

from itertools import islice

from core import settings
from core.engine import Engine
from core.files.reading import read_input
from core.ja.levels import DEFAULT_READER
from core.models.loading import load_model
from core.text import Finding

from .common import PROSE, parser, print_table, prose_sentences


def is_helped(engine: Engine, text: str, finding: Finding) -> bool:
    return bool(finding.explanation or engine.candidates(text, finding))


def main() -> None:
    data = parser(__doc__).parse_args().data
    engine = Engine(DEFAULT_READER, load_model(settings.model_name()))
    print(engine.signature)
    rows = []
    offered: list[bool] = []
    for name in PROSE:
        sentences = islice(prose_sentences(data, name, held_out=True, seed=1), 75)
        found = [(s, f) for s in sentences for f in engine.check(s) if f.kind == "predicate"]
        offered += (own := [bool(engine.candidates(*pair)) for pair in found])
        rows.append((f"predicates with a candidate: {name}", len(own), sum(own) / len(own)))
    rows.append(
        (
            "predicates with a candidate: all 300 sentences",
            len(offered),
            sum(offered) / len(offered),
        )
    )

    catalogue = data / "ja" / "tokyo_cultural_property.csv"
    for name, texts in {
        "registry": islice(prose_sentences(data, PROSE[0], held_out=True, seed=2), 2000),
        "Tokyo catalogue": (
            r.text for r in read_input(catalogue.read_bytes(), catalogue.name, "説明").records
        ),
    }.items():
        helped = [
            is_helped(engine, t, f) for t in texts for f in engine.check(t) if f.kind != "predicate"
        ]
        label = f"words and terms with a candidate or explanation: {name}"
        rows.append((label, len(helped), f"{sum(helped) / len(helped):.3f}"))  # type: ignore[arg-type]
    print_table(("measure", "n", "share"), rows)


if __name__ == "__main__":
    main()

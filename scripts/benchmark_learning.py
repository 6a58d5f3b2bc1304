"""Does learning help? A simulated writer, who always wants SNOW's reference, works in file order."""

import tempfile
from dataclasses import replace
from datetime import UTC, datetime

from core.engine import Engine
from core.evaluation.measures import matches_expert
from core.evaluation.statistics import mcnemar_p, share_of
from core.ja.levels import DEFAULT_READER
from core.text import Candidate, Finding, InputError, Span
from db.records import ChoiceMade, Save, Shown
from db.store import Store

from .common import parser, print_table, read_jsonl


def wanted_rank(finding: Finding, candidates: list[Candidate], lemmas: list[str]) -> int | None:
    start = finding.span.start - finding.sentence.start
    spans = (Span(start, start + len(candidate.text)) for candidate in candidates)
    fits = (
        matches_expert(c.result, span, lemmas) for c, span in zip(candidates, spans, strict=True)
    )
    return next((rank for rank, fit in enumerate(fits, 1) if fit), None)


def main() -> None:
    rows = read_jsonl(parser(__doc__).parse_args().data / "ja" / "snow_substitutions.jsonl")
    plain, outcomes = Engine(DEFAULT_READER), []
    with tempfile.TemporaryDirectory() as folder:
        store = Store.open(f"sqlite:///{folder}/replay.sqlite3")
        for number, row in enumerate(rows):
            try:
                finding = plain.select(row["text"], Span(row["start"], row["end"]))
            except InputError:
                continue
            word, learned = plain.language.word_of(finding), store.learned()
            shown = replace(plain, learned=learned).candidates(row["text"], finding)
            rank = wanted_rank(finding, shown, row["lemmas"])
            without = wanted_rank(finding, plain.candidates(row["text"], finding), row["lemmas"])
            outcomes.append((without == 1, rank == 1, bool(learned.of(word))))
            # A writer who finds nothing types the reference's word.
            entry = shown[rank - 1].entry if rank else row["lemmas"][0]
            choice = ChoiceMade(
                *(str(number), "simulated", row["text"], *finding.span, finding.kind),
                *("accept" if rank else "type", entry, rank, "", datetime.now(UTC)),
                shown=[Shown(c.text, c.level.name, c.source, c.entry) for c in shown],
                word=word,
                entry=entry,
            )
            store.save(Save("replay", "replay", number, "", "", events=[choice]))
        store.close()
    table = []
    for name, part in (("all", outcomes), ("words met before", [o for o in outcomes if o[2]])):
        gained, lost = (sum(o[:2] == pair for o in part) for pair in ((False, True), (True, False)))
        shares = (share_of([outcome[index] for outcome in part]) for index in (0, 1))
        table.append((name, *shares, f"{gained} / {lost}", f"{mcnemar_p(gained, lost):.2g}"))
    print_table(
        ("first candidate accepted", "without", "with learning", "gained / lost", "p"), table
    )


if __name__ == "__main__":
    main()

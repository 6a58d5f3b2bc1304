"""How often advice is right, on held-out prose. With --sheet, the findings that lack a verdict."""

import random
from collections import defaultdict
from itertools import chain, islice, zip_longest
from pathlib import Path

from core.assets import read_table
from core.engine import Engine
from core.ja.advice import DEFAULT_SETS, rule_texts, rules_of
from core.ja.levels import DEFAULT_READER
from core.text import Advice

from .common import PROSE, is_held_out, parser, print_table, read_jsonl

_VERDICTS = Path(__file__).with_name("judgements") / "advice.tsv"
_JUDGED = 100


def drawn(data: Path) -> list[tuple[str, Advice]]:
    """The rules take turns, or です・ます would fill the sample."""
    engine, chance = Engine(DEFAULT_READER, rules=rules_of(DEFAULT_SETS)), random.Random(1)
    by_rule = defaultdict(list)
    for name in PROSE:
        rows = read_jsonl(data / "ja" / f"prose_{name}.jsonl")
        for row in chance.sample([row for row in rows if is_held_out(row["id"])], 100):
            for advice in engine.advice(row["text"]):
                by_rule[advice.rule, bool(advice.fix)].append((row["text"], advice))
    for found in by_rule.values():
        chance.shuffle(found)
    return list(islice(filter(None, chain(*zip_longest(*by_rule.values()))), _JUDGED))


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sheet", action="store_true")
    options = arguments.parse_args()
    verdicts = {row[0]: row[1] == "1" for row in read_table(_VERDICTS)}
    tally = defaultdict(list)
    for text, advice in drawn(options.data):
        key, sentence, fix = advice.key(text), advice.sentence, advice.fix
        if options.sheet and key not in verdicts:
            fixed = fix and fix.span.shifted(-sentence.start).replaced(
                sentence.of(text), fix.replacement
            )
            cells = (
                key,
                rule_texts()[advice.rule].advice["ja"],
                sentence.of(text),
                advice.span.of(text)[:30],
            )
            print(" ‖ ".join((*cells, fixed or "-")).replace("\n", ""))
        for group in (advice.rule, "all"):
            tally[group].append(verdicts.get(key, False))
    if not options.sheet:
        print_table(("rule", "findings", "right"), ((n, len(v), sum(v)) for n, v in tally.items()))


if __name__ == "__main__":
    main()

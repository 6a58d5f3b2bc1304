"""Inputs of a given size, from text that nothing was fitted on. No sentence is given twice."""

import json
import random
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import cycle, islice
from pathlib import Path

from core.engine import LANGUAGES
from core.files.writing import grid_to_xlsx
from db.records import ChoiceMade, Save, Shown
from db.store import Store

from ..common import PROSE, is_held_out, read_jsonl

# Characters of one sentence, of a usual text and of ten times that.
LENGTHS = (1, 2000, 20_000)


class Inputs:
    def __init__(self, data: Path) -> None:
        self.data = data
        rows = (row for name in PROSE for row in read_jsonl(data / "ja" / f"prose_{name}.jsonl"))
        self.prose = [row["text"] for row in rows if is_held_out(row["id"])]
        articles = [row["text"] for row in read_jsonl(data / "en" / "onestop.jsonl")]
        self._sentences = {"ja": _sentences("ja", self.prose), "en": _sentences("en", articles)}

    def sentences(self, language: str, count: int) -> list[str]:
        """They come round again only after 25,000 Japanese or 7,000 English ones."""
        return list(islice(self._sentences[language], count))

    def text(self, language: str, length: int) -> str:
        """Whole sentences, in paragraphs of four."""
        parts: list[str] = []
        while length > 0:
            (sentence,) = self.sentences(language, 1)
            parts.append(sentence + ("\n" if len(parts) % 4 == 3 else " " * (language == "en")))
            length -= len(parts[-1])
        return "".join(parts).strip()

    def catalogue(self, language: str, count: int) -> bytes:
        rows = ([f"{n:03}", self.text(language, 100)] for n in range(count))
        return grid_to_xlsx([["id", "text"], *rows])

    def lines(self, language: str, count: int) -> bytes:
        sentences = self.sentences(language, count)
        return "".join(json.dumps({"text": text}) + "\n" for text in sentences).encode()

    def judgements(self, language: str, count: int) -> bytes:
        """Of five candidates a sentence, by two people."""
        chance = random.Random(0)
        rows = (
            {"annotator": name, "text": f"{number} {text}", "start": 0, "end": 4}
            | {"candidate": f"c{rank}", "rank": rank}
            | {"fluency": chance.randint(1, 3), "adequacy": chance.randint(1, 3)}
            for number, text in enumerate(self.sentences(language, count // 10 + 1))
            for rank in range(1, 6)
            for name in "ab"
        )
        return "".join(json.dumps(row) + "\n" for row in islice(rows, count)).encode()


def store_choices(store: Store, count: int) -> None:
    shown = [Shown(f"候補{n}", "N4", source) for n, source in enumerate(("lexicon", "masked-lm"))]
    now, draft = datetime.now(UTC), f"{count:032}"
    events = [
        ChoiceMade(
            f"{count:016}{n:016}", f"人{n % 9}", "像を安置する。", 1, 6, "predicate",
            "accept" if n % 5 < 4 else "type", "を置く", 1 + n % 2 if n % 5 < 4 else None, "", now,
            shown, word=f"語{n % 300}", entry="置く",
        )
        for n in range(count)
    ]  # fmt: skip
    store.save(Save(draft, "benchmark", 1, "", "像を置く。", events=events))


def _sentences(language: str, texts: list[str]) -> Iterator[str]:
    found = (span.of(text) for text in texts for span in LANGUAGES[language].sentences(text))
    whole = sorted({text for text in found if len(text) > 20 and text[-1] in "。."})
    whole = list(filter(LANGUAGES[language].is_language_of, whole))
    random.Random(3).shuffle(whole)
    return cycle(whole)

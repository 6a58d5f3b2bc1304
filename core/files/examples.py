"""Examples as a record's fields, and as a cloze worksheet."""

import random
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from typing import Any

from ..examples.records import Examples
from ..text import Span
from .printing import page
from .reading import Record


def example_fields(found: Examples) -> dict[str, Any]:
    return {
        "word": found.word,
        "keywords": list(found.keywords),
        "sense": found.sense.name,
        "gloss": found.sense.gloss,
        "sentences": [
            {"text": s.text} | s.span._asdict() | {"level": s.level, "source": s.source}
            for s in found.sentences
        ],
    }


def wordnet_input() -> Iterator[Record]:
    from ..examples.english import wordnet_records

    for id_, wanted in wordnet_records():
        yield Record(id_, wanted.sentence, wanted.span, fields={"sense": wanted.sense})


def worksheet(sentences: Sequence[tuple[str, Span]], words: Mapping[str, str]) -> bytes:
    """The answers are on a page of their own."""
    mixed = random.Random(0).sample(sentences, len(sentences))
    answers = [escape(span.of(text)) for text, span in mixed]
    blank = "（" + "　" * 7 + "）"
    questions = "".join(f"<li>{escape(span.replaced(text, blank))}</li>\n" for text, span in mixed)
    return page(
        words["worksheet"],
        f"<h1>{words['worksheet']}</h1>\n<p>{words['worksheet_task']}</p>\n"
        f"<table><tr><td>{'　／　'.join(sorted(set(answers), key=str.lower))}</td></tr></table>\n<ol>{questions}</ol>\n"
        f'<h2 style="break-before: page">{words["answers"]}</h2>\n'
        f"<ol>{''.join(f'<li>{answer}</li>' for answer in answers)}</ol>\n",
    )

"""The English ranker's training findings, and the sheets on which their options are judged."""

import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from core import settings
from core.assets import read_table
from core.en.language import English
from core.en.levels import reader_of_age
from core.en.norms import load_ages
from core.en.sentences import split_sentences
from core.engine import Engine
from core.models.interface import LanguageModel
from core.models.loading import load_model
from core.text import Finding

from .common import is_held_out, parser, read_jsonl

VERDICTS = Path(__file__).with_name("judgements") / "english.tsv"
_FINDINGS = 1400


def english(model: LanguageModel | None = None, age: float = 10) -> Engine:
    return Engine(reader_of_age(age), model, language=English(load_ages()))


def english_model() -> LanguageModel:
    return load_model(settings.model_name("en"), language="en")


def detokenized(text: str) -> str:
    text = text.replace("-LRB-", "(").replace("-RRB-", ")").replace("`` ", '"').replace(" ''", '"')
    return re.sub(r" (?=[,.;:!?)%]|n't\b|'(?:s|re|ve|ll|d|m)\b)|(?<=[($]) ", "", text)


def training_sentences(data: Path) -> list[str]:
    """News and Wikipedia, from the sets that may be trained on, in a fixed order."""
    articles = read_jsonl(data / "en" / "onestop.jsonl")
    texts = (
        row["text"] for row in articles if row["level"] == "adv" and not is_held_out(row["article"])
    )
    news = [" ".join(span.of(text).split()) for text in texts for span in split_sentences(text)]
    rows = read_jsonl(data / "en" / "cefr_sp_train.jsonl")
    wikipedia = [detokenized(row["text"]) for row in rows if "Wikiauto" in row["id"]]
    sentences = [sentence for sentence in news + wikipedia if 40 < len(sentence) < 220]
    random.Random(0).shuffle(sentences)
    return sentences


def verdicts() -> dict[tuple[int, int], dict[str, int]]:
    """By sentence and start: each option's mark. 2 is what most people would give, 1 acceptable."""
    found: dict[tuple[int, int], dict[str, int]] = {}
    for sentence, start, text, mark in read_table(VERDICTS):
        found.setdefault((int(sentence), int(start)), {})[text] = int(mark)
    return found


def _drawn(data: Path) -> Iterator[tuple[int, str, Finding]]:
    chance, engine = random.Random(0), english(age=9)
    for number, sentence in enumerate(training_sentences(data)):
        if findings := engine.check(sentence):
            yield number, sentence, chance.choice(findings)


if __name__ == "__main__":
    data, engine = parser(__doc__).parse_args().data, english(english_model(), age=25)
    for number, sentence, finding in islice(_drawn(data), _FINDINGS):
        options = engine.language.options(
            finding, engine.reader, engine.method.sources, engine.model, {}
        )
        texts = sorted(
            option.text for option in sorted(options, key=lambda o: -engine.chance(o))[:10]
        )
        marked = finding.span.replaced(sentence, f"[{finding.text}]")
        if texts:
            listed = " | ".join(f"{index} {text}" for index, text in enumerate(texts))
            print(f"{number}:{finding.span.start}\t{marked}\t{listed}", flush=True)

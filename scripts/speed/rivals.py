"""Ranking beside the plain recipe, and grading beside jreadability. The two sides take turns."""

import multiprocessing
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from unittest.mock import patch

from core import settings
from core.engine import Engine
from core.files.bulk import collect_rarely
from core.ja.levels import DEFAULT_READER
from core.models.loading import load_model

from .inputs import Inputs
from .measuring import Row, seconds, shown

# Holds each of torch's libraries to the instructions of an ordinary laptop.
_LAPTOP = {
    "ONEDNN_MAX_CPU_ISA": "AVX2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ATEN_CPU_CAPABILITY": "avx2",
}


def beside_rivals(inputs: Inputs) -> Iterator[Row]:
    sentences = inputs.sentences("ja", 80)
    jobs: tuple[tuple[dict[str, str], partial[Row]], ...] = (
        ({}, partial(_ranking, sentences, "", {})),
        (_LAPTOP, partial(_ranking, sentences, ", AVX2 only", {"avx2": True})),
        ({}, partial(_grading, inputs.prose)),
    )
    for environment, job in jobs:
        # A process each, so that nothing is cached.
        context = multiprocessing.get_context("spawn")
        with patch.dict(os.environ, environment), ProcessPoolExecutor(1, context) as pool:
            yield pool.submit(job).result()


def _ranking(sentences: Sequence[str], label: str, abilities: dict[str, bool]) -> Row:
    name = settings.model_name()
    load_model(name)
    import torch
    import transformers

    abilities = abilities or dict(torch.cpu.get_capabilities())
    with patch.object(torch.cpu, "get_capabilities", return_value=abilities):
        model = load_model(name)
    engine = Engine(DEFAULT_READER, model)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    plain = transformers.AutoModelForMaskedLM.from_pretrained(name)

    def recipe(sentence: str) -> None:
        with torch.inference_mode():
            for _ in range(3):
                plain(**tokenizer(sentence, return_tensors="pt", truncation=True))

    found = [(s, f) for s in sentences for f in engine.check(s) if f.kind != "term"][::2][:61]
    pairs = [
        (seconds(partial(engine.candidates, *pair)), seconds(partial(recipe, pair[0])))
        for pair in found
    ]
    # The first of each loads its tables.
    ours, theirs = (sum(times) / len(times) for times in zip(*pairs[1:], strict=True))
    what = f"ranked top five, a finding, {model.signature.rpartition(':')[2]}{label}"
    return what, shown(ours), f"plain recipe {shown(theirs)}", f"{theirs / ours:.1f}"


def _grading(texts: Sequence[str]) -> Row:
    from fugashi import Tagger
    from jreadability import compute_readability

    collect_rarely()
    engine, tagger = Engine(DEFAULT_READER), Tagger()
    engine.grade("寺")
    ours = theirs = 0.0
    for start in range(0, len(texts), 200):
        part = texts[start : start + 200]
        ours += seconds(partial(list, map(engine.grade, part)))
        theirs += seconds(partial(list, (compute_readability(text, tagger) for text in part)))
    own, other = (f"{sum(map(len, texts)) / taken / 1e6:.2f}M" for taken in (ours, theirs))
    what = "grading in bulk, characters a second, one process"
    return what, own, f"jreadability {other}", f"{theirs / ours:.1f}"

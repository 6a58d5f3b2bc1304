"""Times of the engine, the command and the pages. Run it on an idle machine."""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Literal

import psutil
from playwright.sync_api import Page, sync_playwright

from core import settings
from core.en.grading_model import ENCODER
from core.engine import Engine
from core.engines import Engines
from core.ja.levels import DEFAULT_READER
from core.models.loading import load_encoder, load_model
from db.records import ChoiceMade, Save, Shown
from db.store import Store

from .app_driver import ROOT, App, Writer, launch
from .common import PROSE, is_held_out, parser, print_table, prose_sentences, read_jsonl

Row = tuple[str, str]

# Runs an action in the page, and resolves with the milliseconds until the condition holds.
_TIMED = """async (editor, text) => {
  const area = editor.querySelector(".sheet textarea"), start = performance.now();
  %s;
  await Promise.resolve();
  while (!(%s)) await new Promise((resume) => setTimeout(resume, 2));
  return performance.now() - start;
}"""
_INSERT = _TIMED % (
    "area.focus(); document.execCommand('insertText', false, text)",
    "editor.editor.isLaidOut",
)
_ACCEPT = _TIMED % (
    "editor.querySelector('.candidate').click()",
    "editor.querySelector('.status').dataset.state === 'saved'",
)


def milliseconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - start)


def summary(times: list[float]) -> str:
    return f"{statistics.median(times):.0f} ms (worst of {len(times)}: {max(times):.0f})"


def fresh_text(sentences: Iterator[str], length: int) -> str:
    text = ""
    while len(text) < length:
        text += "".join(islice(sentences, 4)) + "\n"
    return text[:length]


def page_times(sentences: Iterator[str]) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        page = launch(playwright).new_page()
        start = time.perf_counter()
        app = App(Path(home))
        try:
            writer = Writer(page).visit(app.url)
            editor = page.locator(".editor")

            def pasted(length: int) -> float:
                writer.button("新しい文章").click()
                page.wait_for_timeout(700)
                writer.ready()
                return float(editor.evaluate(_INSERT, fresh_text(sentences, length)))

            editor.evaluate(_INSERT, next(sentences))
            yield "launch to first highlights", f"{time.perf_counter() - start:.1f} s"
            yield (
                "highlights, 2,000 characters, model still loading",
                summary([pasted(2000) for _ in range(3)]),
            )
            writer.wait_for_model()
            yield (
                "highlights, 2,000 characters, model ranking",
                summary([pasted(2000) for _ in range(10)]),
            )
            accepts: list[float] = []
            while len(accepts) < 20:
                page.keyboard.press("Alt+ArrowDown")
                page.wait_for_timeout(300)
                if writer.candidates.count():
                    accepts.append(editor.evaluate(_ACCEPT))
            yield "accept acknowledged, model ranking", summary(accepts)
            yield "highlights, 20,000 characters pasted", summary([pasted(20_000)])
            edits = []
            for _ in range(10):
                page.wait_for_timeout(300)
                edits.append(editor.evaluate(_INSERT, "寺"))
            yield "highlights after an edit in them", summary(edits)
            yield (
                "memory of the app",
                f"{psutil.Process(app.process.pid).memory_info().rss / 1e9:.1f} GB",
            )
        finally:
            app.kill()


def _store_choices(store: Store, count: int) -> None:
    shown = [Shown(f"候補{n}", "N4", source) for n, source in enumerate(("lexicon", "masked-lm"))]
    now = datetime.now(UTC)
    events = [
        ChoiceMade(
            f"{n:032}", f"人{n % 9}", "像を安置する。", 1, 6, "predicate",
            "accept" if n % 5 else "type", "を置く", 1 + n % 2 if n % 5 else None, "", now, shown,
            word=f"語{n % 300}", entry="置く",
        )
        for n in range(count)
    ]  # fmt: skip
    store.save(Save("a" * 32, "benchmark", 1, "", "像を置く。", events=events))


def _until_shown(page: Page, role: Literal["link", "button"], name: str, selector: str) -> float:
    target = page.get_by_role(role, name=name, exact=role == "button")
    target.hover()

    def act() -> None:
        target.click()
        page.wait_for_function(
            "selector => document.querySelector(selector)", arg=selector, polling=5
        )

    return milliseconds(act)


def other_page_times(data: Path) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        _store_choices(Store.open(f"sqlite:///{home}/hiraku.sqlite3"), 100_000)
        page, app = launch(playwright).new_page(), App(Path(home))
        try:
            Writer(page).visit(app.url).wait_for_model()
            times = []
            for _ in range(5):
                times.append(_until_shown(page, "link", "結果", ".js-plotly-plot"))
                page.get_by_role("link", name="目録").click()
                page.wait_for_timeout(1000)
            yield "the Results page, 100,000 choices", summary(times)
            page.locator("[type=file]").set_input_files(data / "ja" / "tokyo_cultural_property.csv")
            opening = _until_shown(page, "button", "開く", "[role=grid]")
            yield "the Tokyo catalogue opened and graded", f"{opening / 1000:.1f} s"
        finally:
            app.kill()


def english_times(data: Path) -> Iterator[Row]:
    engines, encoder = Engines.of(Engine(DEFAULT_READER)), load_encoder(ENCODER)
    words = " ".join(row["text"] for row in read_jsonl(data / "en" / "asset.jsonl")).split()
    texts = [" ".join(words[start : start + 500]) for start in range(0, 3000, 500)]
    _, *times = [milliseconds(partial(engines.full_grade, text, encoder)) for text in texts]
    yield "grading 500 words of English", summary(times)


def command_times(sentences: Iterator[str]) -> Iterator[Row]:
    for command in ("check", "grade"):
        for length in (40, 20_000, 200_000):
            text = fresh_text(sentences, length).encode()
            start = time.perf_counter()
            subprocess.run(
                [sys.executable, ROOT / "cli.py", command, "-"],
                input=text,
                capture_output=True,
                check=True,
            )
            yield (
                f"`hiraku {command}`, {length:,} characters",
                f"{time.perf_counter() - start:.1f} s",
            )


def grading_speed(data: Path) -> Iterator[Row]:
    from fugashi import Tagger
    from jreadability import compute_readability

    rows = (row for name in PROSE for row in read_jsonl(data / "ja" / f"prose_{name}.jsonl"))
    texts = [row["text"] for row in rows if is_held_out(row["id"])]
    engine, tagger = Engine(DEFAULT_READER), Tagger()
    engine.grade("寺")
    graders: dict[str, Callable[[], object]] = {
        "Hiraku": lambda: [engine.grade(text) for text in texts],
        "jreadability": lambda: [compute_readability(text, tagger) for text in texts],
    }
    for name, grade in graders.items():
        yield (
            f"grading in bulk, {name}",
            f"{sum(map(len, texts)) / milliseconds(grade) / 1000:.2f}M characters/s",
        )


def ranking_times(sentences: Iterator[str]) -> Iterator[Row]:
    import torch
    import transformers

    engine = Engine(DEFAULT_READER, load_model(settings.model_name()))
    found = [(s, f) for s in islice(sentences, 60) for f in engine.check(s) if f.kind != "term"][
        :100
    ]
    tokenizer = transformers.AutoTokenizer.from_pretrained(settings.model_name())
    plain = transformers.AutoModelForMaskedLM.from_pretrained(settings.model_name())

    def recipe(sentence: str) -> None:
        with torch.inference_mode():
            for _ in range(3):
                plain(**tokenizer(sentence, return_tensors="pt", truncation=True))

    ours = milliseconds(lambda: [engine.candidates(*pair) for pair in found]) / len(found)
    theirs = milliseconds(lambda: list(map(recipe, (s for s, _ in found[::5])))) / len(found[::5])
    yield (
        "ranked top five, a finding",
        f"{ours:.0f} ms; the plain recipe {theirs:.0f} ms, {theirs / ours:.1f} times as long",
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument(
        "--only", choices=("page", "others", "command", "grading", "english", "ranking")
    )
    options = arguments.parse_args()
    mixed = zip(
        *(prose_sentences(options.data, name, held_out=True, seed=3) for name in PROSE),
        strict=False,
    )
    sentences = (sentence for group in mixed for sentence in group)
    parts = {
        "page": page_times(sentences),
        "others": other_page_times(options.data),
        "command": command_times(sentences),
        "english": english_times(options.data),
        "grading": grading_speed(options.data),
        "ranking": ranking_times(sentences),
    }
    print_table(
        ("what", "time"),
        (row for name, rows in parts.items() if options.only in (None, name) for row in rows),
    )


if __name__ == "__main__":
    main()

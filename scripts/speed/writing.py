"""The editor: its start, edits, candidates, a long sitting, and ten people at once."""

import random
import time
from collections.abc import Iterator

from playwright.sync_api import Browser

from ..app_driver import App, Writer
from .browsing import ACCEPT, INSERT, OPEN, browsing, pasted, running, timed
from .inputs import Inputs
from .measuring import Row, gigabytes, shown, summary

_WRITERS = 10
# Opens a finding, reads for one to three seconds and accepts, ten times over.
_WORK = f"""(root) => {{
  const pause = () => new Promise((resume) => setTimeout(resume, 1000 + 2000 * Math.random()));
  root.times = (async () => {{
    const times = [];
    while (times.length < 10) {{
      root.editor.step(1);
      await pause();
      if (root.querySelector(".candidate b")) times.push(await ({ACCEPT})(root));
    }}
    return times;
  }})();
}}"""


def writing(inputs: Inputs) -> Iterator[Row]:
    with browsing() as (browser, home):
        page, start = browser.new_page(), time.perf_counter()
        with running(home) as app:
            writer = Writer(page).visit(app.url)
            timed(page, INSERT, inputs.text("ja", 1))
            yield "launch to first highlights", shown(time.perf_counter() - start)
            times = [pasted(writer, inputs.text("ja", 2000)) for _ in range(2)]
            yield "highlights for 2,000 characters, while the model loads", summary(times)
            writer.wait_for_model()
            yield from _choosing(writer, inputs)
            yield from _sitting(writer, app, inputs)
            yield from _together(browser, app, inputs)
            pasted(writer, inputs.text("en", 1))
            writer.wait_for_model()
            yield from _editing(writer, inputs, "en")


def _choosing(writer: Writer, inputs: Inputs) -> Iterator[Row]:
    opened: list[float] = []
    accepted: list[float] = []
    page = writer.page
    while len(opened) < 20:
        pasted(writer, inputs.text("ja", 500))
        # The last one in sight is the furthest from being ranked.
        is_waiting = page.locator(".editor").evaluate("""({ editor }) => {
          const last = editor.wanted().at(-1);
          if (last) editor.textarea.setSelectionRange(last.start, last.start);
          return Boolean(last);
        }""")
        opened += [timed(page, OPEN)] if is_waiting else []
        accepted += [timed(page, ACCEPT)] if writer.candidates.count() else []
    yield "candidates ranked, for a finding that was still waiting", summary(opened)
    yield "an accept acknowledged", summary(accepted)
    yield from _editing(writer, inputs, "ja")


def _editing(writer: Writer, inputs: Inputs, language: str) -> Iterator[Row]:
    pasted(writer, inputs.text(language, 20_000))
    times = [_edit(writer, {"ja": "寺の", "en": " old "}[language], 200) for _ in range(20)]
    yield f"highlights after an edit in 20,000 characters, {language}", summary(times)


def _edit(writer: Writer, text: str, pause: int = 0) -> float:
    """Replaces as many characters, at a random place."""
    writer.page.wait_for_timeout(pause)
    writer.textarea.evaluate(
        """(area, [share, length]) => {
          const start = Math.floor(share * (area.value.length - length));
          area.setSelectionRange(start, start + length);
        }""",
        [random.random(), len(text)],
    )
    return timed(writer.page, INSERT, text)


def _sitting(writer: Writer, app: App, inputs: Inputs) -> Iterator[Row]:
    pasted(writer, inputs.text("ja", 2000))
    readings = []
    for number, sentence in enumerate(inputs.sentences("ja", 2001)):
        _edit(writer, sentence[-6:])
        readings += [gigabytes(app.process.pid)] if number % 1000 == 0 else []
    yield (
        "memory in Japanese; after 1,000 edits; after 2,000",
        "; ".join(f"{reading:.2f} GB" for reading in readings),
    )


def _together(browser: Browser, app: App, inputs: Inputs) -> Iterator[Row]:
    writers = [Writer(browser.new_page()).visit(app.url) for _ in range(_WRITERS)]
    for writer in writers:
        pasted(writer, inputs.text("ja", 2000))
    editors = [writer.page.locator(".editor") for writer in writers]
    for editor in editors:
        editor.evaluate(_WORK)
    times = [taken for editor in editors for taken in editor.evaluate("(root) => root.times")]
    for writer in writers:
        writer.page.close()
    yield "an accept acknowledged, ten people writing", summary(times)

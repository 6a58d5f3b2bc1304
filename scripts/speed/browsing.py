"""A fresh app in a browser, and actions that are timed inside the page."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from ..app_driver import App, Writer, launch

_TIMED = """async (root, text) => {
  const editor = root.editor, start = performance.now();
  %s;
  await Promise.resolve();
  while (!(%s)) await new Promise((resume) => setTimeout(resume, 4));
  return (performance.now() - start) / 1000;
}"""
INSERT = _TIMED % (
    "editor.textarea.focus(); document.execCommand('insertText', false, text)",
    "editor.isLaidOut",
)
OPEN = _TIMED % ("editor.step(1)", "!editor.wanted().includes(editor.popover.finding)")
ACCEPT = _TIMED % (
    "root.querySelector('.candidate').click()",
    "root.querySelector('.status').dataset.state === 'saved'",
)
SIMPLIFY = _TIMED % ("root.querySelector('[data-do=simplify]').click()", "!editor.review.isWorking")
FURIGANA = _TIMED % ("root.querySelector('[data-do=finish]').click()", "root.querySelector('ruby')")


@contextmanager
def browsing() -> Iterator[tuple[Browser, Path]]:
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        yield launch(playwright), Path(home)


@contextmanager
def running(home: Path) -> Iterator[App]:
    app = App(home)
    try:
        yield app
    finally:
        app.kill()


def timed(page: Page, action: str, text: str = "") -> float:
    return float(page.locator(".editor").evaluate(action, text))


def pasted(writer: Writer, text: str) -> float:
    """Into a new draft, until its highlights are drawn."""
    writer.button("新しい文章").click()
    writer.page.wait_for_timeout(700)
    return timed(writer.ready().page, INSERT, text)

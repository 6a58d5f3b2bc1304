"""A running app and a real browser on it, for the browser tests and the editor's benchmark."""

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from collections.abc import Mapping, Sequence
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, Playwright, expect

ROOT = Path(__file__).resolve().parent.parent
_START_SECONDS = 90


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


class App:
    def __init__(
        self,
        home: Path,
        command: Sequence[str] = (sys.executable, str(ROOT / "cli.py"), "--no-browser", "--port"),
        environment: Mapping[str, str] = {},
        port: int = 0,
    ) -> None:
        """The port is appended to `command`."""
        self.port = port or free_port()
        self.home, self.url = home, f"http://127.0.0.1:{self.port}"
        self._command = [*command, str(self.port)]
        self._environment = {**os.environ, "HIRAKU_HOME": str(home), **environment}
        self.start()

    def start(self) -> None:
        self.process = subprocess.Popen(self._command, env=self._environment, cwd=self.home)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        deadline = time.monotonic() + _START_SECONDS
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                direct.open(f"{self.url}/_stcore/health", timeout=5).close()
                return
            except OSError:
                time.sleep(0.05)
        self.kill()
        raise RuntimeError("the app did not start")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def launch(playwright: Playwright) -> Browser:
    """The Chromium on PATH, else Playwright's own."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    return playwright.chromium.launch(executable_path=path)


class Writer:
    """The Write page, as a person uses it."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.textarea = page.locator(".sheet textarea")
        self.marks = page.locator(".backdrop mark")
        self.popover = page.locator(".popover")
        self.candidates = page.locator(".candidate b")

    def visit(self, url: str) -> "Writer":
        self.page.goto(url)
        return self.ready()

    def ready(self) -> "Writer":
        expect(self.textarea).to_be_editable(timeout=60_000)
        return self

    def wait_for_model(self) -> None:
        expect(self.page.locator(".model")).to_have_attribute(
            "data-state", "ready", timeout=600_000
        )

    def wait_until_ranked(self) -> None:
        """Until the model has ranked every finding in sight."""
        expect(self.marks.first).to_be_attached()
        expect(self.page.locator(".editor")).to_have_attribute(
            "aria-busy", "false", timeout=120_000
        )

    def paste(self, text: str) -> None:
        self.textarea.focus()
        self.page.keyboard.insert_text(text)

    def open(self, text: str, occurrence: int = 0) -> None:
        """Click a highlight. It lies under the textarea, which takes the click."""
        mark = self.marks.filter(has_text=text).nth(occurrence)
        mark.scroll_into_view_if_needed()
        box = mark.evaluate("mark => mark.getClientRects()[0].toJSON()")
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(self.popover).to_be_visible()

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name).first

    def wait_until_saved(self) -> None:
        expect(self.page.locator(".status")).to_have_attribute(
            "data-state", "saved", timeout=30_000
        )

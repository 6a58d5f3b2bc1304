import os

import pytest
from playwright.sync_api import expect, sync_playwright

from db.store import Store
from scripts.app_driver import App, Writer, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def page(browser):
    """A fresh page that must throw nothing and fetch nothing from another host."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    problems = []
    context.on("weberror", lambda error: problems.append(error.error))
    context.route(
        lambda url: not url.startswith("http://127.0.0.1:"),
        lambda route: (problems.append(route.request.url), route.abort()),
    )
    yield context.new_page()
    context.close()
    assert problems == []


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    environment = {"HIRAKU_DATABASE_URL": "", "HIRAKU_MODEL": ""}
    running = App(tmp_path_factory.mktemp("home"), environment=environment)
    yield running
    running.kill()


@pytest.fixture
def stored(app):
    store = Store.open(f"sqlite:///{app.home}/hiraku.sqlite3")
    for draft in store.drafts():
        store.delete_draft(draft.id)
    store.prefer("language", "ja")
    store.prefer("level", "N2")
    return store


@pytest.fixture
def writer(page, app, stored):
    return Writer(page).visit(app.url)


@pytest.fixture
def shot(page):
    """Saves a screenshot into the folder that SCREENSHOTS names, if it is set."""

    def save(name):
        if folder := os.environ.get("SCREENSHOTS"):
            page.wait_for_timeout(700)
            page.screenshot(path=f"{folder}/{name}.png")

    return save

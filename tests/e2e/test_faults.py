"""The app when things go wrong: a plain message, and nothing lost."""

import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from db.records import Save
from db.store import Store
from scripts.app_driver import App, Writer, free_port
from tests.e2e.test_day import upload

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    """It has no model, and no network to fetch one from."""
    home = tmp_path_factory.mktemp("home")
    environment = {"HIRAKU_DATABASE_URL": "", "HIRAKU_MODEL": "", "HF_HUB_CACHE": str(home / "hub")}
    running = App(
        home, environment=environment | {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}"}
    )
    yield running
    running.kill()


def test_without_a_network_the_lexicon_answers(writer, page):
    writer.paste("寺を建立した。")
    writer.open("を建立した")
    expect(writer.candidates.first).to_have_text("を建てた")
    expect(page.locator(".model")).to_contain_text("インターネットにつながっているか")


@pytest.mark.skipif(sys.platform != "linux", reason="sets a process's limits")
def test_on_a_full_disk_the_text_waits_in_the_browser(writer, page, app, stored, shot):
    writer.paste("門は古い。")
    writer.wait_until_saved()
    server = psutil.Process(app.process.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (0, usual[1]))
    try:
        writer.paste("寺を建立した。")
        expect(page.locator(".notice")).to_contain_text("いっぱいかもしれません")
        expect(writer.marks).to_have_text(["を建立した"])
        shot("full-disk")
        page.get_by_role("radio", name="N4").click()
        expect(page.get_by_text("データベースを使えません")).to_be_visible()
        shot("full-disk-setting")
    finally:
        server.rlimit(psutil.RLIMIT_FSIZE, usual)
    writer.button("もう一度試す").click()
    expect(writer.ready().textarea).to_have_value("門は古い。寺を建立した。")
    assert [draft.opening for draft in stored.drafts()] == ["門は古い。寺を建立した。"]


def test_a_locked_database_is_named_and_the_text_saved_afterwards(writer, page, app, stored):
    with closing(sqlite3.connect(app.home / "hiraku.sqlite3")) as other:
        other.execute("BEGIN EXCLUSIVE")
        writer.paste("門は古い。")
        expect(page.locator(".notice")).to_contain_text("ほかのプログラム", timeout=60_000)
    writer.wait_until_saved()
    assert [draft.opening for draft in stored.drafts()] == ["門は古い。"]


def test_a_text_past_the_limit_is_refused_but_kept(writer, page, stored):
    writer.button("ファイル").click()
    upload(page, "a.txt", "門は古い。".encode() * 1_000_000)
    expect(page.get_by_text("文章が500,000字をこえています")).to_be_visible()
    page.reload()
    writer.ready().paste("old gate " * 56_000)
    expect(page.locator(".notice")).to_contain_text("500,000字までです")
    assert [draft.length for draft in stored.drafts()] == [504_000]


def test_a_newer_database_is_named_and_left_alone(page, tmp_path, shot):
    path = tmp_path / "hiraku.sqlite3"
    Store.open(f"sqlite:///{path}").save(Save("a" * 32, "e", 1, "", "門は古い。"))

    def set_version(version):
        with closing(sqlite3.connect(path)) as database, database:
            (old,) = database.execute("SELECT version_num FROM alembic_version").fetchone()
            database.execute("UPDATE alembic_version SET version_num = ?", [version])
        return old

    ours, app = set_version("9999"), App(tmp_path, environment={"HIRAKU_MODEL": str(tmp_path)})
    try:
        page.goto(app.url)
        expect(page.get_by_text("もっと新しいHiraku")).to_be_visible()
        expect(page.get_by_test_id("stException")).to_have_count(0)
        shot("newer")
        assert set_version(ours) == "9999"
        page.get_by_role("button", name="もう一度試す").click()
        expect(Writer(page).ready().textarea).to_have_value("門は古い。")
    finally:
        app.kill()

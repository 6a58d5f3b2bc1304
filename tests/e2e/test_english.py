"""English on the Write, Grade, Examples and Settings pages."""

import pytest
from playwright.sync_api import expect

from core.assets import read_table
from core.files.writing import grid_to_csv
from scripts.fit_english_grader import SCHOOL_YEARS
from tests.core.test_rewriters import completion, scripted  # noqa: F401
from tests.e2e.test_day import downloaded, upload

pytestmark = pytest.mark.slow
TEXT = "The gate was erected in 1607. It is adjacent to the hall, and was used for twelve consecutive years."
LONG = 600_000


@pytest.fixture(autouse=True)
def fresh(stored):
    stored.prefer("chat_url", "")
    for passage in stored.passages():
        stored.delete_passage(passage.id)


def test_write_simplify_and_go_on_to_examples(writer, page, stored, shot):
    writer.paste(TEXT)
    writer.wait_for_model()
    writer.wait_until_ranked()
    writer.open("erected")
    shot("english")
    writer.candidates.get_by_text("built", exact=True).click()
    writer.button("原文").click()
    page.locator(".source textarea").fill("門は慶長十三年に建てられた。十二年続けて使われた。")
    expect(page.locator(".warnings")).to_contain_text("「慶長十三年」が、訳にありません")
    writer.button("まとめてやさしくする").click()
    expect(page.locator(".rounds li")).to_have_count(2)
    expect(page.locator(".histogram")).to_be_visible()
    shot("rounds")
    assert [(row["language"], row["entry"]) for row in stored.export()] == [("en", "build")]

    writer.open("consecutive")
    writer.popover.get_by_role("button", name="例文").click()
    expect(page.locator(".marked mark").first).to_have_text(
        "consecutive", timeout=LONG, ignore_case=True
    )
    page.get_by_role("radio", name="残す").first.click()
    assert "<li>consecutive</li>" in downloaded(page, "穴うめプリント").decode().lower()
    shot("examples")
    assert [row["action"] for row in stored.export() if row["kind"] == "example"] == ["keep"]


def test_a_server_is_off_until_set_up_and_is_named(writer, page, app, stored, scripted, shot):  # noqa: F811
    server, replies, received = scripted
    replies += [(500, ""), completion("The gate is old.")]
    page.get_by_role("link", name="設定").click()
    page.get_by_label("アドレス").fill(server.url)
    page.get_by_label("モデルの名前", exact=True).fill("m")
    page.get_by_label("キー（").fill("s3cret")
    page.get_by_role("button", name="保存する").click()
    expect(page.get_by_text(f"{server.host} へ送られます")).to_be_visible()
    shot("settings")
    page.get_by_role("link", name="書く").click()
    expect(page.locator(".destination")).to_contain_text(server.host)
    assert received == []
    writer.ready().button("原文").click()
    page.locator(".source textarea").fill("門は古い。")
    writer.button("英語に訳す").click()
    expect(page.locator(".notice")).to_contain_text("HTTP 500", timeout=LONG)
    writer.button("英語に訳す").click()
    expect(writer.textarea).to_have_value("The gate is old.")
    assert received[0][0] == "Bearer s3cret"
    assert not any(b"s3cret" in path.read_bytes() for path in app.home.rglob("*") if path.is_file())


def test_grade_find_uses_and_train_on_a_textbook(page, app, stored, shot):
    stored.add_passage("寺", "本堂は江戸時代に再建されました。")
    stored.add_passage("Gate", TEXT + " This is a book that shows <b>houses</b> in Asia.")
    page.set_viewport_size({"width": 1366, "height": 1500})
    page.goto(f"{app.url}/grade")
    expect(page.locator(".marked")).to_contain_text(
        "that中3 関係代名詞 shows <b>houses</b>", timeout=LONG
    )
    shot("grade-english")
    page.get_by_role("tab", name="同じ使い方").click()
    page.get_by_role("textbox", name="例文").fill("I bought a notebook that was made in America.")
    page.keyboard.press("Control+Enter")
    page.get_by_role("combobox", name="語", exact=True).click()
    page.get_by_role("option", name="that").click()
    expect(page.locator(".marked mark").first).to_have_text("that")

    page.get_by_role("tab", name="自分の英語教科書").click()
    rows = [(text, year) for year, _, text in list(read_table(SCHOOL_YEARS))[::25]]
    upload(page, "book.csv", grid_to_csv([("本文", "学年"), *rows]))
    page.get_by_role("button", name="学習する", exact=True).click()
    expect(page.get_by_text("テストの正答率")).to_be_visible(timeout=LONG)
    shot("textbook")
    page.get_by_role("tab", name="文章をくらべる").click()
    expect(page.locator("[role=grid]").first).to_contain_text("自分の教科書では")


@pytest.mark.parametrize("path", ["grade", "examples", "annotate", "results", "settings"])
def test_a_page_survives_changing_its_language(page, app, stored, path):
    stored.prefer("rewriter", "words")
    page.goto(f"{app.url}/{path}")
    for language, link in (("English", "Settings"), ("日本語", "設定")) * 2:
        page.get_by_role("radio", name=language, exact=True).click()
        expect(page.get_by_role("link", name=link)).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(page.get_by_test_id("stException")).to_have_count(0)
    assert stored.preferences()["rewriter"] == "words"

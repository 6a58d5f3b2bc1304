"""The Write page in real Chromium, with the real model and database."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from scripts.app_driver import Writer
from tests.e2e.test_day import upload

pytestmark = pytest.mark.slow


def accept(writer, finding, wording, occurrence=0):
    writer.open(finding, occurrence)
    writer.candidates.get_by_text(wording, exact=True).click()


def test_paste_choose_undo_reload(writer, stored):
    text = "1階には、半円形の窓を配置している。"
    writer.wait_for_model()
    writer.paste(text)
    expect(writer.marks).to_have_text(["半円形", "を配置している"])
    expect(writer.page.locator(".left")).to_have_text("2")
    writer.wait_until_ranked()
    accept(writer, "を配置している", "がある")
    expect(writer.textarea).to_have_value("1階には、半円形の窓がある。")
    expect(writer.page.locator(".left")).to_have_text("1")

    writer.button("元に戻す").click()
    expect(writer.textarea).to_have_value(text)
    writer.wait_until_ranked()
    accept(writer, "を配置している", "を置いている")
    writer.wait_until_saved()
    writer.page.reload()
    expect(writer.ready().textarea).to_have_value("1階には、半円形の窓を置いている。")

    (row,) = stored.export()
    assert (row["text"], row["original"], row["candidate"]) == (
        text,
        "を配置している",
        "を置いている",
    )
    assert row["candidates"][row["rank"] - 1]["text"] == "を置いている"
    assert "xlm-roberta-base" in row["signature"] and row["annotator"]
    assert [(earlier["candidate"], earlier["undone"]) for earlier in row["history"]] == [
        ("がある", True)
    ]


def test_keyboard_alone(writer, stored):
    writer.paste("寺を建立した。景観がいい。屋根は檜皮葺。概ね古い。")
    expect(writer.marks).to_have_count(4)
    keyboard = writer.page.keyboard
    keyboard.press("Alt+ArrowDown")
    expect(writer.candidates.first).to_have_text("を建てた")
    keyboard.press("1")
    keyboard.press("Alt+ArrowDown")
    keyboard.press("Tab")
    keyboard.insert_text("見晴らし")
    keyboard.press("Enter")
    expect(writer.textarea).to_have_value(re.compile("^寺を建てた。見晴らしがいい。"))
    keyboard.press("Alt+ArrowDown")
    keyboard.press("Enter")
    keyboard.press("Alt+ArrowDown")
    keyboard.press("0")
    expect(writer.textarea).to_have_value(re.compile("檜皮葺＜＝.+＞。概ね古い。$"))
    expect(writer.marks.filter(has_text=re.compile("概ね|檜皮葺"))).to_have_count(0)
    writer.wait_until_saved()
    assert [row["action"] for row in stored.export()] == ["accept", "type", "explain", "keep"]


def test_the_browsers_own_undo_and_redo_are_recorded(writer, stored):
    writer.paste("寺を建立した。")
    accept(writer, "を建立した", "を建てた")
    for keys, text, undone in (("z", "寺を建立した。", True), ("Shift+z", "寺を建てた。", False)):
        writer.page.keyboard.press(f"ControlOrMeta+{keys}")
        expect(writer.textarea).to_have_value(text)
        writer.wait_until_saved()
        assert [row["undone"] for row in stored.export()] == [undone]


def test_choices_return_with_the_text_that_the_browser_restores(writer, stored):
    keyboard = writer.page.keyboard
    writer.paste("寺を建立した。")
    accept(writer, "を建立した", "を建てた")
    writer.button("元に戻す").click()
    keyboard.press("ControlOrMeta+z")
    expect(writer.textarea).to_have_value("寺を建てた。")
    keyboard.press("ControlOrMeta+a")
    keyboard.press("Delete")
    keyboard.press("ControlOrMeta+z")
    writer.wait_until_saved()
    assert [row["undone"] for row in stored.export()] == [False]
    writer.button("元に戻す").click()
    expect(writer.textarea).to_have_value("寺を建立した。")


def test_a_key_without_a_candidate_is_not_typed_and_an_edited_wording_is_not_undone(writer):
    writer.paste("屋根は檜皮葺。寺を建立した。")
    writer.open("檜皮葺")
    writer.page.keyboard.press("3")
    writer.page.keyboard.press("Escape")
    accept(writer, "を建立した", "を建てた")
    writer.page.keyboard.press("Backspace")
    writer.page.keyboard.insert_text("ました")
    expect(writer.textarea).to_have_value("屋根は檜皮葺。寺を建てました。")
    expect(writer.button("元に戻す")).to_be_disabled()


def test_the_clicked_occurrence_is_the_one_changed_and_stored(writer, stored):
    writer.paste("𠮷野の景観\n\n𠮷野の古い景観")
    accept(writer, "景観", "景色", occurrence=1)
    expect(writer.textarea).to_have_value("𠮷野の景観\n\n𠮷野の古い景色")
    writer.wait_until_saved()
    assert [(row["text"], row["start"], row["end"]) for row in stored.export()] == [
        ("𠮷野の古い景観", 5, 7)
    ]


def test_typing_with_an_ime_submits_and_picks_nothing(writer, stored):
    writer.paste("寺を建立した。")
    writer.open("を建立した")
    expect(writer.candidates.first).to_be_visible()
    ime = writer.page.context.new_cdp_session(writer.page)

    def compose(reading, key, confirmed):
        ime.send(
            "Input.imeSetComposition", {"text": reading, "selectionStart": 3, "selectionEnd": 3}
        )
        writer.page.wait_for_timeout(400)
        ime.send(
            "Input.dispatchKeyEvent",
            {"type": "rawKeyDown", "key": key, "windowsVirtualKeyCode": 229},
        )
        ime.send("Input.insertText", {"text": confirmed})

    writer.page.keyboard.press("Tab")
    compose("たてる", "Enter", "建てる")
    expect(writer.popover.get_by_label("自分で書く")).to_have_value("建てる")
    writer.page.keyboard.press("Escape")
    writer.open("を建立した")
    writer.textarea.evaluate("area => area.setSelectionRange(7, 7)")
    compose("たてる", "1", "建てる")
    expect(writer.textarea).to_have_value("寺を建立した。建てる")
    writer.wait_until_saved()
    assert stored.export() == []


def test_ten_quick_accepts_while_the_engine_is_busy(writer, stored):
    writer.wait_for_model()
    busy = "".join(f"{n}番の窓を設け、景観を維持する。" for n in range(30))
    writer.paste("寺を建立した。" * 10 + "\n" + busy)
    writer.open("を建立した")
    expect(writer.candidates.first).to_have_text("を建てた")
    for _ in range(10):
        expect(writer.candidates.first).to_be_visible()
        writer.page.keyboard.press("1")
        writer.page.keyboard.press("Alt+ArrowDown")
    expect(writer.textarea).to_have_value("寺を建てた。" * 10 + "\n" + busy)
    writer.wait_until_saved()
    assert [row["candidate"] for row in stored.export()] == ["を建てた"] * 10


def test_a_double_click_accepts_once(writer, stored):
    writer.paste("寺を建立した。")
    writer.open("を建立した")
    writer.candidates.first.dblclick()
    writer.wait_until_saved()
    assert len(stored.export()) == 1


def test_a_download_holds_the_last_keystroke(writer):
    writer.paste("これで終わり")
    with writer.page.expect_download() as download:
        writer.button("ダウンロード").click()
    assert Path(download.value.path()).read_text(encoding="utf-8") == "これで終わり"


def test_choices_survive_another_page_and_a_reload(writer, stored):
    page = writer.page
    writer.paste("寺を建立した。景観がいい。概ね古い。意匠がいい。意匠を見る。")
    accept(writer, "を建立した", "を建てた")
    accept(writer, "景観", "景色")
    writer.open("意匠")
    writer.button("同じ語をすべて").click()
    accept(writer, "概ね", "だいたい")
    writer.wait_until_saved()
    page.get_by_role("link", name="結果").click()
    expect(page.locator(".js-plotly-plot .bars .point").first).to_be_attached()
    page.get_by_role("tab", name="書き出しと取り込み").click()
    with page.expect_download() as download:
        writer.button("JSON Lines").click()
    lines = Path(download.value.path()).read_text(encoding="utf-8").splitlines()
    assert [json.loads(line) for line in lines] == stored.export()
    assert len(lines) == 4
    page.get_by_role("link", name="書く").click()
    writer.ready().page.reload()
    expect(writer.ready().textarea).to_have_value(
        "寺を建てた。景色がいい。だいたい古い。意匠がいい。意匠を見る。"
    )
    expect(page.locator(".text-level")).to_have_text(re.compile("N"))
    expect(writer.marks).to_have_count(0)
    writer.button("元に戻す").click()
    expect(writer.marks).to_have_text(["概ね"])


def test_users_text_stays_text(writer):
    text = "Adults $5, children $2. *注* 余震<あとの 地震> ![x](y) <img src=z> 直す 骨 写真 景観"
    writer.paste(text)
    writer.open("景観")
    expect(writer.page.locator(".candidate").first).to_contain_text("<img src=z> 直す 骨 写真")
    assert writer.page.locator(".backdrop").text_content() == text
    expect(writer.textarea).to_have_attribute("lang", "ja")
    writer.wait_until_saved()
    writer.button("下書き").click()
    listed = writer.page.get_by_role("dialog").get_by_text(text, exact=True)
    expect(listed).to_be_visible()
    assert listed.evaluate("node => node.closest('[lang]').lang") == "ja"
    assert writer.page.locator("img[src=y], img[src=z]").count() == 0


def test_drafts_are_listed_reopened_and_deleted(writer, app):
    writer.paste("未発表の解説です。")
    writer.wait_until_saved()
    writer.button("見本").click()
    writer.page.get_by_text("お寺の解説").click()
    expect(writer.textarea).to_have_value(re.compile("^本堂は"))
    writer.button("下書き").click()
    dialog = writer.page.get_by_role("dialog")
    dialog.get_by_role("button", name="開く").nth(1).click()
    expect(writer.textarea).to_have_value("未発表の解説です。")
    writer.button("下書き").click()
    dialog.get_by_role("button", name="削除").nth(1).click()
    dialog.get_by_role("button", name="完全に削除する").click()
    expect(writer.textarea).to_have_value("")
    assert not any("未発表".encode() in path.read_bytes() for path in app.home.glob("hiraku.*"))


def test_level_and_language_can_be_changed_and_are_remembered(writer, stored):
    page = writer.page
    writer.paste("人が増加する。")
    writer.wait_until_saved()
    page.get_by_role("radio", name="N4").click()
    expect(writer.marks).to_have_text(["が増加する"])
    page.get_by_role("radio", name="English").click()
    expect(page.get_by_text("Findings left")).to_be_visible()
    page.get_by_role("radio", name="日本語").click()
    expect(page.get_by_text("難しいところ")).to_be_visible()
    page.get_by_role("radio", name="English").click()
    expect(page.get_by_text("Findings left")).to_be_visible()
    page.reload()
    expect(writer.ready().marks).to_have_text(["が増加する"])
    expect(writer.button("Simplify all")).to_be_enabled()
    assert stored.preferences().get("english_reader", "10") == "10"


def test_simplify_all_is_reviewed_and_stored_as_no_ones_choice(writer, stored):
    writer.wait_for_model()
    writer.paste("寺を建立した。本を購入した。哺乳綱です。門は焼失した。")
    expect(writer.marks).to_have_count(4)
    writer.button("まとめてやさしくする").click()
    changes = writer.page.locator(".review .change")
    expect(changes).to_have_count(3)
    expect(writer.page.locator(".remaining")).to_have_text("哺乳綱")
    changes.first.get_by_role("button", name="使う", exact=True).click()
    expect(changes).to_have_count(2)
    changes.first.get_by_role("button", name="使わない").click()
    writer.button("すべて使う").click()
    expect(writer.textarea).to_have_value("寺を建てた。本を購入した。哺乳綱です。門は焼けた。")
    writer.wait_until_saved()
    assert stored.export() == []


def test_two_tabs_on_one_draft_lose_nothing(writer, stored):
    writer.paste("寺")
    writer.wait_until_saved()
    other = Writer(writer.page.context.new_page()).visit(writer.page.url)
    other.paste("の門")
    other.wait_until_saved()
    writer.paste("です")
    expect(writer.page.locator(".notice")).to_contain_text("新しい下書き")
    assert {draft.opening for draft in stored.drafts()} == {"寺の門", "寺です"}
    writer.page.reload()
    expect(writer.ready().textarea).to_have_value("寺です")


def test_what_is_typed_while_the_server_is_down_is_saved_afterwards(writer, app, stored):
    writer.paste("門は古い。")
    writer.wait_until_saved()
    app.kill()
    writer.paste("庭は広い。")
    expect(writer.page.locator(".notice")).to_contain_text("つながりません")
    app.start()
    expect(writer.page.locator(".status")).to_have_attribute("data-state", "saved", timeout=90_000)

    url = writer.page.url
    app.kill()
    writer.paste("池がある。")
    writer.page.goto("about:blank")
    app.start()
    expect(writer.visit(url).textarea).to_have_value("門は古い。庭は広い。池がある。")
    assert len(stored.drafts()) == 1


def test_an_unedited_download_equals_the_input(writer):
    text = "寺は 山に\nあります。"
    writer.paste(text)
    with writer.page.expect_download() as download:
        writer.button("ダウンロード").click()
    assert Path(download.value.path()).read_bytes() == text.encode()


def test_a_file_with_crlf_stores_the_clicked_term(writer, stored):
    text = "𠮷野の伽藍\r\n古い伽藍"
    writer.button("ファイル").click()
    upload(writer.page, "a.txt", text.encode())
    expect(writer.marks).to_have_text(["伽藍", "伽藍"])
    with writer.page.expect_download() as download:
        writer.button("ダウンロード").click()
    assert Path(download.value.path()).read_bytes() == text.encode()
    writer.open("伽藍", 1)
    writer.button("説明をつける").click()
    writer.wait_until_saved()
    assert [(r["text"], r["start"], r["end"]) for r in stored.export()] == [("古い伽藍", 2, 4)]

"""The heritage writer's day, from a catalogue to the files for the curator."""

import io
import re

import openpyxl
import pytest
from playwright.sync_api import expect

from core.files.reading import read_document
from core.files.writing import grid_to_xlsx
from core.glossary import Term
from core.ja.furigana import with_brackets
from scripts.app_driver import Writer
from tests.core.files.test_documents import run, word_file

pytestmark = pytest.mark.slow
EXCEL = re.compile("Excel$")
HARD = "本堂は慶長十二年の再建と伝えられ、入母屋造、檜皮葺。\n内陣に像を安置する。"
ROWS = [
    ["町の文化財"],
    ["管理番号", "名称", "解説"],
    ["006", "庭", "庭は広いです。"],
    ["007", "本堂", HARD],
    ["008", "=山門", "内陣の前に門を建立した。"],
    ["009", "塀", ""],
]


@pytest.fixture(autouse=True)
def fresh(stored):
    for catalogue in stored.catalogues():
        stored.delete_catalogue(catalogue.id)
    stored.change_glossary((), [term.word for term in stored.words().glossary.terms])
    stored.restore_advice()


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def downloaded(page, name):
    with page.expect_download() as download:
        page.get_by_role("button", name=name).first.click()
    return download.value.path().read_bytes()


def sheet(content):
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)


def with_readings(content, name):
    document = read_document(content, name)
    return with_brackets(document.text, document.readings)


def test_the_whole_day(page, app, stored, shot):
    page.goto(f"{app.url}/catalogue")
    upload(page, "目録.xlsx", grid_to_xlsx(ROWS))
    page.get_by_role("button", name="開く", exact=True).click()
    expect(page.get_by_text("3行のうち0行に手を入れ")).to_be_visible()
    page.get_by_role("button", name="難しい行から直す").click()
    writer = Writer(page).ready()
    expect(writer.textarea).to_have_value(HARD)

    writer.open("を安置する")
    writer.candidates.get_by_text("を置く", exact=True).click()
    writer.open("檜皮葺")
    writer.popover.get_by_label("説明").fill("木の皮の屋根")
    writer.popover.get_by_label("いつもこれを使う").check()
    shot("explain")
    writer.button("説明をつける").click()
    page.locator("[data-rule=era-year] summary").click()
    page.locator("[data-rule=era-year]").get_by_role("button", name="直す").click()
    edited = "本堂は慶長十二年（1607年）の再建と伝えられ、入母屋造、檜皮葺＜＝木の皮の屋根＞。\n内陣に像を置く。"
    expect(writer.textarea).to_have_value(edited)

    writer.textarea.evaluate("t => (t.focus(), t.setSelectionRange(18, 23))")
    page.keyboard.insert_text("で")
    expect(page.locator(".warnings")).to_contain_text("言い切りになりました")
    shot("warning")
    page.keyboard.press("Control+z")
    expect(page.locator(".warnings")).to_be_hidden()

    writer.button("ふりがな・書き出し").click()
    page.locator(".preview ruby", has_text="内陣").click()
    page.locator(".finish").get_by_label("読み").fill("うちじん")
    shot("furigana")
    writer.button("この読みを覚える").click()
    expect(page.locator(".preview")).to_contain_text("内陣うちじん")
    assert "内陣(うちじん)に像(ぞう)を置(お)く。" in with_readings(
        downloaded(page, "Word"), "a.docx"
    )
    assert downloaded(page, "読みなし").decode() == edited + "\n"
    page.keyboard.press("Escape")

    writer.button("完了して次へ").click()
    expect(writer.textarea).to_have_value(ROWS[4][2])
    page.get_by_role("button", name="目録").click()
    page.get_by_role("button", name="残りの2行をまとめて").click()
    expect(page.get_by_text("3行のうち3行に手を入れ、1行が完了")).to_be_visible(timeout=600_000)
    shot("catalogue")

    table = sheet(downloaded(page, EXCEL))
    assert [[cell or "" for cell in row[:3]] for row in table[1:]] == ROWS[1:]
    assert table[1][3:6] == ("やさしい文", "レベル（前）", "レベル（後）")
    assert table[3][3] == edited and table[4][3].endswith("門を建てた。")
    assert table[4][6].startswith("内陣(うちじん)")
    assert "'=山門" in downloaded(page, "CSV").decode("utf-8-sig")
    for label, name in (("Word", "a.docx"), ("HTML", "a.html")):
        assert with_readings(downloaded(page, label), name).count("内陣(うちじん)") == 2
    changes = "\n".join(row[3] for row in sheet(downloaded(page, "新旧対照表（Excel）")))
    for change in (
        "を安置する → を置く［言いかえ辞典］",
        "（1607年）［文のアドバイス］",
        "木の皮の屋根＞［説明］",
    ):
        assert change in changes
    assert stored.words().glossary.terms == {
        Term("檜皮葺", explanation="木の皮の屋根"),
        Term("内陣", reading="うちじん"),
    }


def test_the_glossary_is_filled_from_a_file_and_from_the_editor(writer, page, app, stored, shot):
    writer.paste("寺を建立した。景観がよい。像を安置する。また建立する。")
    writer.open("景観")
    writer.button("いつもそのまま").click()
    writer.open("を建立した")
    writer.popover.get_by_label("いつもこれを使う").check()
    writer.popover.get_by_label("自分で書く").fill("をひらいた")
    writer.button("置きかえる").click()
    writer.wait_until_saved()
    assert stored.words().glossary.terms == {
        Term("景観", protected=True),
        Term("建立する", "ひらく"),
    }

    page.get_by_role("link", name="用語集").click()
    upload(page, "用語.csv", "用語,言い換え\r\n安置,まつる\r\n".encode("cp932"))
    page.get_by_role("button", name="1語を加える").click()
    expect(page.get_by_role("button", name="1語を加える")).to_be_hidden()
    page.get_by_role("textbox", name="語", exact=True).fill("![x](y)")
    page.get_by_role("button", name="加える", exact=True).click()
    expect(page.locator("[role=grid]")).to_contain_text("![x](y)")
    shot("glossary")
    assert [row[0] for row in sheet(downloaded(page, EXCEL))] == [
        "語",
        "![x](y)",
        "安置",
        "建立する",
        "景観",
    ]

    page.get_by_role("link", name="書く").click()
    for finding, first in (("を安置する", "をまつる"), ("建立する", "ひらく")):
        writer.ready().open(finding)
        expect(writer.candidates.first).to_have_text(first)
        page.keyboard.press("Escape")


def test_a_word_file_opens_and_advice_is_fixed_or_dismissed_for_good(writer, page):
    writer.button("ファイル").click()
    upload(page, "a.pdf", b"%PDF-1.4")
    expect(page.get_by_text("ファイルが途中で切れている")).to_be_visible()
    upload(page, "a.docx", word_file(run("門は古い。庭は広い。池がある。")))
    expect(writer.textarea).to_have_value("門は古い。庭は広い。池がある。\n名称\n本堂\n町の博物館")
    rule = page.locator("[data-rule=polite]")
    rule.locator("summary").click()
    rule.get_by_role("button", name="このままにする").first.click()
    expect(rule.locator(".change")).to_have_count(2)
    page.reload()
    rule.locator("summary").click()
    rule.get_by_role("button", name="すべて直す（2）").click()
    expect(writer.textarea).to_have_value(
        "門は古い。庭は広いです。池があります。\n名称\n本堂\n町の博物館"
    )
    expect(rule).to_be_hidden()

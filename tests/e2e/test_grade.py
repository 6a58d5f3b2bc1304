"""The teacher's day on the Grade page."""

import io
import re
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from scripts.app_driver import Writer

pytestmark = pytest.mark.slow
ARTICLE = "寺は江戸時代に建立された。<b>$5</b> ![x](y) の景観は概ね当時のままである。"
TITLE = "*記事* <i>1</i> ![x](y)"


@pytest.fixture
def teacher(page, app, stored):
    for passage in stored.passages():
        stored.delete_passage(passage.id)
    stored.set_known(())
    page.goto(f"{app.url}/grade")
    return page


def button(page, name):
    return page.get_by_role("button", name=name).first


def test_compare_load_known_words_print_and_send(teacher, stored):
    page = teacher
    handout = {
        "name": "プリント.txt",
        "mimeType": "text/plain",
        "buffer": "髙い山に\r\n登ります。".encode("cp932"),
    }
    page.locator("input[type=file]").first.set_input_files(handout)
    expect(page.get_by_text("プリント.txt")).to_be_visible()
    page.get_by_label("文章を貼り付ける").fill(ARTICLE)
    page.get_by_label("題（").fill(TITLE)
    button(page, "調べる").click()
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    assert [p.title for p in stored.passages()] == ["プリント", TITLE]
    expect(page.locator(".st-key-passage_title")).to_contain_text(TITLE)
    expect(page.get_by_text("<b>$5</b> ![x](y) の景観")).to_be_visible()
    expect(page.get_by_text("文章が短いので")).to_be_visible()

    workbook = openpyxl.Workbook()
    for row in [["けいかん", "景観", "view"], ["こんりゅう", "建立します", "build"]]:
        workbook.active.append(row)
    workbook.save(file := io.BytesIO())
    page.get_by_role("tab", name="習った語").click()
    upload = {
        "name": "words.xlsx",
        "mimeType": "application/octet-stream",
        "buffer": file.getvalue(),
    }
    expect(page.get_by_text("語彙表から加える")).to_be_visible()
    page.locator("input[type=file]").last.set_input_files(upload)
    button(page, "2語を加える").click()
    expect(page.get_by_label("習った語（2語）")).to_have_value("建立する\n景観")

    page.get_by_role("tab", name="文章をくらべる").click()
    expect(page.get_by_text("が、習った語です")).to_be_visible()
    with page.expect_download() as download:
        button(page, "印刷用").click()
    sheet = Path(download.value.path()).read_text(encoding="utf-8")
    assert "<td>概ね</td><td>おおむね</td>" in sheet
    assert "景観" not in sheet and "<i>" not in sheet

    button(page, "で直す").click()
    writer = Writer(page).ready()
    expect(writer.textarea).to_have_value(ARTICLE)
    expect(writer.marks).to_have_text(["江戸時代", "概ね"])
    expect(page.locator(".before")).to_have_text(re.compile(r"はじめは N\d"))
    assert page.locator("img[src=y]").count() == 0


def test_a_text_that_cannot_be_graded_stays_with_the_reason(teacher, stored):
    teacher.get_by_label("文章を貼り付ける").fill("절은 산에 있습니다.")
    button(teacher, "調べる").click()
    expect(teacher.get_by_text("日本語や英語の文章ではありません。")).to_be_visible()
    expect(teacher.get_by_label("文章を貼り付ける")).to_have_value("절은 산에 있습니다.")
    assert stored.passages() == []


def test_the_easier_of_two_words(teacher):
    teacher.get_by_role("tab", name="2つの語").click()
    teacher.get_by_label("1つ目の語").fill("購入する")
    teacher.get_by_label("2つ目の語").fill("買う")
    button(teacher, "くらべる").click()
    expect(teacher.get_by_text("「買う」のほうが「購入する」よりやさしい語です。")).to_be_visible()


def test_users_text_stays_text_on_the_page_and_its_chart(teacher):
    text = "Adults $5, children $2. *注* 余震<あとの 地震> ![x](y)"
    teacher.get_by_label("文章を貼り付ける").fill(f"{text}\n\n{'古い寺の門を見ます。' * 5}")
    teacher.get_by_label("題（").fill(text)
    button(teacher, "調べる").click()
    expect(teacher.locator(".st-key-passage_title")).to_contain_text(text)
    point = teacher.locator(".scatterlayer .point").first
    point.hover(force=True)
    expect(teacher.locator(".hovertext")).to_contain_text(text[:40])


def test_the_open_tab_stays_when_the_language_changes(teacher):
    teacher.get_by_role("tab", name="2つの語").click()
    expect(teacher.get_by_label("1つ目の語")).to_be_visible()
    teacher.get_by_role("radio", name="English", exact=True).click()
    expect(teacher.get_by_role("tab", selected=True)).to_contain_text(re.compile("two words", re.I))

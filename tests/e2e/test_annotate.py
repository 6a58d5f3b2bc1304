"""A lead and two annotators, from a draft to the agreement figure."""

import pytest
from playwright.sync_api import expect
from sklearn.metrics import cohen_kappa_score

from core.evaluation.study import Study
from db.records import Save
from tests.core.evaluation.test_figures import item
from tests.e2e.test_day import downloaded, upload

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def fresh(stored):
    for study in stored.studies():
        stored.delete_study(study.id)
    stored.prefer("mode", "full")


def sit_down(page, app, name):
    page.goto(f"{app.url}/annotate")
    page.get_by_role("combobox", name="評価する人").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator(".judging .candidate").first).to_be_visible()
    expect(page.locator(".judging")).to_be_focused()


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def saved(page):
    expect(page.locator(".judging .status")).to_have_attribute("data-state", "saved")


def test_two_annotators_through_to_the_agreement_figure(page, app, stored, shot):
    stored.save(
        Save("a" * 32, "e", 1, "", "像を安置する。正面に窓が設けられている。![x](y)寺を建立した。")
    )
    page.goto(f"{app.url}/annotate")
    page.get_by_label("調査の名前").fill("寺の調査")
    page.get_by_role("combobox", name="下書き").click()
    page.get_by_role("option", name="像を安置する").click()
    page.keyboard.press("Escape")
    page.get_by_placeholder("分野", exact=True).fill("文化財")
    shot("study")
    page.get_by_role("button", name="調査を作る").click()
    expect(page.get_by_role("combobox", name="評価する人")).to_be_visible(timeout=600_000)

    given = {}
    for name, shift in (("花子", 0), ("太郎", 1)):
        sit_down(page, app, name)
        expect(page.locator(".judging [aria-pressed=true]")).to_have_count(0)
        assert "hiraku" not in page.locator(".judging").inner_text()
        shot("annotate")
        for _ in range(3):
            current = page.locator(".item").get_attribute("data-item")
            for text in page.locator(".judging .candidate b").all_inner_texts():
                rating = 1 + (len(text) + shift * ("置" in text)) % 3
                given.setdefault((current, text), []).append(rating)
                press(page, str(rating) * 2)
        expect(page.get_by_text("すべて終わりました")).to_be_visible()
        saved(page)
    kappa = cohen_kappa_score(
        *zip(*given.values(), strict=True), labels=[1, 2, 3], weights="quadratic"
    )

    page.set_viewport_size({"width": 1366, "height": 1700})
    page.get_by_role("link", name="結果").click()
    page.get_by_role("tab", name="評価の結果").click()
    expect(page.get_by_text(f"3項目、{2 * len(given)}件の評価")).to_be_visible()
    expect(page.locator(".st-key-agreement_table [role=grid]")).to_contain_text(f"{kappa:.2f} [")
    shot("results")
    page.get_by_role("tab", name="不一致とエラー").click()
    page.get_by_role("radio", name="使える", exact=True).first.click()
    expect(page.get_by_role("radio", name="使える", exact=True).first).to_be_checked()
    shot("review")
    page.get_by_role("tab", name="書き出しと取り込み").click()
    exported = downloaded(page, "JSON Lines")
    assert exported.count(b'"type": "judgement"') == 2 * len(given) and b'"decision"' in exported
    upload(page, "a.jsonl", exported)
    page.get_by_role("button", name="取り込む", exact=True).click()
    expect(page.get_by_text("0行が新しい記録")).to_be_visible()


def test_an_answer_is_revised_after_a_reload_and_none_is_lost_while_the_server_is_down(
    page, app, stored
):
    items = [item(number) for number in range(4)]
    stored.add_study(Study("s", "調査", ["hiraku"], 1), items)
    stored.prefer("mode", "quick")
    sit_down(page, app, "花子")
    page.locator(".candidate").first.get_by_role("button", name="使える").dblclick()
    press(page, "2")
    press(page, "o")
    page.keyboard.insert_text("をまつる")
    page.locator(".own input").dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(page.locator(".own input")).to_be_focused()
    press(page, ["Enter", "n"])
    saved(page)
    app.kill()
    press(page, "h")
    app.start()
    page.reload()
    expect(page.locator(".item")).to_have_attribute("data-item", items[3].id)
    press(page, ["ArrowLeft"] * 3)
    expect(page.locator(".item")).to_have_attribute("data-item", items[0].id)
    press(page, "2")
    saved(page)
    rows = [row for row in stored.export() if row["type"] != "item"]
    assert [(r["flag"], r["wording"]) for r in rows if r["flag"]] == [
        ("done", ""),
        ("none", "をまつる"),
        ("not-hard", ""),
    ]
    assert sorted((r["accepted"], len(r["history"])) for r in rows if not r["flag"]) == [
        (False, 0)
    ] * 3 + [(False, 1)]


def test_users_text_stays_text_in_japanese_glyphs(page, app, stored):
    typed = "Adults $5, children $2. *注* 余震<あとの 地震> ![x](y) 直す 骨 写真"
    stored.add_study(Study("s", "調査", ["hiraku"], 1), [item(typed)])
    sit_down(page, app, "花子")
    shown = page.locator(".judging").get_by_text(typed).first
    expect(shown).to_be_visible()
    assert shown.evaluate("node => node.closest('[lang]').lang") == "ja"

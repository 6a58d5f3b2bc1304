"""Each page's main action, from the click until its result is drawn."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from playwright.sync_api import Locator, Page

from core.en.lexicon import lexicon as english_lexicon
from core.engine import Engine
from core.engines import Engines
from core.evaluation.study import Study, frozen, places
from core.files.reading import Record
from core.files.writing import grid_to_csv
from core.ja.levels import DEFAULT_READER
from core.ja.lexicon import lexicon
from db.store import Store

from ..app_driver import App, Writer
from .browsing import FURIGANA, INSERT, SIMPLIFY, browsing, pasted, running, timed
from .inputs import LENGTHS, Inputs, store_choices
from .measuring import Row, seconds, shown, watching

_SHOWN = """([selector, text]) =>
  document.querySelector("[data-test-script-state=notRunning]") &&
  [...document.querySelectorAll(selector)].some((node) => node.textContent.includes(text))"""
_NEXT_ITEM = """async (root) => {
  const item = () => root.querySelector(".item")?.dataset.item;
  const before = item(), start = performance.now();
  root.dispatchEvent(new KeyboardEvent("keydown", { key: "n", code: "KeyN", bubbles: true }));
  do await new Promise(requestAnimationFrame); while (item() === before);
  return (performance.now() - start) / 1000;
}"""


class Visit:
    """One person, in one language. Each action takes a size and returns its seconds."""

    def __init__(self, page: Page, app: App, inputs: Inputs, language: str) -> None:
        self.page, self.app, self.inputs, self.language = page, app, inputs, language
        self.store = Store.open(f"sqlite:///{app.home}/hiraku.sqlite3")
        page.set_default_timeout(300_000)
        self.writer = Writer(page).visit(app.url)
        self.highlights(1)
        self.writer.wait_for_model()

    def highlights(self, length: int) -> float:
        return pasted(self.writer, self.inputs.text(self.language, length))

    def simplify(self, length: int) -> float:
        self.highlights(length)
        while not self.writer.marks.count():
            self.highlights(length)
        return timed(self.page, SIMPLIFY)

    def furigana(self, length: int) -> float:
        self.highlights(length)
        taken = timed(self.page, FURIGANA)
        self.page.keyboard.press("Escape")
        return taken

    def catalogue(self, rows: int) -> float:
        for catalogue in self.store.catalogues():
            self.store.delete_catalogue(catalogue.id)
        self._upload("catalogue", "a.xlsx", self.inputs.catalogue(self.language, rows))
        return self._until(self._button("開く"), "p", "行に手を入れ")

    def glossary(self, count: int) -> float:
        self.store.change_glossary((), [term.word for term in self.store.words().glossary.terms])
        words = {e.headword: 0 for e in lexicon().entries} if self.language == "ja" else None
        rows = [[word, "a"] for word in islice(words or english_lexicon(), count)]
        self._upload("glossary", "a.csv", grid_to_csv([["語", "説明"], *rows]))
        return self._until(self.page.get_by_role("button", name="語を加える"), "[role=grid]")

    def grade(self, length: int) -> float:
        for passage in self.store.passages():
            self.store.delete_passage(passage.id)
        self._upload("grade", "a.txt", self.inputs.text(self.language, length).encode())
        return self._until(self._button("調べる"), ".js-plotly-plot")

    def examples(self, count: int) -> float:
        self.page.goto(f"{self.app.url}/examples")
        taken = 0.0
        for sentence in self.inputs.sentences(self.language, count):
            self.page.get_by_role("textbox", name="その語が").fill(sentence)
            self.page.keyboard.press("Control+Enter")
            self.page.wait_for_timeout(700)
            self.page.get_by_role("combobox", name="語", exact=True).click()
            option = (
                self.page.get_by_role("option")
                .nth(1)
                .or_(self.page.get_by_role("option").last)
                .first
            )
            taken += self._until(option, "label", "いっしょに")
        return taken

    def annotate(self, count: int) -> float:
        """The slowest of up to 20 items."""
        study = Study(f"s{count}", "a", ["hiraku"], 1)
        records = [Record(1, self.inputs.text(self.language, 100 * count + 300))]
        found = places(records, Engines.of(Engine(DEFAULT_READER)), "", False, count)
        self.store.add_study(study, [frozen(study, place) for place in found])
        self.page.goto(f"{self.app.url}/annotate?study={study.id}&name=a")
        self.page.locator(".judging .item").wait_for()
        times = []
        for _ in range(min(count, 20)):
            self.page.wait_for_timeout(300)
            times.append(float(self.page.locator(".judging").evaluate(_NEXT_ITEM)))
        return max(times)

    def results(self, count: int) -> float:
        store_choices(self.store, count)
        self.page.goto(f"{self.app.url}/settings")
        return self._until(self.page.get_by_role("link", name="結果"), ".js-plotly-plot")

    def _button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True)

    def _upload(self, path: str, name: str, content: bytes) -> None:
        self.page.goto(f"{self.app.url}/{path}")
        (self.app.home / name).write_bytes(content)
        self.page.locator("[type=file]").first.set_input_files(self.app.home / name)
        self.page.wait_for_timeout(1000)

    def _until(self, target: Locator, selector: str, text: str = "") -> float:
        target.hover()
        wait = partial(self.page.wait_for_function, _SHOWN, arg=[selector, text], polling=10)
        return seconds(target.click) + seconds(wait)


# What is done, the usual input, and the three sizes.
_ACTIONS: list[tuple[str, str, Callable[[Visit, int], float], tuple[int, ...]]] = [
    ("Write: highlights", "2,000 characters", Visit.highlights, LENGTHS),
    ("Write: simplify all", "2,000 characters", Visit.simplify, LENGTHS),
    ("Write: furigana", "2,000 characters", Visit.furigana, LENGTHS),
    ("Catalogue: open", "240 rows", Visit.catalogue, (1, 240, 2400)),
    ("Grade", "2,000 characters", Visit.grade, LENGTHS),
    ("Examples", "2 words", Visit.examples, (1, 2, 20)),
    ("Annotate: next item", "150 items", Visit.annotate, (1, 150, 1500)),
    ("Glossary: import", "200 words", Visit.glossary, (1, 200, 2000)),
    ("Results", "10,000 choices", Visit.results, (1, 9999, 90_000)),
]
_JAPANESE_ONLY = (Visit.furigana, Visit.results)


def every_page(inputs: Inputs) -> Iterator[Row]:
    for language in ("ja", "en"):
        with browsing() as (browser, home), running(home) as app:
            visit = Visit(browser.new_page(), app, inputs, language)
            for name, usual, action, sizes in _ACTIONS:
                if language == "ja" or action not in _JAPANESE_ONLY:
                    with watching(app.process.pid) as memory:
                        times = [shown(action(visit, size)) for size in sizes]
                    yield name, language, usual, *times, f"{max(memory):.1f} GB"


def largest_pages(inputs: Inputs) -> Iterator[Row]:
    with browsing() as (browser, home), running(home) as app:
        visit = Visit(browser.new_page(), app, inputs, "ja")
        for name, action, size in (
            ("Write, 200,000 characters pasted", visit.highlights, 200_000),
            ("Write, an edit in them", lambda _: timed(visit.page, INSERT, "寺"), 0),
            ("Grade, 200,000 characters", visit.grade, 200_000),
            ("Catalogue, 50,000 rows opened", visit.catalogue, 50_000),
        ):
            with watching(app.process.pid) as memory:
                taken = action(size)
            yield name, f"{shown(taken)}, {max(memory):.1f} GB"

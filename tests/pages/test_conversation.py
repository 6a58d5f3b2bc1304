import re
import time
from dataclasses import replace

import pytest

from core.assets import ASSETS, read_table
from core.background import ModelWorker
from core.engine import DEFAULT_METHOD
from core.engines import Engines
from db.records import StorageError
from pages.parts.conversation import Conversation
from pages.parts.events import Visitor
from tests.helpers import engine

TEXT = "𠮷野です。𠮷野に像を安置する。"


@pytest.fixture
def ask(store, tmp_path):
    # An empty folder is a model that cannot be loaded.
    worker = ModelWorker(str(tmp_path))
    conversation = Conversation(store, lambda language: worker)
    preferences = {"name": "花子", "language": "ja", "furigana": "all", "spaces": ""}

    def engines():
        return Engines((replace(engine(), glossary=store.words().glossary),))

    visitor = Visitor(engines, preferences.__getitem__, preferences.__setitem__)
    empty = {"editor": "e", "serial": 1, "draft": "d", "revision": 1, "saves": [], "text": None}
    empty |= {"laidOut": None, "known": [], "wanted": [], "simplify": False, "isAwaited": False}
    return lambda **fields: conversation.reply(empty | fields, visitor)


def saving(text):
    fields = {"draft": "d", "editor": "e", "revision": 1, "base": "", "marks": [], "events": []}
    return [fields | {"text": text}]


def test_offsets_reach_the_browser_in_its_own_units(ask):
    layout = ask(text=TEXT)["layout"]
    offset, key = layout["order"][1]
    finding = layout["sentences"][key]["findings"][-1]
    assert (offset, finding["start"], finding["end"], finding["codePoints"]) == (6, 5, 10, (4, 9))


def test_only_what_changed_is_sent(ask):
    known = list(ask(text=TEXT)["layout"]["sentences"])
    assert "layout" not in ask(laidOut=[1, ask()["settings"]])
    layout = ask(revision=2, text=TEXT + "門だ。", known=known)["layout"]
    assert [sentence["text"] for sentence in layout["sentences"].values()] == ["門だ。"]


def test_candidates_come_at_once_though_the_model_fails(ask):
    ((_, key),) = ask(text="寺を建立する。")["layout"]["order"]
    (listing,) = ask(wanted=[[key, 0, 0]])["candidates"]
    assert listing["list"][0] == {
        "text": "を建てる",
        "level": "N4",
        "source": "lexicon",
        "entry": "建てる",
    }
    deadline = time.monotonic() + 120
    while (
        "edits" not in (reply := ask(simplify=True))["simplified"] and time.monotonic() < deadline
    ):
        time.sleep(0.05)
    assert reply["model"]["state"] == "failed"
    assert reply["simplified"]["edits"][0]["replacement"] == "を建てる"


def test_a_save_is_acknowledged_only_once_committed(ask, store, monkeypatch):
    def full(_):
        raise StorageError("disk full")

    with monkeypatch.context() as patch:
        patch.setattr(store, "save", full)
        reply = ask(saves=saving(TEXT))
    assert (reply["saved"], reply["storageError"]) == ({}, "disk full")
    assert reply["layout"]["order"]
    assert ask(saves=saving(TEXT))["saved"] == {"e": 1}
    assert ask(editor="other", revision=None)["opened"]["text"] == TEXT


def test_every_string_exists_in_both_languages():
    rows = {key: texts for key, *texts in read_table("strings.tsv")}
    for japanese, english in rows.values():
        assert set(re.findall("{.*?}", japanese)) == set(re.findall("{.*?}", english))
    files = [*(ASSETS / "editor").iterdir(), *(ASSETS.parent / "pages").rglob("*.py")]
    code = "".join(path.read_text(encoding="utf-8") for path in files)
    used = {*re.findall(r'say[(=]"(\w+)"', code), *(f"source_{s}" for s in DEFAULT_METHOD.sources)}
    assert used - rows.keys() == set()

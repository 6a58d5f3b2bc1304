import sqlite3
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from db.connection import connect
from db.records import ChoiceMade, ChoiceUndone, Save, Shown, StorageError
from db.store import Store
from db.tables import Base

SHOWN = [Shown("を置く", "N5", "lexicon"), Shown("がある", "N5", "masked-lm")]


def choice(id_, action="accept", rank=1, second=0):
    when = datetime(2027, 1, 2, 3, 4, second, tzinfo=UTC)
    wording = SHOWN[rank - 1].text if rank else "を安置する"
    return ChoiceMade(
        id_, "花子", "像を安置する。", 1, 6, "predicate", action, wording, rank, "sig", when, SHOWN
    )


def save(revision, text="像を置く。", *events, editor="a", base=""):
    return Save("draft", editor, revision, base, text, events=events)


def test_the_migrations_build_the_tables(url):
    with connect(url).connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_choice_is_stored_whole_and_once(store):
    for revision in (1, 1, 2):
        store.save(save(revision, "像がある。", choice("c", rank=2)))
    assert Store.open().export() == [
        {
            "type": "choice",
            "id": "c",
            "annotator": "花子",
            "created_at": "2027-01-02T03:04:00.000000+00:00",
            "language": "ja",
            "word": "",
            "entry": "",
            "text": "像を安置する。",
            "start": 1,
            "end": 6,
            "original": "を安置する",
            "kind": "predicate",
            "action": "accept",
            "candidate": "がある",
            "rank": 2,
            "undone": False,
            "candidates": [{"rank": n, **shown._asdict()} for n, shown in enumerate(SHOWN, 1)],
            "draft": "draft",
            "signature": "sig",
            "history": [],
        }
    ]


def test_a_changed_answer_is_one_row_with_its_history(store):
    store.save(save(1, "…", choice("1"), ChoiceUndone("1", True), choice("2", "keep", None, 1)))
    (row,) = store.export()
    assert (row["action"], [earlier["action"] for earlier in row["history"]]) == (
        "keep",
        ["accept"],
    )
    assert store.choice_counts() == [("keep", None, "lexicon masked-lm", 1)]


def test_acceptance_counts_only_what_stands(store):
    events = [
        choice("1"),
        choice("2", rank=2),
        choice("3", "keep", None),
        choice("4"),
        ChoiceUndone("4", True),
    ]
    store.save(save(1, "…", *events))
    counted = {(action, rank, times) for action, rank, _, times in store.choice_counts()}
    assert counted == {("accept", 1, 1), ("accept", 2, 1), ("keep", None, 1)}


def test_a_late_save_does_not_bring_old_text_back(store):
    store.save(save(2, "新しい"))
    store.save(save(1, "古い"))
    assert store.draft("draft").text == "新しい"


def test_a_reopened_draft_goes_on(store):
    store.save(save(1, "一"))
    assert store.save(save(1, "一二", editor="b", base=store.draft("draft").version)) == "draft"


def test_two_tabs_lose_neither_text(store):
    store.save(save(1, "こちら"))
    copy = store.save(save(1, "あちら", editor="b"))
    assert store.save(save(2, "あちらの続き", editor="b")) == copy != "draft"
    assert {draft.opening for draft in store.drafts()} == {"こちら", "あちらの続き"}


def test_deleting_leaves_no_trace_in_the_files(store, home):
    sent = save(1, "未発表の像を安置する。" * 500, choice("c"))
    store.save(sent)
    store.save(replace(sent, revision=2, text=sent.text + "続き"))
    store.delete_draft("draft")
    store.save(sent)
    assert (store.drafts(), store.export()) == ([], [])
    stored = b"".join(path.read_bytes() for path in home.iterdir())
    assert not any(word.encode() in stored for word in ("未発表", "安置", "を置く"))


def test_two_writers_and_an_export_at_once(store):
    def write(name):
        own = Store.open()
        for n in range(50):
            own.save(Save(name, name, n, "", "寺", events=[choice(f"{name}{n}")]))

    with ThreadPoolExecutor() as pool:
        jobs = [pool.submit(write, "a"), pool.submit(write, "b")]
        jobs += [pool.submit(store.export) for _ in range(10)]
        for job in jobs:
            job.result()
    assert len(store.export()) == 100


def test_a_newer_database_is_refused_untouched(store, home):
    with sqlite3.connect(home / "hiraku.sqlite3") as connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(StorageError, match="newer Hiraku"):
        Store.open()


def test_another_database_can_be_named(tmp_path, monkeypatch, home):
    monkeypatch.setenv("HIRAKU_DATABASE_URL", f"sqlite:///{tmp_path}/other.db")
    Store.open().prefer("level", "N3")
    assert Store.open().preferences() == {"level": "N3"}
    assert (tmp_path / "other.db").exists() and not home.exists()


def test_a_deleted_passage_leaves_no_trace(store, home):
    kept, deleted = store.add_passage("寺", "門は古い。"), store.add_passage("試験", "未発表の問題")
    store.delete_passage(deleted)
    assert store.passages() == [(kept, "寺", "門は古い。")]
    assert not any("未発表".encode() in path.read_bytes() for path in home.iterdir())

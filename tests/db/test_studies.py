import json
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.engines import Engines
from core.evaluation.study import Decision, Judgement, Study, frozen, places
from core.files.reading import Record
from core.files.writing import WRITERS, to_jsonl
from core.glossary import Term
from core.text import InputError
from db.lines import read_lines
from db.records import ChoiceUndone, Save, Shown
from db.store import Store
from scripts.app_driver import ROOT
from tests.core.evaluation.test_figures import NOON, item
from tests.db.test_store import choice
from tests.helpers import engine, glossary

STUDY = Study("s", "=調査", ["hiraku", "kato", "silent"], 2)
ITEMS = [item(number) for number in range(4)]
BARE = {
    "annotator": "a",
    "text": "像を安置する。",
    "start": 1,
    "end": 6,
    "candidate": "を置く",
    "rank": 1,
}


def done(number, name, flag="done", second=0):
    return Judgement(ITEMS[number].id, name, NOON + timedelta(seconds=second), flag=flag)


def merged(store, *rows):
    return store.merge(read_lines(to_jsonl(rows), "a.jsonl"))


def test_a_study_is_frozen_without_what_the_team_has_taught(model):
    taught = Engines((replace(engine(model=model), glossary=glossary(Term("安置", "まつる"))),))
    records = [
        Record(1, "門は古い。像を安置する。", fields={"分野": "寺"}),
        Record(2, "像を安置する。"),
    ]
    (place,) = places(records, taught, "", True, 10)
    made = frozen(Study("s", "", ["hiraku", "single-pair"], 2), place)
    assert (made.text, made.domain, made.offers[0][:3]) == (
        "像を安置する。",
        "寺",
        ("を置く", "hiraku", 1),
    )
    assert "method:single-pair" in made.signatures["single-pair"] and "glossary" not in str(made)
    assert sorted(made.candidates("a")) == sorted({offer.candidate for offer in made.offers})


def test_items_go_to_as_many_people_as_the_study_asks(either):
    either.add_study(STUDY, ITEMS)
    ids = [one.id for one in ITEMS]
    either.judge([done(0, "a"), done(1, "a", "skip", 1)])
    assert either.progress("s", "a", 1) == (ids[:2], ids[2:3], 2)
    assert either.progress("s", "b", 3).upcoming == ids[:3]
    assert either.items_for(ids[:1], "b")[0][1] == []
    assert either.progress("s", "c", 9).upcoming == [ids[1], ids[3]]


def test_a_revised_answer_is_one_row_with_its_history(either):
    either.add_study(STUDY, ITEMS[:1])
    accept = Judgement(ITEMS[0].id, "a", NOON, "がある", accepted=True)
    reject = accept._replace(accepted=False, created_at=NOON + timedelta(seconds=1))
    for sent in ([accept], [accept], [reject], [accept, reject]):
        either.judge(sent)
    _, row = either.export()
    assert (row["accepted"], [earlier["accepted"] for earlier in row["history"]]) == (False, [True])
    assert (row["rank"], row["methods"]) == (2, {"hiraku": 2, "kato": 1})


@pytest.mark.parametrize("suffix", WRITERS)
def test_an_export_merges_whole_and_only_once(either, store, suffix):
    store.add_study(STUDY, ITEMS[:2])
    first = Judgement(ITEMS[0].id, "007", NOON, "がある", 1, 2)
    later = first._replace(adequacy=1, created_at=NOON + timedelta(microseconds=1))
    store.judge([first, later, done(0, "007")._replace(wording="=1+1")])
    store.decide(Decision(ITEMS[0].id, "がある", "lead", NOON, False))
    store.save(
        Save(
            "d",
            "e",
            1,
            "",
            "",
            events=[choice("1"), ChoiceUndone("1", True), choice("2", rank=2, second=1)],
        )
    )
    lines = read_lines(WRITERS[suffix](store.export()), "a" + suffix)
    assert (either.merge(lines), either.merge(lines), store.merge(lines)) == (6, 0, 0)
    assert json.dumps(either.export()) == json.dumps(store.export()).replace(
        '"draft": "d"', '"draft": null'
    )


def test_bare_judgements_merge_and_a_correction_wins(either):
    rows = [
        BARE | {"fluency": 1, "adequacy": 1},
        BARE | {"annotator": "b", "fluency": 1.0, "adequacy": "2"},
    ]
    assert (
        merged(either, *rows),
        merged(either, rows[0] | {"fluency": 3}),
        merged(either, *rows),
    ) == (2, 1, 0)
    assert sorted((row["annotator"], row["fluency"]) for row in either.export()) == [
        ("a", 3),
        ("b", 1),
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"fluency": 4}, "row 2: fluency"),
        ({"adequacy": None}, "row 2: it needs both"),
        ({"end": 99}, "row 2: start and end"),
        ({"annotator": " "}, "row 2: annotator"),
        ({"rank": None}, "row 2: it needs a candidate and its rank"),
        ({"candidate": "\ud800"}, "row 2"),
        (
            {"study": "s", "text": ITEMS[0].text, "candidate": "別"},
            "not a candidate of its frozen item",
        ),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_written(store, change, cause):
    store.add_study(STUDY, ITEMS)
    before, good = store.export(), BARE | {"fluency": 1, "adequacy": 1}
    with pytest.raises(InputError, match=cause):
        merged(store, good, good | change)
    assert store.export() == before


def test_what_the_team_chooses_rises_until_it_is_undone_or_reset(either):
    def offered():
        used = replace(engine(), learned=either.learned())
        text = "仏像を安置した。"
        return [(c.text, c.source) for c in used.candidates(text, used.check(text)[-1])]

    def typed(id_):
        shown = [Shown("を置く", "N5", "lexicon", "置く")]
        return replace(choice(id_, "type", None), shown=shown, word="安置する", entry="お迎えする")

    before = offered()
    either.save(Save("d", "e", 1, "", "", events=[typed("1")]))
    assert offered() == before
    either.save(Save("d", "e", 2, "", "", events=[typed("1"), typed("2")]))
    assert offered()[0] == ("をお迎えした", "team") and before[0] in offered()
    either.save(Save("d", "e", 3, "", "", events=[ChoiceUndone("2", True)]))
    assert offered() == before
    either.save(Save("d", "e", 4, "", "", events=[typed("3")]))
    either.forget(["安置する"])
    assert offered() == before
    either.save(Save("d", "e", 5, "", "", events=[typed("4")]))
    either.delete_draft("d")
    assert either.learned().tallies == {}


def test_a_draft_and_its_choices_are_their_owners(either):
    hers, his = either.owned_by("hanako"), either.owned_by("taro")
    hers.save(Save("d", "e", 1, "", "秘密\0", events=[choice("1")]))
    assert (his.draft("d"), his.drafts(), his.export()) == (None, [], [])
    assert his.save(Save("d", "e", 2, "e:1", "上書き")) != "d"
    his.delete_draft("d")
    assert hers.draft("d").text.startswith("秘密") and len(hers.export()) == 1


JUDGE = """
import sys
from datetime import UTC, datetime
from core.evaluation.study import Judgement
from db.store import Store
url, item, name = sys.argv[1:]
store = Store.open(url)
for number in range(500):
    store.judge([Judgement(item, f"{name}-{number}", datetime.now(UTC), "を置く", 1, 1)])
    print(f"{name}-{number}", flush=True)
"""


def judging(url, count):
    commands = ([sys.executable, "-c", JUDGE, url, ITEMS[0].id, str(name)] for name in range(count))
    return [
        subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)
        for command in commands
    ]


def annotators(store):
    return [row["annotator"] for row in store.export() if row["type"] == "judgement"]


@pytest.mark.slow
def test_eight_processes_store_4000_judgements_while_another_exports(either, url):
    either.add_study(STUDY, ITEMS[:1])
    processes, sizes = judging(url, 8), []
    for process in processes:
        while process.stdout.read(400):
            sizes.append(len(annotators(either)))
    assert [process.wait() for process in processes] == [0] * 8
    assert sizes == sorted(sizes) and sizes[0] < 4000
    assert len(set(annotators(either))) == len(annotators(either)) == 4000


@pytest.mark.slow
def test_every_acknowledged_row_survives_kill_9(either, url):
    either.add_study(STUDY, ITEMS[:1])
    processes = judging(url, 3)
    acknowledged = [processes[0].stdout.readline() for _ in range(100)]
    for process in processes:
        process.kill()
    acknowledged += [
        line for process in processes for line in process.stdout if line.endswith("\n")
    ]
    assert 100 <= len(acknowledged) < 1500
    assert {line.strip() for line in acknowledged} <= set(annotators(Store.open(url)))


RATINGS = st.integers(1, 3)
TYPED = st.text("花𠮷a07=+-@,;\"'", min_size=1, max_size=5)


@pytest.mark.parametrize("suffix", WRITERS)
@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.sampled_from(ITEMS[:2]), st.just("007") | TYPED, RATINGS, RATINGS, TYPED),
        min_size=1,
        max_size=5,
    )
)
def test_any_judgements_survive_a_round_trip(tmp_path_factory, suffix, answers):
    folder = tmp_path_factory.mktemp("exchange")
    ours, theirs = (Store.open(f"sqlite:///{folder}/{name}.sqlite3") for name in "ab")
    ours.add_study(STUDY, ITEMS[:2])
    for second, (judged, name, fluency, adequacy, wording) in enumerate(answers):
        when = NOON + timedelta(seconds=second)
        ours.judge(
            [
                Judgement(judged.id, name, when, "がある", fluency, adequacy),
                Judgement(judged.id, name, when, flag="none", wording=wording),
            ]
        )
    lines = read_lines(WRITERS[suffix](ours.export()), "a" + suffix)
    theirs.merge(lines)
    assert (theirs.export(), theirs.merge(lines)) == (ours.export(), 0)
    ours.close()
    theirs.close()

import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

import cli
from core.files import bulk
from core.files.publishing import Section, to_docx
from core.ja.furigana import Ruby
from db.records import Save
from tests.db.test_store import choice

ROOT = Path(cli.__file__).parent


@pytest.fixture
def run(tmp_path, capsys):
    def run(command, content, *options, name="input.txt"):
        (tmp_path / name).write_text(content, encoding="utf-8", newline="")
        status = cli.main([command, str(tmp_path / name), "--format", "jsonl", *options])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


def test_check_gives_the_promised_fields(run):
    status, (record,) = run("check", "屋根は檜皮葺。\r\n寺を建立した。")
    assert (status, record["id"], record["text"]) == (0, 1, "屋根は檜皮葺。\r\n寺を建立した。")
    assert "level:N2" in record["signature"]
    term, predicate, *advice = record["findings"]
    assert [finding["rule"] for finding in advice] == ["noun-ending", "polite"]
    assert (term["kind"], term["band"], term["level"]) == ("term", 6, "N1+") and term["explanation"]
    assert (predicate["start"], predicate["end"], predicate["text"]) == (10, 15, "を建立した")
    assert 0.3 < predicate["difficulty"] <= 1


@pytest.mark.slow
def test_suggest_uses_the_real_model(run):
    _, (record,) = run("suggest", "正面に下屋が設けられています。")
    assert "xlm-roberta-base" in record["signature"]
    expected = {
        "text": "があります",
        "result": "正面に下屋があります。",
        "level": "N5",
        "source": "lexicon",
    }
    assert expected in record["findings"][-1]["candidates"]


def test_suggest_goes_on_when_the_model_cannot_be_loaded(run, tmp_path):
    status, (record,) = run("suggest", "寺を建立した。", "--model", str(tmp_path))
    assert (status, record["findings"][0]["candidates"][0]["result"]) == (0, "寺を建てた。")
    assert "model:none" in record["signature"]


def test_simplify(run, tmp_path):
    _, (record,) = run("simplify", "寺を建立した。", "--model", "none")
    assert (record["text"], record["remaining"]) == ("寺を建てた。", [])
    assert record["edits"] == [
        {
            "start": 1,
            "end": 6,
            "original": "を建立した",
            "replacement": "を建てた",
            "source": "lexicon",
        }
    ]
    output = tmp_path / "easy.txt"
    cli.main(["simplify", str(tmp_path / "input.txt"), "--model", "none", "--output", str(output)])
    assert output.read_text(encoding="utf-8") == "寺を建てた。\n"


def test_bad_records_fail_alone(run):
    rows = [
        {"id": "easy", "text": "水を飲む。", "start": 0, "end": 1},
        {"id": "empty", "text": " "},
        {"id": "korean", "text": "절은 산에 있습니다."},
        {"id": "outside", "text": "寺。", "start": 1, "end": 9},
        {"id": "fine", "text": "門は古い。"},
    ]
    status, records = run("check", "\n".join(map(json.dumps, rows)), name="rows.jsonl")
    assert status == 1
    assert [r["id"] for r in records if "error" in r] == ["empty", "korean", "outside"]
    assert [[f["text"] for f in records[n]["findings"]] for n in (0, 4)] == [["水"], []]


@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "missing.txt"],
        ["check", "."],
        ["check", "empty.jsonl"],
        ["check", "a.txt", "--output", "a.txt"],
        ["check", "a.txt", "--output", "a.docx"],
        ["export", "--output", "nowhere/a.csv"],
        ["--port", "70000"],
    ],
)
def test_a_wrong_call_exits_with_2_and_one_line(arguments, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty.jsonl").touch()
    Path("a.txt").write_text("寺", encoding="utf-8")
    assert cli.main(arguments) == 2
    assert len(capsys.readouterr().err.splitlines()) == 1
    assert Path("a.txt").read_text(encoding="utf-8") == "寺"


def test_export(store, tmp_path, capsys):
    store.save(Save("d", "e", 1, "", "像を置く。", events=[choice("c")]))
    assert cli.main(["export"]) == 0
    assert "花子  accept  を安置する → を置く" in capsys.readouterr().out
    cli.main(["export", "--output", str(tmp_path / "choices.jsonl")])
    assert json.loads((tmp_path / "choices.jsonl").read_bytes())["candidate"] == "を置く"


def test_check_reads_standard_input_without_importing_torch():
    code = "import sys, cli; cli.main(['check', '-'])\n"
    code += "print({'torch', 'streamlit'} & set(sys.modules))"
    output = subprocess.check_output(
        [sys.executable, "-c", code], input="寺を建立した。".encode(), cwd=ROOT
    )
    assert "を建立した (predicate" in output.decode()
    assert output.decode().strip().endswith("set()")


def test_grade(run):
    rows = [{"text": "寺を見ます。\n本堂を建立した。"}, {"text": "……"}]
    status, (graded, failed) = run("grade", "\n".join(map(json.dumps, rows)), name="rows.jsonl")
    assert (status, failed["error"]) == (1, "the text cannot be graded: it has no words")
    assert (graded["language"], graded["reliable"]) == ("ja", False)
    assert {"level", "difficulty", "signature"} < graded.keys() and "jreadability" in graded[
        "scores"
    ]
    assert [(s["start"], s["end"]) for s in graded["sentences"]] == [(0, 6), (7, 15)]
    assert graded["sentences"][0]["level"] == "N5"


def test_the_classs_known_words_reach_the_command(run, store):
    store.set_known({"建立"})
    assert run("check", "寺を建立した。")[1][0]["findings"] == []
    assert run("check", "寺を建立した。", "--ignore-known-words")[1][0]["findings"]


def test_furigana(run):
    _, (record,) = run("furigana", "𠮷野の本堂(もとどう)を建てる。")
    assert record["readings"][1:] == [
        {"start": 3, "end": 5, "reading": "もとどう"},
        {"start": 12, "end": 13, "reading": "た"},
    ]
    _, (record,) = run("furigana", "山に伽藍がある。", "--school-year", "3", "--spaces")
    assert record["annotated"] == "山に 伽藍(がらん)が ある。"


def test_advice_names_its_rule_and_offers_its_fix(run):
    _, (record,) = run("suggest", "明治5年の門です。", "--model", "none")
    (finding,) = record["findings"]
    assert (finding["kind"], finding["rule"], finding["text"]) == ("style", "era-year", "明治5年")
    assert finding["candidates"][0]["result"] == "明治5年（1872年）の門です。"
    assert run("check", "明治5年の門です。", "--rules", "nhk")[1][0]["findings"] == []


def test_a_catalogue_is_resumed_and_comes_back_as_the_same_table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.csv").write_text("番号,解説\n007,寺を建立した。\n008,像を安置する。\n", "cp932")
    call = ["simplify", "a.csv", "--column", "解説", "--model", "none", "--output", "b.xlsx"]
    done, real = [], bulk.report

    def stopping(task, record):
        done.append(record.id)
        if done == [1, 2]:
            raise KeyboardInterrupt
        return real(task, record)

    monkeypatch.setattr(bulk, "report", stopping)
    assert (cli.main(call), cli.main([*call, "--changes", "c.csv"]), done) == (130, 0, [1, 2, 2])
    rows = list(openpyxl.load_workbook("b.xlsx").active.values)
    assert [row[:3] for row in rows[1:]] == [
        ("007", "寺を建立した。", "寺を建てた。"),
        ("008", "像を安置する。", "像を置く。"),
    ]
    assert "を安置する → を置く［言いかえ辞典］" in Path("c.csv").read_text("utf-8")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a.csv", "b.xlsx", "c.csv"]


def test_a_word_files_own_ruby_survives_simplifying(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a.docx").write_bytes(
        to_docx([Section([], [Ruby("寺を建立した。"), Ruby("門", "かど"), Ruby("だ。")])])
    )
    assert cli.main(["simplify", "a.docx", "--model", "none", "--output", "b.txt"]) == 0
    assert Path("b.txt").read_text("utf-8") == "寺を建てた。門(かど)だ。\n"


def test_import_and_evaluate(tmp_path, capsys):
    place = {"text": "像を安置する。", "start": 1, "end": 6}
    rows = [
        place
        | {"annotator": name, "candidate": text, "rank": rank, "fluency": value, "adequacy": value}
        for name in "ab"
        for rank, (text, value) in enumerate([("がある", 3), ("を置く", 1)], 1)
    ]
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, rows)))
    for expected in ("4 of 4", "0 of 4"):
        assert cli.main(["import", str(tmp_path / "a.jsonl")]) == 0
        assert capsys.readouterr().out.startswith(expected)
    cli.main(["evaluate", "--format", "jsonl"])
    figures = json.loads(capsys.readouterr().out)
    names = ("judgements", "acceptable_at_1", "acceptable_at_5", "good_at_5", "kappa")
    assert [figures[name] for name in names] == [4, 0, 1, 1, {"fluency": 1, "adequacy": 1}]
    cli.main(["evaluate", "--annotator", "a"])
    assert "2 judgements of 1 items" in capsys.readouterr().out


def test_english_is_told_from_the_text_and_has_its_own_fields(run):
    rows = [
        {"text": "The gate was erected."},
        {"text": "寺を建立した。"},
        {"text": "Le temple est très ancien."},
    ]
    content = "\n".join(map(json.dumps, rows))
    status, (english, japanese, french) = run("check", content, name="a.jsonl")
    assert (status, english["findings"][0]["text"], "error" in french) == (1, "erected", True)
    assert english["findings"][0]["age"] >= 10 and "age" not in japanese["findings"][0]
    assert run("check", rows[0]["text"], "--age", "16")[1][0]["findings"] == []
    _, (simplified,) = run("simplify", rows[0]["text"], "--model", "none")
    assert (simplified["text"], simplified["sentences"][0]["rounds"][0]["word"]) == (
        "The gate was built.",
        "erected",
    )


@pytest.mark.slow
def test_an_english_grade(run):
    _, (graded,) = run("grade", "I bought a notebook that was made in America.")
    assert {"start": 20, "end": 24, "name": "relative-pronoun", "grade": "中3"} in graded["grammar"]
    assert {"ofyl", "fkgl", "flesch", "ari", "fog"} < graded["scores"].keys() and not graded[
        "reliable"
    ]

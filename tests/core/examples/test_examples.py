import json

import pytest

import cli
from core.assets import strings
from core.examples.english import passes
from core.examples.finding import examples_for, wanted_in
from core.examples.keywords import find_keyword, has_keywords
from core.files.examples import worksheet
from core.settings import MODELS
from core.text import Span
from tests.helpers import engine, english

KEYWORDS = ["bank", "river", "sit"]


def examples(marked, used, sense="", keywords=(), own=None):
    text = marked.replace("[", "").replace("]", "")
    wanted = wanted_in(used, text, Span(marked.index("["), marked.index("]") - 1), sense, keywords)
    return examples_for(wanted, used, MODELS["examples"][1], own or {})


@pytest.mark.parametrize(
    ("text", "is_shown"),
    [
        ("Two boys sat on the banks of a river.", True),
        ("Two boys sat on the bank.", False),
        ("We sat on the bank of the river.", False),
        ("Bank, river, sit, water.", False),
        ("A boy sitting on a river bank.", False),
        ('The "river" sits on a bank.', False),
        ("A naked man sat on a river bank.", False),
    ],
)
def test_what_is_dropped(text, is_shown):
    assert passes(text, KEYWORDS, "We sat on the bank of the river.") == is_shown


@pytest.mark.slow
def test_the_sense_follows_the_sentence_and_can_be_changed():
    river = examples("We sat on the [bank] of the river and watched the water.", english())
    money = examples("She deposited her money in the [bank].", english())
    assert "water" in river.sense.gloss and "financial" in money.sense.gloss
    changed = examples("She deposited her money in the [bank].", english(), river.sense.name)
    assert changed.sense == river.sense and "money" not in changed.keywords
    for found in (river, money, changed):
        assert len(found.keywords) == 3 and found.keywords[0] == "bank" and found.sentences
        assert all(
            has_keywords(found.keywords, s.text) and s.span == find_keyword("bank", s.text)
            for s in found.sentences
        )


@pytest.mark.slow
def test_a_users_own_keywords():
    found = examples("They [built] a gate.", english(), keywords=["children", "castle"])
    assert (
        found.keywords == ["build", "children", "castle"]
        and "castle" in found.sentences[0].text.lower()
    )


@pytest.mark.slow
def test_japanese_examples_are_found_with_their_source():
    own = {"d": ["門は古い。来年から税を納めます。"]}
    found = examples("税金を[納め]る。", engine(), own=own)
    assert "払" in found.sense.gloss and {s.source for s in found.sentences} == {"own", "Tatoeba"}
    assert all(s.span.of(s.text).startswith("納め") for s in found.sentences)
    assert [(s.text, s.draft) for s in found.sentences if s.source == "own"] == [
        ("来年から税を納めます。", "d")
    ]


@pytest.mark.slow
def test_a_sense_tagged_corpus_from_wordnet(tmp_path):
    assert (
        cli.main(["examples", "wordnet", "--most", "2", "--output", str(tmp_path / "a.jsonl")]) == 0
    )
    rows = list(map(json.loads, (tmp_path / "a.jsonl").read_text().splitlines()))
    assert len(rows) == 2 and all(
        row["id"].startswith(row["sense"]) and row["keywords"] for row in rows
    )


def test_a_worksheet_hides_the_word_and_keeps_text_as_text():
    questions, answers = (
        worksheet([("A <b> sat on a bank.", Span(15, 19))], strings("en")).decode().split("Answers")
    )
    assert "A &lt;b&gt; sat on a （" in questions and "<li>bank</li>" in answers

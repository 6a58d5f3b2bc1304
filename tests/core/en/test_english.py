from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.assets import read_table
from core.comparison import against_source, losses
from core.en.forms import article_for, lemmas_of, syllables
from core.en.language import English
from core.en.levels import Ages
from core.en.lexicon import lexicon
from core.en.norms import load_ages, read_norms, save_norms
from core.en.sentences import split_sentences
from core.en.tagger import tokenize
from core.engine import JAPANESE, language_of
from core.glossary import Term
from core.simplify import simplify
from core.text import InputError, Span
from tests.helpers import english, glossary


def offers(marked, model=None):
    text, used = marked.replace("[", "").replace("]", ""), english(model=model)
    finding = used.select(text, Span(marked.index("["), marked.index("]") - 1))
    return [candidate.result for candidate in used.candidates(text, finding)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["The hall burned.", "It was rebuilt c. 1650 near Mt. Hiei."],
        ['He said "Go."', " Dr. J. Smith paid $3.50 in the U.S. last May."],
        ["The Main Hall", "\nIt was built by the\nmonks of Nara.", "\n- a gate", "\n- a pond"],
    ],
)
def test_sentences(sentences):
    text = "".join(sentences)
    assert [span.of(text) for span in split_sentences(text)] == [s.strip() for s in sentences]


@given(st.text("ab I.'’ -\n(=)é𠮷1\ud800", max_size=30))
def test_tokens_and_findings_slice_back(text):
    assert all(text[token.start : token.end].strip() for token in tokenize(text))
    assert all(finding.span.of(text) == finding.text for finding in english(3).check(text))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("The Hōryū-ji (法隆寺) is an old temple in Nara.", "en"),
        ("Hello", "en"),
        ("ATMを使う。", "ja"),
    ],
)
def test_the_language_is_told_from_the_text(text, code):
    assert language_of(text).code == code and language_of(text).is_language_of(text)


@pytest.mark.parametrize(
    "text", ["Le temple est très ancien.", "Der Tempel ist sehr alt.", "절은 산에 있습니다."]
)
def test_other_languages_are_refused(text):
    assert english().refusal(text) == "foreign"


def test_inflected_forms_take_their_lemmas_age_and_names_have_none():
    text = (
        "Tokugawa Ieyasu of the Imperial Household Agency erected twelve consecutive institutions."
    )
    found = {english().language.word_of(f): f.age for f in english().check(text)}
    assert found.keys() == {"erect", "consecutive", "institution"} and found["institution"] == 10.05
    assert english(14).check(text) == []
    assert [f.text for f in english("A2").check("We like the legislation.")] == ["legislation"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("An [enormous] gate was erected.", "A huge gate was erected."),
        ("A big gate was [erected].", "A big gate was built."),
        ("They are [erecting] a gate.", "They are building a gate."),
        ("[Approximately] ten came.", "About ten came."),
        ("The [banknotes] were old.", "The bills were old."),
        ("Their [residences] are old.", "Their homes are old."),
        ("She [purchased] it.", "She bought it."),
        ("It was a [simple] task.", "It was an easy task."),
    ],
)
def test_inflection_capitals_and_articles(marked, expected):
    assert expected in offers(marked)


def test_the_cases_sentence():
    used = replace(english(), glossary=glossary(Term("enormous", "big"), Term("erect", "build")))
    assert simplify(used, "An enormous gate was erected.").text == "A big gate was built."


def test_a_wording_may_follow_its_noun():
    text = "He won for 12 consecutive years."
    (finding,) = english().check(text)
    assert "He won for 12 years in a row." in [
        c.result for c in english().candidates(text, finding)
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("marked", "wanted", "unwanted"),
    [
        ("Prices [increased] last year.", "rose", "fell decreased dropped declined"),
        ("It is [compulsory] for all.", "required", "optional voluntary"),
        ("The [maximum] speed is high.", "top", "minimum"),
        ("They signed a [contract] today.", "deal", "shrink"),
    ],
)
def test_the_model_ranks_and_no_opposite_appears(english_model, marked, wanted, unwanted):
    words = {word for result in offers(marked, english_model) for word in result.split()}
    assert wanted in words and words.isdisjoint(unwanted.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("marked", "unwanted"),
    [
        ("The family lived here for [decades].", "centuries months weeks"),
        ("The [limestone] walls were rebuilt.", "granite marble brick concrete"),
        ("The [bronze] bell was found in a field.", "copper wooden silver iron"),
    ],
)
def test_a_guess_never_names_another_thing(english_model, marked, unwanted):
    results = " ".join(offers(marked, english_model))
    assert [word for word in unwanted.split() if word in results] == []


def test_ages_are_estimated_without_norms_and_a_users_table_wins():
    estimated = Ages()
    assert estimated.rate("dog").age < 8 < 10 < estimated.rate("ubiquitous").age
    assert "ages:estimated" in English(estimated).signature
    save_norms(read_norms(b"Word;AoA\r\ndog;12,5\r\ncat;NA\r\n", "a.csv"))
    assert [finding.text for finding in english().check("The dogs ran.")] == ["dogs"]
    assert load_ages().norms == {"dog": 12.5}
    with pytest.raises(InputError, match="old is not an age"):
        read_norms(b"word,age\ndog,old\n", "a.csv")


@pytest.mark.parametrize(
    ("after", "kinds"),
    [
        ("Kukai is said to have built about 20 halls, not gates.", []),
        ("Kukai is said to have built about twelve halls, not gates.", ["number"]),
        ("A monk built twenty halls and gates.", ["name", "hedge", "hedge", "negation"]),
    ],
)
def test_the_meaning_check(after, kinds):
    before = "Kukai is said to have erected approximately twenty halls, not gates."
    assert [loss.fact.kind for loss in losses(english().language, before, after)] == kinds


def test_a_translations_numbers_are_compared_with_its_source():
    def differing(text):
        found = against_source(
            JAPANESE, "慶長十二年四月に柱を六本立てた。", english().language, text
        )
        return [(fact.written, is_added) for fact, is_added in found]

    assert differing("Six pillars went up in April 1607.") == []
    assert differing("Six pillars went up in April 1608.") == [
        ("慶長十二年", False),
        ("1608", True),
    ]


def test_every_row_of_the_lexicon_parses_and_its_verbs_inflect():
    entries = [entry for own in lexicon().values() for entry in own]
    assert len(lexicon()) > 8000 and all(e.wordings or e.explanation for e in entries)
    assert {entry.pos for entry in entries} == {"n", "v", "adj", "adv", "other"}
    verbs = [w.words for entry in entries if entry.pos == "v" for w in entry.wordings]
    assert sum(not any(lemmas_of(word, "v") for word in words[:2]) for words in verbs) < 0.02 * len(
        verbs
    )
    assert all(len(row) == 2 for row in read_table("en/idioms.tsv"))


def test_syllables_and_articles():
    words = (
        "the",
        "gate",
        "table",
        "wanted",
        "played",
        "houses",
        "beautiful",
        "radio",
        "going",
        "million",
    )
    assert list(map(syllables, words)) == [1, 1, 2, 2, 1, 2, 3, 3, 2, 2]
    assert list(map(article_for, ("hour", "useful", "unusual", "old", "one-way"))) == [
        "an",
        "a",
        "an",
        "an",
        "a",
    ]


@pytest.mark.parametrize(
    ("marked", "never"),
    [
        ("It has a [sufficient] number.", "enough number"),
        ("There are [insufficient] funds.", "funds not enough"),
        ("The name is [derived] from Chinese.", "is come"),
        ("The [monks]' hall is old.", "men'"),
        ("He [relinquished] it.", "over it"),
        ("The monks of the temple [lacked] food.", "was without"),
        ("It is a more [affluent] town.", "more rich"),
        ("It had a [sobering] effect.", "more serious"),
        ("They prayed to [ensure] a good harvest.", "sure a"),
    ],
)
def test_what_cannot_stand_there_is_not_offered(marked, never):
    assert not any(never in result for result in offers(marked))


@pytest.mark.parametrize(
    "text",
    ["We ate okonomiyaki and takoyaki.", "Tōdai-ji Temple", "Kinkaku-ji (金閣寺) is a temple."],
)
def test_japanese_names_leave_a_text_english(text):
    assert language_of(text).code == "en"


@given(st.text("ab IT.!?\"'()-\n\r1é𠮷", max_size=40))
def test_sentences_hold_every_visible_character_once(text):
    held = "".join(span.of(text) for span in split_sentences(text))
    assert "".join(held.split()) == "".join(text.split())


WHOLE = [
    "The hall burned.",
    "It was rebuilt c. 1650 near Mt. Hiei.",
    "Dr. J. Smith paid $3.50.",
    'He said "Go."',
    "Is it old?",
]
GAPS = st.sampled_from([" ", "  ", "\n", "\r\n", "\n\n"])


@given(st.lists(st.tuples(st.sampled_from(WHOLE), GAPS)))
def test_joined_sentences_come_apart_again(parts):
    text = "".join(map("".join, parts))
    assert [span.of(text) for span in split_sentences(text)] == [whole for whole, _ in parts]


@given(
    st.lists(
        st.tuples(st.sampled_from(["𠮷", "Cafe\u0301", "It’s", "an", "gate.", "erected"]), GAPS),
        max_size=8,
    )
)
def test_a_hard_word_is_found_at_its_own_offsets(parts):
    before = "".join(map("".join, parts))
    text = before + "the legislation was old."
    assert (len(before) + 4, len(before) + 15) in [f.span for f in english().check(text)]


VERBS = [
    "build builds built built building",
    "buy buys bought bought buying",
    "go goes went gone going",
    "carry carries carried carried carrying",
    "stop stops stopped stopped stopping",
    "make makes made made making",
    "put puts put put putting",
    "take takes took taken taking",
]
FRAMES = [
    "They will {} it.",
    "She {} it.",
    "Yesterday she {} it.",
    "She has {} it.",
    "She is {} it.",
]


@given(st.sampled_from(VERBS), st.integers(0, 4))
def test_a_new_verb_takes_the_form_of_the_old(verb, form):
    old, new = ["erect", "erects", "erected", "erected", "erecting"], verb.split()
    used = replace(english(), glossary=glossary(Term("erect", new[0])))
    assert simplify(used, FRAMES[form].format(old[form])).text == FRAMES[form].format(new[form])


@given(
    st.sampled_from(["an enormous", "a colossal"]),
    st.sampled_from(["a big", "an old", "an honest", "a useful", "an unusual", "a one-way"]),
    st.sampled_from(["{} gate fell.", "we saw {} gate."]),
)
def test_the_article_follows_the_new_word(old, new, frame):
    used = replace(english(), glossary=glossary(Term(old.split()[1], new.split()[1])))
    assert simplify(used, frame.format(old).capitalize()).text == frame.format(new).capitalize()

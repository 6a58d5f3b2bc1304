import math

import pytest

from core.assets import read_table
from core.en import grammar, textbook
from core.en.grading import quick_grade
from core.en.grading_model import ENCODER, grade
from core.en.usage import similar_uses
from core.files.reading import Record
from core.models.loading import load_encoder, load_model
from core.text import InputError, Span
from scripts.fit_english_grader import SCHOOL_YEARS

EASY = "I have a dog. He is big. We play in the park."
HARD = "The legislation, which had been repeatedly amended, imposed considerable constraints on municipal autonomy."
# Each construction, a sentence that has it, and one that only looks as if it had.
CASES = [
    ("present-progressive", "She [is reading] a book.", "She is going to read."),
    ("past-tense", "We [played] tennis.", "We have played tennis."),
    ("modal", "You [must] go.", "We go in May."),
    ("infinitive", "I want [to swim].", "I go to school."),
    ("gerund", "I enjoy [swimming] here.", "I am swimming here."),
    ("comparative", "He is [taller] than me.", "He is a teacher."),
    ("passive", "It [was made] in Japan.", "She made it."),
    ("present-perfect", "I [have never seen] it.", "I have a dog."),
    ("relative-pronoun", "I know a man [who] sings.", "Who sings?"),
    (
        "participle-phrase",
        "This is a book [written] in English.",
        "The book was written in English.",
    ),
    ("indirect-question", "I know [where] he lives.", "Where does he live?"),
    ("subjunctive", "[If I were] a bird, I would fly.", "If it rains, I will stay."),
    ("past-perfect", "The train [had left].", "He had a dog."),
]


@pytest.fixture(scope="module")
def encoder():
    return load_encoder(ENCODER)


@pytest.mark.parametrize(("name", "marked", "without"), CASES)
def test_a_construction(name, marked, without):
    text = marked.replace("[", "").replace("]", "")
    assert (Span(marked.index("["), marked.index("]") - 1), name) in grammar.find(text)
    assert name not in {found.name for found in grammar.find(without)}


def test_each_of_the_constructions_is_found_in_most_sentences_written_for_it():
    rows = list(read_table(SCHOOL_YEARS))
    assert len(grammar.constructions()) >= 30
    for name in grammar.constructions():
        found = [
            name in {c.name for c in grammar.find(text)}
            for _, wanted, text in rows
            if wanted == name
        ]
        assert sum(found) > len(found) / 2, name


def test_formulas():
    scores = quick_grade("The cat sat on the table.").scores
    assert scores["fkgl"] == pytest.approx(0.39 * 6 + 11.8 * 7 / 6 - 15.59, abs=0.001)
    assert scores["flesch"] == pytest.approx(206.835 - 1.015 * 6 - 84.6 * 7 / 6, abs=0.001)
    assert (scores["ari"], scores["fog"]) == pytest.approx(
        (4.71 * 19 / 6 + 3 - 21.43, 2.4), abs=0.001
    )
    diff = 0.0863 * 6 + 0.2943 * 7 / 6 + 0.6332 + 0.5366
    assert scores["ofyl"] == pytest.approx(
        3.8593 / (1 + 766.9372 * math.exp(-2.5709 * diff)) + 0.9, abs=0.001
    )


def test_line_breaks_do_not_change_the_grade():
    assert (
        quick_grade(HARD.replace("had been", "had\r\nbeen")).difficulty
        == quick_grade(HARD).difficulty
    )


@pytest.mark.slow
def test_levels_years_and_the_relative_that(encoder):
    years = grammar.years_with({})
    easy, hard = (grade(text, encoder, years) for text in (EASY, HARD))
    assert (easy.level.name, easy.reliable, easy.sentences[0].year, hard.sentences[0].year) == (
        "A1",
        False,
        1,
        4,
    )
    assert hard.level.name in ("B2", "C1", "C2")
    text = "I think that that man has a notebook that was made here."
    relatives = [
        g.span for g in grade(text, encoder, years).grammar if g.name == "relative-pronoun"
    ]
    assert relatives == [Span(37, 41)]
    moved = grade("It was made in Japan.", encoder, grammar.years_with({"passive": 4}))
    assert (
        moved.sentences[0].year > grade("It was made in Japan.", encoder, years).sentences[0].year
    )


@pytest.mark.slow
def test_the_same_use_comes_first(encoder):
    sentences = ["That is my dog.", "This is a book that shows houses in Asia.", "Go home."]
    first, *_ = similar_uses(
        "I bought a notebook that was made in America.", Span(20, 24), sentences, encoder
    )
    assert (first.sentence, first.span.of(first.sentence), first.band >= 0.6) == (
        sentences[1],
        "that",
        True,
    )


def book(count):
    rows = [
        [row for row in read_table(SCHOOL_YEARS) if row[0] == year][:: 450 // count]
        for year in "13"
    ]
    records = [
        Record(0, text, fields={"学年": f"中{year}"}) for own in rows for year, _, text in own
    ]
    return textbook.labelled([*records, Record(0, "Hi, Ken.", fields={"学年": "中１"})], "学年")


@pytest.mark.slow
def test_augmentation_keeps_to_the_years_new_words_and_never_leaks():
    sentences, years = book(15)
    training, validation, test = textbook.split(sentences)
    assert (
        years == ["中1", "中3"]
        and len(training) == 3 * len(test)
        and len(sentences) == 5 * len(test)
    )
    more = textbook.augmented(
        training, 2, validation + test, load_model(ENCODER, language="en"), lambda _: None
    )
    allowed, originals = (
        textbook.first_seen(training, 2),
        [set(text.lower().split()) for text, _ in training],
    )
    assert len(more) > len(training) and not set(more) & {*validation, *test}
    for text, year in more[len(training) :]:
        changed = min((set(text.lower().split()) - original for original in originals), key=len)
        assert all(any(word.startswith(new) for new in allowed[year]) for word in changed)


@pytest.mark.slow
@pytest.mark.parametrize(
    "plan",
    [textbook.Plan(augments=False), textbook.Plan("linear", False, trials=2)],
    ids=["convolution", "searched"],
)
def test_a_textbooks_grader_is_trained_stored_and_used(plan, tmp_path):
    report = textbook.train(*book(75), plan, tmp_path / "own", lambda _: None)
    assert report.accuracy > 0.7 and sum(map(sum, report.confusion)) == report.sizes[2]
    assert report == textbook.report_of(tmp_path / "own") and "is" in report.first_seen[0]
    sentences = ["I am a student.", "I have been reading a book that was written by him."]
    assert textbook.years_of(sentences, tmp_path / "own") == ["中1", "中3"]


@pytest.mark.slow
def test_full_fine_tuning_stores_its_encoder(tmp_path):
    textbook.train(
        *book(10), textbook.Plan("linear", False, fine_tunes=True), tmp_path / "own", lambda _: None
    )
    assert (tmp_path / "own" / "head.safetensors").stat().st_size > 10**8
    assert textbook.years_of(["I am a student."], tmp_path / "own")[0] in ("中1", "中3")


def test_too_small_a_textbook_is_refused():
    with pytest.raises(InputError, match="2 to 12 years"):
        textbook.labelled([Record(1, "I have a big dog.", fields={"year": "1"})], "year")


def test_a_main_verb_is_no_participle_phrase():
    main = "For years, the merchant family resided in this house, where they made tea."
    assert "participle-phrase" not in {found.name for found in grammar.find(main)}
    describing = "The letter written in French was lost."
    assert "participle-phrase" in {found.name for found in grammar.find(describing)}

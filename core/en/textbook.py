"""A grader trained on a teacher's own textbook, by Oka's method."""

import json
import random
import re
import shutil
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..files.reading import Record
from ..files.tables import header_key
from ..models.interface import Blank, LanguageModel
from ..models.loading import load_encoder, load_model
from ..text import InputError
from .grading_model import ENCODER
from .sentences import split_sentences
from .tagger import tokenize

if TYPE_CHECKING:
    from ..models.classifier import Classifier, Settings

HEADS = ("convolution", "linear")
MOST_SENTENCES = 20_000
_FEWEST_WORDS, _FEWEST_SENTENCES, _MOST_YEARS = 4, 10, 12
_GUESSES = 10
# Of each sentence's variants, so that the default finishes in minutes.
_VARIANTS = 6
_REPORT = "report.json"

Labelled = list[tuple[str, int]]
# Told how far the work is, from 0 to 1.
Tell = Callable[[float], None]


@dataclass(frozen=True)
class Plan:
    head: str = HEADS[0]
    augments: bool = True
    fine_tunes: bool = False
    # Of an Optuna search; none by default.
    trials: int = 0


@dataclass(frozen=True)
class Report:
    years: list[str]
    accuracy: float
    # A row for each true year, a column for each predicted one.
    confusion: list[list[int]]
    first_seen: list[list[str]]
    # Of training, validation and test, and of the first two once augmented.
    sizes: list[int]
    settings: list[Any]


def labelled(records: Sequence[Record], year_column: str) -> tuple[Labelled, list[str]]:
    """Each sentence once, with the index of the first year that has it; and the years, in order."""
    rows = []
    for record in (record for record in records if record.text.strip()):
        cells = {header_key(name): str(cell) for name, cell in record.fields.items()}
        year = unicodedata.normalize("NFKC", cells.get(header_key(year_column), "")).strip()
        if not year:
            raise InputError(
                "row {row} has no year in a column named {column}",
                row=record.id,
                column=year_column,
            )
        rows += [
            (" ".join(span.of(record.text).split()), year) for span in split_sentences(record.text)
        ]
    years = sorted({year for _, year in rows}, key=_in_school_order)
    first = {
        text: years.index(year) for text, year in sorted(rows, key=lambda r: -years.index(r[1]))
    }
    sentences = sorted((text, n) for text, n in first.items() if len(text.split()) >= _FEWEST_WORDS)
    fewest = min(
        (sum(n == index for _, n in sentences) for index in range(len(years[: _MOST_YEARS + 1]))),
        default=0,
    )
    if (
        not 1 < len(years) <= _MOST_YEARS
        or fewest < _FEWEST_SENTENCES
        or len(sentences) > MOST_SENTENCES
    ):
        message = "it takes 2 to 12 years, each with 10 sentences of four words or more, and {limit:,} at most"
        raise InputError(message, limit=MOST_SENTENCES)
    return sentences, years


def split(sentences: Labelled) -> tuple[Labelled, Labelled, Labelled]:
    """6:2:2, in each year alike."""
    order = sorted(random.Random(0).sample(sentences, len(sentences)), key=lambda pair: pair[1])
    return [*order[::5], *order[1::5], *order[2::5]], order[3::5], order[4::5]


def first_seen(sentences: Labelled, years: int) -> list[list[str]]:
    first = {
        t.word: n
        for text, n in sorted(sentences, key=lambda s: -s[1])
        for t in tokenize(text)
        if t.is_word
    }
    return [sorted(word for word, n in first.items() if n == year) for year in range(years)]


def augmented(
    part: Labelled, years: int, others: Labelled, model: LanguageModel, tell: Tell
) -> Labelled:
    """Its own sentences with one word changed, to one that the year brings in. `others` never come in."""
    allowed, taken = (
        list(map(set, first_seen(part, years))),
        {text.lower() for text, _ in (*part, *others)},
    )
    result = list(part)
    for number, (text, year) in enumerate(part):
        variants = [v for v in _variants(text, allowed[year], model) if v.lower() not in taken]
        chosen = random.Random(number).sample(variants, min(len(variants), _VARIANTS))
        taken.update(variant.lower() for variant in chosen)
        result += [(variant, year) for variant in chosen]
        tell(number / len(part))
    return result


def train(sentences: Labelled, years: list[str], plan: Plan, folder: Path, tell: Tell) -> Report:
    from ..models.classifier import Classifier, Settings

    training, validation, test = split(sentences)
    sizes = [len(training), len(validation), len(test)]
    if plan.augments:
        model = load_model(ENCODER, language="en")
        training = augmented(
            training, len(years), validation + test, model, lambda x: tell(0.3 * x)
        )
        validation = augmented(
            validation, len(years), training + test, model, lambda x: tell(0.3 + 0.1 * x)
        )
    encoder, states = load_encoder(ENCODER), dict[str, Any]()
    epochs = 3 if plan.fine_tunes else 8 if plan.augments else 30
    best: tuple[float, Classifier, Settings] | None = None
    tried = 0

    def attempt(settings: Settings) -> float:
        nonlocal best, tried
        classifier = Classifier(encoder, settings, len(years), states)
        accuracy = classifier.fit(
            training,
            validation,
            epochs,
            lambda x: tell(0.4 + 0.6 * (tried + x) / (plan.trials or 1)),
        )
        best, tried = (
            (accuracy, classifier, settings) if not best or accuracy > best[0] else best,
            tried + 1,
        )
        return accuracy

    usual = Settings(plan.head, plan.fine_tunes, 2e-5 if plan.fine_tunes else 1e-3)
    _search(usual, plan.trials, attempt) if plan.trials else attempt(usual)
    assert best
    confusion = [[0] * len(years) for _ in years]
    for (_, year), guess in zip(test, best[1].predict([text for text, _ in test]), strict=True):
        confusion[year][guess] += 1
    accuracy = sum(confusion[n][n] for n in range(len(years))) / len(test)
    sizes += [len(training), len(validation)]
    report = Report(
        years, accuracy, confusion, first_seen(sentences, len(years)), sizes, list(best[2])
    )
    # Beside the old one first, so that a failure leaves that whole.
    partial = folder.with_name(folder.name + ".partial")
    partial.mkdir(parents=True, exist_ok=True)
    best[1].save(partial)
    (partial / _REPORT).write_text(json.dumps(asdict(report)), encoding="utf-8")
    shutil.rmtree(folder, ignore_errors=True)
    partial.rename(folder)
    return report


def report_of(folder: Path) -> Report | None:
    path = folder / _REPORT
    return Report(**json.loads(path.read_bytes())) if path.exists() else None


def years_of(sentences: Sequence[str], folder: Path) -> list[str]:
    """As the textbook's own grader sees them."""
    report = report_of(folder)
    if report is None:
        raise InputError("no textbook has been trained; see hiraku train --help")
    classifier = _loaded(folder, (folder / _REPORT).stat().st_mtime_ns)
    guesses = classifier.predict(sentences)
    classifier.forget()
    return [report.years[index] for index in guesses]


@lru_cache(maxsize=1)
def _loaded(folder: Path, _modified: int) -> "Classifier":
    from ..models.classifier import Classifier, Settings

    report = report_of(folder)
    assert report
    classifier = Classifier(load_encoder(ENCODER), Settings(*report.settings), len(report.years))
    classifier.load(folder)
    return classifier


def _variants(text: str, allowed: set[str], model: LanguageModel) -> Iterator[str]:
    tokens = [t for t in tokenize(text) if t.is_word and (t.tag[0] in "NV" or t.tag == "PNP")][:12]
    blanks = [Blank(text[: t.start], t.word, text[t.end :], "mask") for t in tokens]
    for token, guesses in zip(
        tokens, model.predict(blanks, _GUESSES) if blanks else (), strict=True
    ):
        for word in (word for word, _ in guesses if word in allowed):
            yield (
                text[: token.start]
                + (word.title() if text[token.start].isupper() else word)
                + text[token.end :]
            )


def _search(usual: "Settings", trials: int, attempt: Callable[["Settings"], float]) -> None:
    try:
        import optuna
    except ImportError as error:
        raise InputError("the search needs Optuna; install Hiraku's tuning extra") from error

    def objective(trial: optuna.Trial) -> float:
        # The paper's range is for fine-tuning; a head alone needs a higher rate.
        rate = trial.suggest_float(
            "rate", *(1e-6, 1e-4) if usual.fine_tunes else (1e-4, 1e-2), log=True
        )
        batch = trial.suggest_categorical("batch", (1, 2, 4, 8, 16, 32))
        return attempt(
            usual._replace(rate=rate, batch=batch, dropout=trial.suggest_float("dropout", 0, 0.8))
        )

    optuna.logging.set_verbosity(optuna.logging.ERROR)
    optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0)).optimize(
        objective, trials
    )


def _in_school_order(year: str) -> tuple[int, int, str]:
    """小5 before 中1 before 高1, and 9 before 10."""
    number = re.search(r"\d+", year)
    return (
        next((n for n, school in enumerate("小中高") if school in year), 1),
        int(number[0]) if number else 99,
        year,
    )

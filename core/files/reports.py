"""What each command reports about a record, as fields."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from ..assets import strings
from ..comparison import losses
from ..en.grammar import YEARS
from ..engine import JAPANESE, Engine
from ..engines import Engines
from ..ja.advice import rule_texts
from ..ja.furigana import Furigana
from ..learning import Learned
from ..models.interface import ModelError
from ..models.loading import load_encoder, load_model
from ..simplify import rewrite_sentence, simplify, sources_of
from ..text import Advice, Finding, InputError, PlainError
from .approval import source_warnings, warning
from .examples import example_fields
from .publishing import bracketed
from .reading import Record

Fields = dict[str, Any]

_REASONS = {
    "empty": "it is empty",
    "wordless": "it has no words",
    "foreign": "it is not Japanese or English",
}


@dataclass(frozen=True)
class Task:
    command: str
    engines: Engines
    # The name of the model for each job of settings.MODELS; a job that is left out goes without.
    models: Mapping[str, str] = field(default_factory=dict)
    language_given: bool = False
    furigana: Furigana = field(default_factory=Furigana)
    applies_advice: bool = False
    # The field that holds a translation's Japanese.
    source_field: str = "source"
    textbook: Path | None = None
    own_texts: Mapping[str | None, Sequence[str]] = field(default_factory=dict)

    def identity(self, record: Record) -> object:
        """All that a record's result depends on."""
        engine, rewriting = self.engines.for_text(record.text), self.engines.rewriting
        engine = replace(engine, learned=Learned()) if self.command == "examples" else engine
        advice = sorted(engine.rules), sorted(engine.dismissed), self.applies_advice
        options = advice, self.models, rewriting, self.source_field
        return self.command, engine.signature, options, record

    def uses_model(self, language: str) -> bool:
        jobs = {"ja": ("ja",), "en": ("en", "grade", "examples")}[language]
        return any(job in self.models for job in jobs)


def report(task: Task, record: Record) -> Fields:
    engine = task.engines.for_text(record.text)
    fields: Fields = {"id": record.id, "signature": engine.signature, "text": record.text}
    try:
        if record.error:
            raise InputError(record.error)
        engine.refuse_long(record.text)
        if reason := engine.refusal(record.text, task.language_given):
            done = "graded" if task.command == "grade" else "checked"
            raise InputError(f"the text cannot be {done}: {_REASONS[reason]}")
        if name := task.models.get(engine.language.code):
            model, notice = _optional(load_model, name, None, engine.language.code)
            engine = replace(engine, model=model)
            fields |= notice | {"signature": engine.signature}
        return fields | COMMANDS[task.command](task, engine, record)
    except PlainError as error:
        return fields | {"error": str(error)}
    # A fault of ours or of the model on one record must not cost a long run the others.
    except Exception as error:
        return fields | {"error": f"internal error: {error!r}"}


@cache
def _optional(load: Callable[..., Any], *arguments: object) -> tuple[Any, Fields]:
    """A model, or None and the field that says why. Each is tried once."""
    try:
        return load(*arguments), {}
    except ModelError as error:
        return None, {"notice": f"going on without the language model. {error}"}


def _described(finding: Finding) -> Fields:
    optional = {"age": finding.age, "reading": finding.reading, "explanation": finding.explanation}
    return finding.span._asdict() | {
        "text": finding.text,
        "kind": finding.kind,
        "level": finding.level.name,
        "band": finding.band,
        "difficulty": finding.difficulty,
        **{name: value for name, value in optional.items() if value not in (None, "")},
    }


def _advised(engine: Engine, text: str, advice: Advice, with_fix: bool) -> Fields:
    """Advice has the fields of any finding; it is about the reader's own level, not a word's."""
    fields = advice.span._asdict() | {
        "text": advice.span.of(text),
        "kind": "style",
        "level": engine.reader.name,
        "band": 1,
        "difficulty": 0.0,
        "rule": advice.rule,
        "explanation": rule_texts()[advice.rule].advice["ja"],
    }
    if not with_fix:
        return fields
    if advice.fix is None:
        return fields | {"candidates": []}
    fixed, result = (
        advice.fix.span.shifted(-span.start).replaced(span.of(text), advice.fix.replacement)
        for span in (advice.span, advice.sentence)
    )
    fix = {"text": fixed, "result": result, "level": engine.reader.name, "source": "advice"}
    return fields | {"candidates": [fix]}


def _findings(task: Task, engine: Engine, record: Record) -> Fields:
    text, suggests = record.text, task.command == "suggest"
    _held = engine.memos(text)
    found = [engine.select(text, record.selected)] if record.selected else engine.check(text)
    findings = [_described(finding) for finding in found]
    for fields, finding in zip(findings, found if suggests else (), strict=False):
        fields["candidates"] = [
            {"text": c.text, "result": c.result, "level": c.level.name, "source": c.source}
            for c in engine.candidates(text, finding)
        ]
    advice = () if record.selected else engine.advice(text)
    return {"findings": findings + [_advised(engine, text, a, suggests) for a in advice]}


def _simplify(task: Task, engine: Engine, record: Record) -> Fields:
    source = str(record.fields.get(task.source_field, "")) if engine.language.code == "en" else ""
    source = source if JAPANESE.is_language_of(source) else ""
    sources, rewriter = (
        sources_of(engine, record.text, source),
        task.engines.rewriting.rewriter(engine),
    )
    result = simplify(
        engine,
        record.text,
        lambda s: rewrite_sentence(engine, s, rewriter, sources.get(s, "")),
        task.applies_advice,
    )
    differing = source_warnings(engine.language, source, result.text, strings("en"))
    edits = [
        e.span._asdict()
        | {"original": e.original, "replacement": e.replacement, "source": e.source}
        for e in result.edits
    ]
    return {
        "text": result.text,
        "original": record.text,
        "edits": edits,
        "remaining": [_described(finding) for finding in result.remaining],
        "level_before": engine.grade(record.text).level.name,
        "level_after": engine.grade(result.text).level.name,
        "warnings": [
            loss.span._asdict() | {"kind": loss.fact.kind, "message": warning(loss, strings("en"))}
            for loss in losses(engine.language, record.text, result.text)
        ]
        + [{"kind": "source", "message": message} for message in differing],
        "rewriter": rewriter.signature,
        "sentences": [
            s.span._asdict()
            | {
                "age_before": s.age_before,
                "age_after": s.age_after,
                "rounds": [r._asdict() for r in s.rounds],
            }
            for s in result.sentences
        ],
    }


def _grade(task: Task, engine: Engine, record: Record) -> Fields:
    is_english = engine.language.code == "en"
    name = task.models.get("grade") if is_english else None
    encoder, notice = _optional(load_encoder, name) if name else (None, {})
    grade = task.engines.full_grade(record.text, encoder)
    sentences = [
        s.span._asdict()
        | {"level": s.level.name, "difficulty": s.difficulty}
        | ({"grade": YEARS[s.year]} if s.year else {})
        for s in grade.sentences
    ]
    fields = {
        "language": engine.language.code,
        "level": grade.level.name,
        "difficulty": grade.difficulty,
        "reliable": grade.reliable,
        "scores": grade.scores,
        "sentences": sentences,
    }
    if not is_english:
        return fields
    if task.textbook:
        from ..en.textbook import years_of

        years = years_of([s.span.of(record.text) for s in grade.sentences], task.textbook)
        for sentence, year in zip(sentences, years, strict=True):
            sentence["textbook_year"] = year
    return (
        fields
        | notice
        | {
            "signature": f"{engine.signature}|encoder:{encoder.signature if encoder else 'none'}",
            "grade": YEARS[round(grade.scores["school_year"])],
            "grammar": [
                g.span._asdict() | {"name": g.name, "grade": YEARS[g.year]} for g in grade.grammar
            ],
        }
    )


def _examples(task: Task, engine: Engine, record: Record) -> Fields:
    from ..examples.finding import examples_for, wanted_in

    typed = record.fields.get("keywords") or []
    keywords = [
        str(word).strip() for word in (typed if isinstance(typed, list) else str(typed).split(","))
    ]
    wanted = wanted_in(
        engine, record.text, record.selected, str(record.fields.get("sense") or ""), keywords
    )
    model = task.models.get("examples", "none")
    generator = f"|generator:{model}" * (engine.language.code == "en")
    found = examples_for(wanted, engine, model, task.own_texts)
    return example_fields(found) | {"signature": engine.signature + generator}


def _furigana(task: Task, engine: Engine, record: Record) -> Fields:
    marked = task.furigana.marked(record.text, record.readings)
    return {
        "readings": [span._asdict() | {"reading": kana} for span, kana in marked.readings],
        "annotated": bracketed(marked.pieces),
    }


COMMANDS: dict[str, Callable[[Task, Engine, Record], Fields]] = {
    "check": _findings,
    "suggest": _findings,
    "simplify": _simplify,
    "grade": _grade,
    "furigana": _furigana,
    "examples": _examples,
}

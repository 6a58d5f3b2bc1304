"""What each command reports about a record: as fields for scripts, and as lines for people."""

from collections.abc import Callable
from typing import Any

from ..engine import Engine
from ..simplify import simplify
from ..text import Finding, InputError
from .reading import Record

Fields = dict[str, Any]

_REASONS = {"empty": "it is empty", "wordless": "it has no words", "foreign": "it is not Japanese"}


def report(command: str, engine: Engine, record: Record, language_given: bool) -> Fields:
    fields: Fields = {"id": record.id, "signature": engine.signature, "text": record.text}
    try:
        if record.error:
            raise InputError(record.error)
        if reason := engine.refusal(record.text, language_given):
            done = "graded" if command == "grade" else "checked"
            raise InputError(f"the text cannot be {done}: {_REASONS[reason]}")
        return fields | COMMANDS[command](engine, record)
    except InputError as error:
        return fields | {"error": str(error)}
    # A fault of ours or of the model on one record must not cost a long run the others.
    except Exception as error:
        return fields | {"error": f"internal error: {error!r}"}


def for_people(fields: Fields) -> str:
    if "error" in fields:
        return f"[{fields['id']}] error: {fields['error']}\n"
    if "scores" in fields:
        scores = ", ".join(f"{name} {round(value, 2)}" for name, value in fields["scores"].items())
        doubt = "" if fields["reliable"] else ", too short to trust"
        opening = " ".join(fields["text"].split())[:30]
        level = f"{fields['level']} (unofficial{doubt}); difficulty {fields['difficulty']:.2f}"
        return f"[{fields['id']}] {level}, {scores}  {opening}\n"
    findings = fields.get("findings") or fields.get("remaining") or []
    lines = [f"[{fields['id']}] {fields['text'].strip()}"]
    lines += [f"  {edit['original']} → {edit['replacement']}" for edit in fields.get("edits", [])]
    lines += ["  still hard:"] if fields.get("remaining") else []
    lines += ["  nothing is hard at this level"] if fields.get("findings") == [] else []
    for finding in findings:
        meaning = f"  ＝{finding['explanation']}" if "explanation" in finding else ""
        place = f"{finding['start']}-{finding['end']}"
        lines.append(
            f"  {place} {finding['text']} ({finding['kind']}, {finding['level']}){meaning}"
        )
        for rank, candidate in enumerate(finding.get("candidates", []), 1):
            lines.append(f"      {rank}. {candidate['text']} ({candidate['level']})")
    return "\n".join(lines) + "\n"


def _findings(engine: Engine, record: Record) -> list[Finding]:
    if record.selected:
        return [engine.select(record.text, record.selected)]
    return engine.check(record.text)


def _described(finding: Finding) -> Fields:
    optional = {"reading": finding.reading, "explanation": finding.explanation}
    return {
        "start": finding.span.start,
        "end": finding.span.end,
        "text": finding.text,
        "kind": finding.kind,
        "level": finding.level.name,
        "band": finding.band,
        "difficulty": finding.difficulty,
    } | {name: value for name, value in optional.items() if value}


def _check(engine: Engine, record: Record) -> Fields:
    return {"findings": [_described(finding) for finding in _findings(engine, record)]}


def _suggest(engine: Engine, record: Record) -> Fields:
    def candidates(finding: Finding) -> list[Fields]:
        return [
            {"text": c.text, "result": c.result, "level": c.level.name, "source": c.source}
            for c in engine.candidates(record.text, finding)
        ]

    findings = _findings(engine, record)
    return {"findings": [_described(f) | {"candidates": candidates(f)} for f in findings]}


def _simplify(engine: Engine, record: Record) -> Fields:
    result = simplify(engine, record.text)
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
    }


def _grade(engine: Engine, record: Record) -> Fields:
    grade = engine.grade(record.text)
    return {
        "language": engine.language.code,
        "level": grade.level.name,
        "difficulty": grade.difficulty,
        "reliable": grade.reliable,
        "scores": grade.scores,
        "sentences": [
            {"start": span.start, "end": span.end, "level": level.name, "difficulty": difficulty}
            for span, level, difficulty in grade.sentences
        ],
    }


COMMANDS: dict[str, Callable[[Engine, Record], Fields]] = {
    "check": _check,
    "suggest": _suggest,
    "simplify": _simplify,
    "grade": _grade,
}

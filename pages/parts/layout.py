"""One revision of a text as the editor draws it. Offsets are the browser's."""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from core.comparison import losses
from core.engine import Engine
from core.evaluation.study import digest
from core.files.approval import source_warnings, warning
from core.text import Edit, Finding, Span
from db.marks import utf16
from db.records import StoredDraft

Fields = dict[str, Any]

# Of each rule, and of the meaning check; the rest follow as these are dealt with.
_MOST_NOTES = 30


class Layout:
    """A sentence's key changes whenever its findings or their candidates would."""

    def __init__(self, text: str, engine: Engine) -> None:
        self.text, self.engine = text, engine
        self._memos = engine.memos(text)
        self.sentences: dict[str, tuple[str, list[Finding]]] = {}
        self._order: list[tuple[Span, str]] = []
        for span, findings in engine.by_sentence(text):
            found = [
                (
                    *f.span,
                    f.kind,
                    f.level,
                    f.explanation,
                    f.reading,
                    engine.offered(f),
                    engine.tallies(f),
                )
                for f in findings
            ]
            identity = repr((span.of(text), engine.reader.name, engine.chat, found))
            key = hashlib.blake2b(identity.encode(), digest_size=6).hexdigest()
            self.sentences[key] = span.of(text), findings
            self._order.append((span, key))

    def fields(self, known: set[str], draft: StoredDraft, words: Mapping[str, str]) -> Fields:
        """`known` are the sentences that the editor has already."""
        spans = utf16(self.text, [span for span, _ in self._order])
        refusal = self.engine.refusal(self.text)
        grade = None if refusal else self.engine.grade(self.text)
        return {
            "order": [[span.start, key] for span, (_, key) in zip(spans, self._order, strict=True)],
            "sentences": {
                key: {"text": sentence, "findings": self._findings(sentence, findings)}
                for key, (sentence, findings) in self.sentences.items()
                if key not in known
            },
            "level": grade and grade.level.name,
            "reliable": grade and grade.reliable,
            "foreign": refusal == "foreign",
            "language": self.engine.language.code,
            "reader": self.engine.reader.name,
            "brackets": self.engine.language.brackets,
            "legend": self.engine.language.legend(self.engine.reader),
            "warnings": self._warnings(draft.original, words)
            + self._source_warnings(draft.source, words),
            "estimated": self.engine.language.signature.endswith("estimated"),
            **self._advice(),
        }

    def fixes(self, rule: str) -> list[Fields]:
        advice = self.engine.advice(self.text)
        return edits_for_browser(self.text, [a.fix for a in advice if a.rule == rule and a.fix])

    def _findings(self, sentence: str, findings: list[Finding]) -> list[Fields]:
        described = []
        for finding, span in zip(
            findings, utf16(sentence, [f.span for f in findings]), strict=True
        ):
            edit = self.engine.language.explaining(sentence, finding)
            described.append(
                span._asdict()
                | {
                    "codePoints": finding.span,
                    "kind": finding.kind,
                    "level": finding.level.name,
                    "word": self.engine.language.word_of(finding),
                    "age": finding.age,
                    "core": self.engine.language.core_of(finding),
                    "reading": finding.reading,
                    "explanation": finding.explanation,
                    "explained": edit
                    and {"original": edit.original, "replacement": edit.replacement},
                }
            )
        return described

    def _warnings(self, original: str, words: Mapping[str, str]) -> list[Fields]:
        found = losses(self.engine.language, original, self.text)
        shown = [loss for loss in found if loss.key not in self.engine.dismissed][:_MOST_NOTES]
        return [
            span._asdict()
            | {"key": loss.key, "message": warning(loss, words), "original": loss.original}
            for loss, span in zip(
                shown, utf16(self.text, [loss.span for loss in shown]), strict=True
            )
        ]

    def _source_warnings(self, source: str, words: Mapping[str, str]) -> list[Fields]:
        language = self.engine.language
        messages = (
            source_warnings(language, source, self.text, words) if language.code == "en" else []
        )
        keyed = {digest(message, source): message for message in messages[:_MOST_NOTES]}
        return [
            {"start": 0, "end": 0, "key": k, "message": m}
            for k, m in keyed.items()
            if k not in self.engine.dismissed
        ]

    def _advice(self) -> Fields:
        counts: Counter[str] = Counter()
        fixable: Counter[str] = Counter()
        shown = []
        for advice in self.engine.advice(self.text):
            counts[advice.rule] += 1
            fixable[advice.rule] += bool(advice.fix)
            shown += [advice] if counts[advice.rule] <= _MOST_NOTES else []
        fixes = iter(edits_for_browser(self.text, [a.fix for a in shown if a.fix]))
        return {
            "rules": [[rule, count, fixable[rule]] for rule, count in counts.items()],
            "advice": [
                span._asdict()
                | {"rule": a.rule, "key": a.key(self.text), "fix": a.fix and next(fixes)}
                for a, span in zip(shown, utf16(self.text, [a.span for a in shown]), strict=True)
            ],
        }


def edits_for_browser(text: str, edits: Sequence[Edit]) -> list[Fields]:
    return [
        span._asdict() | {"original": e.original, "replacement": e.replacement, "source": e.source}
        for span, e in zip(utf16(text, [edit.span for edit in edits]), edits, strict=True)
    ]

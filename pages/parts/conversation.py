"""Answers the editor's messages. No Streamlit here, so that it can be tested on its own.

A message repeats whatever is unacknowledged and says what the editor already has; the reply holds
only the rest. Either may be lost or handled twice. docs/architecture.md lists their fields.
"""

import hashlib
import time
from collections.abc import Iterator
from dataclasses import asdict, replace
from datetime import UTC, datetime
from functools import partial
from typing import Any

from core.background import Job, ModelWorker
from core.engine import Engine
from core.models.interface import LanguageModel
from core.simplify import rewrite_sentence, simplify
from core.text import Edit, Finding, InputError, Span
from db.records import ChoiceMade, ChoiceUndone, Save, Shown
from db.store import StorageError, Store

Fields = dict[str, Any]

# Seconds that one reply may spend on first candidates; the next reply brings more.
_BUDGET = 0.02
_INSTANT, _RANKED = 1, 2


class Conversation:
    def __init__(self, store: Store, worker: ModelWorker) -> None:
        self._store = store
        self._worker = worker
        self._analysis: _Analysis | None = None

    def reply(self, message: Fields, engine: Engine, annotator: str) -> Fields:
        reply: Fields = {
            "editor": message["editor"],
            "serial": message["serial"],
            "draft": message["draft"],
            "saved": {},
            "model": asdict(self._worker.status),
        }
        try:
            for save in message["saves"]:
                draft = self._store.save(_save(save, annotator))
                reply["saved"][save["editor"]] = save["revision"]
                if save["editor"] == message["editor"]:
                    reply["draft"] = draft
            if message["revision"] is None:
                stored = self._store.draft(message["draft"])
                reply["opened"] = (
                    stored._asdict() if stored else {"text": "", "marks": [], "version": ""}
                )
        except StorageError as error:
            reply["storageError"] = str(error)
        try:
            if analysis := self._analysed(message, engine):
                reply |= self._view(message, analysis)
        except InputError as error:
            reply["inputError"] = str(error)
        return reply

    def _analysed(self, message: Fields, engine: Engine) -> "_Analysis | None":
        """None if the text is neither in the message nor known; the editor then sends it."""
        version = message["editor"], message["revision"]
        own = [save["text"] for save in message["saves"] if save["editor"] == message["editor"]]
        text = own[0] if own else message.get("text")
        known = self._analysis
        if known and known.version == version:
            if known.engine == engine:
                return known
            text = known.text
        if text is None:
            return None
        self._analysis = _Analysis(version, text, engine)
        return self._analysis

    def _view(self, message: Fields, analysis: "_Analysis") -> Fields:
        view: Fields = {
            "revision": message["revision"],
            "signature": analysis.engine.signature,
        }
        if message["laidOut"] != [view["revision"], view["signature"]]:
            view["layout"] = analysis.layout(known=set(message["known"]))
        jobs: list[Job] = []
        view["candidates"] = list(self._candidates(message["wanted"], analysis, jobs))
        if message["simplify"]:
            view["simplified"] = self._simplified(analysis, jobs)
        self._worker.request(message["editor"], jobs)
        return view

    def _candidates(
        self, wanted: list[Any], analysis: "_Analysis", jobs: list[Job]
    ) -> Iterator[Fields]:
        deadline = time.perf_counter() + _BUDGET
        for position, (key, index, stage) in enumerate(wanted):
            if key not in analysis.sentences:
                continue
            sentence, findings = analysis.sentences[key]
            work = partial(_listing, analysis.engine, sentence, findings[index])
            place = {"key": key, "index": index}
            if ranked := self._worker.result((key, index)):
                yield place | ranked | {"stage": _RANKED}
                continue
            jobs.append(((key, index), work))
            if stage < _INSTANT and (position == 0 or time.perf_counter() < deadline):
                yield place | work(None) | {"stage": _INSTANT}

    def _simplified(self, analysis: "_Analysis", jobs: list[Job]) -> Fields:
        engine = analysis.engine
        done: dict[str, list[Edit]] = {}
        waiting: list[Job] = []
        for key, (sentence, findings) in analysis.sentences.items():
            edits = self._worker.result(key) if findings else []
            if edits is None:
                waiting.append((key, partial(_rewriting, engine, sentence)))
            else:
                done[sentence] = edits
        progress = {"done": len(done), "total": len(done) + len(waiting)}
        if waiting:
            # Behind the most urgent finding, ahead of those merely in sight.
            jobs[1:1] = waiting
            return progress
        result = simplify(engine, analysis.text, done.__getitem__)
        spans = _utf16(analysis.text, [edit.span for edit in result.edits])
        return progress | {
            "edits": [
                span._asdict() | {"original": edit.original, "replacement": edit.replacement}
                for span, edit in zip(spans, result.edits, strict=True)
            ],
            "remaining": list(dict.fromkeys(finding.text for finding in result.remaining)),
        }


class _Analysis:
    """One revision of the text. A sentence's key changes whenever its findings would."""

    def __init__(self, version: tuple[str, int], text: str, engine: Engine) -> None:
        self.version, self.text, self.engine = version, text, engine
        self.sentences: dict[str, tuple[str, list[Finding]]] = {}
        self._order: list[tuple[Span, str]] = []
        for span, findings in engine.by_sentence(text):
            identity = repr(
                (span.of(text), engine.reader.name, [(*f.span, f.level) for f in findings])
            )
            key = hashlib.blake2b(identity.encode(), digest_size=6).hexdigest()
            self.sentences[key] = span.of(text), findings
            self._order.append((span, key))

    def layout(self, known: set[str]) -> Fields:
        spans = _utf16(self.text, [span for span, _ in self._order])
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
        }

    def _findings(self, sentence: str, findings: list[Finding]) -> list[Fields]:
        described = []
        for finding, span in zip(
            findings, _utf16(sentence, [f.span for f in findings]), strict=True
        ):
            edit = self.engine.language.explaining(sentence, finding)
            described.append(
                span._asdict()
                | {
                    "codePoints": finding.span,
                    "kind": finding.kind,
                    "level": finding.level.name,
                    "word": self.engine.language.word_of(finding),
                    "reading": finding.reading,
                    "explanation": finding.explanation,
                    "explained": edit
                    and {"original": edit.original, "replacement": edit.replacement},
                }
            )
        return described


def _listing(
    engine: Engine, sentence: str, finding: Finding, model: LanguageModel | None
) -> Fields:
    engine = replace(engine, model=model)
    found = engine.candidates(sentence, finding)
    shown = [{"text": c.text, "level": c.level.name, "source": c.source} for c in found]
    return {"list": shown, "signature": engine.signature}


def _rewriting(engine: Engine, sentence: str, model: LanguageModel | None) -> list[Edit]:
    return rewrite_sentence(replace(engine, model=model), sentence)


def _utf16(text: str, spans: list[Span]) -> Iterator[Span]:
    """Ordered spans as the browser counts them: a character beyond U+FFFF takes two units."""
    position = units = 0
    for span in spans:
        edges = []
        for edge in span:
            units += len(text[position:edge].encode("utf-16-le", "surrogatepass")) // 2
            position = edge
            edges.append(units)
        yield Span(*edges)


def _save(save: Fields, annotator: str) -> Save:
    parsed: Fields = {"events": [_event(event, annotator) for event in save["events"]]}
    return Save(**save | parsed)


def _event(event: Fields, annotator: str) -> ChoiceMade | ChoiceUndone:
    if "undone" in event:
        return ChoiceUndone(**event)
    parsed: Fields = {
        "created_at": datetime.fromtimestamp(event["created_at"] / 1000, UTC),
        "shown": [Shown(**candidate) for candidate in event["shown"]],
    }
    return ChoiceMade(annotator=annotator, **event | parsed)

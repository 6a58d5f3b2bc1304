"""Answers the editor's messages. No Streamlit here, so that it can be tested on its own.

A message repeats whatever is unacknowledged and says what the editor already has; the reply holds
only the rest. Either may be lost or handled twice. docs/architecture.md lists their fields.
"""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from core.assets import explained, strings
from core.background import Job, ModelWorker
from core.comparison import with_new_sentences
from core.engine import Engine
from core.engines import Engines, Rewriting
from core.models.interface import Generator, LanguageModel, ModelError
from core.rewriters import translated
from core.simplify import Rewritten, rewrite_sentence, simplify, sources_of
from core.text import LONGEST_TEXT, Finding, InputError
from db.records import Save, StorageError, StoredDraft
from db.store import Store

from . import events, finishing
from .events import Visitor
from .layout import Fields, Layout, edits_for_browser

# Seconds that one reply may spend on first candidates; the next reply brings more.
_BUDGET = 0.02
# And that it may wait for the ranking of a list that is open.
_AWAITED = 0.2
_INSTANT, _RANKED = 1, 2


class Conversation:
    def __init__(self, store: Store, worker_for: Callable[[str], ModelWorker]) -> None:
        self._store = store
        self._worker_for = worker_for
        self._version: tuple[str, int] | None = None
        self._layout: Layout | None = None
        self._settings = ""
        self._answer: Fields = {}

    def reply(self, message: Fields, visitor: Visitor) -> Fields:
        reply = self.saved(message, visitor)
        try:
            if message["revision"] is None:
                reply["opened"] = self._draft(reply["draft"])._asdict()
            elif layout := self._laid_out(message, engines := visitor.engines()):
                self._view(message, layout, engines, visitor, reply)
        except StorageError as error:
            reply["storageError"] = explained(error, visitor.preference("language"))
        except InputError as error:
            reply["inputError"] = explained(error, visitor.preference("language"))
        return reply

    def saved(self, message: Fields, visitor: Visitor) -> Fields:
        reply: Fields = {name: message.get(name) for name in ("editor", "serial", "draft")}
        reply["saved"] = {}
        try:
            for save in message["saves"]:
                draft = self._save(save, visitor)
                reply["saved"][save["editor"]] = save["revision"]
                if save["editor"] == message["editor"]:
                    reply["draft"] = draft
        except StorageError as error:
            reply["storageError"] = explained(error, visitor.preference("language"))
        return reply

    def _save(self, save: Fields, visitor: Visitor) -> str:
        text, stored = save["text"], self._draft(save["draft"])
        engine = visitor.engines().for_text(text)
        original = None
        if not stored.is_copy and len(text) <= LONGEST_TEXT:
            original = with_new_sentences(engine.language, stored.original, stored.text, text)
        handled = (events.handle(event, engine, self._store, visitor) for event in save["events"])
        parsed: Fields = {"events": [*filter(None, handled)], "original": original}
        return self._store.save(Save(**save | parsed))

    def _draft(self, draft_id: str) -> StoredDraft:
        return self._store.draft(draft_id) or StoredDraft()

    def _laid_out(self, message: Fields, engines: Engines) -> Layout | None:
        """None if the text is neither in the message nor known; the editor then sends it."""
        version = message["editor"], message["revision"]
        own = [save["text"] for save in message["saves"] if save["editor"] == message["editor"]]
        text = own[0] if own else message.get("text")
        known = self._layout if self._version == version else None
        text = known.text if known else text
        if text is None:
            return None
        # What the team learns meanwhile waits for the next edit, as the editor's keys must hold.
        if not known or self._settings != engines.key:
            self._layout = Layout(text, engines.for_text(text))
            self._version, self._settings = version, engines.key
        return self._layout

    def _view(
        self, message: Fields, layout: Layout, engines: Engines, visitor: Visitor, reply: Fields
    ) -> None:
        def draft() -> StoredDraft:
            return StoredDraft() if "storageError" in reply else self._draft(reply["draft"])

        settings = engines.key + visitor.preference("language")
        worker = self._worker_for(layout.engine.language.code)
        reply |= {"revision": message["revision"], "settings": settings}
        reply |= {"signature": layout.engine.signature, "model": _status(worker, visitor)}
        if message["laidOut"] != [message["revision"], settings]:
            words = strings(visitor.preference("language"))
            reply["layout"] = layout.fields(set(message["known"]), draft(), words)
        jobs: list[Job] = []
        reply["candidates"] = list(_candidates(message["wanted"], layout, worker, jobs))
        if message["simplify"]:
            reply["simplified"] = _simplified(
                layout, engines.rewriting, draft().source, worker, jobs
            )
        if (request := message.get("request")) and request["id"] != self._answer.get("id"):
            if "translate" in request:
                answer = _translation(request, engines.rewriting.server, worker, jobs)
            else:
                answer = self._answered(request, reply, layout, visitor)
            self._answer = {} if answer is None else {"id": request["id"]} | answer
        worker.request(message["editor"], jobs, is_urgent=message["isAwaited"])
        if message["isAwaited"] and jobs and worker.status.state == "ready":
            # Asking again and again would take the time that the model needs.
            worker.pause_for(jobs[0][0], _AWAITED)
            reply["candidates"] += _candidates(message["wanted"][:1], layout, worker, [])
        reply["answer"] = self._answer if request else None

    def _answered(self, request: Fields, reply: Fields, layout: Layout, visitor: Visitor) -> Fields:
        if "examples" in request:
            return {}
        if "fixAll" in request:
            return {"edits": layout.fixes(request["fixAll"]), "revision": reply["revision"]}
        draft = self._draft(reply["draft"])._replace(text=layout.text)
        try:
            return finishing.answer(request, draft, layout.engine, self._store, visitor)
        except InputError as error:
            return {"error": explained(error, visitor.preference("language"))}


def _status(worker: ModelWorker, visitor: Visitor) -> Fields:
    state, done, total, error = worker.status
    reason = error and explained(error, visitor.preference("language"))
    return {"state": state, "done": done, "total": total, "reason": reason}


def _candidates(
    wanted: list[tuple[str, int, int]], layout: Layout, worker: ModelWorker, jobs: list[Job]
) -> Iterator[Fields]:
    deadline = time.perf_counter() + _BUDGET
    for position, (key, index, stage) in enumerate(wanted):
        if key not in layout.sentences:
            continue
        sentence, findings = layout.sentences[key]
        work = partial(_listing, layout.engine, sentence, findings[index])
        place = {"key": key, "index": index}
        try:
            ranked = worker.result((key, index))
        except (InputError, ModelError) as error:
            ranked = {"list": [], "problem": str(error)}
        if ranked:
            yield place | ranked | {"stage": _RANKED}
            continue
        jobs.append(((key, index), work))
        if stage < _INSTANT and (position == 0 or time.perf_counter() < deadline):
            yield place | work(None) | {"stage": _INSTANT}


def _translation(
    request: Fields, server: Generator | None, worker: ModelWorker, jobs: list[Job]
) -> Fields | None:
    """None while it is being made."""
    if server is None:
        return {"error": "no chat server is set up"}
    jobs.insert(0, (request["id"], lambda _: {"text": translated(server, request["translate"])}))
    try:
        answer: Fields | None = worker.result(request["id"])
    except ModelError as error:
        jobs.pop(0)
        return {"error": str(error)}
    return answer


def _simplified(
    layout: Layout, how: Rewriting, source: str, worker: ModelWorker, jobs: list[Job]
) -> Fields:
    engine, done = layout.engine, dict[str, Rewritten]()
    sources = sources_of(engine, layout.text, source) if source else {}
    waiting: list[Job] = []
    for key, (sentence, findings) in layout.sentences.items():
        job = (
            (key, how, sources.get(sentence)),
            partial(rewriting, how, engine, sentence, sources.get(sentence, "")),
        )
        try:
            rewritten = worker.result(job[0]) if findings else Rewritten([], [])
        except (InputError, ModelError) as error:
            return {"error": str(error)}
        if rewritten is None:
            waiting.append(job)
        else:
            done[sentence] = rewritten
    progress = {"done": len(done), "total": len(done) + len(waiting)}
    if waiting:
        # Behind the most urgent finding, ahead of those merely in sight.
        jobs[1:1] = waiting
        return progress
    result = simplify(engine, layout.text, done.__getitem__)
    aged = [s for s in result.sentences if s.age_before]
    return progress | {
        "edits": edits_for_browser(layout.text, result.edits),
        "remaining": list(dict.fromkeys(finding.text for finding in result.remaining)),
        "ages": [[s.age_before, s.age_after] for s in aged],
        "rounds": [s.rounds for s in aged if s.rounds],
    }


def _listing(
    engine: Engine, sentence: str, finding: Finding, model: LanguageModel | None
) -> Fields:
    engine = replace(engine, model=model)
    try:
        found = engine.candidates(sentence, finding)
    except ModelError as error:
        return _listing(replace(engine, chat=None), sentence, finding, model) | {
            "problem": str(error)
        }
    shown = [
        {"text": c.text, "level": c.level.name, "source": c.source, "entry": c.entry} for c in found
    ]
    return {"list": shown, "signature": engine.signature}


def rewriting(
    how: Rewriting, engine: Engine, sentence: str, source: str, model: LanguageModel | None
) -> Rewritten:
    return rewrite_sentence(replace(engine, model=model), sentence, how.rewriter(engine), source)

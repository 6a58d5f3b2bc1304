"""A command's options, and what the app has stored, as one task."""

import argparse
import json
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from core import settings
from core.en import levels as english
from core.engine import METHODS, Engine
from core.engines import Engines, Rewriting
from core.files.reports import Task
from core.ja.advice import DEFAULT_SETS, RULE_SETS, RULES, rules_of
from core.ja.furigana import Furigana
from core.ja.levels import BY_NAME, DEFAULT_READER
from core.learning import Learned
from core.text import InputError
from db.records import Words

from .stored import open_store
from .streams import tell

if TYPE_CHECKING:
    from db.store import Store


def task_of(arguments: argparse.Namespace) -> Task:
    store = open_store() if settings.has_database() else None
    words = store.words() if store else Words()
    jobs = () if arguments.model == "none" else arguments.model_jobs
    return Task(
        arguments.command,
        _engines(arguments, store, words),
        {job: arguments.model or settings.model_name(job) for job in jobs},
        bool(arguments.language),
        Furigana(_scope(arguments), arguments.spaces, words.glossary.readings),
        arguments.apply_advice,
        arguments.source or "source",
        settings.textbook_folder() if arguments.textbook else None,
        store.own_texts() if store and arguments.command == "examples" else {},
    )


def _engines(arguments: argparse.Namespace, store: "Store | None", words: Words) -> Engines:
    engine = Engine(
        BY_NAME.get(arguments.level, DEFAULT_READER),
        method=METHODS[arguments.method],
        known=frozenset() if arguments.ignore_known_words else words.known,
        glossary=words.glossary,
        learned=store.learned() if store and arguments.offers_wordings else Learned(),
        rules=_rules(arguments.rules),
        dismissed=words.dismissed,
        chat=settings.chat_server() if arguments.offers_wordings else None,
    )
    kind: Any = arguments.rewriter if arguments.rewriter in ("words", "server") else "local"
    if kind == "server" and not engine.chat:
        raise InputError("--rewriter server needs HIRAKU_CHAT_URL and HIRAKU_CHAT_MODEL")
    if engine.chat:
        tell(f"text may be sent to {engine.chat.host}")
    age, level = arguments.age, arguments.level
    engines = replace(
        Engines.of(engine, english.reader_of_age(age) if age else english.BY_NAME.get(level)),
        rewriting=Rewriting(kind, arguments.rewriter, engine.chat, arguments.variant),
        grammar_years=json.loads(store.preferences().get("grammar_years", "{}")) if store else {},
    )
    return engines.only(arguments.language) if arguments.language else engines


def _scope(arguments: argparse.Namespace) -> str:
    """Which kanji get a reading."""
    if arguments.command != "furigana":
        return "all" if arguments.furigana else "own"
    level = arguments.level if arguments.level in BY_NAME else "all"
    return "none" if arguments.no_readings else str(arguments.school_year or level)


def _rules(chosen: str | None) -> frozenset[str]:
    names = DEFAULT_SETS if chosen is None else [name.strip() for name in chosen.split(",")]
    if unknown := set(names) - {*RULE_SETS, *RULES, "none"}:
        known = ", ".join((*RULE_SETS, *RULES))
        raise InputError(f"there is no rule {unknown.pop()!r}; the sets and rules are: {known}")
    return rules_of(names) | RULES.keys() & set(names)

"""What the editor reports along with a text: choices, and things to remember for good."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from core.engine import Engine
from core.engines import Engines
from core.text import InputError, Span
from db.records import ChoiceMade, ChoiceUndone, Shown
from db.store import Store


class Visitor(NamedTuple):
    """Their engines and preferences, read afresh since an event may change them."""

    engines: Callable[[], Engines]
    preference: Callable[[str], str]
    prefer: Callable[[str, str], None]


def handle(
    event: dict[str, Any], engine: Engine, store: Store, visitor: Visitor
) -> ChoiceMade | ChoiceUndone | None:
    """Returns what is to be stored with the draft; the rest is stored here, and may be repeated."""
    if "undone" in event:
        return ChoiceUndone(**event)
    if "dismiss" in event:
        store.dismiss(event["dismiss"])
    elif "ruleOff" in event:
        rules = {*visitor.preference("rules_off").split(), event["ruleOff"]}
        visitor.prefer("rules_off", " ".join(sorted(rules)))
    else:
        choice = _choice(event, engine, visitor.preference("name"))
        if event.get("always") and choice.word:
            # A wording too long for the glossary must not keep the text from being saved.
            with suppress(InputError):
                _remember(choice, event.get("explanation", ""), store)
        return choice
    return None


def _choice(event: dict[str, Any], engine: Engine, annotator: str) -> ChoiceMade:
    fields = {name: value for name, value in event.items() if name not in ("always", "explanation")}
    fields |= {
        "created_at": datetime.fromtimestamp(event["created_at"] / 1000, UTC),
        "shown": [Shown(**candidate) for candidate in event["shown"]],
    }
    choice = ChoiceMade(annotator=annotator, language=engine.language.code, **fields)
    if choice.rank:
        return replace(choice, entry=choice.shown[choice.rank - 1].entry)
    if choice.action != "type":
        return choice
    span = Span(choice.start, choice.end)
    found = engine.language.detect(choice.sentence, engine.reader, frozenset(), engine.glossary)
    finding = next((finding for finding in found if finding.span == span), None)
    return replace(
        choice, entry=engine.language.wording_of(finding, choice.replacement) if finding else ""
    )


def _remember(choice: ChoiceMade, explanation: str, store: Store) -> None:
    if choice.action == "keep":
        store.amend_term(choice.word, protected=True)
    elif choice.action == "explain":
        store.amend_term(choice.word, explanation=explanation, wording="")
    elif choice.entry:
        store.amend_term(choice.word, wording=choice.entry, protected=False)

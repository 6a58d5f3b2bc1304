"""Answers the Annotate page's messages. Nothing here tells a method, a rank or another's answer."""

from datetime import UTC, datetime
from typing import Any

from core.evaluation.study import Item, Judgement
from db.records import StorageError
from db.store import Store

from .strings import cause

Fields = dict[str, Any]

# Items sent ahead, so that the next one needs no round trip.
_AHEAD = 6


def reply_to(message: Fields, store: Store, signed_in_as: str | None) -> Fields:
    reply: Fields = {"serial": message["serial"], "editor": message["editor"], "saved": {}}
    annotator = signed_in_as or message["annotator"]
    try:
        for save in message["saves"]:
            store.judge(_judgement(event, signed_in_as) for event in save["events"])
            reply["saved"][save["editor"]] = save["revision"]
        progress = store.progress(message["study"], annotator, _AHEAD)
        wanted = {*progress.upcoming, *progress.answered[-1:], *message["wanted"]} - set(
            message["known"]
        )
        found = store.items_for(list(wanted), annotator)
        reply |= progress._asdict() | {"items": [_blind(i, own, annotator) for i, own in found]}
    except StorageError as error:
        reply["storageError"] = cause(error)
    return reply


def _judgement(event: Fields, signed_in_as: str | None) -> Judgement:
    parsed: Fields = {
        "created_at": datetime.fromtimestamp(event["created_at"] / 1000, UTC),
        "annotator": signed_in_as or event["annotator"],
    }
    return Judgement(**event | parsed)


def _blind(item: Item, own: list[Judgement], annotator: str) -> Fields:
    said = ("fluency", "adequacy", "accepted", "flag", "wording")
    return {
        "id": item.id,
        "language": item.language,
        "parts": [item.text[: item.start], item.text[item.start : item.end], item.text[item.end :]],
        "candidates": item.candidates(annotator),
        "answers": [[j.candidate, {name: getattr(j, name) for name in said}] for j in own],
    }

"""The editor's requests for a preview with readings, a corrected reading, or a file."""

from base64 import b64encode
from typing import Any

from core.assets import strings
from core.engine import Engine
from core.files.approval import Revision, approval_sheet
from core.files.publishing import PUBLISHERS, Section
from core.glossary import Glossary
from core.ja.furigana import SCOPES, Furigana
from db.marks import to_edits
from db.records import StoredDraft
from db.store import Store

from .events import Visitor

_PREVIEWED = 20_000


def furigana(visitor: Visitor, glossary: Glossary) -> Furigana:
    scope, spaces = visitor.preference("furigana"), visitor.preference("spaces")
    return Furigana(scope, bool(spaces), glossary.readings)


def answer(
    request: dict[str, Any], draft: StoredDraft, engine: Engine, store: Store, visitor: Visitor
) -> dict[str, Any]:
    if request.get("scope") in SCOPES:
        visitor.prefer("furigana", request["scope"])
        visitor.prefer("spaces", "on" if request["spaces"] else "")
    if "correction" in request:
        word, reading = request["correction"]
        store.amend_term(word.strip(), reading=reading)
    marker = furigana(visitor, store.words().glossary)
    if "file" not in request:
        pieces = marker.annotated(draft.text[:_PREVIEWED])
        shown = {"scope": marker.scope, "spaces": marker.spaces}
        return shown | {"pieces": pieces, "isCut": len(draft.text) > _PREVIEWED}
    name, _, extension = request["file"].partition(".")
    if name == "changes":
        edits = to_edits(draft.text, draft.marks)
        revision = Revision("", draft.original, draft.text, edits, engine.language)
        content = approval_sheet(
            [revision], f".{extension}", strings(visitor.preference("language"))
        )
    else:
        marker = Furigana("none", marker.spaces) if name == "plain" else marker
        content = PUBLISHERS[f".{extension}"]([Section([], marker.annotated(draft.text))])
    return {"file": f"hiraku-{request['file']}", "content": b64encode(content).decode()}

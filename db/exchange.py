"""Everything that was chosen and judged, out to a file and in from a colleague's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from core.engine import language_of
from core.evaluation.study import Decision, Item, Judgement, Offer
from core.text import InputError

from . import choices, studies, tables
from .database import Database, stamped
from .records import ChoiceMade, ChoiceUndone, Shown

if TYPE_CHECKING:
    from .lines import ChoiceLine, DecisionLine, ItemLine, JudgementLine, Line

Fields = dict[str, Any]


class Exchange(Database):
    def export(self) -> list[Fields]:
        """A signed-in person gets only their own choices, since these quote private drafts."""
        with self._session() as session:
            return [*choices.exported(session, self.owner), *_exported_studies(session)]

    def merge(self, lines: Sequence["Line"]) -> int:
        """All of them or none. Returns how many were new."""
        from .lines import ChoiceLine, DecisionLine, ItemLine

        now, added = datetime.now(UTC), 0
        with self._session(write=True) as session:
            # Items first, wherever a sorted sheet has put them.
            for number, line in enumerate(sorted(lines, key=lambda x: not isinstance(x, ItemLine))):
                if isinstance(line, ChoiceLine):
                    added += _merge_choice(session, line, self.owner)
                elif isinstance(line, ItemLine):
                    offers = [Offer(**offer.model_dump()) for offer in line.candidates]
                    item = _item(line, offers, line.references, line.signatures)
                    added += studies.add_items(session, line.as_study([*line.signatures]), [item])
                elif isinstance(line, DecisionLine):
                    place = _place(session, line).id, line.candidate, line.annotator
                    decision = Decision(*place, line.created_at, line.acceptable, line.tags)
                    added += studies.add_decision(session, decision)
                else:
                    added += _merge_judgement(session, line, now + timedelta(microseconds=number))
        return added


def _item(
    line: "ItemLine | JudgementLine | DecisionLine",
    offers: Sequence[Offer] = (),
    references: Sequence[str] = (),
    signatures: dict[str, str] | None = None,
) -> Item:
    language = line.language or language_of(line.text).code
    place = line.study, line.text, line.start, line.end
    return Item(*place, language, line.domain, offers, references, signatures or {})


def _place(session: Session, line: "JudgementLine | DecisionLine") -> tables.StudyItem:
    item = _item(line)
    if session.get(tables.StudyItem, item.id) is None:
        studies.add_items(session, line.as_study([]), [item])
    return session.get_one(tables.StudyItem, item.id)


def _merge_judgement(session: Session, line: "JudgementLine", now: datetime) -> bool:
    item = _place(session, line)
    known = {(offer[0], offer[1]) for offer in item.offers}
    ranks = line.methods or ({line.method: line.rank} if line.rank else {})
    new = [
        Offer(line.candidate, m, rank)
        for m, rank in ranks.items()
        if (line.candidate, m) not in known
    ]
    if line.candidate and new:
        if item.signatures:
            message = "{candidate} is not a candidate of its frozen item. Nothing was imported"
            raise InputError(message, candidate=line.candidate)
        item.offers = [*item.offers, *new]
    is_new = False
    for version in (*line.history, line):
        said = version.fluency, version.adequacy, version.accepted, version.flag, version.wording
        judgement = Judgement(
            item.id, line.annotator, version.created_at or now, line.candidate, *said
        )
        is_new |= studies.add_judgement(session, judgement, is_dated=version.created_at is not None)
    return is_new


def _merge_choice(session: Session, line: "ChoiceLine", owner: str) -> bool:
    is_new = False
    for version in (*line.history, line):
        choice = ChoiceMade(
            **version.model_dump(
                exclude={"text", "candidate", "candidates", "history", "undone", "language"}
            ),
            sentence=version.text,
            replacement=version.candidate,
            shown=[Shown(**shown.model_dump()) for shown in version.candidates],
            language=version.language or language_of(version.text).code,
        )
        was_added = choices.record(session, choice, None, owner)
        # An old file must not undo what has been redone here since.
        if version.undone and (
            was_added or session.get_one(tables.Choice, choice.id).draft_id is None
        ):
            was_added |= choices.record(session, ChoiceUndone(choice.id, True), None, owner)
        is_new |= was_added
    return is_new


def _exported_studies(session: Session) -> Iterator[Fields]:
    by_id = {study.id: study for study in session.scalars(select(tables.Study))}
    items = {item.id: item for item in studies.all_items(session)}

    def place(item: Item) -> Fields:
        fields = {
            name: getattr(item, name)
            for name in ("text", "start", "end", "language", "domain", "study")
        }
        return fields | {"study_name": by_id[item.study].name, "judges": by_id[item.study].judges}

    for item in items.values():
        if item.signatures:
            frozen = {"candidates": [offer._asdict() for offer in item.offers]}
            yield (
                {"type": "item"}
                | place(item)
                | frozen
                | {"references": item.references, "signatures": item.signatures}
            )
    history: dict[tuple[str, str, str], list[Fields]] = defaultdict(list)
    order = tables.Judgement.is_current, tables.Judgement.created_at
    for row in session.execute(select(*tables.Judgement.__table__.columns).order_by(*order)):
        said = {
            name: getattr(row, name)
            for name in ("fluency", "adequacy", "accepted", "flag", "wording")
        }
        said["created_at"] = stamped(row.created_at)
        key = row.item, row.annotator, row.candidate
        if not row.is_current:
            history[key].append(said)
            continue
        ranks = {o.method: o.rank for o in items[row.item].offers if o.candidate == row.candidate}
        yield (
            {"type": "answer" if row.flag else "judgement", "annotator": row.annotator}
            | place(items[row.item])
            | {
                "candidate": row.candidate,
                "rank": next(iter(ranks.values()), None),
                "methods": ranks,
            }
            | said
            | {"history": history.pop(key, [])}
        )
    for decision in studies.all_decisions(session):
        said = {
            "candidate": decision.candidate,
            "acceptable": decision.acceptable,
            "tags": decision.tags,
        }
        made = {
            "type": "decision",
            "annotator": decision.lead,
            "created_at": stamped(decision.created_at),
        }
        yield made | place(items[decision.item]) | said

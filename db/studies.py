"""Studies: their frozen items, each person's judgements with their history, and the lead's word."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from datetime import UTC, timedelta

from sqlalchemy import delete, func, select, union
from sqlalchemy.orm import Session

from core.evaluation.study import Decision, Item, Judgement, Offer, Study

from . import tables
from .database import Database, naive
from .records import Progress
from .tables import Claim, StudyItem

# An item is held for the person it was handed to, so that a third does not judge it as well.
_HELD = timedelta(minutes=10)
_Judgement = tables.Judgement


class Studies(Database):
    def add_study(self, study: Study, items: Iterable[Item]) -> None:
        with self._session(write=True) as session:
            add_items(session, study, items)

    def studies(self) -> list[Study]:
        """The newest first."""
        with self._session() as session:
            rows = session.scalars(select(tables.Study).order_by(tables.Study.created_at.desc()))
            return [Study(row.id, row.name, row.methods, row.judges) for row in rows]

    def delete_study(self, study: str) -> None:
        with self._erasing() as session:
            session.execute(delete(tables.Study).filter_by(id=study))

    def judge(self, judgements: Iterable[Judgement]) -> None:
        """All of them or none, however often they are sent."""
        with self._session(write=True) as session:
            for judgement in judgements:
                # Its study may have been deleted since.
                if session.get(StudyItem, judgement.item):
                    add_judgement(session, judgement)

    def decide(self, decision: Decision) -> None:
        with self._session(write=True) as session:
            add_decision(session, decision)

    def annotators(self) -> list[str]:
        with self._session() as session:
            return sorted(session.scalars(select(_Judgement.annotator).distinct()))

    def progress(self, study: str, annotator: str, ahead: int) -> Progress:
        """What this person has answered, and the next items, which are now held for them."""
        whole = (
            select(_Judgement)
            .join(StudyItem)
            .where(StudyItem.study == study, _Judgement.flag != "")
        )
        own = whole.where(_Judgement.annotator == annotator).with_only_columns(_Judgement.item)
        answered = whole.where(_Judgement.is_current, _Judgement.flag != "skip")
        takers = union(
            answered.with_only_columns(_Judgement.item, _Judgement.annotator),
            select(Claim.item, Claim.annotator).where(
                Claim.until > naive(), Claim.annotator != annotator
            ),
        ).subquery()
        with self._session(write=True) as session:
            judges = session.scalar(select(tables.Study.judges).filter_by(id=study)) or 0
            full = select(takers.c.item).group_by(takers.c.item).having(func.count() >= judges)
            free = select(StudyItem.id).filter_by(study=study).order_by(StudyItem.position)
            left = session.scalars(
                free.where(StudyItem.id.not_in(own), StudyItem.id.not_in(full))
            ).all()
            session.execute(delete(Claim).filter_by(annotator=annotator))
            until = naive() + _HELD
            session.add_all(
                Claim(item=id_, annotator=annotator, until=until) for id_ in left[:ahead]
            )
            done = own.group_by(_Judgement.item).order_by(func.min(_Judgement.created_at))
            return Progress(session.scalars(done).all(), left[:ahead], len(left))

    def items_for(self, ids: Sequence[str], annotator: str) -> list[tuple[Item, list[Judgement]]]:
        """Each with this person's answers, and nobody else's."""
        own = (
            select(_Judgement)
            .where(_Judgement.item.in_(ids))
            .filter_by(annotator=annotator, is_current=True)
        )
        with self._session() as session:
            answers = [as_judgement(row) for row in session.scalars(own)]
            rows = session.scalars(select(StudyItem).where(StudyItem.id.in_(ids)))
            return [(as_item(row), [a for a in answers if a.item == row.id]) for row in rows]

    def judged(self) -> tuple[list[Item], list[Judgement], list[Decision]]:
        """Every item, with the judgements that stand."""
        with self._session() as session:
            current = select(*_Judgement.__table__.columns).where(_Judgement.is_current)
            return (
                all_items(session),
                [*map(as_judgement, session.execute(current))],
                all_decisions(session),
            )


def add_items(session: Session, study: Study, items: Iterable[Item]) -> int:
    """An item that is there already stays as it was frozen."""
    if session.get(tables.Study, study.id) is None:
        session.add(tables.Study(**study._asdict(), created_at=naive()))
    last = select(func.count()).select_from(StudyItem).filter_by(study=study.id)
    first = position = session.scalar(last) or 0
    for item in items:
        if session.get(StudyItem, item.id) is None:
            session.add(StudyItem(id=item.id, position=position, **asdict(item)))
            position += 1
    return position - first


def add_judgement(session: Session, judgement: Judgement, is_dated: bool = True) -> bool:
    """The latest answer stands, and the others are its history. False if it is there already.

    An answer that came without a time is known again by what it says.
    """
    place = {name: getattr(judgement, name) for name in ("item", "annotator", "candidate")}
    created_at = naive(judgement.created_at)
    earlier = session.scalars(select(_Judgement).filter_by(**place)).all()
    for row in earlier:
        if as_judgement(row)[3:] == judgement[3:] and (
            row.created_at == created_at or not is_dated
        ):
            return False
    is_current = all(row.created_at <= created_at for row in earlier)
    for row in earlier if is_current else ():
        row.is_current = False
    session.add(
        _Judgement(**judgement._asdict() | {"created_at": created_at}, is_current=is_current)
    )
    return True


def add_decision(session: Session, decision: Decision) -> bool:
    earlier = session.get(tables.Decision, (decision.item, decision.candidate))
    created_at = naive(decision.created_at)
    if earlier and earlier.created_at >= created_at:
        return False
    session.merge(tables.Decision(**decision._asdict() | {"created_at": created_at}))
    return True


def all_items(session: Session) -> list[Item]:
    order = StudyItem.study, StudyItem.position
    return [as_item(row) for row in session.scalars(select(StudyItem).order_by(*order))]


def all_decisions(session: Session) -> list[Decision]:
    return [
        Decision(
            r.item, r.candidate, r.lead, r.created_at.replace(tzinfo=UTC), r.acceptable, r.tags
        )
        for r in session.scalars(select(tables.Decision))
    ]


def as_item(row: StudyItem) -> Item:
    offers = [Offer(*offer) for offer in row.offers]
    place = row.study, row.text, row.start, row.end
    return Item(*place, row.language, row.domain, offers, row.references, row.signatures)


def as_judgement(row: object) -> Judgement:
    judgement = Judgement(*(getattr(row, name) for name in Judgement._fields))
    return judgement._replace(created_at=judgement.created_at.replace(tzinfo=UTC))

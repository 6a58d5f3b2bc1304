"""The tallies that choices add up to."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, func, select
from sqlalchemy.orm import Session

from core.learning import Learned, Tally, votes

from .database import Database, touch
from .records import Shown
from .tables import Choice, WordingTally

# A longer wording is a rewritten sentence, and will not come again.
_LONGEST = 100
_NEWER = select(WordingTally).where(WordingTally.serial > bindparam("serial"))


class Learning(Database):
    def learned(self) -> Learned:
        """Reads only what has changed, since each choice changes something."""
        latest: list[Learned] = self._cached("learned", lambda _: [Learned()])
        known = latest[0]
        with self._session() as session:
            rows = session.scalars(_NEWER, {"serial": known.serial}).all()
            if not rows:
                return known
            tallies = dict(known.tallies)
            for row in rows:
                tallies[row.word] = {
                    **tallies.get(row.word, {}),
                    row.entry: Tally(row.chosen, row.passed),
                }
            latest[0] = Learned(tallies, max(row.serial for row in rows))
        return latest[0]

    def forget(self, words: Iterable[str] | None = None) -> None:
        """Start these words, or all, afresh. The choices themselves stay."""
        with self._erasing() as session:
            every = delete(WordingTally)
            session.execute(
                every if words is None else every.where(WordingTally.word.in_(list(words)))
            )
            touch(session, "learned")


def count(session: Session, choice: Choice, sign: int) -> None:
    """Add a choice to the tallies, or with -1 take it out."""
    # Keeping or explaining a word says nothing about which wording is better.
    if choice.action not in ("accept", "type") or not 0 < len(choice.word) <= _LONGEST:
        return
    serial = (session.scalar(select(func.max(WordingTally.serial))) or 0) + 1
    for entry, vote in votes([Shown(*s).entry for s in choice.shown], choice.rank, choice.entry):
        row = session.get(WordingTally, (choice.word, entry))
        if row is None and sign > 0 and len(entry) <= _LONGEST:
            session.add(row := WordingTally(word=choice.word, entry=entry, chosen=0, passed=0))
        if row:
            row.chosen = max(row.chosen + sign * vote.chosen, 0)
            row.passed = max(row.passed + sign * vote.passed, 0)
            row.serial = serial


def drop_unused(session: Session) -> None:
    session.execute(delete(WordingTally).filter_by(chosen=0, passed=0))
    touch(session, "learned")

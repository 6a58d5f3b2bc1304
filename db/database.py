"""What every part of the store stands on: sessions, plain errors, and cached readings."""

import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import UTC, datetime
from typing import Any, Self, TypeVar

from sqlalchemy import Engine, bindparam, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.orm import Session

from .connection import connect, purge_log, writing
from .records import StorageError
from .tables import Stamp

T = TypeVar("T")
_STAMP = select(Stamp.value).where(Stamp.subject == bindparam("subject"))
_LOCK_ASSUMED_SECONDS = 2
_LOCKED = "the database is locked by another program; close that one"
_DAMAGED = "the database is damaged, or is not Hiraku's; put a backup in its place"
# By SQLite's result code.
_CAUSES = {
    "BUSY": _LOCKED,
    "FULL": "the disk is full; make room on it",
    "IOERR": "the disk cannot be written to; it may be full",
    "READONLY": "the database may not be written to; check its folder's permissions",
    "CORRUPT": _DAMAGED,
    "NOTADB": _DAMAGED,
}


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        raise StorageError(f"{error}; for PostgreSQL, install Hiraku's team extra") from error
    except (SQLAlchemyError, OSError) as error:
        cause = getattr(error, "orig", error)
        code = getattr(cause, "sqlite_errorname", "").removeprefix("SQLITE_").partition("_")[0]
        template = _CAUSES.get(code, "the database cannot be used: {detail}")
        raise StorageError(template, detail=" ".join(str(cause).split())) from error


class Database:
    def __init__(self, engine: Engine) -> None:
        self.owner = ""
        self._engine = engine
        self._writer = writing(engine)
        self._lock = {"assumed_until": 0.0}
        self._copies: dict[tuple[str, str], tuple[str, Any]] = {}

    @classmethod
    def open(cls, url: str | None = None) -> Self:
        with _plain_errors():
            return cls(connect(url))

    def close(self) -> None:
        self._engine.dispose()

    def owned_by(self, owner: str) -> Self:
        """The same store, in which drafts, catalogues, passages and settings are this person's."""
        owned = copy(self)
        owned.owner = owner
        return owned

    @contextmanager
    def _session(self, write: bool = False) -> Iterator[Session]:
        if write and time.monotonic() < self._lock["assumed_until"]:
            raise StorageError(_LOCKED)
        engine = self._writer if write else self._engine
        try:
            with _plain_errors(), Session(engine) as session, session.begin():
                yield session
        except StorageError as error:
            # A page that has waited this long has asked again, and only its latest run is heard.
            if error.template == _LOCKED:
                self._lock["assumed_until"] = time.monotonic() + _LOCK_ASSUMED_SECONDS
            raise

    @contextmanager
    def _erasing(self) -> Iterator[Session]:
        """A session whose deletions leave no copy behind."""
        with self._session(write=True) as session:
            yield session
        with _plain_errors():
            purge_log(self._engine)

    def _cached(self, subject: str, read: Callable[[Session], T]) -> T:
        with self._session() as session:
            key, value = (subject, self.owner), session.scalar(_STAMP, {"subject": subject}) or ""
            known = self._copies.get(key)
            if known is None or known[0] != value:
                known = self._copies[key] = value, read(session)
            result: T = known[1]
            return result


def touch(session: Session, subject: str) -> None:
    session.merge(Stamp(subject=subject, value=uuid.uuid4().hex))


def naive(moment: datetime | None = None) -> datetime:
    """As the tables hold it; now, by default."""
    return (moment or datetime.now(UTC)).astimezone(UTC).replace(tzinfo=None)


def stamped(moment: datetime) -> str:
    """A time of the tables, or one in UTC, as a file holds it."""
    return moment.replace(tzinfo=UTC).isoformat(timespec="microseconds")

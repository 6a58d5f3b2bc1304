"""Opening the database: where it is, SQLite's settings, and migrations."""

from pathlib import Path
from typing import Any

import sqlalchemy
from alembic import command
from alembic.config import Config
from sqlalchemy import URL, Connection, Engine, event

from core import settings

_PRAGMAS = ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")
_LOCK_SECONDS = 15


def connect(url: str | None = None) -> Engine:
    """The user's database, created or brought up to date."""
    address = sqlalchemy.make_url(url or settings.database_url() or _default_url())
    is_sqlite = address.get_backend_name() == "sqlite"
    # Parameters are users' text, which must stay out of error messages and logs.
    engine = sqlalchemy.create_engine(
        address, hide_parameters=True, connect_args={"timeout": _LOCK_SECONDS} if is_sqlite else {}
    )
    if is_sqlite:
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    with writing(engine).begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
    return engine


def writing(engine: Engine) -> Engine:
    """The same database, with transactions that will write."""
    return engine.execution_options(will_write=True)


def purge_log(engine: Engine) -> None:
    """Empty SQLite's write-ahead log, which still holds deleted text."""
    if engine.dialect.name == "sqlite":
        connection = engine.raw_connection()
        try:
            connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
        finally:
            connection.close()


def _default_url() -> URL:
    settings.home().mkdir(mode=0o700, parents=True, exist_ok=True)
    return URL.create("sqlite", database=str(settings.home() / "hiraku.sqlite3"))


def _configure_sqlite(connection: Any, _record: object) -> None:
    # Leave BEGIN to _begin_sqlite; the driver would put it off until the first write.
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A transaction that reads first and then writes fails at once if another wrote in between.
    will_write = connection.get_execution_options().get("will_write")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if will_write else "BEGIN")

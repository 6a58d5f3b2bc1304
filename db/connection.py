"""Opening the database: where it is, SQLite's settings, and migrations."""

import json
from functools import partial
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy import URL, Connection, Engine, event

from core import settings

from .records import StorageError

_PRAGMAS = ("journal_mode=WAL", "foreign_keys=ON", "secure_delete=ON")
_LOCK_SECONDS = 15
_MIGRATIONS = Path(__file__).with_name("migrations")
# PostgreSQL's advisory lock that stands in for SQLite's one writer at a time.
_WRITE_LOCK = 0x68697261


def connect(url: str | None = None) -> Engine:
    """The user's database, created or brought up to date."""
    address = sqlalchemy.make_url(url or settings.database_url() or _default_url())
    # Hosts hand out these URLs without a driver's name.
    if address.drivername in ("postgres", "postgresql"):
        address = address.set(drivername="postgresql+psycopg")
    is_sqlite = address.get_backend_name() == "sqlite"
    # Parameters are users' text, which must stay out of error messages and logs.
    engine = sqlalchemy.create_engine(
        address,
        hide_parameters=True,
        json_serializer=partial(json.dumps, ensure_ascii=False),
        pool_pre_ping=not is_sqlite,
        connect_args={"timeout": _LOCK_SECONDS} if is_sqlite else {"connect_timeout": 10},
    )
    if is_sqlite:
        event.listen(engine, "connect", _configure_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
    else:
        event.listen(engine, "begin", _begin_postgresql)
    if not _is_current(engine):
        _migrate(engine)
    return engine


def _is_current(engine: Engine) -> bool:
    """Asked without Alembic, whose import would slow every command down."""
    newest = max(path.name[:4] for path in _MIGRATIONS.glob("versions/[0-9]*.py"))
    with engine.connect() as connection:
        return sqlalchemy.inspect(connection).has_table("alembic_version") and (
            connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == newest
        )


def _migrate(engine: Engine) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config()
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with writing(engine).begin() as connection:
        config.attributes["connection"] = connection
        try:
            command.upgrade(config, "head")
        except CommandError as error:
            raise StorageError("the database was made by a newer Hiraku; please upgrade") from error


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
    return URL.create("sqlite", database=str(settings.database_file()))


def _configure_sqlite(connection: Any, _record: object) -> None:
    # Leave BEGIN to _begin_sqlite; the driver would put it off until the first write.
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A transaction that reads first and then writes fails at once if another wrote in between.
    will_write = connection.get_execution_options().get("will_write")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if will_write else "BEGIN")


def _begin_postgresql(connection: Connection) -> None:
    # Every write here reads first, to see whether it has been done already.
    if connection.get_execution_options().get("will_write"):
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")

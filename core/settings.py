"""What users can set through the environment."""

import os
from pathlib import Path

import platformdirs

DEFAULT_MODEL = "FacebookAI/xlm-roberta-base"


def home() -> Path:
    chosen = os.environ.get("HIRAKU_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("hiraku", False)


def model_name() -> str:
    return os.environ.get("HIRAKU_MODEL") or DEFAULT_MODEL


def database_url() -> str | None:
    return os.environ.get("HIRAKU_DATABASE_URL") or None


def database_file() -> Path:
    return home() / "hiraku.sqlite3"


def has_database() -> bool:
    return bool(database_url()) or database_file().exists()

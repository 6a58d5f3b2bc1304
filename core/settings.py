"""What users can set through the environment."""

import os
from pathlib import Path

import platformdirs

from .models.server import ChatServer

# Each job's model: the variable that names another, and the default.
# The English grader's weights fit only its own.
MODELS = {
    "ja": ("HIRAKU_MODEL", "FacebookAI/xlm-roberta-base"),
    "en": ("HIRAKU_ENGLISH_MODEL", "FacebookAI/roberta-base"),
    "grade": ("", "google-bert/bert-base-uncased"),
    "examples": ("HIRAKU_EXAMPLES_MODEL", "google/flan-t5-base"),
}


def home() -> Path:
    chosen = os.environ.get("HIRAKU_HOME")
    return Path(chosen).expanduser() if chosen else platformdirs.user_data_path("hiraku", False)


def model_name(job: str = "ja") -> str:
    variable, default = MODELS[job]
    return os.environ.get(variable) or default


def ages_file() -> Path:
    return home() / "ages.csv"


def database_url() -> str | None:
    return os.environ.get("HIRAKU_DATABASE_URL") or None


def database_file() -> Path:
    return home() / "hiraku.sqlite3"


def has_database() -> bool:
    return bool(database_url()) or database_file().exists()


def textbook_folder(owner: str = "") -> Path:
    return home() / f"textbook{'-' * bool(owner)}{owner}"


def chat_server() -> ChatServer | None:
    """The key in the environment goes only to the address that is there with it."""
    url, model, key = (
        os.environ.get(f"HIRAKU_CHAT_{part}", "").strip() for part in ("URL", "MODEL", "KEY")
    )
    return ChatServer(url, model, key) if url else None

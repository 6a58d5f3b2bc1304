import os

import pytest
from hypothesis import HealthCheck, settings

from core.models.loading import load_model
from core.settings import MODELS
from db.store import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the developer's own drafts or settings."""
    for name in [name for name in os.environ if name.startswith("HIRAKU_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HIRAKU_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model():
    return load_model(MODELS["ja"][1])


@pytest.fixture(scope="session")
def english_model():
    return load_model(MODELS["en"][1], language="en")


@pytest.fixture
def store():
    return Store.open()

import pytest
from hypothesis import HealthCheck, settings

from core.models.loading import load_model
from core.settings import DEFAULT_MODEL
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
    monkeypatch.setenv("HIRAKU_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("HIRAKU_DATABASE_URL", raising=False)
    monkeypatch.delenv("HIRAKU_MODEL", raising=False)
    return tmp_path / "home"


@pytest.fixture(scope="session")
def model():
    return load_model(DEFAULT_MODEL)


@pytest.fixture
def store():
    return Store.open()

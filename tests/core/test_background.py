import shutil
import threading

import pytest

from core import background
from core.models import hub
from core.settings import model_name


@pytest.mark.slow
def test_a_model_that_could_not_be_loaded_is_tried_again(english_model, tmp_path, monkeypatch):
    worker = background.ModelWorker(str(tmp_path), "en")

    def has_model(key):
        return worker.wait_for("me", (key, lambda model: model is not None), threading.Event())

    assert (has_model(1), worker.status.state) == (False, "failed")
    shutil.copytree(hub.cached(model_name("en")), tmp_path, dirs_exist_ok=True)
    monkeypatch.setattr(background, "_RETRY_SECONDS", 0)
    assert (has_model(2), has_model(1), worker.status.state) == (True, True, "ready")

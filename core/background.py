"""One thread that loads the model and then does its work, the most urgent first."""

import gc
import logging
import os
import sys
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Hashable, Sequence
from typing import Any, Literal, NamedTuple

from .models.interface import LanguageModel, ModelError
from .models.loading import load_model
from .text import SENTENCES_KEPT, PlainError

Work = Callable[[LanguageModel | None], Any]
Job = tuple[Hashable, Work]

# "Simplify all" needs every sentence's result at once.
_RESULTS_KEPT = 3 * SENTENCES_KEPT
# A page that has not asked for this many seconds has been closed.
_PATIENCE = 10
_NICENESS = 10
# A model that could not be loaded is tried again this many seconds later, if there is work for it.
_RETRY_SECONDS = 120


class ModelStatus(NamedTuple):
    state: Literal["loading", "downloading", "ready", "failed"]
    done: int = 0
    total: int = 0
    error: ModelError | None = None


class ModelWorker:
    def __init__(self, model_name: str, language: str = "ja") -> None:
        self._language = language
        self.status = ModelStatus("loading")
        self._results: OrderedDict[Hashable, Any] = OrderedDict()
        self._queues: OrderedDict[str, tuple[float, deque[Job]]] = OrderedDict()
        self._changed = threading.Condition()
        threading.Thread(target=self._run, args=(model_name,), daemon=True).start()

    def request(self, owner: str, jobs: Sequence[Job], is_urgent: bool = False) -> None:
        """Replace what `owner` is waiting for. Owners take turns, and an urgent one is next."""
        with self._changed:
            self._queues[owner] = time.monotonic(), deque(jobs)
            if is_urgent:
                self._queues.move_to_end(owner, last=False)
            self._changed.notify_all()

    def result(self, key: Hashable) -> Any:
        """None until the job is done. A refusal is raised once, so that it can be tried again."""
        result = self._results.get(key)
        if isinstance(result, Exception):
            with self._changed:
                self._results.pop(key, None)
            raise result
        return result

    def wait_for(self, owner: str, job: Job, stop: threading.Event) -> Any:
        """The job's result; None if `stop` is set first."""
        while (result := self.result(job[0])) is None and not stop.is_set():
            self.request(owner, [job])
            self.pause_for(job[0], 1)
        return result

    def pause_for(self, key: Hashable, seconds: float) -> None:
        with self._changed:
            self._changed.wait_for(lambda: key in self._results, seconds)

    def _run(self, model_name: str) -> None:
        if sys.platform == "linux":
            # Here a priority is one thread's, and torch's threads inherit it: typing goes first.
            os.nice(_NICENESS)
        model, tried = self._loaded(model_name), time.monotonic()
        while True:
            key, work = self._next_job()
            if model is None and time.monotonic() - tried > _RETRY_SECONDS:
                model, tried = self._loaded(model_name), time.monotonic()
            if model:
                from .models.hardware import spare_a_core

                # When several people write, their pages need one.
                spare_a_core(len(self._queues) > 1)
            result = _attempted(work, model)
            with self._changed:
                self._results[key] = result
                if len(self._results) > _RESULTS_KEPT:
                    self._results.popitem(last=False)
                self._changed.notify_all()

    def _loaded(self, name: str) -> LanguageModel | None:
        try:
            model = load_model(name, self._report, self._language)
        except ModelError as error:
            self.status = ModelStatus("failed", error=error)
            return None
        # Otherwise each full collection walks torch's objects, and the editor stalls.
        gc.freeze()
        with self._changed:
            self._results.clear()
        self.status = ModelStatus("ready")
        return model

    def _report(self, done: int, total: int) -> None:
        self.status = ModelStatus("downloading" if done < total else "loading", done, total)

    def _next_job(self) -> Job:
        with self._changed:
            while True:
                self._changed.wait_for(lambda: self._queues)
                owner, (asked, jobs) = self._queues.popitem(last=False)
                while jobs and time.monotonic() - asked < _PATIENCE:
                    job = jobs.popleft()
                    if job[0] not in self._results:
                        self._queues[owner] = asked, jobs
                        return job


def _attempted(work: Work, model: LanguageModel | None) -> Any:
    try:
        return work(model)
    except PlainError as error:
        return error
    # One sentence that the model cannot take must not leave every page waiting.
    except Exception as error:
        logging.getLogger(__name__).exception("A job of the model's failed")
        return (
            _attempted(work, None)
            if model
            else ModelError(f"internal error: {type(error).__name__}")
        )

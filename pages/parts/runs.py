"""Long work in the background, with its progress. A run outlives the page that started it."""

import logging
import threading
from collections.abc import Callable, Hashable
from typing import TypeVar

import streamlit as st

from core.engine import Engine
from core.models.interface import LanguageModel
from core.text import PlainError

from .resources import store, worker
from .strings import refuse, say

T = TypeVar("T")


class _StoppedError(Exception):
    pass


class Run(threading.Thread):
    def __init__(self, work: Callable[["Run"], None], total: int) -> None:
        super().__init__(daemon=True)
        self._work = work
        self.stopping = threading.Event()
        self.done, self.total = 0, total
        self.failure: PlainError | None = None

    def run(self) -> None:
        try:
            self._work(self)
        except _StoppedError:
            pass
        except PlainError as error:
            self.failure = error
        except Exception as error:
            logging.getLogger(__name__).exception("A background run failed")
            self.failure = PlainError(str(error))

    def advance(self, done: int | None = None, total: int | None = None) -> None:
        self.done, self.total = self.done + 1 if done is None else done, total or self.total
        if self.stopping.is_set():
            raise _StoppedError

    def with_model(
        self, engine: Engine, key: Hashable, work: Callable[[LanguageModel | None], T]
    ) -> T:
        """Takes its turn on the thread that has the language's model."""
        job = (engine.signature, key), work
        result: T | None = worker(engine.language.code).wait_for(self.name, job, self.stopping)
        if result is None:
            raise _StoppedError
        return result


_RUNS: dict[tuple[str, str], Run] = {}


def start(name: str, work: Callable[[Run], None], total: int) -> None:
    stop(name)
    _RUNS[store().owner, name] = run = Run(work, total)
    run.start()
    st.rerun()


def stop(name: str) -> None:
    if run := _RUNS.pop((store().owner, name), None):
        run.stopping.set()
        run.join()


def progress(name: str) -> bool:
    """Shows how the run is going, or why it failed. False if none is going."""
    run = _RUNS.get((store().owner, name))
    if run and run.is_alive():
        _running(run)
        return True
    if run and run.failure:
        refuse("run_failed", run.failure)
    return False


@st.fragment(run_every=1)
def _running(run: Run) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button(say("stop"), on_click=run.stopping.set):
            run.join(timeout=10)
        st.progress(
            min(run.done / max(run.total, 1), 1),
            say("bulk_progress", done=run.done, total=run.total),
        )
    if not run.is_alive():
        st.rerun()

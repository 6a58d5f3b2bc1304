"""Simplifying a whole catalogue in the background. Each row is stored as it is finished."""

import threading
from collections.abc import Callable, Sequence
from functools import partial

from core.background import ModelWorker
from core.edits import placed
from core.engine import Engine
from core.engines import Engines
from core.simplify import simplify
from core.text import Edit
from db.records import StorageError, StoredRow
from db.store import Store

from .conversation import rewriting


class _StoppedError(Exception):
    pass


class BulkRun(threading.Thread):
    def __init__(
        self,
        store: Store,
        worker_for: Callable[[str], ModelWorker],
        engines: Engines,
        catalogue: int,
        rows: Sequence[StoredRow],
        with_advice: bool,
    ) -> None:
        super().__init__(daemon=True)
        self._store, self._worker_for, self._engines = store, worker_for, engines
        self._catalogue, self._rows, self._with_advice = catalogue, rows, with_advice
        self.stopping = threading.Event()
        self.done, self.total, self.failure = 0, len(rows), ""

    def run(self) -> None:
        try:
            for row in self._rows:
                engine = self._engines.for_text(row.original)
                rewrite = partial(self._rewrite, engine)
                result = simplify(engine, row.original, rewrite, self._with_advice)
                level, edits = engine.grade(result.text).level.name, placed(result.edits)
                self._store.set_simplified(self._catalogue, row.position, result.text, level, edits)
                self.done += 1
        except _StoppedError:
            pass
        except StorageError as error:
            self.failure = str(error)

    def _rewrite(self, engine: Engine, sentence: str) -> list[Edit]:
        # One sentence a job, so that an editor waits for no more than that.
        job = (engine.signature, sentence), partial(rewriting, engine, sentence)
        worker = self._worker_for(engine.language.code)
        edits: list[Edit] | None = worker.wait_for(self.name, job, self.stopping)
        if edits is None or self.stopping.is_set():
            raise _StoppedError
        return edits

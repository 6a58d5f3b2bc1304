"""Reports on many records, in their order: on every core, and going on where a run was stopped."""

import gc
import signal
from collections.abc import Iterator, Sequence

from ..text import InputError
from .journal import Journal
from .reading import Record
from .reports import Fields, Task, report

# Characters that keep a process busy for longer than it takes to start.
_WORTH_A_PROCESS = {"grade": 400_000, "examples": 300, "with a model": 3000, "other": 30_000}
# The memory that a process needs.
_BYTES = {"no model": 0.5e9, "a model": 2e9, "examples": 3.5e9}
_task: Task | None = None


def reports(
    task: Task, records: Sequence[Record], journal: Journal | None = None, jobs: int | None = None
) -> Iterator[Fields]:
    """`jobs` is the number of processes; by default as many as help."""
    keys = [journal.key(task.identity(record)) if journal else "" for record in records]
    known = [journal.result(key) if journal else None for key in keys]
    waiting = [record for record, fields in zip(records, known, strict=True) if fields is None]
    jobs = min(jobs or _processes(task, waiting), len(waiting))
    made = _side_by_side(task, waiting, jobs) if jobs > 1 else (report(task, r) for r in waiting)
    for key, fields in zip(keys, known, strict=True):
        if fields is None:
            fields = next(made)
            if journal and not {"error", "notice"} & fields.keys():
                journal.keep(key, fields)
        yield fields
    # Lets the processes end in good order.
    next(made, None)


def collect_rarely() -> None:
    """Analysis makes many objects that last and few cycles; collecting takes a fifth of its time."""
    gc.set_threshold(50_000)


def _processes(task: Task, records: Sequence[Record]) -> int:
    # A chat server is asked one thing at a time, and a model of the user's may be of any size.
    has_own_model = task.engines.rewriting.kind == "local" or task.textbook
    if len(records) < 2 or task.engines.each[0].chat or has_own_model:
        return 1
    languages = {task.engines.for_text(record.text).language.code for record in records[:50]}
    uses_model = any(map(task.uses_model, languages))
    kind = "with a model" if uses_model and task.command != "examples" else task.command
    length = sum(len(record.text) for record in records)
    wanted = length // _WORTH_A_PROCESS.get(kind, _WORTH_A_PROCESS["other"])
    if wanted < 2:
        return 1
    import joblib
    import psutil

    free = psutil.virtual_memory().available
    if uses_model:
        from ..models.hardware import free_gpu_memory

        free = min(free, free_gpu_memory() or free)
    # A record further down may need a model after all.
    needed = _BYTES.get(task.command, _BYTES["a model" if task.models else "no model"])
    return int(min(wanted, joblib.cpu_count(), free // needed))


def _side_by_side(task: Task, records: Sequence[Record], jobs: int) -> Iterator[Fields]:
    import warnings
    from concurrent.futures import BrokenExecutor

    import joblib

    # Ctrl+C, or a reader that has seen enough, is no reason to warn of cancelled work.
    warnings.filterwarnings("ignore", module="joblib")
    # joblib shares out torch's threads among the processes.
    pool = joblib.Parallel(jobs, return_as="generator", initializer=_start, initargs=(task,))
    try:
        yield from pool(map(joblib.delayed(_report), records))
    except BrokenExecutor as error:
        message = "a process was stopped, probably for lack of memory; try --jobs 1"
        raise InputError(message) from error


def _start(task: Task) -> None:
    global _task
    _task = task
    collect_rarely()
    # The parent answers Ctrl+C for all.
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _report(record: Record) -> Fields:
    assert _task is not None
    return report(_task, record)

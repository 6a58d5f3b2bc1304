"""Time and memory, and how the tables show them."""

import statistics
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

import psutil

Row = Sequence[str]


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def shown(duration: float) -> str:
    return f"{1000 * duration:.0f} ms" if duration < 0.9995 else f"{duration:.1f} s"


def summary(times: Sequence[float]) -> str:
    return f"{shown(statistics.median(times))} (worst of {len(times)}: {shown(max(times))})"


def gigabytes(pid: int) -> float:
    """Resident, in a process and its children; what they share counts twice."""
    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for one in (process, *process.children()):
            total += one.memory_info().rss
    return total / 1e9


@contextmanager
def watching(pid: int) -> Iterator[list[float]]:
    """Yields the readings of its memory, which grow until the block ends."""
    readings, done = [gigabytes(pid)], threading.Event()

    def watch() -> None:
        while not done.wait(0.1):
            readings.append(gigabytes(pid))

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield readings
    finally:
        done.set()
        thread.join()

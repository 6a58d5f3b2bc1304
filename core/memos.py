"""A sentence's analysis is large, so it is kept only while its text is in use."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

F = TypeVar("F", bound=Callable[..., Any])


class Memo(dict[object, tuple[tuple[object, ...], Any]]):
    """Each function's last arguments and result, for one sentence."""


_held: WeakValueDictionary[str, Memo] = WeakValueDictionary()


@lru_cache(maxsize=256)
def memo_of(sentence: str) -> Memo:
    """It lasts while someone holds it, or while it is among the latest."""
    return _held.setdefault(sentence, Memo())


def per_sentence(work: F) -> F:
    """Caches a function whose first argument is a sentence."""

    @wraps(work)
    def remembering(sentence: str, *others: object) -> Any:
        memo = memo_of(sentence)
        known = memo.get(work)
        if known is None or known[0] != others:
            known = memo[work] = others, work(sentence, *others)
        return known[1]

    return cast(F, remembering)

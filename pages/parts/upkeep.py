"""What the app does beside its pages: warming up, and giving memory back."""

import ctypes
import gc
import platform
import threading
import time
from importlib import import_module

import streamlit as st

_WARM_UP_SECONDS, _TIDY_SECONDS = 8, 20
# Tidying stalls the pages, so it may take only this share of the time.
_TIDY_SHARE = 0.005


@st.cache_resource(show_spinner=False)
def start() -> None:
    threading.Thread(target=_run, daemon=True).start()


def _run() -> None:
    # A little after the start, so that both the editor and the Results page open at once.
    time.sleep(_WARM_UP_SECONDS)
    import_module("core.evaluation.figures")
    while True:
        began = time.monotonic()
        _tidy()
        time.sleep(max(_TIDY_SECONDS, (time.monotonic() - began) / _TIDY_SHARE))


def _tidy() -> None:
    # Each run leaves cycles behind, and Streamlit's own collection is switched off.
    gc.collect()
    # glibc keeps what each run's thread has freed.
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)

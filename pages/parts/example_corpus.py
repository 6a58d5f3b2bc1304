"""A sense-tagged corpus, in bulk. It grows in a file, so that a stopped run goes on where it was."""

import hashlib
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path

import streamlit as st

from core import settings
from core.files.bulk import reports
from core.files.examples import wordnet_input
from core.files.journal import Journal
from core.files.reading import DOCUMENT_TYPES, Record, read_input
from core.files.reports import Task
from core.files.tables import TABLES, column_names, is_table
from core.files.writing import to_jsonl
from core.text import InputError

from . import frame, runs
from .resources import engines, preference, store
from .strings import refuse, say


def show() -> None:
    st.caption(say("corpus_help"))
    path = (
        settings.home() / f"examples-{hashlib.sha256(store().owner.encode()).hexdigest()[:8]}.jsonl"
    )
    if not runs.progress("corpus"):
        try:
            _form(path)
        except InputError as error:
            refuse("cannot_read", error)
    if Journal.path_for(path).exists():
        with st.container(horizontal=True):
            frame.download(
                say("corpus_so_far"), lambda: to_jsonl(Journal(path).results()), "examples.jsonl"
            )
            with st.popover(say("delete"), key="delete-corpus"):
                st.button(say("delete_for_good"), on_click=_delete, args=(path,))


def _form(path: Path) -> None:
    left, right = st.columns(2, gap="large")
    file = left.file_uploader(say("corpus_file"), [".jsonl", *TABLES, *DOCUMENT_TYPES])
    column = None
    if file and is_table(file.name):
        column = left.selectbox(say("text_column"), column_names(file.getvalue(), file.name))
    count = right.number_input(say("corpus_wordnet"), 1, 50_000, 100, disabled=bool(file))
    if st.button(say("corpus_start"), type="primary"):
        records = (
            read_input(file.getvalue(), file.name, column).records
            if file
            else list(islice(wordnet_input(), count))
        )
        task = Task(
            "examples",
            engines(),
            {"examples": preference("examples_model")},
            own_texts=store().own_texts(),
        )
        runs.start("corpus", partial(_write, task, records, path), len(records))


def _write(task: Task, records: Sequence[Record], path: Path, run: runs.Run) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    errors = []
    for fields in reports(task, records, Journal(path), jobs=1):
        errors += [f"{fields['id']}: {fields['error']}"] if "error" in fields else []
        run.advance()
    if errors:
        raise InputError(
            "{count:,} records gave no examples; {first}", count=len(errors), first=errors[0]
        )


def _delete(path: Path) -> None:
    runs.stop("corpus")
    Journal(path).close()

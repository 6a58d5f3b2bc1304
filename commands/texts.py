"""The commands on text: from the input's records to their reports."""

import argparse
from dataclasses import replace
from functools import cache
from itertools import islice

from tqdm import tqdm

from core.files import outputs
from core.files.approval import SHEETS
from core.files.bulk import reports
from core.files.content import write_whole
from core.files.examples import wordnet_input
from core.files.journal import Journal
from core.files.reading import Input, read_document, read_input
from core.files.report_lines import for_people
from core.files.writing import json_line
from core.text import InputError

from .streams import check_output, read, tell
from .tasks import task_of


def process(arguments: argparse.Namespace) -> int:
    output, changes = arguments.output, arguments.changes
    check_output(output, outputs.suffixes(arguments.command), arguments.input)
    check_output(changes, SHEETS, arguments.input)
    source = _input(arguments)
    if not source.records:
        raise InputError(f"{arguments.input} has no records")
    for omission in source.omissions:
        tell(omission)
    task = task_of(arguments)
    journal = Journal(output) if output and arguments.offers_wordings else None
    line = json_line if arguments.format == "jsonl" else for_people
    results, failures, tell_once = [], [], cache(tell)
    made = reports(task, source.records, journal, arguments.jobs)
    # With None, tqdm shows itself only on a terminal.
    is_quiet = not output or len(source.records) == 1 or None
    for fields in tqdm(made, total=len(source.records), disable=is_quiet, unit="text"):
        if "notice" in fields:
            tell_once(fields["notice"])
        failures += [fields] if "error" in fields else []
        results += [fields] if output or changes else []
        if not output:
            print(line(fields), end="", flush=True)
    if output:
        suffix = output.suffix.lower()
        suffix = ".jsonl" if arguments.format == "jsonl" and suffix == ".txt" else suffix
        write_whole(output, outputs.output_file(task, source, results, suffix))
        if failures:
            tell(f"{len(failures)} record(s) failed; {failures[0]['id']}: {failures[0]['error']}")
    if changes:
        write_whole(changes, outputs.changes_file(task, source, results, changes.suffix.lower()))
    if journal:
        journal.close()
    return 1 if failures else 0


def _input(arguments: argparse.Namespace) -> Input:
    if arguments.command == "examples" and arguments.input == "wordnet":
        return Input(list(islice(wordnet_input(), arguments.most)))
    source = read_input(read(arguments.input), arguments.input, arguments.column)
    records = source.records[: arguments.most]
    if arguments.source and not any(arguments.source in record.fields for record in records):
        if len(records) > 1:
            raise InputError(f"no record has a field named {arguments.source}")
        japanese = read_document(read(arguments.source), arguments.source).text
        records = [replace(record, fields={arguments.source: japanese}) for record in records]
    return replace(source, records=records)

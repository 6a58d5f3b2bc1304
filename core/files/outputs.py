"""The file that a command's results make, by its extension."""

from collections.abc import Callable, Iterator, Sequence

from ..assets import strings
from ..edits import placed, surviving
from ..text import Edit, Span
from .approval import Revision, approval_sheet
from .columns import with_columns
from .publishing import PUBLISHERS, Section
from .reading import Input, Record
from .report_lines import for_people
from .reports import Fields, Task
from .writing import WRITERS, json_line

# The commands whose result is a text, and the columns that each command adds to a table.
PUBLISHING = ("simplify", "furigana")
_ADDED = {
    "simplify": {"easy_text": "text", "level_before": "level_before", "level_after": "level_after"},
    "furigana": {"with_readings": "annotated"},
    "grade": {"level": "level", "difficulty": "difficulty"},
}


def suffixes(command: str) -> list[str]:
    return [*WRITERS, *(PUBLISHERS if command in PUBLISHING else [".txt"])]


def output_file(task: Task, source: Input, results: Sequence[Fields], suffix: str) -> bytes:
    if source.table and task.command in _ADDED and suffix in (".xlsx", ".csv"):
        columns = {
            strings("ja")[f"column_{name}"]: [
                "" if "error" in fields else str(fields[field]) for fields in results
            ]
            for name, field in _ADDED[task.command].items()
        }
        return with_columns(source.table, columns, suffix)
    if suffix in WRITERS:
        return WRITERS[suffix](results)
    if task.command in PUBLISHING:
        return PUBLISHERS[suffix](list(_sections(task, source.records, results)))
    return lines_file(results, for_people)


def lines_file(results: Sequence[Fields], line: Callable[[Fields], str] = json_line) -> bytes:
    return "".join(map(line, results)).encode(errors="backslashreplace")


def changes_file(task: Task, source: Input, results: Sequence[Fields], suffix: str) -> bytes:
    revisions = (
        Revision(
            record.label or (str(record.id) if len(results) > 1 else ""),
            record.text,
            fields["text"],
            placed(_edits(fields)),
            task.engines.for_text(record.text).language,
        )
        for record, fields in zip(source.records, results, strict=True)
    )
    return approval_sheet(revisions, suffix, strings("ja"))


def _sections(
    task: Task, records: Sequence[Record], results: Sequence[Fields]
) -> Iterator[Section]:
    for record, fields in zip(records, results, strict=True):
        given = surviving(record.readings, _edits(fields))
        yield Section(
            task.furigana.annotated(record.label), task.furigana.annotated(fields["text"], given)
        )


def _edits(fields: Fields) -> list[Edit]:
    return [
        Edit(Span(e["start"], e["end"]), e["original"], e["replacement"], e["source"])
        for e in fields.get("edits", ())
    ]

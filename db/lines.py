"""The lines of an exported file, checked. JSON, CSV and Excel all come through these models."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

import pydantic
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, model_validator

from core.evaluation.study import ERROR_CLASSES, FLAGS, IMPORTED, Study
from core.files.content import refuse_large
from core.files.reading import json_lines
from core.files.tables import header_key, is_table, read_table
from core.files.writing import unescaped
from core.text import InputError

from .records import Action

Rating = Annotated[int, Field(ge=1, le=3)]
Rank = Annotated[int, Field(ge=1, le=1000)]
Name = Annotated[
    str, pydantic.StringConstraints(strip_whitespace=True, min_length=1, max_length=200)
]
Moment = Annotated[datetime, AfterValidator(lambda at: at if at.tzinfo else at.replace(tzinfo=UTC))]
# A spreadsheet holds a list as JSON.
_Nested = BeforeValidator(lambda value: json.loads(value) if isinstance(value, str) else value)


class _Line(BaseModel, coerce_numbers_to_str=True):
    text: str
    start: int
    end: int
    language: Literal["ja", "en"] | None = None

    @model_validator(mode="after")
    def _marks_a_word(self) -> Self:
        if not 0 <= self.start < self.end <= len(self.text):
            raise ValueError("start and end do not lie within the text")
        return self


class _InStudy(_Line):
    study: Name = IMPORTED.id
    study_name: str = ""
    domain: str = ""
    judges: Rank = IMPORTED.judges

    def as_study(self, methods: list[str]) -> Study:
        return Study(self.study, self.study_name or self.study, methods, self.judges)


class OfferLine(BaseModel):
    candidate: str
    method: Name
    rank: Rank
    level: str = ""
    source: str = ""


class ItemLine(_InStudy):
    candidates: Annotated[list[OfferLine], _Nested]
    references: Annotated[list[str], _Nested] = []
    signatures: Annotated[dict[str, str], _Nested] = {}


class Version(BaseModel, coerce_numbers_to_str=True):
    created_at: Moment | None = None
    fluency: Rating | None = None
    adequacy: Rating | None = None
    accepted: bool | None = None
    flag: Annotated[str, Field(pattern=f"^(|{'|'.join(FLAGS)})$")] = ""
    wording: str = ""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        is_rated = None not in (self.fluency, self.adequacy)
        if not is_rated and (
            self.fluency or self.adequacy or (self.accepted is None and not self.flag)
        ):
            raise ValueError("it needs both fluency and adequacy, from 1 to 3")
        self.accepted = None if is_rated else self.accepted
        return self


class JudgementLine(_InStudy, Version):
    annotator: Name
    candidate: str = ""
    rank: Rank | None = None
    method: Name = "hiraku"
    methods: Annotated[dict[str, Rank], _Nested] = {}
    history: Annotated[list[Version], _Nested] = []

    @model_validator(mode="after")
    def _names_a_candidate(self) -> Self:
        if bool(self.flag) == bool(self.candidate) or (self.candidate and not self.rank):
            raise ValueError("it needs a candidate and its rank")
        return self


class DecisionLine(_InStudy):
    annotator: Name
    created_at: Moment
    candidate: str = ""
    acceptable: bool | None = None
    tags: Annotated[list[Annotated[str, Field(pattern="|".join(ERROR_CLASSES))]], _Nested] = []


class ShownLine(BaseModel):
    text: str
    level: str
    source: Annotated[str, Field(pattern=r"^\S+$")]
    entry: str = ""


class ChoiceLine(_Line):
    id: Name
    annotator: Name
    created_at: Moment
    kind: str
    action: Action
    candidate: str = ""
    rank: Rank | None = None
    word: str = ""
    entry: str = ""
    undone: bool = False
    signature: str = ""
    candidates: Annotated[list[ShownLine], _Nested] = []
    history: Annotated[list["ChoiceLine"], _Nested] = []


Line = ItemLine | JudgementLine | DecisionLine | ChoiceLine
_TYPES: dict[str, type[Line]] = {
    "item": ItemLine,
    "judgement": JudgementLine,
    "answer": JudgementLine,
    "decision": DecisionLine,
    "choice": ChoiceLine,
}


def read_lines(content: bytes, name: str) -> list[Line]:
    """Every line, or an error that names the first bad one."""
    lines = []
    for number, fields in _fields(content, name):
        try:
            if isinstance(fields, str):
                raise ValueError(fields)
            given = {key: value for key, value in fields.items() if value not in (None, "")}
            # Half a surrogate pair is valid JSON, but no database can hold it.
            json.dumps(given, ensure_ascii=False).encode()
            if (kind := str(given.get("type", "judgement"))) not in _TYPES:
                raise ValueError(f"type must be one of {', '.join(_TYPES)}")
            lines.append(_TYPES[kind].model_validate(given))
        except ValueError as error:
            message = "row {row}: {detail}. Nothing was imported"
            raise InputError(message, row=number, detail=_reason(error)) from error
    if not lines:
        raise InputError("the file has no text")
    return lines


def _fields(content: bytes, name: str) -> Iterator[tuple[int, dict[str, Any] | str]]:
    refuse_large(content)
    if not is_table(name):
        yield from json_lines(content)
        return
    table = read_table(content, name, "text")
    numbers = (line + 1 for part in table.parts for line in part.lines)
    for number, row in zip(numbers, table.rows(), strict=True):
        yield number, {header_key(key): unescaped(cell, name) for key, cell in row.cells.items()}


def _reason(error: ValueError) -> str:
    if not isinstance(error, pydantic.ValidationError):
        return str(error)
    first = error.errors()[0]
    place = ".".join(map(str, first["loc"]))
    return f"{place}: " * bool(place) + first["msg"].removeprefix("Value error, ")

"""A glossary as a spreadsheet."""

from collections.abc import Iterable, Mapping

from ..glossary import Term
from ..text import InputError
from .tables import header_key, read_table
from .writing import grid_to_csv, grid_to_xlsx, unescaped

# What people call each column; our own names come first.
_HEADERS = {
    "word": ("語", "word", "用語", "単語", "見出し語", "言葉", "ことば", "語句", "term"),
    "wording": ("言いかえ", "wording", "言い換え", "言換え", "言い替え", "replacement"),
    "explanation": ("説明", "explanation", "意味", "解説", "definition"),
    "reading": ("読み", "reading", "よみ", "ふりがな", "フリガナ", "読み方", "ルビ"),
    "protected": ("そのまま", "always keep", "protected", "保護", "keep"),
}
_KNOWN = {header_key(name) for names in _HEADERS.values() for name in names}
_YES = {"○", "〇", "◯", "●", "✓", "✔", "1", "true", "yes", "y", "はい", "する", "保護"}
_NO = {"", "×", "-", "ー", "0", "false", "no", "n", "いいえ", "しない"}


def read_glossary(content: bytes, name: str) -> list[Term]:
    """All of it, or an error that names the row."""
    terms: dict[str, Term] = {}
    for number, row in enumerate(read_table(content, name, *_HEADERS["word"]).rows(), 1):
        cells = {header_key(key): unescaped(cell, name) for key, cell in row.cells.items()}
        word, wording, explanation, reading, mark = (
            next((cells[key] for key in map(header_key, names) if key in cells), "")
            for names in _HEADERS.values()
        )
        others = [
            name
            for name, cell in row.cells.items()
            if cell.strip() and header_key(name) not in _KNOWN
        ]
        if others and len(_KNOWN & cells.keys()) == 1:
            names = ", ".join(names[0] for names in _HEADERS.values())
            raise InputError(
                "what is the column {column}? Name it one of: {names}",
                column=others[0],
                names=names,
            )
        if header_key(mark) not in _YES | _NO:
            raise InputError("{word}: write ○ or nothing for always keep", word=word)
        if not word.strip():
            raise InputError("entry {number} has no word", number=number)
        term = Term(word, wording, explanation, reading, header_key(mark) in _YES).cleaned()
        # A bare list of words is a list of terms to protect.
        term = term if any(term[1:]) else term._replace(protected=True)
        if terms.setdefault(term.word, term) != term:
            raise InputError("{word} is listed twice, differently", word=term.word)
    return list(terms.values())


def write_glossary(terms: Iterable[Term], suffix: str, words: Mapping[str, str]) -> bytes:
    header = [words[f"glossary_{name}"] for name in _HEADERS]
    rows = [[*term[:4], "○" * term.protected] for term in sorted(terms)]
    grid = [header, *rows]
    return grid_to_xlsx(grid) if suffix == ".xlsx" else grid_to_csv(grid, is_read_back=True)

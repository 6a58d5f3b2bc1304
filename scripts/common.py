"""What the scripts share: the data folder, its prose, and writing tables."""

import argparse
import json
import random
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from core.assets import ASSETS
from core.ja.sentences import split_sentences

PROSE = ("heritage_registry", "heritage_temples", "wikipedia", "news")


def parser(description: str | None) -> argparse.ArgumentParser:
    arguments = argparse.ArgumentParser(description=description)
    arguments.add_argument("data", type=Path, help="the folder that holds ja/")
    return arguments


def read_jsonl(path: Path) -> list[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def write_jsonl(path: Path, rows: Iterable[dict[str, Any]]) -> None:
    path.write_text("".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows), "utf-8")


def is_held_out(key: str) -> bool:
    """A fixed quarter of each data set is kept for measuring."""
    return zlib.crc32(key.encode()) % 4 == 0


def prose_sentences(data: Path, name: str, *, held_out: bool, seed: int) -> Iterator[str]:
    """One random sentence from each text of a prose set, in random order."""
    rows = read_jsonl(data / "ja" / f"prose_{name}.jsonl")
    texts = [row["text"] for row in rows if is_held_out(row["id"]) == held_out]
    chance = random.Random(seed)
    while True:
        chance.shuffle(texts)
        for text in texts:
            yield chance.choice(split_sentences(text)).of(text)


def write_table(name: str, comment: str, rows: Iterable[Sequence[object]]) -> None:
    lines = [f"# {line}" for line in comment.splitlines()]
    lines += ["\t".join(map(str, row)).rstrip("\t") for row in rows]
    (ASSETS / name).write_text("\n".join(lines) + "\n", encoding="utf-8")


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in chain((header, ["---"] * len(header)), rows):
        cells = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row)
        print(f"| {' | '.join(cells)} |", flush=True)

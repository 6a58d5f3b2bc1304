"""Results kept beside an output file while it is being made, so that a stopped run can go on."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from .writing import json_line


class Journal:
    def __init__(self, output: Path) -> None:
        self.path = self.path_for(output)
        self._results: dict[str, dict[str, Any]] = {}
        for line in self.path.read_bytes().splitlines() if self.path.exists() else ():
            # The last line is cut short if the run was killed.
            with suppress(ValueError):
                self._results.update(json.loads(line))

    @staticmethod
    def path_for(output: Path) -> Path:
        return output.with_name(output.name + ".partial")

    def results(self) -> list[dict[str, Any]]:
        return list(self._results.values())

    @staticmethod
    def key(identity: object) -> str:
        return hashlib.sha256(ascii(identity).encode()).hexdigest()[:20]

    def result(self, key: str) -> dict[str, Any] | None:
        return self._results.get(key)

    def keep(self, key: str, fields: dict[str, Any]) -> None:
        with self.path.open("a", encoding="utf-8") as file:
            file.write("\n" + json_line({key: fields}))

    def close(self) -> None:
        self.path.unlink(missing_ok=True)

"""Results kept beside an output file while it is being made, so that a stopped run can go on."""

import hashlib
import json
from collections.abc import Callable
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

    def result(self, identity: object, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
        key = hashlib.sha256(ascii(identity).encode()).hexdigest()[:20]
        if key in self._results:
            return self._results[key]
        fields = work()
        if "error" not in fields:
            with self.path.open("a", encoding="utf-8") as file:
                file.write("\n" + json_line({key: fields}))
        return fields

    def close(self) -> None:
        self.path.unlink(missing_ok=True)

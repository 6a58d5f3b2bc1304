"""The `hiraku` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

# Installed or not, the project imports `commands`, `core`, `db` and `pages` from its own folder.
sys.path.insert(0, str(Path(__file__).resolve().parent))

from commands import stored, texts, training
from commands.options import command_line
from commands.streams import tell
from core.files.bulk import collect_rarely
from core.text import PlainError
from pages.parts.launch import serve


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows would otherwise get the system's code page.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = command_line().parse_args(argv)
    others = {
        None: _serve,
        "export": stored.export,
        "import": stored.merge,
        "evaluate": stored.evaluate,
        "train": training.train,
    }
    collect_rarely()
    try:
        if arguments.command not in others:
            return texts.process(arguments)
        others[arguments.command](arguments)
        return 0
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    except (PlainError, OSError) as error:
        tell(error)
    except MemoryError:
        tell("there is not enough memory; give the input in parts")
    except Exception as error:
        tell(f"internal error: {error!r}")
    return 2


def _serve(arguments: argparse.Namespace) -> None:
    serve(arguments.port, not arguments.no_browser, arguments.host)


if __name__ == "__main__":
    sys.exit(main())

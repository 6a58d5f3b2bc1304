"""Time and memory of every command and page. Run it on an idle machine."""

from collections.abc import Callable, Iterator
from itertools import chain

from .common import parser, print_table
from .speed import commands, pages, rivals, writing
from .speed.inputs import Inputs
from .speed.measuring import Row

_SIZES = ("language", "usual input", "one sentence", "usual", "ten times")


def main() -> None:
    tables: dict[str, tuple[Row, list[Callable[[Inputs], Iterator[Row]]]]] = {
        "rivals": (("what", "Hiraku", "beside", "times as fast"), [rivals.beside_rivals]),
        "writing": (("the editor", "median"), [writing.writing]),
        "pages": (("page", *_SIZES, "the app's peak"), [pages.every_page]),
        "commands": (("command", *_SIZES), [commands.every_command]),
        "limits": (("at the limits", "time, peak"), [commands.largest_inputs, pages.largest_pages]),
        "registry": (
            ("the registry", "time, peak"),
            [lambda given: commands.registry(given, options.every)],
        ),
    }
    arguments = parser(__doc__)
    arguments.add_argument("--only", choices=tables, nargs="+", default=tables)
    arguments.add_argument("--every", type=int, default=1, help="simplify every nth description")
    options = arguments.parse_args()
    inputs = Inputs(options.data)
    for header, parts in map(tables.__getitem__, options.only):
        print_table(header, chain.from_iterable(part(inputs) for part in parts))
        print()


if __name__ == "__main__":
    main()

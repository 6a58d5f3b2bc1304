"""A word list as a page that prints on A4, in black and white."""

from collections.abc import Iterable, Sequence
from html import escape

_STYLE = """
@page { size: A4; margin: 18mm }
body { max-width: 174mm; margin: auto; color: #000; font: 11pt/1.6 "Hiragino Sans", "Yu Gothic",
  "Noto Sans CJK JP", sans-serif }
h1 { font-size: 15pt }
table { width: 100%; border-collapse: collapse }
th, td { padding: 4pt 6pt; border: 0.5pt solid #000; text-align: left }
th, td:nth-child(n+3):not(:last-child) { white-space: nowrap }
td:nth-child(-n+2) { width: 21% }
td:first-child { font-size: 13pt; font-weight: bold }
tr { break-inside: avoid }
p { font-size: 9pt }
"""


def to_html(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], note: str
) -> bytes:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>\n"

    return (
        f'<!doctype html>\n<html lang="ja"><meta charset="utf-8"><title>{escape(title)}</title>\n'
        f"<style>{_STYLE}</style>\n<h1>{escape(title)}</h1>\n"
        f"<table><thead>{line('th', header)}</thead>\n"
        f"{''.join(line('td', row) for row in rows)}</table>\n<p>{escape(note)}</p></html>\n"
    ).encode()

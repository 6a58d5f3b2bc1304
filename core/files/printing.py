"""Pages that print on A4, in black and white."""

from collections.abc import Iterable, Sequence
from html import escape

_STYLE = """
@page { size: A4; margin: 20mm }
body { max-width: 170mm; margin: auto; color: #000; font: 11pt/1.6 "Hiragino Sans", "Yu Gothic",
  "Noto Sans CJK JP", sans-serif }
h1, h2 { font-size: 15pt; break-after: avoid }
h2, .text { line-height: 2.4 }
.text { margin: 0; font-size: 13pt; white-space: pre-wrap; overflow-wrap: break-word }
rt { font-size: 55% }
table { width: 100%; border-collapse: collapse }
th, td { padding: 4pt 6pt; border: 0.5pt solid #000; text-align: left; vertical-align: top }
th { white-space: nowrap }
td { white-space: pre-wrap; overflow-wrap: break-word }
.words td:first-child { width: 21%; font-size: 13pt; font-weight: bold }
.changes { font-size: 9.5pt }
tr, li { break-inside: avoid }
li { margin: 10pt 0; font-size: 13pt }
small { display: block; margin-top: 8pt }
"""


def page(title: str, body: str) -> bytes:
    """`body` is HTML already."""
    return (
        f'<!doctype html>\n<html lang="ja"><meta charset="utf-8"><title>{escape(title)}</title>\n'
        f"<style>{_STYLE}</style>\n{body}</html>\n"
    ).encode(errors="replace")


def table_page(
    title: str, header: Sequence[str], rows: Iterable[Sequence[object]], note: str, style: str
) -> bytes:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(str(cell))}</{tag}>" for cell in cells) + "</tr>\n"

    return page(
        title,
        f'<h1>{escape(title)}</h1>\n<table class="{style}"><thead>{line("th", header)}</thead>\n'
        f"{''.join(line('td', row) for row in rows)}</table>\n<small>{escape(note)}</small>",
    )

"""Reading HTML and Markdown: the text that a browser shows."""

import re
import warnings

from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from bs4.element import NavigableString, PageElement
from markdown_it import MarkdownIt

from ..ja.characters import JAPANESE
from ..text import InputError
from .content import LARGEST_WEB_MARKUP, decode, decode_text, refuse_markup
from .document import Builder, Document

_UNSEEN = {"head", "script", "style", "template", "rp", "svg", "noscript", "select"}
_BLOCKS = {
    *("p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "dt", "dd", "tr", "td", "th", "pre"),
    *("caption", "blockquote", "section", "article", "header", "footer", "nav", "aside", "main"),
    *("figure", "figcaption", "table", "ul", "ol", "dl", "hr", "address", "summary", "form"),
}
_WIDE = f"[{JAPANESE}、。「」（）]"
# A line of source that breaks inside Japanese stands for no space.
_WRAP = re.compile(
    f"(?:(?<={_WIDE})|^)[ \t]*[\r\n][ \t\r\n]*(?={_WIDE})|(?<={_WIDE})[ \t]*[\r\n]\\s*$"
)
# A picture inside the file, which may be most of its size.
_EMBEDDED = re.compile(rb"(?<=;base64,)[A-Za-z0-9+/=]{1000,}")
_SPACE = re.compile("[ \t\r\n\f]+")


def read_html(content: bytes) -> Document:
    content = _EMBEDDED.sub(b"", content)
    refuse_markup(len(content), LARGEST_WEB_MARKUP)
    return _read(decode(content, "euc_jp"))


def read_markdown(content: bytes) -> Document:
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    return _read(parser.render(decode_text(_EMBEDDED.sub(b"", content))))


def _read(html: str) -> Document:
    with warnings.catch_warnings(action="ignore", category=UnusualUsageWarning):
        soup = BeautifulSoup(html, "lxml")
    builder = Builder()
    # Not recursive, since pages with unclosed tags nest thousands deep. None ends a block.
    waiting: list[tuple[PageElement | None, bool]] = [(soup, False)]
    while waiting:
        node, is_preformatted = waiting.pop()
        if node is None:
            builder.end_line()
        elif type(node) is NavigableString:
            builder.add(str(node) if is_preformatted else _collapsed(node, builder))
        elif not isinstance(node, Tag) or node.name in _UNSEEN:
            continue
        elif node.name in ("del", "s", "strike"):
            builder.omissions[:] = [InputError("struck-out text was left out")]
        elif node.name == "br":
            builder.add("\n")
        elif node.name == "ruby":
            _add_ruby(node, builder)
        else:
            if node.name in _BLOCKS or node.name == "img":
                waiting += _opened(node, builder)
            inside = is_preformatted or node.name == "pre"
            waiting += ((child, inside) for child in reversed(node.contents))
    return builder.document()


def _opened(node: Tag, builder: Builder) -> list[tuple[None, bool]]:
    if node.name == "img":
        # Sites show rare kanji as pictures, with the kanji as their text.
        builder.add(str(node.get("alt", "")).strip())
        return []
    is_first_in_item = node.parent and node.parent.name == "li" and not node.find_previous_sibling()
    if not (is_first_in_item and node.name == "p"):
        builder.end_line()
    if node.name == "ol":
        start = str(node.get("start", "1"))
        for number, item in enumerate(
            node.find_all("li", recursive=False), int(start) if start.isdecimal() else 1
        ):
            item["data-number"] = str(number)
    elif node.name == "li" and node.has_attr("data-number"):
        builder.add(f"{node['data-number']}. ")
    return [(None, False)]


def _collapsed(text: str, builder: Builder) -> str:
    text = _SPACE.sub(" ", _WRAP.sub("", text))
    return text.lstrip(" ") if builder.at_line_start else text


def _add_ruby(ruby: Tag, builder: Builder) -> None:
    """Bases and readings alternate, or all the bases come first."""
    bases: list[str] = []
    is_open = False
    for child in ruby.children:
        name = child.name if isinstance(child, Tag) else None
        text = child.get_text(types=()).strip() if isinstance(child, Tag) else str(child).strip()
        if name == "rt":
            builder.add(bases.pop(0) if bases else "", text)
            is_open = False
        elif name != "rp" and text:
            bases.append(bases.pop() + text if is_open and name != "rb" else text)
            is_open = name != "rb"
    builder.add("".join(bases))

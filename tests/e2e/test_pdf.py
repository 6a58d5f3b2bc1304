"""PDFs as a browser prints them."""

import base64
import io

import pytest
from PIL import Image

from core.files.publishing import Section, to_html
from core.files.reading import read_document
from core.ja.furigana import Furigana, with_brackets
from core.ja.normalise import normalise
from core.text import InputError

pytestmark = pytest.mark.slow
TEXT = "本堂は古い建物です。\n内陣に像を安置する。"


def printed(page, html):
    page.set_content(html)
    return page.pdf(prefer_css_page_size=True)


def picture():
    Image.new("L", (200, 200), 99).save(file := io.BytesIO(), "PNG")
    source = "data:image/png;base64," + base64.b64encode(file.getvalue()).decode()
    return f'<img style="display: block; break-before: page" src="{source}">'


def test_ruby_comes_back_as_readings(page):
    content = printed(page, to_html([Section([], Furigana().annotated(TEXT))]).decode())
    document = read_document(content, "a.pdf")
    assert normalise(document.text).text == TEXT.replace("\n", "")
    assert "(ないじん)に像(ぞう)を安置(あんち)する" in with_brackets(
        document.text, document.readings
    )
    with pytest.raises(InputError, match="cut short"):
        read_document(content[: len(content) // 2], "a.pdf")


def test_a_scan_is_refused_and_a_scanned_page_is_named(page):
    with pytest.raises(InputError, match="no text layer"):
        read_document(printed(page, picture()), "a.pdf")
    document = read_document(printed(page, f"<p lang=ja>{TEXT}</p>{picture()}"), "a.pdf")
    assert list(map(str, document.omissions)) == ["pictures on page 2 were not read"]

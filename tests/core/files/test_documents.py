import io
import zipfile

import docx
import pytest
from docx.oxml.parser import parse_xml
from hypothesis import given
from hypothesis import strategies as st

from core.files import content as limits
from core.files.publishing import PUBLISHERS, Section
from core.files.reading import read_document
from core.ja.furigana import Furigana, Ruby, with_brackets
from core.text import InputError


def read(content, name):
    document = read_document(content, name)
    return with_brackets(document.text, document.readings)


def run(text):
    return f"<r><t>{text}</t></r>"


def word_file(*paragraphs):
    document = docx.Document()
    namespace = document.element.nsmap["w"]
    for xml in paragraphs:
        document.element.body.sectPr.addprevious(parse_xml(f'<p xmlns="{namespace}">{xml}</p>'))
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "名称", "本堂"
    document.sections[0].footer.paragraphs[0].text = "町の博物館"
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_word_with_ruby_tracked_changes_a_box_and_a_table():
    ruby = f"<r><ruby><rt>{run('がらん')}</rt><rubyBase>{run('伽藍')}</rubyBase></ruby></r>"
    field = (
        r"<r><fldChar/><instrText>EQ \* jc2 \o\ad(\s\up 9(まつる),祀る)</instrText><fldChar/></r>"
    )
    content = word_file(
        run("この") + ruby + run("は古い。"),
        f"<ins>{run('像を')}</ins><del><r><delText>門を</delText></r></del>"
        f"<r><txbxContent><p>{run('囲み')}</p></txbxContent></r>{field}",
    )
    assert read_document(content, "a.docx").text.startswith("この伽藍は古い。\n")
    expected = "この伽藍(がらん)は古い。\n像を祀(まつ)る\n囲み\n名称\n本堂\n町の博物館"
    assert read(content, "a.DOCX") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "utf-16"])
def test_html(encoding):
    html = (
        "<title>題</title><script>x()</script><h1>本堂</h1><p>この<ruby>伽<rp>(</rp><rt>が</rt><rp>)</rp>藍"
        "<rt>らん</rt></ruby>は\r\n  古い。<br>a &lt; b<!-- 注 --></p><table><tr><td>門<td>庭</table>"
    )
    assert (
        read(html.encode(encoding), "a.html") == "本堂\nこの伽(が)藍(らん)は古い。\na < b\n門\n庭"
    )


def test_markdown():
    text = "# 本堂\n\n**古い**[門](http://a.example)です。\n余震<あとの 地震>\n\n- 庭\n\n|a|b|\n|-|-|\n|池|塔|"
    assert read(text.encode(), "a.md") == "本堂\n古い門です。\n余震<あとの 地震>\n庭\na\nb\n池\n塔"


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (word_file()[:-100], "a.docx", "cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "a.docx", "password"),
        (word_file(), "a.txt", "cannot be read"),
        (b"%PDF-1.4\n%%EOF", "a.pdf", "damaged"),
    ],
    ids=["cut", "encrypted", "misnamed", "damaged"],
)
def test_a_broken_file_names_the_cause(content, name, cause):
    with pytest.raises(InputError, match=cause):
        read_document(content, name)


def test_an_archive_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNPACKED", 10**6)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(10**6 + 1))
    with pytest.raises(InputError, match="unpacks to more than 1 MB"):
        read_document(file.getvalue(), "a.docx")


@pytest.mark.parametrize("suffix", PUBLISHERS)
def test_a_published_text_reads_back_with_its_readings(suffix):
    sections = [Section([], Furigana().annotated("門を建てた。<b>&\n庭"))]
    assert (
        read(PUBLISHERS[suffix](sections), "a" + suffix).strip()
        == "門(もん)を建(た)てた。<b>&\n庭(にわ)"
    )


@pytest.mark.parametrize("suffix", PUBLISHERS)
@given(st.lists(st.text("寺𠮷あa<&\"'>=]*", min_size=1, max_size=8), min_size=1, max_size=3))
def test_any_text_survives_a_round_trip(suffix, lines):
    content = PUBLISHERS[suffix]([Section([], [Ruby("\n".join(lines))])])
    assert read(content, "a" + suffix).splitlines() == lines


def test_lists_keep_their_numbers_and_struck_text_is_named():
    document = read_document("1. 受付\n2. ~~500円~~600円".encode(), "a.md")
    assert (document.text, len(document.omissions)) == ("1. 受付\n2. 600円", 1)
    namespace = docx.Document().element.nsmap["w"]
    item = f'<pPr><numPr><numId xmlns:w="{namespace}" w:val="7"/></numPr></pPr>'
    assert read(word_file(item + run("受付"), item + run("見学")), "a.docx").startswith(
        "1. 受付\n2. 見学"
    )

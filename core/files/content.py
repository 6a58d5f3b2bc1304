"""A file's bytes: the limits on them, and their decoding."""

import io
import re
import zipfile

import charset_normalizer

from ..text import InputError

LARGEST_FILE = 100_000_000
LARGEST_UNPACKED = 400_000_000
# How Office files open when they are in a format from before 2007, or have a password.
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"


def decode(content: bytes, *other_encodings: str) -> str:
    # English from Windows has a lone high byte here and there, which CP932 would read as a kanji.
    high = re.findall(rb"[\x80-\xff]+", content[:10_000])
    is_western = (
        bool(high) and all(len(run) == 1 for run in high) and 8 * len(high) < len(content[:10_000])
    )
    encodings = ["cp1252"] if is_western and b"\0" not in content else ["cp932", *other_encodings]
    readings = charset_normalizer.from_bytes(
        content, cp_isolation=["utf_8", "utf_16", *encodings], threshold=1.0
    )
    # A few characters of UTF-8 can pass for CP932 and score better; the reverse does not happen.
    best = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if best is None:
        raise InputError("the file is cut short, or is not text in UTF-8, UTF-16 or Shift_JIS")
    return str(best)


def refuse_large(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise InputError("the file is larger than {limit} MB", limit=LARGEST_FILE // 10**6)


def office_file(content: bytes) -> io.BytesIO:
    """The file to open, once its archive is known to be whole and within the limit."""
    if content.startswith(_COMPOUND_FILE):
        raise InputError("the file has a password, or is in an old Office format; save it anew")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            size = sum(m.file_size for m in archive.infolist())
    except zipfile.BadZipFile as error:
        raise InputError("the file is cut short, or is no Word or Excel file") from error
    if size > LARGEST_UNPACKED:
        raise InputError(
            "the file unpacks to more than {limit} MB", limit=LARGEST_UNPACKED // 10**6
        )
    return io.BytesIO(content)

"""A file's bytes: their limits, their decoding, and storing them."""

import errno
import io
import math
import os
import re
import shutil
import zipfile
from pathlib import Path

import charset_normalizer

from ..text import LONGEST_TEXT, InputError

LARGEST_FILE = 100_000_000
LARGEST_UNPACKED = 400_000_000
# Parsed, markup takes ten times its size. These hold the longest text with ruby on every kanji.
LARGEST_WORD_MARKUP, LARGEST_WEB_MARKUP = 80_000_000, 12_000_000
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
        content, cp_isolation=["utf_8", "utf_16", *encodings], threshold=math.inf
    )
    # A few characters of UTF-8 can pass for CP932 and score better; the reverse does not happen.
    best = next((one for one in readings if one.encoding == "utf_8"), readings.best())
    if best is None or (not best.encoding.startswith("utf") and best.chaos >= 1):
        raise InputError("the file is cut short, or is not text in UTF-8, UTF-16 or Shift_JIS")
    return str(best)


def refuse_large(content: bytes) -> None:
    if len(content) > LARGEST_FILE:
        raise InputError("the file is larger than {limit} MB", limit=LARGEST_FILE // 10**6)


def refuse_markup(size: int, limit: int) -> None:
    if size > limit:
        message = "the file has more than {limit} MB of text and markup; give it in parts"
        raise InputError(message, limit=limit // 10**6)


def refuse_length(characters: int) -> None:
    """For a file that is not read to its end, and so has this many at least."""
    if characters > LONGEST_TEXT:
        message = "the text has more than {limit:,} characters; give it in parts"
        raise InputError(message, limit=LONGEST_TEXT)


def decode_text(content: bytes) -> str:
    """One text, which is refused before decoding if it cannot be within the limit."""
    refuse_length(len(content) // 4)
    text = decode(content)
    refuse_length(len(text))
    return text


def office_file(content: bytes, largest_markup: int = LARGEST_UNPACKED) -> io.BytesIO:
    """The file to open, once its archive is known to be whole and within the limit."""
    if content.startswith(_COMPOUND_FILE):
        raise InputError("the file has a password, or is in an old Office format; save it anew")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile as error:
        raise InputError("the file is cut short, or is no Word or Excel file") from error
    if sum(member.file_size for member in members) > LARGEST_UNPACKED:
        raise InputError(
            "the file unpacks to more than {limit} MB", limit=LARGEST_UNPACKED // 10**6
        )
    refuse_markup(sum(m.file_size for m in members if m.filename.endswith(".xml")), largest_markup)
    return io.BytesIO(content)


def write_whole(path: Path, content: bytes) -> None:
    """If the disk is full or the program is killed, the file stays as it was."""
    target = path.resolve()
    draft = target.with_name(f".hiraku-{os.getpid()}.tmp")
    try:
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "it is read-only")
        draft.write_bytes(content)
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        draft.unlink(missing_ok=True)
        message = "{name} could not be written: {reason}"
        raise InputError(message, name=path.name, reason=error.strerror) from error

"""The one adapter from HanTa, whose tags are the BNC's (C5), to our own tokens."""

import re
import threading
import unicodedata
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ..text import SENTENCES_KEPT
from .forms import lemmas_of
from .levels import is_listed, is_published

# An explanation in brackets is the writer's note on the text, not the text.
EXPLANATION = re.compile(r" ?\(= ?[^()\n]{1,200}\)")
_TOKEN = re.compile(
    rf"(?P<note>{EXPLANATION.pattern})|(?:https?://|www\.)\S+|[\w.]{{1,64}}@[\w.]+|\d+(?:[.,:]\d+)*(?:st|nd|rd|th|s)?\b"
    r"|(?:[A-Z]\.){2,}|[^\W_]+?(?=n['’]t\b)|n['’]t\b|['’](?:s|re|ve|ll|d|m)\b"
    r"|[^\W_][^\W_]*(?:[\u0300-\u036f\xad]+[^\W_]*|-[^\W_]+)*|\S",
    re.IGNORECASE,
)
_AS_TAGGED = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "\xad": None})
_CLASSES = {"NN": "n", "VV": "v", "AJ": "adj", "AV": "adv"}
# The tagger's time is quadratic in a word's length, and its paths grow with a sentence's.
_LONGEST_WORD, _PIECE = 40, 200
_lock = threading.Lock()


class Token(NamedTuple):
    start: int
    end: int
    # As the tagger reads it, in lower case.
    word: str
    lemma: str
    tag: str
    is_name: bool

    @property
    def pos(self) -> str:
        return _CLASSES.get(self.tag[:2], "other")

    @property
    def is_word(self) -> bool:
        return self.word[0].isalpha() and self.word.replace("-", "").isalpha()


@lru_cache(maxsize=SENTENCES_KEPT)
def tokenize(sentence: str) -> tuple[Token, ...]:
    matches = [m for m in _TOKEN.finditer(sentence) if not m["note"] and m[0] != "\xad"]
    words = [
        unicodedata.normalize("NFKC", m[0]).translate(_AS_TAGGED)[:_LONGEST_WORD] for m in matches
    ]
    is_shouted = sentence.isupper() and len(words) > 2
    words = [word.lower() for word in words] if is_shouted else words
    with _lock:
        tagged = [
            t
            for n in range(0, len(words), _PIECE)
            for t in _tagger().tag_sent(words[n : n + _PIECE])
        ]
    tokens = []
    for index, (match, (word, guess, tag)) in enumerate(zip(matches, tagged, strict=True)):
        lower = word.lower()
        opens = all(not earlier[0].isalnum() for earlier in words[max(index - 3, 0) : index][-1:])
        opens = opens and (index == 0 or words[index - 1] in "\"':(")
        follows = words[index + 1] if index + 1 < len(words) else ""
        is_common = (
            any(lemmas_of(lower, pos) for pos in _CLASSES.values())
            or is_listed(lower)
            or not lower.isalpha()
        )
        is_name = (
            word != lower and word != "I" and (not opens or not is_common or word[1:] != lower[1:])
        )
        is_name |= word != lower and tag[0] == "N" and follows[:1].isupper() and follows != "I"
        is_name |= (
            word != lower
            and tag == "AJ0"
            and lower.endswith(("ian", "ese", "ish"))
            and not is_published(lower)
        )
        if tag == "NP0" and not is_name:
            tag = "NN2" if lower not in lemmas_of(lower, "n") and lower.endswith("s") else "NN1"
        known = lemmas_of(lower, _CLASSES[tag[:2]]) if tag[:2] in _CLASSES else (guess.lower(),)
        is_inflected = tag in ("NN2", "VVD", "VVN", "VVG", "VVZ", "AJC", "AJS")
        lemma = next(
            (one for one in known if (one != lower) == is_inflected), known[0] if known else ""
        )
        lemma = lemma or (guess.lower() if is_inflected else lower)
        tokens.append(Token(*match.span(), lower, lemma, tag, is_name))
    return tuple(tokens)


@cache
def _tagger() -> Any:
    from pathlib import Path

    from HanTa import HanoverTagger

    # By its full path: given a bare name, it would unpickle a file of that name in the user's folder.
    return HanoverTagger.HanoverTagger(
        str(Path(HanoverTagger.__file__).with_name("morphmodel_en.pgz"))
    )

"""Long sentences, and where one can be split."""

import re
from collections.abc import Iterator

from ...text import Span
from ..analysis import Analysis
from ..characters import hiragana
from ..clause import clause_of
from ..facts import HEARSAY
from ..grammar import has_role, inflect, step
from ..readings import read
from ..words import Word
from .note import Note, depths

# NHK's "about 50", with a tenth's grace.
_MOST_CHARACTERS = 55
_MOST_MORAE = 30
_ONE_IDEA = 40
_SHORTEST_HALF = 10
_MORA = re.compile("(?![ゃゅょぁぃぅぇぉ])[ぁ-ゖー]|[0-9A-Za-z]")
# Each of these may reach back over the comma, to the clause before it.
_WIDE_SCOPE = re.compile(
    "ため|為|ので|から[、だで]|こと|事[がをはで]|もの|よう|れば|たら|なら|ると|たと|場合|とき|[るた][点際時後の]|など|ほか"
    "|と(?:して[いお]|述べ|話し|発表|報じ|説明|語っ|主張)|ください|ましょう|べき|予定|方針|必要|たい|」|か[。どを]|ても|が、|が[、。]?しかし"
)
_SHIFTS_TIME = re.compile("現在|今|[そ]の後|のち|後に|当初|かつて|もと|元は|以[降来前後]|当時")
_EVENT_TIME = re.compile("(?:年|月|日|期|頃|ごろ|時代|世紀|年間|[初末]め?|）)(?:には?|、)")
# 〜に加え、 and 〜をはじめ、 are particles in all but form.
_LIKE_PARTICLES = {
    *(
        "加える",
        "はじめる",
        "始める",
        "比べる",
        "続く",
        "限る",
        "除く",
        "従う",
        "伴う",
        "受ける",
        "対する",
    ),
    *(
        "関する",
        "際する",
        "よる",
        "あたる",
        "当たる",
        "基づく",
        "応じる",
        "通じる",
        "わたる",
        "含める",
        "つれる",
    ),
}
_STATES = ("ある", "知る", "位置する", "属する", "呼ぶ", "面する")
_DESCRIBING = re.compile("(?:[造葺建張塗積付]り?[きて]?|規模|形式|平面|建物|建築|住宅|構成|構造)$")


def over_50_characters(sentence: Analysis) -> Iterator[Note]:
    if depths(sentence).count(0) > _MOST_CHARACTERS:
        yield _note(sentence)


def over_30_morae(sentence: Analysis) -> Iterator[Note]:
    kana = (p.kana or hiragana(sentence.text[p.start : p.end]) for p in read(sentence, {}))
    if len(_MORA.findall("".join(kana))) > _MOST_MORAE:
        yield _note(sentence)


def one_idea(sentence: Analysis) -> Iterator[Note]:
    if depths(sentence).count(0) > _ONE_IDEA and (note := _note(sentence)).fix:
        yield note


def _note(sentence: Analysis) -> Note:
    text = sentence.text
    splits = sorted(_splits(sentence), key=lambda split: abs(2 * split[0].end - len(text)))
    fix = splits[0][0].replaced(text, splits[0][1] + "。") if splits else None
    return Note(Span(0, len(text)), fix, topic=text)


def _splits(sentence: Analysis) -> Iterator[tuple[Span, str]]:
    """Clauses that stand beside the rest, each with the ending that makes it a sentence."""
    text, inside = sentence.text, depths(sentence)
    if len(text) > 400 or not text.endswith("。") or HEARSAY.search(text):
        return
    is_polite = bool(re.search("(?:です|ます|ました|でした|ません)。$", text))
    ending_at = {word.stop: word for word in sentence.words if word.chain}
    for index, comma in enumerate(sentence.tokens):
        rest = text[comma.end :]
        is_central = min(comma.start, len(rest)) >= _SHORTEST_HALF
        if (
            comma.surface != "、"
            or inside[comma.start]
            or not is_central
            or _WIDE_SCOPE.search(rest)
        ):
            continue
        word, last = ending_at.get(index), sentence.tokens[index - 1]
        if word and word.word_class == "verb" and not _joins_a_modifier(sentence, index):
            if ending := _finite(sentence, word, is_polite):
                yield Span(sentence.tokens[word.first].start, comma.end), ending
        elif (
            last.surface == "で"
            and _DESCRIBING.search(text, 0, last.start)
            and not (sentence.is_past or _joins_a_modifier(sentence, index, is_copula=True))
        ):
            yield Span(last.start, comma.end), "です" if is_polite else "である"


def _joins_a_modifier(sentence: Analysis, comma: int, is_copula: bool = False) -> bool:
    """In 窓を設け、庭を配した家, the first clause describes the house too."""
    later = [word for word in sentence.words if word.first > comma and word.word_class == "verb"]
    ends_in_verb = bool(later) and sentence.is_final(later[-1].stop)
    if not ends_in_verb:
        return not is_copula or bool(later)
    first = later[0]
    modifies = bool(first.chain) and first.chain[-1].form in ("attributive", "nominal")
    return modifies and not is_copula


def _finite(sentence: Analysis, word: Word, is_polite: bool) -> str | None:
    *chain, link = word.chain
    if link.text == "おり":
        chain.append(step("te:いる"))
    elif link != step("stem:") or word.phrase is None:
        return None
    start, end = sentence.tokens[word.first].start, sentence.tokens[word.stop - 1].end
    if word.base in _LIKE_PARTICLES:
        return None
    is_state = has_role(tuple(chain), "progressive") or word.base in _STATES
    is_dated = bool(_EVENT_TIME.search(sentence.text, 0, start))
    is_past = sentence.is_past and not is_state
    is_passive = has_role(tuple(chain), "passive") and not is_state
    is_doubtful = is_dated or is_passive or _SHIFTS_TIME.search(sentence.text)
    if (is_doubtful and not is_past) or (sentence.is_past and is_state):
        if not (is_dated and clause_of(sentence, word).is_dated and is_passive):
            return None
        is_past = True
    if "ない" in sentence.text[end:][-6:] or not word.phrase:
        return None
    forms = ["polite" + "_past" * is_past] if is_polite else ["past"] * is_past + ["plain"]
    return inflect(word.phrase, (*chain, *(step(f"{form}:") for form in forms)))

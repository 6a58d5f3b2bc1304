"""Ways of saying things that the guidelines advise against. Only the writer can mend these."""

import re
from collections.abc import Iterator

from ...text import Span
from ..analysis import Analysis
from ..characters import hiragana, kanji_of
from ..clause import clause_of
from ..facts import DOUBLE_NEGATIVE
from ..grammar import has_role
from ..nouns import is_nominal
from ..words import Word
from .note import Note, depths

_HONORIFIC = (
    "いらっしゃる",
    "仰る",
    "御覧",
    "致す",
    "御座る",
    "申し上げる",
    "存ずる",
    "賜る",
    "伺う",
    "召し上がる",
)
_VAGUE = re.compile(
    "なるべく|できるだけ|ある程度|適宜|随時|相当数|結構な?|しばらくの間|近いうち|早めに"
)
# Not every run of capitals: most are names.
_ABBREVIATION = re.compile(
    r"(?<![A-Za-z\d -])(?:ATM|HP|URL|SNS|S?RC|PC|IC|AED|DV|ETC|GW|CM|PR|OB|NG|TEL|WC|IT|NPO|GDP|PTA)"
    r"(?![A-Za-z\d -])"
)
_MIMETIC = re.compile(r"(..)\1|.[っん].り")
_NOT_MIMETIC = re.compile(
    "いろ|だん|そろ|たび|しば|ます|わざ|もと|いよ|なか|まだ|たま|ゆっく|はっき|しっか"
    "|やっぱ|あんま|びっく|そも|おの|まあ"
)
_AGENT = re.compile("(?:によって|により|の手で)")
_PEOPLE = re.compile(
    "(?:[人者家氏師工匠僧民軍員生]|たち|達|ら|政府|幕府|会社|天皇|上皇|親王|藩主|住職|将軍|大臣)$"
)


def double_negative(sentence: Analysis) -> Iterator[Note]:
    # The ない of 危ない starts no token.
    negated = {
        t.start: before for before, t in zip(sentence.tokens, sentence.tokens[1:], strict=False)
    }
    for match in DOUBLE_NEGATIVE.finditer(sentence.text):
        if match.start() in negated:
            end = next(token.end for token in sentence.tokens if token.end >= match.end())
            yield Note(Span(negated[match.start()].start, end))


def passive(sentence: Analysis) -> Iterator[Note]:
    """Only where the sentence says who acts, so that it can be turned round."""
    ending_at = {token.end: token for token in sentence.tokens}
    for word in _verbs(sentence, "passive"):
        start = sentence.tokens[word.first].start
        agents = list(_AGENT.finditer(sentence.text, max(start - 30, 0), start))
        if agents and clause_of(sentence, word).has_agent:
            noun = ending_at.get(agents[-1].start())
            if noun and (noun.usage == "人名" or _PEOPLE.search(noun.surface)):
                yield Note(_span(sentence, word))


def causative(sentence: Analysis) -> Iterator[Note]:
    for word in _verbs(sentence, "causative"):
        particles = clause_of(sentence, word).particles
        nouns = [sentence.tokens[particles[p] - 1] for p in ("に", "を") if particles.get(p)]
        makes_someone = any(n.usage == "人名" or _PEOPLE.search(n.surface) for n in nouns)
        if makes_someone or has_role(word.chain, "passive"):
            yield Note(_span(sentence, word))


def honorific(sentence: Analysis) -> Iterator[Note]:
    inside = depths(sentence)
    for word in sentence.words:
        tokens = sentence.tokens[word.first : word.stop]
        is_formed = any(link.form == "honorific" and link.is_hard for link in word.chain)
        is_humble = any(t.lemma == "頂く" and t.start > tokens[0].start for t in tokens)
        is_honorific = is_formed or is_humble or any(t.lemma in _HONORIFIC for t in tokens)
        is_addressed = re.search("ま[すせし]|ください", sentence.text)
        if is_honorific and is_addressed and not inside[tokens[0].start]:
            yield Note(_span(sentence, word))


def many_items(sentence: Analysis) -> Iterator[Note]:
    shape = "".join(
        ","
        if t.surface in ("、", "や")
        else "e"
        if t.lemma in ("など", "等")
        else "n"
        if is_nominal(t) and t.usage != "副詞可能"
        else "."
        for t in sentence.tokens
    )
    inside = depths(sentence)
    for match in re.finditer("(?<!n)(?:n{1,6},){3,}n{1,6}e", shape):
        span = Span(sentence.tokens[match.start()].start, sentence.tokens[match.end() - 1].end)
        if not inside[span.start]:
            yield Note(span)


def vague(sentence: Analysis) -> Iterator[Note]:
    edges = {token.start for token in sentence.tokens} | {len(sentence.text)}
    for match in _VAGUE.finditer(sentence.text):
        if edges >= set(match.span()):
            yield Note(Span(*match.span()))


def abbreviation(sentence: Analysis) -> Iterator[Note]:
    inside = depths(sentence)
    for match in _ABBREVIATION.finditer(sentence.text):
        is_explained = inside[match.start()] or sentence.text.startswith("（", match.end())
        yield Note(Span(*match.span()), None, match[0], bool(is_explained))


def mimetic(sentence: Analysis) -> Iterator[Note]:
    for token in sentence.tokens:
        kana = hiragana(token.surface)
        if token.pos == "副詞" and _MIMETIC.fullmatch(kana) and not _NOT_MIMETIC.match(kana):
            yield Note(Span(token.start, token.end))


def verb_as_noun(sentence: Analysis) -> Iterator[Note]:
    for token in sentence.tokens:
        is_stem = (
            token.pos == "名詞"
            and token.origin == "和"
            and token.surface[-1] in "えきしちみりれげけび"
        )
        has_light_verb = sentence.text.startswith(
            ("があっ", "がありまし", "を行", "をおこな"), token.end
        )
        if is_stem and has_light_verb and kanji_of(token.surface):
            yield Note(Span(token.start, token.end))


def _verbs(sentence: Analysis, role: str) -> Iterator[Word]:
    return (w for w in sentence.words if w.word_class == "verb" and has_role(w.chain[:1], role))


def _span(sentence: Analysis, word: Word) -> Span:
    return Span(sentence.tokens[word.first].start, sentence.tokens[word.stop - 1].end)

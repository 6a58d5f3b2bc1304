"""Kato's generator: the masked LM predicts the particle, and then the content word."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ...models.interface import Blank, LanguageModel, Variant
from ..characters import is_japanese_word, kanji_of
from ..clause import PARTICLES
from ..conjugation import conjugation_of, takes_na
from ..detect import Target
from ..levels import listed
from ..lexicon import Wording
from ..tagger import is_content, tokenize
from .base import Proposal

_PARTICLES_KEPT = 2
_WORDS_KEPT = 5
# Most of a multilingual model's best pieces are not whole Japanese words, so look further down.
_PIECES_READ = 40
# Frequent after any particle, and never a paraphrase.
_POLITE_ONLY = ("御座る", "致す", "頂く", "下さる", "仕舞う")


def propose(
    target: Target, model: LanguageModel | None, variant: Variant = "average-dropout"
) -> Iterator[Proposal]:
    if model is None:
        return
    left, content, right = _context(target)
    old = target.particle if target.first == target.word.first - 1 and target.word.chain else ""
    particles = [(old, 0.0)]
    if old:
        left = left.removesuffix(old)
        blank = Blank(left, old + content, right, variant, mask_follows=True)
        (pieces,) = model.predict([blank], 10)
        particles = (
            _best(((_particle(piece), p) for piece, p in pieces), _PARTICLES_KEPT) or particles
        )
    blanks = [Blank(left + particle, content, right, variant) for particle, _ in particles]
    for (particle, chance), pieces in zip(
        particles, model.predict(blanks, _PIECES_READ), strict=True
    ):
        change = (old, particle) if particle != old else None
        for text, likelihood in _words(target, pieces, _WORDS_KEPT):
            yield _proposal(Wording(text, change), (chance + likelihood) / (2 if old else 1))


def propose_single(target: Target, model: LanguageModel | None, paired: bool) -> Iterator[Proposal]:
    """The paper's one-word baselines: dropout on the word (Zhou), or a sentence pair (Qiang)."""
    if model is None:
        return
    sentence, word = target.sentence, target.word
    text, start = sentence.text, sentence.tokens[word.first].start
    is_verbal_noun = word.last - word.first > 1 and word.base.endswith("する")
    end = sentence.tokens[word.last - 1 - is_verbal_noun].end
    variant: Variant = "mask" if paired else "average-dropout"
    blank = Blank(text * paired + text[:start], text[start:end], text[end:], variant)
    (pieces,) = model.predict([blank], _PIECES_READ)
    for found, likelihood in _words(target, pieces, 2 * _WORDS_KEPT):
        yield _proposal(Wording(found), likelihood)


def _proposal(wording: Wording, likelihood: float) -> Proposal:
    features = {"masked_lm": 1.0, "masked_lm_likelihood": likelihood}
    return Proposal(wording, features | {"guessed_particle": wording.change is not None})


def _context(target: Target) -> tuple[str, str, str]:
    text = target.sentence.text
    start, end = target.sentence.tokens[target.word.first].start, target.extent.end
    return text[:start], text[start:end], "。" if target.is_final else text[end:]


def _best(scored: Iterable[tuple[str, float]], count: int) -> list[tuple[str, float]]:
    best: dict[str, float] = {}
    for text, score in scored:
        if text:
            best.setdefault(text, score)
    return list(best.items())[:count]


def _particle(piece: str) -> str:
    """The particle that a piece is or opens with: XLM-R has がある and を持つ as single pieces."""
    first = tokenize("物" + piece)[1:2]
    return first[0].surface if first and first[0].surface in PARTICLES else ""


def _words(target: Target, pieces: list[tuple[str, float]], count: int) -> list[tuple[str, float]]:
    word = target.word
    found = ((_dictionary_form(piece, word.word_class), p) for piece, p in pieces)
    return _best(((text, p) for text, p in found if text != word.base), count)


@lru_cache(maxsize=20_000)
def _dictionary_form(piece: str, word_class: str) -> str:
    """The word that a piece begins, if it can stand where a word of this class stands."""
    if not is_japanese_word(piece):
        return ""
    tokens = tokenize(piece)
    if word_class in ("verb", "adjective"):
        # After a particle the tagger reads あり and します as verbs.
        tokens = [token for token in tokenize("物が" + piece)[2:] if token.pos != "助詞"] or tokens
    first = tokens[0]
    if (
        not is_content(first)
        or first.subpos == "固有名詞"
        or (any(map(is_content, tokens[1:2])) and tokens[1].subpos != "非自立可能")
    ):
        return ""
    if (
        first.lemma in _POLITE_ONLY
        or listed(first.base) is None
        or (len(piece) == 1 and not kanji_of(piece))
    ):
        return ""
    if word_class in ("verb", "adjective"):
        if conjugation_of(first):
            return first.base
        if word_class == "verb" and first.usage.startswith("サ変"):
            return first.base + "する"
        return first.base + "だ" if takes_na(first) else ""
    wanted = ("名詞",) if word_class == "noun" else ("副詞", "接続詞", "連体詞")
    return piece if len(tokens) == 1 and first.pos in wanted else ""

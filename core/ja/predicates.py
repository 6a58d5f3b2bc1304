"""A content word together with its function part."""

from dataclasses import replace

from ..text import Token
from .conjugation import Phrase, conjugation_of, takes_na, wording_phrase
from .grammar import Chain, parse, step
from .levels import LEVELS
from .lexicon import ADJECTIVES, NOUNS, VERBS, lexicon
from .nouns import is_nominal
from .sentence import Sentence
from .tagger import tokenize
from .words import Word, word_at

_FROM_POTENTIAL = dict(zip("けげせてねべめれえ", "くぐすつぬぶむるう", strict=True))
_AFTER_A_NOUN = ("の", "を", "が", "など", "や", "と", "で")


def verb_or_adjective(sentence: Sentence, index: int) -> Word:
    word = conjugated(sentence, index, index + 1)
    before, after = sentence.token(index - 1), sentence.token(index + 1)
    is_stem = word.word_class == "verb" and word.chain in ((step("stem:"),), (step("masu:"),))
    if not is_stem or after is None:
        return word
    if after.pos == "動詞":
        compound = conjugated(sentence, index, index + 2)
        parts = (word, conjugated(sentence, index + 1, index + 2))
        return compound if compound.entries else replace(compound, parts=parts)
    # A stem with no argument of its own may be a noun: 打ち上げ荷物, 組換えなど.
    has_argument = before and before.subpos == "格助詞" and before.surface != "の"
    if not has_argument and (is_nominal(after) or after.surface in _AFTER_A_NOUN):
        noun = sentence.tokens[index].surface
        entries = tuple(lexicon().find(noun, noun, "", NOUNS))
        return Word(index, index + 1, noun, "noun", word.difficulty, "", entries)
    return word


def conjugated(sentence: Sentence, first: int, last: int) -> Word:
    """Tokens that end in a verb or an i-adjective, as one word."""
    *leading, final = sentence.tokens[first:last]
    is_verb = final.pos == "動詞" or final.subpos == "動詞的"
    final = _before_potential(final) or final
    if is_verb:
        word = word_at([*leading, final], first, "verb", VERBS)
    else:
        word = word_at([*leading, final], first, "adjective", ADJECTIVES + VERBS)
    text = sentence.written(first, last - 1) + final.base
    conjugation = conjugation_of(final)
    phrase = Phrase(text, conjugation) if conjugation else wording_phrase(text)
    return inflected(sentence, word, phrase) if phrase else word


def honorific(sentence: Sentence, index: int) -> Word | None:
    """お待ちください and ご利用いただける as the verbs 待つ and 利用する."""
    if sentence.tokens[index].lemma != "御" or index + 2 >= len(sentence.tokens):
        return None
    head = sentence.tokens[index + 1]
    verb = head.base
    if head.usage.startswith("サ変"):
        verb += "する"
    elif head.pos == "名詞":
        verb = next((entry.headword for entry in lexicon().verbs_behind(verb)), verb)
    tokens = tokenize(verb)
    conjugation = conjugation_of(tokens[-1])
    if conjugation is None:
        return None
    word = replace(word_at(tokens, index + 1, "verb", VERBS), last=index + 2)
    word = inflected(sentence, word, Phrase(verb, conjugation), is_honorific=True)
    # お願いします is a beginner's word, and asks where 願う wishes.
    if verb == "願う":
        asking = Phrase("お願いする", "suru")
        word = replace(word, base=asking.text, phrase=asking, reading="おねがいする", lemma="")
        word = replace(word, difficulty=LEVELS[0].limit, entries=())
    return replace(word, first=index) if word.chain else None


def with_suru(sentence: Sentence, noun: Word, known: bool = False) -> Word | None:
    """配置 and する as one verb. With `known`, only if the lexicon has it."""
    following = sentence.token(noun.last)
    if following is None or following.lemma not in ("為る", "出来る"):
        return None
    tokens = sentence.tokens[noun.first : noun.last]
    verb = word_at([*tokens, *tokenize("する")], noun.first, "verb", VERBS)
    if not verb.entries:
        if known or tokens[-1].usage == "副詞可能":
            return None
        parts = [*noun.parts[:-1], *(with_suru(sentence, p) or p for p in noun.parts[-1:])]
        verb = replace(verb, parts=tuple(parts), difficulty=noun.difficulty)
    written = sentence.written(noun.first, noun.last)
    phrase = Phrase(written + "する", "suru")
    if following.base != "出来る":
        return inflected(sentence, verb, phrase)
    verb = inflected(sentence, verb, Phrase(written + "出来る", "ichidan"))
    return replace(verb, phrase=phrase, chain=verb.chain and (step("potential:る"), *verb.chain))


def with_copula(sentence: Sentence, noun: Word, stands_alone: bool) -> Word:
    """A noun or na-adjective with the copula that makes it a predicate or a modifier."""
    final = sentence.tokens[noun.last - 1]
    text = sentence.written(noun.first, noun.last) + "だ"
    kinds = {entry.pos for entry in noun.entries}
    following = sentence.text[final.end : final.end + 1]
    is_adjective = kinds <= set(ADJECTIVES) if kinds else final.pos == "形状詞"
    if is_adjective or (following == "な" and takes_na(final)):
        entries = tuple(entry for entry in noun.entries if entry.pos in ADJECTIVES)
        adjective = replace(noun, word_class="adjective", entries=entries or noun.entries)
        word = inflected(sentence, adjective, Phrase(text, "noun" if following == "の" else "na"))
        if word.chain != (step("bare:"),) or sentence.is_final(word.stop):
            return word
    word = inflected(sentence, noun, Phrase(text, "noun"))
    # 鉄製の becomes 鉄でできた, so its の belongs to it.
    takes_no = word.chain == (step("attributive:"),) and any(
        wording.text.endswith("もの") for entry in noun.entries for wording in entry.wordings
    )
    # As in the paper, a technical noun that ends a sentence is no predicate to rewrite.
    is_replaceable = any(entry.wordings for entry in noun.entries) or lexicon().verbs_behind(
        noun.base
    )
    ends_sentence = stands_alone and is_replaceable and sentence.is_final(word.stop)
    return word if word.has_hard_grammar or takes_no or ends_sentence else noun


def inflected(sentence: Sentence, word: Word, phrase: Phrase, is_honorific: bool = False) -> Word:
    """The word with the longest function part that the sentence gives its `phrase`."""
    for chain, end in parse(phrase, sentence.text, sentence.tokens[word.first].start):
        stop = sentence.index_after.get(end, -1)
        fits = stop >= word.last and (chain[0].form == "honorific") == is_honorific
        if fits and not _ends_on_other_word(sentence, chain, stop):
            if not chain[-1].text and (form := _ending(sentence, chain[-1].form, stop)):
                chain = (*chain[:-1], step(f"{form}:"))
            return replace(word, phrase=phrase, chain=chain, end=stop)
    return word


def _ends_on_other_word(sentence: Sentence, chain: Chain, stop: int) -> bool:
    """In mid-sentence, ため is no ためだ, and the もの of 書いたものの一つ is a noun."""
    if chain[-1].text == "ものの":
        return not sentence.text.startswith("、", sentence.tokens[stop - 1].end)
    on_noun = len(chain) > 1 and chain[-2].conjugation in ("noun", "na")
    return on_noun and chain[-1] == step("bare:") and not sentence.is_final(stop)


def _ending(sentence: Sentence, form: str, stop: int) -> str | None:
    """Which of the forms that look alike a predicate is in, told by what follows it."""
    final, after = sentence.tokens[stop - 1], sentence.token(stop)
    if after is None:
        return None
    if form == "plain":
        if after.surface in ("の", "か", "など"):
            return "nominal" if after.surface == "の" else "bare"
        modifies = after.pos not in ("助詞", "助動詞", "補助記号") or after.subpos == "括弧開"
        return "attributive" if modifies or after.surface in ("だけ", "のみ") else None
    if form == "stem" and after.surface != "、":
        if final.pos == "形容詞":
            return "adverbial"
        if final.pos == "動詞" and after.pos in ("助詞", "助動詞", "接尾辞"):
            return "masu"
    return None


def _before_potential(token: Token) -> Token | None:
    """登る for 登れる, which UniDic files under the plain verb's lemma."""
    base, lemma = token.base, token.lemma
    ending = _FROM_POTENTIAL.get(base[-2:-1])
    if not token.inflection.startswith("下一段") or lemma[-1] != ending or lemma[-2:] == base[-2:]:
        return None
    return None if lexicon().spelled(base) else tokenize(base[:-2] + lemma[-1])[-1]

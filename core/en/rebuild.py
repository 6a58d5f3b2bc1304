"""Put a wording into the sentence, with the original's inflection, capitals and article."""

from collections.abc import Iterator
from itertools import takewhile

from .detect import Target
from .forms import article_for, has_form, inflected, lemmas_of, syllables
from .lexicon import Wording

_VERB_FORMS = {"VVD": "VBD", "VVN": "VBN", "VVG": "VBG", "VVZ": "VBZ"}
_PREPOSITIONS = {
    "of",
    "to",
    "for",
    "in",
    "on",
    "with",
    "from",
    "at",
    "by",
    "into",
    "about",
    "as",
    "over",
}
_PARTICLES = {"up", "out", "off", "down", "away", "back", "over", "together", "apart"}
_NEVER_PASSIVE = {
    "come",
    "go",
    "happen",
    "die",
    "arrive",
    "belong",
    "fall",
    "rise",
    "seem",
    "become",
    "stay",
    "lie",
}
_DETERMINERS = {"enough", "some", "much", "every", "each", "no", "any", "lots", "plenty"}
_PRONOUNS = {"it", "them", "him", "me", "us", "you"}
_COUNTING = {
    "a",
    "an",
    "each",
    "every",
    "one",
    "another",
    "many",
    "several",
    "these",
    "those",
    "few",
    "both",
}
_DEGREES = {"AJC": ("JJR", "more"), "AJS": ("JJS", "most")}


def rebuild(
    target: Target, wording: Wording, pos: str, headword: str
) -> tuple[str, dict[str, float]] | None:
    """The finding's new text, and what may make it read badly. `headword` is the form it stands for."""
    written = " ".join(token.word for token in target.tokens[target.first : target.last])
    words, risks = list(wording.words), {}
    # "Sobering" is no form of the adjective "sober", nor "designed" of the noun "design".
    endings = {"adj": ("er", "est"), "n": ("s", "a", "i", "e", "en")}.get(pos, ("",))
    if written != headword and not written.endswith(endings):
        return None
    if written != headword or (pos == "v" and target.head.tag in ("VVD", "VVN")):
        changed = {"v": _verb, "n": _plural, "adj": _compared}.get(pos, lambda *_: None)(
            target, wording
        )
        if changed is None:
            return None
        words = changed
    elif pos == "v" and words[0] == "be" and target.head.tag != "VVI":
        words[0] = "are"
    elif pos == "n" and target.head.tag == "NN2" and not wording.is_fixed:
        words = _plural(target, wording) or words
    before, after = target.token(target.first - 1), target.token(target.last)
    if after and after.word == words[-1] and len(words) > 1:
        words.pop()
    elif after and words[-1] in _PREPOSITIONS and after.word in _PREPOSITIONS:
        risks["two_prepositions"] = 1.0
    if before and before.word == words[0] and len(words) > 1:
        words.pop(0)
    if _cannot_stand(target, words, pos):
        return None
    is_attributive = bool(target.modified_nouns) or (
        pos == "adj" and bool(after) and _is_adjective(target)
    )
    has_article = target.opening < target.first
    if (
        wording.is_fixed
        and before
        and not has_article
        and (before.word in _COUNTING or before.tag == "CRD")
    ):
        risks["counts_the_uncountable"] = 1.0
    if wording.is_fixed and target.head.tag == "NN2" and not words[-1].endswith(("s", "people")):
        risks["number_changed"] = 1.0
    risks |= dict.fromkeys(_risks(target, wording, pos, is_attributive), 1.0)
    nouns = (
        target.span(target.last, target.closing).of(target.sentence)
        if target.closing > target.last
        else ""
    )
    if wording.follows_noun and is_attributive and not nouns:
        return None
    parts = [nouns, *words] if wording.follows_noun else [*words, nouns]
    text = " ".join(filter(None, parts))
    if (
        has_article
        and not (wording.is_fixed and not is_attributive)
        and words[0] not in ("a", "an", "the")
    ):
        text = f"{article_for(text)} {text}"
    return _cased(text, target), risks


def _cannot_stand(target: Target, words: list[str], pos: str) -> bool:
    before, after = (
        token.word if token else "" for token in map(target.token, (target.first - 1, target.last))
    )
    following = target.token(target.last)
    if pos == "v":
        is_passive = target.head.tag == "VVN" and any(
            t.tag[:2] == "VB" for t in target.neighbours(2) if t.start < target.head.start
        )
        is_pronoun = after in _PRONOUNS or bool(
            following and following.tag == "PNP" and after == "her"
        )
        # "Make sure" takes a clause, not an object.
        if words[-1] in ("sure", "certain") and not _has_clause_after(target):
            return True
        verbs = lemmas_of(words[0], "v")
        return (words[-1] in _PARTICLES and is_pronoun) or (
            is_passive and not _NEVER_PASSIVE.isdisjoint(verbs)
        )
    if pos == "adj":
        is_short = len(words) == 1 and syllables(words[0]) == 1 and has_form(words[0], "JJR")
        is_determiner = not _DETERMINERS.isdisjoint(words) and bool(target.modified_nouns)
        has_own = bool(
            (earlier := target.token(target.first - 1)) and earlier.tag in ("AT0", "DPS", "DT0")
        )
        return (is_short and before in ("more", "most")) or (
            is_determiner and (has_own or (len(words) > 1 and "not" in words))
        )
    if pos == "adv":
        is_phrase = words[0] in _PREPOSITIONS and len(words) > 1
        return is_phrase and bool(following and following.pos in ("adj", "v"))
    is_plural = words[0] == "many" and target.head.tag == "NN1"
    return pos == "n" and (is_plural or (after == "'" and not words[-1].endswith("s")))


def _has_clause_after(target: Target) -> bool:
    rest = takewhile(lambda token: token.word not in ",;.", target.tokens[target.last :])
    return any(t.word == "that" or (t.tag[0] == "V" and t.tag[-1] in "BZD0") for t in rest)


def _risks(target: Target, wording: Wording, pos: str, is_attributive: bool) -> Iterator[str]:
    before, after = target.token(target.first - 1), target.token(target.last)
    has_tail = wording.head is not None or any(word in _PREPOSITIONS for word in wording.words[1:])
    if pos == "n" and has_tail and (is_attributive or (after and after.word in ("of", "'s"))):
        yield "noun_with_tail"
    if pos == "v" and target.head.tag == "VVN" and len(wording.words) > 1:
        yield "participle_phrase_before_noun" if is_attributive else "passive_of_phrase"
    if pos == "adj" and before and before.pos == "adv" and len(wording.words) > 1:
        yield "modified_phrase"
    if pos == "adv" and len(wording.words) > 1 and after and after.pos in ("adj", "v"):
        yield "phrase_before_its_word"
    if (
        after
        and after.word in _PREPOSITIONS
        and pos in ("v", "adj")
        and target.last - target.first == 1
    ):
        yield "governs_preposition"
    near = target.neighbours(3)
    if any(token.lemma in wording.words and token.pos != "other" for token in near):
        yield "repeats_neighbour"


def _is_adjective(target: Target) -> bool:
    """Whether another adjective and then its noun follow: a consecutive, large win."""
    tags = [
        token.tag[:2]
        for token in target.tokens[target.last : target.last + 4]
        if token.word not in (",", "and")
    ]
    return tags[:2] == ["AJ", "NN"]


def _verb(target: Target, wording: Wording) -> list[str] | None:
    head, (verb, *rest) = target.head, wording.words
    guess = "VBG" if head.word.endswith("ing") else "VBZ" if head.word.endswith("s") else "VBN"
    form = _VERB_FORMS.get(head.tag, guess)
    helpers = [
        token.tag[:2]
        for token in target.tokens[max(target.first - 3, 0) : target.first]
        if token.pos != "adv"
    ]
    if form in ("VBD", "VBN") and helpers[-1:] in (["VB"], ["VH"]):
        form = "VBN"
    if verb == "be":
        is_passive = form == "VBN" and helpers[-1:] != ["VH"]
        if is_passive or (form == "VBG" and helpers[-1:] == ["VB"]):
            return rest or None
        return [_was(target) if form == "VBD" else inflected(verb, form), *rest]
    if not lemmas_of(verb, "v") and rest:
        # An adverb first: "slowly destroy".
        return [verb, inflected(rest[0], form), *rest[1:]] if lemmas_of(rest[0], "v") else None
    return [inflected(verb, form), *rest]


def _was(target: Target) -> str:
    tokens = target.tokens[: target.first]
    # In "the monks of the temple", the subject is the monks.
    while len(tokens) > 1 and (
        inner := [n for n, t in enumerate(tokens[-5:]) if t.tag in ("PRF", "PRP")]
    ):
        tokens = tokens[: len(tokens) - len(tokens[-5:]) + inner[-1]]
    subject = next((t for t in reversed(tokens) if t.tag[0] == "N" or t.tag == "PNP"), None)
    return (
        "were"
        if subject and (subject.tag == "NN2" or subject.word in ("we", "you", "they"))
        else "was"
    )


def _plural(target: Target, wording: Wording) -> list[str] | None:
    words = list(wording.words)
    if not wording.is_fixed:
        inner = next(
            (n - 1 for n, w in enumerate(words) if n and w in (*_PREPOSITIONS, "who", "that")), -1
        )
        head = inner if wording.head is None else wording.head
        is_plural = words[head] not in lemmas_of(words[head], "n") and words[head].endswith("s")
        words[head] = (
            words[head]
            if is_plural
            else "people"
            if words[head] == "person"
            else inflected(words[head], "NNS")
        )
    return words


def _compared(target: Target, wording: Wording) -> list[str] | None:
    form, helper = _DEGREES["AJS" if target.head.word.endswith("st") else "AJC"]
    word = wording.words[0]
    is_short = (
        len(wording.words) == 1
        and syllables(word) <= 1 + word.endswith("y")
        and has_form(word, form)
    )
    return [inflected(word, form)] if is_short else [helper, *wording.words]


def _cased(text: str, target: Target) -> str:
    original = target.span(target.opening, target.closing).of(target.sentence)
    if original.isupper() and len(original) > 2:
        return text.upper()
    return text[0].upper() + text[1:] if original[0].isupper() else text

"""Keywords to sentences with T5: generate many, drop what fails, and rank the rest."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz import fuzz

from ..assets import read_table
from ..en import wordnet
from ..en.detect import Target, select
from ..en.grading import quick_grade
from ..en.levels import Ages
from ..en.tagger import tokenize
from ..engine import Engine
from ..models.interface import Encoder, Generator
from ..models.loading import load_generator
from ..rewriters import first_line
from ..text import InputError, Span
from .keywords import find_keyword, has_keywords, keywords_of, senses_in_context
from .records import MOST_SENTENCES, Example, Examples, Meaning, Wanted
from .similarity import bert_score, cosine, likeness

# The language model that says how fluent a sentence is.
JUDGE = "distilbert/distilgpt2"
_LONGEST = 22
# Samples for each prompt; a second round is drawn only if the first gives nothing.
_SAMPLES = (7, 10)
_FINITE = re.compile("V[VBDH][BDZ]|VM0")
_SAME_AS_SOURCE = 90
_SHORT = 14
# Unless the source has them: talk of the task itself, and what is not for a classroom.
_UNFIT = re.compile(
    r"\b(?:sentence|sex|porn|naked|nude|virgin|rap(?:e|ist)|fuck|shit|bitch|slut|whore|suicid|horny)",
    re.I,
)


class Draft(NamedTuple):
    text: str
    span: Span
    features: dict[str, float]


def english_examples(
    wanted: Wanted, engine: Engine, generator: Generator, encoder: Encoder
) -> Examples:
    found, drafts = drafted(wanted, generator, encoder)
    hard = {d.text: sum(not f.span.overlaps(d.span) for f in engine.check(d.text)) for d in drafts}
    chosen: list[Draft] = []
    ranked = sorted(drafts, key=lambda draft: 0.1 * hard[draft.text] - quality(draft))
    for draft in ranked:
        is_worth_showing = not chosen or quality(draft) >= _weights()["least"]
        if is_worth_showing and all(fuzz.ratio(draft.text, other.text) < 85 for other in chosen):
            chosen.append(draft)
    sentences = [
        Example(d.text, d.span, quick_grade(d.text).level.name, "generated") for d in chosen
    ]
    return found._replace(sentences=sentences[:MOST_SENTENCES])


def drafted(wanted: Wanted, generator: Generator, encoder: Encoder) -> tuple[Examples, list[Draft]]:
    finding = select(wanted.sentence, wanted.span, Ages())
    if finding is None:
        raise InputError("there is no word between start and end")
    target: Target = finding.target
    senses = senses_in_context(target, encoder)
    sense = next((s for s in senses if wanted.sense in ("", s.name)), None)
    if wanted.sense and sense is None:
        raise InputError("{word} has no sense named {sense}", word=target.base, sense=wanted.sense)
    if sense and target.base not in sense.words:
        base = next((word for word in target.spellings if word in sense.words), target.base)
        target = replace(target, base=base)
    in_context = not senses or sense == senses[0]
    typed = [
        word for word in wanted.keywords if word.strip() and not find_keyword(target.base, word)
    ]
    keywords = [target.base, *typed] if typed else keywords_of(target, sense, encoder, in_context)
    # What shows the sense: the writer's sentence, or for another sense one of WordNet's.
    shown = target.sentence
    if sense and not in_context:
        shown = next(
            (e for e in sense.examples if find_keyword(target.base, e)),
            f"{target.base}: {sense.gloss}",
        )
    texts: list[str] = []
    for count in _SAMPLES:
        asked = list(prompts(keywords, shown))
        written = generator.sample(
            asked, _LONGEST, count, zlib.crc32(repr((asked, count)).encode())
        )
        if texts := [
            t
            for t in dict.fromkeys(map(_finished, written))
            if passes(t, keywords, target.sentence)
        ]:
            break
    meanings = [Meaning(s.name, s.gloss) for s in senses]
    meaning = Meaning(sense.name, sense.gloss) if sense else Meaning("", "")
    found = Examples(target.base, keywords, meaning, meanings, [])
    return found, list(_described(texts, written, target.base, shown, sense, encoder))


def keyword_prompt(keywords: Sequence[str]) -> str:
    """Also what scripts/train_examples.py trains on."""
    return f"Write a sentence with these words: {', '.join(keywords)}"


def prompts(keywords: Sequence[str], shown: str) -> Iterator[str]:
    """Keywords alone often lose the sense, so most prompts keep the words around the target too."""
    spans = sorted(filter(None, (find_keyword(keyword, shown) for keyword in keywords)))
    own = find_keyword(keywords[0], shown) or Span(0, 0)

    def parts(reach: int) -> list[str]:
        """The stretch of the keywords within this many words of the target, and the others."""
        near = [
            s
            for s in spans
            if len(shown[min(s.end, own.end) : max(s.start, own.start)].split()) <= reach
        ]
        phrase = shown[near[0].start : near[-1].end] if near else keywords[0]
        phrase = (
            phrase
            if phrase.replace("'", "").replace("-", "").replace(" ", "").isalpha()
            else own.of(shown) or keywords[0]
        )
        return [phrase, *(keyword for keyword in keywords if not find_keyword(keyword, phrase))]

    yield keyword_prompt(parts(2))
    yield keyword_prompt(parts(6))
    yield "Write an example sentence that uses " + " and ".join(f'"{part}"' for part in parts(6))
    yield f"Here are some concepts: {', '.join(parts(6))}\n\nWhat is a sentence about these concepts?"
    if len(shown.split()) <= _SHORT:
        yield f"Write a longer sentence that contains: {shown}"
        yield f'Rewrite as a complete sentence about someone else, keeping "{own.of(shown)}": {shown}'
    else:
        yield f'Write a short sentence about this, using "{parts(6)[0]}": {shown}'
        yield f"Summarize in one short sentence with the words {', '.join(keywords)}: {shown}"


def passes(text: str, keywords: Sequence[str], source: str) -> bool:
    """Every keyword is there, and it is a sentence of its own, not the source or a list."""
    tokens = tokenize(text)
    words = [token for token in tokens if token.is_word]
    repeated = Counter(token.lemma for token in words if token.pos != "other").most_common(1)
    is_sentence = len(words) >= 4 and any(_FINITE.fullmatch(token.tag) for token in tokens[1:])
    is_list = text.count(",") * 4 > len(words) or all(token.pos != "other" for token in words)
    is_clean = not re.search(r'["“”:*_]', text) and not (repeated and repeated[0][1] > 1)
    is_clean &= all(word.lower() in source.lower() for word in _UNFIT.findall(text))
    is_new = fuzz.ratio(text.lower(), source.lower()) < _SAME_AS_SOURCE
    return is_sentence and not is_list and is_clean and is_new and has_keywords(keywords, text)


def quality(draft: Draft) -> float:
    """The expected mark for the worse of fluency and sense, from 1 to 5."""
    return sum(_weights().get(name, 0) * value for name, value in draft.features.items())


def wordnet_records() -> Iterator[tuple[str, Wanted]]:
    """Each of WordNet's examples that holds one of its sense's words, with an id."""
    for sense in wordnet.with_examples():
        for number, text in enumerate(sense.examples):
            places = (
                re.search(rf"\b{re.escape(word)}(?:s|d|ed|es|ing)?\b", text) for word in sense.words
            )
            if place := next(filter(None, places), None):
                yield f"{sense.name}#{number}", Wanted(text, Span(*place.span()), sense.name)


def _finished(written: str) -> str:
    text = re.sub(r" (?=[,.!?]|'s\b|n't\b)", "", " ".join(first_line(written).split()))
    text = re.sub(r"\bi\b", "I", text).rstrip(",;")
    # A text that ran into the limit stops in mid-sentence.
    is_cut = len(text.split()) > _LONGEST * 0.65 and not text.endswith((".", "!", "?"))
    return (
        "" if is_cut else text[:1].upper() + text[1:] + "." * (not text.endswith((".", "!", "?")))
    )


def _described(
    texts: Sequence[str],
    written: Sequence[str],
    word: str,
    shown: str,
    sense: wordnet.Sense | None,
    encoder: Encoder,
) -> Iterator[Draft]:
    source, gloss, *states = encoder.encode([shown, sense.gloss if sense else shown, *texts])
    own, votes = find_keyword(word, shown) or Span(0, 0), Counter(map(_finished, written))

    def around(text: str, span: Span) -> list[str]:
        tokens = tokenize(text)
        head = next((n for n, token in enumerate(tokens) if token.start >= span.start), 0)
        return [tokens[n].lemma if 0 <= n < len(tokens) else "" for n in (head - 1, head + 1)] + [
            tokens[head].pos
        ]

    for text, encoded, fluency in zip(
        texts, states, load_generator(JUDGE).fluency(texts), strict=True
    ):
        span = find_keyword(word, text) or own
        ours, theirs, tokens = around(text, span), around(shown, own), tokenize(text)
        features = {
            "bias": 1.0,
            "bert_score": bert_score(encoded, source),
            "word_in_context": cosine(encoded.at(span), source.at(own)),
            "gloss": likeness(encoded, gloss),
            "same_class": float(ours[2] == (sense.pos if sense else theirs[2])),
            "same_neighbours": float(
                sum(a == b for a, b in zip(ours[:2], theirs[:2], strict=True))
            ),
            "fluency": fluency,
            "length": len(tokens) / 10,
            "source_pairs": _shared_pairs(text, shown),
            "votes": min(votes[text], 3) / 3,
            "opens_with_subject": float(tokens[0].tag in ("AT0", "PNP", "DPS", "DT0")),
            "is_definition": float(
                bool(re.search(r"\b(?:is|are) (?:an?|the) \w+ (?:of|that|for)\b", text))
            ),
        }
        yield Draft(text, span, features)


def _shared_pairs(text: str, source: str) -> float:
    """The share of its neighbouring words that are neighbours in the source, which a person wrote."""
    ours, theirs = (set(pairwise(token.word for token in tokenize(own))) for own in (text, source))
    return len(ours & theirs) / len(ours)


@cache
def _weights() -> dict[str, float]:
    return {row[0]: float(row[1]) for row in read_table("en/examples.tsv")}

"""From what a writer put in a finding's place to a wording that other sentences can take."""

from collections.abc import Iterator

from .clause import PARTICLES
from .detect import Target
from .lexicon import Wording
from .normalise import normalise
from .rebuild import rebuild
from .tagger import is_content, tokenize


def wording_of(target: Target, replacement: str) -> str:
    """が置かれていました gives 置く, as the lexicon would write it; empty if it holds no word."""
    text = normalise(replacement).text.strip()
    guesses = list(_guesses(target, text))
    for wording in guesses:
        if any(normalise(built.text).text == text for built in rebuild(target, wording, True)):
            return wording.written
    return guesses[0].written if guesses else ""


def _guesses(target: Target, text: str) -> Iterator[Wording]:
    old = target.particle
    new = next((p for p in (old, *PARTICLES) if p and text.startswith(p)), "") if old else ""
    text = text[len(new) :]
    change = (old, new) if new and new != old and old != "の" else None
    if not target.word.chain:
        yield from [Wording(text)] if text else []
        return
    words = [token for token in tokenize(text) if is_content(token) or token.lemma == "ない"]
    # Before the helpers of 置いている and 置くことができる comes the verb itself.
    main = [
        t for t in words if t.subpos != "非自立可能" and t.lemma not in ("事", "ない")
    ] or words[:1]
    for token in (*main[-1:], *reversed(words)):
        base = text[: token.start] + token.base
        if token.pos in ("名詞", "形状詞") and target.word.word_class != "noun":
            base += "する" if token.usage.startswith("サ変") else "だ"
        yield Wording(base, change)
        yield Wording(base, ("を", "が"))

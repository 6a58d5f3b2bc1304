from core.en import levels as english_levels
from core.en.language import English
from core.en.norms import load_ages
from core.engine import DEFAULT_METHOD, Engine
from core.glossary import Glossary
from core.ja.levels import BY_NAME
from core.text import Span


def engine(level="N2", model=None, method=DEFAULT_METHOD):
    return Engine(BY_NAME[level], model, method)


def glossary(*terms):
    return Glossary(frozenset(terms))


def flagged(text, level="N2"):
    return [finding.text for finding in engine(level).check(text)]


def selected(marked):
    """The text without its 【】, and the finding for what they marked."""
    text = marked.replace("【", "").replace("】", "")
    return text, engine().select(text, Span(marked.index("【"), marked.index("】") - 1))


def offers(text, level="N2", model=None, method=DEFAULT_METHOD):
    """Every sentence that a candidate would make, for the marked word or else for all findings."""
    used = engine(level, model, method)
    if "【" in text:
        text, finding = selected(text)
        findings = [finding]
    else:
        findings = used.check(text)
    return [c.result for finding in findings for c in used.candidates(text, finding)]


def english(reader=10, model=None):
    level = english_levels.BY_NAME.get(reader) or english_levels.reader_of_age(reader)
    return Engine(level, model, language=English(load_ages()))

"""Interface strings, from assets/strings.tsv."""

from functools import cache

from core.assets import read_table

from .resources import preference

LANGUAGES = {"ja": "日本語", "en": "English"}


@cache
def strings(language: str) -> dict[str, str]:
    column = 1 + list(LANGUAGES).index(language)
    return {row[0]: row[column] for row in read_table("strings.tsv")}


def say(key: str, **values: object) -> str:
    """Streamlit renders these as Markdown, so `values` must never be a user's text."""
    return strings(preference("language"))[key].format(**values)

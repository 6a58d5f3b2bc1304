"""What the build scripts read from JMdict and KANJIDIC."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

import jamdict_data


@dataclass
class Sense:
    glosses: list[str] = field(default_factory=list)
    pos: list[str] = field(default_factory=list)
    misc: list[str] = field(default_factory=list)
    antonyms: list[str] = field(default_factory=list)


@dataclass
class Article:
    tags: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    senses: list[Sense] = field(default_factory=list)


def _query(sql: str) -> sqlite3.Cursor:
    return sqlite3.connect(jamdict_data.JAMDICT_DB_PATH).execute(sql)


@cache
def articles() -> dict[str, list[Article]]:
    """Articles by spelling, the commonest first. Kana counts only where it is usual."""
    by_id: dict[int, Article] = defaultdict(Article)
    senses: dict[int, Sense] = {}
    for sense_id, article_id in _query("SELECT ID, idseq FROM Sense ORDER BY ID"):
        senses[sense_id] = Sense()
        by_id[article_id].senses.append(senses[sense_id])
    tables = {"SenseGloss": "glosses", "pos": "pos", "misc": "misc", "antonym": "antonyms"}
    for table, attribute in tables.items():
        for sense_id, text in _query(f"SELECT sid, text FROM {table}"):
            getattr(senses[sense_id], attribute).append(text)

    spellings: dict[str, list[Article]] = defaultdict(list)
    with_kanji = {article_id for (article_id,) in _query("SELECT idseq FROM Kanji")}
    for table, tag_table in (("Kanji", "KJP"), ("Kana", "KNP")):
        for article_id, spelling, tag in _query(
            f"SELECT idseq, w.text, t.text FROM {table} w LEFT JOIN {tag_table} t ON kid = w.ID"
        ):
            article = by_id[article_id]
            usually_kana = any("kana alone" in note for note in article.senses[0].misc)
            if table == "Kana" and article_id in with_kanji and not usually_kana:
                continue
            if spelling not in article.tags:
                spellings[spelling].append(article)
            article.tags[spelling] += [tag] if tag else []
    return {
        spelling: sorted(found, key=lambda article: -len(article.tags[spelling]))
        for spelling, found in spellings.items()
    }


def transitivity(word: str) -> str:
    tags = {tag for article in articles().get(word, [])[:1] for tag in article.senses[0].pos}
    return "t" * ("transitive verb" in tags) + "i" * ("intransitive verb" in tags)


@cache
def kanji_grades() -> dict[str, int]:
    rows = _query("SELECT literal, grade FROM character WHERE grade IS NOT NULL")
    return {kanji: int(grade) for kanji, grade in rows}


def readings() -> dict[str, list[str]]:
    """Of each spelling with kanji, in JMdict's order."""
    found: dict[str, list[str]] = defaultdict(list)
    for spelling, kana in _query(
        "SELECT k.text, r.text FROM Kanji k JOIN Kana r USING (idseq)"
        " WHERE NOT EXISTS (SELECT 1 FROM KNR WHERE kid = r.ID)"
        " OR k.text IN (SELECT text FROM KNR WHERE kid = r.ID) ORDER BY r.ID"
    ):
        found[spelling].append(kana)
    return found


def kanji_readings() -> dict[str, str]:
    """Each kanji's first Sino-Japanese reading, or else its first native one."""
    rows = _query(
        "SELECT literal, value FROM character c JOIN rm_group g ON g.cid = c.ID"
        " JOIN reading r ON r.gid = g.ID WHERE r_type IN ('ja_on', 'ja_kun')"
        " ORDER BY r_type, r.rowid DESC"
    )
    return {kanji: reading.partition(".")[0].strip("-") for kanji, reading in rows}

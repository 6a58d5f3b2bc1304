"""What people tell the engine: the glossary, a class's known words, and dismissed advice."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session

from core.glossary import Glossary, Term

from .database import Database, touch
from .records import Words
from .tables import GlossaryTerm, ListedWord


class WordLists(Database):
    def words(self) -> Words:
        return self._cached("words", self._read_words)

    def change_glossary(self, terms: Iterable[Term], removed: Iterable[str] = ()) -> None:
        """Each of `terms` replaces what was said about its word."""
        with self._session(write=True) as session:
            for word in removed:
                session.execute(delete(GlossaryTerm).filter_by(word=word))
            for term in terms:
                session.merge(GlossaryTerm(**term._asdict()))
            touch(session, "words")

    def amend_term(self, word: str, **fields: Any) -> None:
        """Change some of what is said about a word, and keep the rest."""
        known = (term for term in self.words().glossary.terms if term.word == word)
        self.change_glossary([next(known, Term(word))._replace(**fields).cleaned()])

    def set_known(self, words: Iterable[str]) -> None:
        self._set_list("known", words)

    def dismiss(self, key: str) -> None:
        with self._session(write=True) as session:
            session.merge(ListedWord(owner=self.owner, list_name="dismissed", word=key))
            touch(session, "words")

    def restore_advice(self) -> None:
        self._set_list("dismissed", ())

    def _set_list(self, name: str, words: Iterable[str]) -> None:
        place = {"owner": self.owner, "list_name": name}
        with self._session(write=True) as session:
            session.execute(delete(ListedWord).filter_by(**place))
            if rows := [place | {"word": word} for word in set(words)]:
                session.execute(insert(ListedWord), rows)
            touch(session, "words")

    def _read_words(self, session: Session) -> Words:
        def listed(name: str) -> frozenset[str]:
            query = select(ListedWord.word).filter_by(owner=self.owner, list_name=name)
            return frozenset(session.scalars(query))

        terms = session.execute(select(*(getattr(GlossaryTerm, name) for name in Term._fields)))
        glossary = Glossary(frozenset(Term(*row) for row in terms))
        return Words(glossary, listed("known"), listed("dismissed"))

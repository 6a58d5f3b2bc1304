"""The one store. Each subject has its module; passages and preferences are here."""

from sqlalchemy import delete, select

from .catalogues import Catalogues
from .choices import Choices
from .examples import Examples
from .exchange import Exchange
from .learning import Learning
from .records import StoredPassage
from .studies import Studies
from .tables import Passage, Preference
from .words import WordLists


class Store(Catalogues, Choices, Examples, Exchange, Learning, Studies, WordLists):
    def passages(self) -> list[StoredPassage]:
        query = select(Passage.id, Passage.title, Passage.text).filter_by(owner=self.owner)
        with self._session() as session:
            return [StoredPassage(*row) for row in session.execute(query.order_by(Passage.id))]

    def add_passage(self, title: str, text: str) -> int:
        with self._session(write=True) as session:
            session.add(passage := Passage(owner=self.owner, title=title, text=text))
            session.flush()
            return passage.id

    def delete_passage(self, passage_id: int) -> None:
        with self._erasing() as session:
            session.execute(delete(Passage).filter_by(id=passage_id, owner=self.owner))

    def preferences(self) -> dict[str, str]:
        query = select(Preference.name, Preference.value).filter_by(owner=self.owner)
        with self._session() as session:
            return dict(session.execute(query).all())

    def prefer(self, name: str, value: str) -> None:
        with self._session(write=True) as session:
            session.merge(Preference(owner=self.owner, name=name, value=value))

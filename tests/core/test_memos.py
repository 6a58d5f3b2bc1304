import weakref

from core.ja.analysis import analyse
from tests.helpers import engine


def test_an_analysis_lasts_while_its_text_is_held_and_no_longer():
    held = engine().memos("古い門がある。新しい塀がある。")
    kept, dropped = (weakref.ref(analyse(s)) for s in ("古い門がある。", "古い池がある。"))
    for number in range(300):
        analyse(f"{number}番の門。")
    assert dropped() is None and kept() is analyse("古い門がある。") and len(held) == 2

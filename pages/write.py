"""The Write page."""

from .parts import catalogue_rows, drafts, editor, frame, rules
from .parts.resources import store


def show() -> None:
    with frame.heading("", with_reader=True):
        if place := store().row_of(drafts.current()):
            catalogue_rows.bar(place)
        else:
            drafts.controls()
        rules.chooser()
    editor.show()

"""The Results page: writers' choices, the studies' figures, and what the engine has learned."""

from .parts import frame, result_choices, result_review, result_study, result_tools

_TABS = {
    "choices": result_choices.show,
    "judgements": result_study.show,
    "review": result_review.show,
    "learning": result_tools.learning,
    "exchange": result_tools.exchange,
}


def show() -> None:
    with frame.heading("results_title"):
        pass
    frame.tabs("results", _TABS)

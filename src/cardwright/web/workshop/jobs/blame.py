"""Where in a project a mistake lies, so that a page can lead there."""

from cardwright.library.faults import Fault, place_in_rulebook
from cardwright.rulebook.problems import RULEBOOK, FaultInPlay, Line, RulebookError
from cardwright.support.blame import Place
from cardwright.web.workshop.jobs.tasks import Outcome

MOST_LINKS = 8


def link_to(line: Line) -> Outcome:
    return _link(place_in_rulebook(line))


def links_for(error: BaseException | None) -> list[Outcome]:
    """The lines of rules.txt and the Does cells that are to blame for this error, or for what led to it."""
    while error is not None:
        if isinstance(error, RulebookError):
            return [link_to(problem.line) for problem in error.args if problem.line][:MOST_LINKS]
        if isinstance(error, FaultInPlay):
            return [link_to(error.args[1])]
        if isinstance(error, Fault) and error.place and error.place.label:  # a line of Python has no label
            return [_link(error.place)]
        error = error.__cause__ or error.__context__
    return []


def _link(place: Place) -> Outcome:
    """The `text` finds it again once other lines have moved it."""
    if place.file == RULEBOOK:
        return {"label": f"Line {place.line}", "line": place.line, "text": place.text}
    return {"label": place.label, "row": place.line, "column": "Does", "text": place.text}

import pytest

from .visitor import Visitor


@pytest.fixture(scope="session")
def idle_visitors():
    return []


@pytest.fixture
def visit(browser, idle_visitors):
    """Gives visitors with a browser context each, and fails the test if a page reported an error."""
    visitors = []

    def arrive(**how):
        visitors.append(idle_visitors.pop() if idle_visitors else Visitor(browser))
        visitors[-1].use(**how)
        return visitors[-1]

    yield arrive
    errors = [error for visitor in visitors for error in visitor.errors]
    for visitor in reversed(visitors):
        visitor.leave()
        idle_visitors.append(visitor)
    assert errors == []

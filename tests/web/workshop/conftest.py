import pytest

from tests.web.pages.conftest import idle_visitors, visit  # noqa: F401 (they are fixtures)
from tests.web.workshop.owner import Owner


@pytest.fixture
def owner(server):
    """The shared server is left with no projects, since each would be on its shelf."""
    yield (host := Owner(server))
    host.clear_up()


@pytest.fixture
def open_view(visit):  # noqa: F811
    """Gives a `Visitor` whose `page` shows that view of the project."""

    def arrive(project, view="cards", **how):
        visitor = visit(**how)
        visitor.page.goto(project.address(view))
        visitor.page.locator(f".{view}-view > *").first.wait_for(state="attached")
        return visitor

    return arrive

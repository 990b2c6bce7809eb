import pytest

from tests.support.evening import Evening
from tests.support.usual import sit_down


@pytest.fixture
def evening():
    return Evening()


@pytest.fixture
def table(request):
    return request.getfixturevalue("evening") if "evening" in request.fixturenames else sit_down()


@pytest.fixture
def gold(table):
    return table.gold


@pytest.fixture
def silver(table):
    return table.silver


@pytest.fixture(params=["gold", "silver"])
def me(request, table):
    """Each player in turn."""
    return getattr(table, request.param)


@pytest.fixture
def them(me):
    return me.other

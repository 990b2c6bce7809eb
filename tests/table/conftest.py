import pytest

from tests.support.usual import sit_down


@pytest.fixture
def table():
    return sit_down()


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

import pytest

from tests.support.game_setups import all_tables


@pytest.fixture(scope="session", params=all_tables(), ids=repr)
def table(request):
    yield request.param
    request.param.clear()

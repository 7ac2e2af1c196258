import pytest

from tests.promises.tables import all_tables


@pytest.fixture(scope="session", params=all_tables(), ids=repr)
def table(request):
    yield request.param
    request.param.clear()

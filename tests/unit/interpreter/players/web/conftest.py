from tests.support.web_fixtures import folder, running, server  # noqa: F401

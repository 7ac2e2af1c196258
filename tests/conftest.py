"""Sets up the process for every test: its signals, language, collector and user's folders."""

import atexit
import gc
import os
import shutil
import signal
import tempfile

from tests.support import parse_cache

# A shell starts a background job deaf to Ctrl-C, and `nohup` to a hang-up. The commands under test
# would inherit that. They inherit no handler, so one that does nothing keeps `nohup` working.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

# Workers and commands inherit the one folder. It is set on import, since collecting parses rules.
if "PYTEST_XDIST_WORKER" not in os.environ:
    _home = tempfile.mkdtemp(prefix="cardwright-home-")
    atexit.register(shutil.rmtree, _home, ignore_errors=True)
    os.environ["XDG_CACHE_HOME"] = _home
    os.environ["XDG_DATA_HOME"] = os.path.join(_home, "data")
    os.environ["CARDWRIGHT_GAMES"] = os.path.join(_home, "my-games")

# Commands follow the system's language, and this variable comes before the others.
os.environ["LANGUAGE"] = "en"

# With the usual thresholds, a quarter of the suite's time goes to collecting garbage.
gc.set_threshold(100_000, 20, 20)
parse_cache.install()


def pytest_collection_finish():
    gc.freeze()


def pytest_collection_modifyitems(config, items):
    """A test that is asked for, by its path or by `-k`, is run whole."""
    if not (config.option.file_or_dir or config.option.keyword):
        from tests.support.long_run import left_out

        dropped = set(left_out(items))
        config.hook.pytest_deselected(items=list(dropped))
        items[:] = [item for item in items if item not in dropped]

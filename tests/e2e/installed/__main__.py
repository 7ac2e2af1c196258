"""`python -m tests.e2e.installed`: installs Cardwright as a stranger would, twice, and uses it.

One environment gets a wheel that is built from the sdist, and the other a `git+file:` URL. Both
hold the checkout as it stands, committed or not. It needs git, and a package index.
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.e2e.installed import packages, uses
from tests.e2e.installed.environment import Environment, Failed


def main():
    start = time.monotonic()

    def tell(way, news):
        print(f"{time.monotonic() - start:4.0f} s  {way}: {news}", flush=True)

    def try_out(way, requirement, repository, scratch):
        try:
            wanted = requirement(repository)
            environment = Environment(scratch / way)
            environment.install(wanted)
            packages.judge_installed(environment, repository)
            tell(way, "installs")
            for use in uses.BY_WAY[way]:
                use(environment)
                tell(way, use.__name__.replace("_", " "))
        except Failed as failure:
            tell(way, f"FAILED: {failure}")
            return False
        return True

    with TemporaryDirectory(ignore_cleanup_errors=True) as folder, ThreadPoolExecutor() as pool:
        # A space and an accent, as in many a home folder.
        scratch = Path(folder).resolve() / "Zoé Smith"
        repository = packages.Repository(scratch / "repository")
        ways = {"wheel": packages.wheel_from_sdist, "git": packages.git_url}
        trials = [pool.submit(try_out, *way, repository, scratch) for way in ways.items()]
        return max(0 if trial.result() else 1 for trial in trials)


if __name__ == "__main__":
    sys.exit(main())

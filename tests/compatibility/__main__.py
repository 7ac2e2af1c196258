"""Records today's public surface in surface.txt, and prints what came and went."""

import argparse

from tests.compatibility.snapshot import COMMAND, record
from tests.compatibility.surface import today

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument(
        "--unreleased", action="store_true", help="also drop lines, which no release has had"
    )
    unreleased = parser.parse_args().unreleased
    print("\n".join(record(today(), unreleased)) or "Nothing has changed.")

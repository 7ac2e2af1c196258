"""Records today's public surface in surface.txt, and prints what came and went."""

import argparse

from tests.compatibility.snapshot import COMMAND, record
from tests.compatibility.surface import today

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("--drop", action="store_true", help="also drop the lines that are gone")
    print("\n".join(record(today(), parser.parse_args().drop)) or "Nothing has changed.")

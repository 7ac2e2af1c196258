"""`python -m interpreter.cli` is `cardwright`."""

import sys

from interpreter.cli import main

sys.exit(main())

"""The studio: a page on which a designer edits a rulebook, plays it and runs its reports.

The page is in `static/`. `routes` adds it and its API to the table server.
"""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
BUNDLE = STATIC / "bundle" / "codemirror.js"
"""Made from `bundling/` on installing. Without it, the page has a plain text area."""

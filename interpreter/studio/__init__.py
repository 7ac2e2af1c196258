"""The studio: a designer's unsaved text in; its faults, its reports and its saved file out.

Its page is in `static/`. The table server gives it routes and tables, in `players/web/studio.py`.
"""

from pathlib import Path

STATIC = Path(__file__).parent / "static"
BUNDLE = STATIC / "bundle" / "codemirror.js"
"""Made from `bundling/` on installing. Without it, the page has a plain text area."""

"""Reports as HTML pages with charts. A page needs no script and no other file."""

from interpreter.publish.html.comparison import comparison_page
from interpreter.publish.html.document import content_policy, is_report_page
from interpreter.publish.html.playtest import playtest_page
from interpreter.publish.html.sweep import sweep_page
from interpreter.publish.html.tuning import tuning_page

__all__ = [
    "comparison_page",
    "content_policy",
    "is_report_page",
    "playtest_page",
    "sweep_page",
    "tuning_page",
]

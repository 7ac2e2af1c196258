"""Settles rulings: rewrites a rulebook's text as if it had always had the given answers.

Only the text that the answers rule out is touched, so comments and layout stay.
"""

from dsl.settling.rewriting import add_settings, remove_examples
from dsl.settling.settlement import SettleError, Settlement, accepted, settle

__all__ = ["SettleError", "Settlement", "accepted", "add_settings", "remove_examples", "settle"]

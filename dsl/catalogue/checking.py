"""The wording of faults in a rulebook's names and types."""

from dsl.catalogue.wording import Wording

WORDINGS: dict[str, Wording] = {}

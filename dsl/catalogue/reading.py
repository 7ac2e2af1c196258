"""The wording of faults in a rulebook's file, spelling and settings."""

from dsl.catalogue.wording import Wording

WORDINGS: dict[str, Wording] = {}

"""The names and units of the limits. No figure is among them, so a new one needs no translation."""

from dsl import limits
from dsl.languages import translatable

_LIMITS = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]

STATED = "The limit on {name} is {figure}."
MEGABYTES = "{count} MB"
NO_UNIT = "{count:,}"
UNITS = {limit.unit: f"{{count:,}} {limit.unit}" for limit in _LIMITS if limit.unit}
NAMES = {limit.name: limit.name for limit in _LIMITS}

translatable(__name__)

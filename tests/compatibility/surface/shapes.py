"""Describes JSON by a line for each key and for the type of its value."""

from collections import defaultdict

from tests.compatibility.surface.manual import is_shown

NAMED_BY_THE_RULEBOOK = ("options", "values", "figures")
"""Objects whose keys are a designer's words."""


def sort_of(value):
    match value:
        case bool():
            return "truth"
        case int() | float():
            return "number"
        case str():
            return "text"
        case dict():
            return "object"
    return "list"


class Shapes:
    """The keys that the manual shows, from many samples: a null or an empty list hides some."""

    def __init__(self):
        self._sorts = defaultdict(set)

    def add(self, path, value):
        sorts = self._sorts[path]
        if value is None:
            return
        sorts.add(sort_of(value))
        if isinstance(value, dict):
            is_open = path.endswith(NAMED_BY_THE_RULEBOOK)
            for key, held in value.items():
                if is_open or is_shown(key):
                    self.add(f"{path}.{'*' if is_open else key}", held)
        elif isinstance(value, list):
            for item in value:
                if path.endswith(".because"):  # Each is like the one that holds it.
                    self.add(path.removesuffix(".because"), item)
                else:
                    self.add(f"{path}[]", item)

    def lines(self):
        for path, sorts in self._sorts.items():
            yield from [f"{path} is {sort}" for sort in sorts]
            yield path

"""Words a limit, for the sentence that ends each message about it."""

from dsl.diagnostics.catalogue import limit_names as words
from dsl.limits import MB, Limit


def figure(limit: Limit) -> str:
    if limit.unit == "bytes" and limit % MB == 0:
        return words.MEGABYTES.format(count=limit // MB)
    return words.UNITS.get(limit.unit, words.NO_UNIT).format(count=int(limit))


def stated(limit: Limit) -> str:
    """The sentence, in the current language. A catalogue has `{limit}` in its place."""
    return words.STATED.format(name=words.NAMES.get(limit.name, limit.name), figure=figure(limit))

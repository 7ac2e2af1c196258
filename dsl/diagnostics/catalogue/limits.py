"""Words a limit, for the sentence that ends each message about it."""

from dsl.limits import MB, Limit


def figure(limit: Limit) -> str:
    if limit.unit == "bytes" and limit % MB == 0:
        return f"{limit // MB} MB"
    return f"{limit:,} {limit.unit}".rstrip()


def stated(limit: Limit) -> str:
    return f"The limit on {limit.name} is {figure(limit)}."

"""Compares today's public surface with the one recorded in surface.txt."""

from pathlib import Path

from tests.compatibility.surface.language import LIMIT

FILE = Path(__file__).with_name("surface.txt")
COMMAND = "python -m tests.compatibility"
HEADING = f"# Each line is a promise. Do not edit: `{COMMAND}` records new ones."


def recorded(file=FILE):
    return set(file.read_text("utf-8").splitlines()) - {HEADING}


def broken(promised, today):
    limits = {found[1]: int(found[2]) for found in map(LIMIT.fullmatch, today) if found}

    def is_exceeded(line):
        found = LIMIT.fullmatch(line)
        return found and limits.get(found[1], -1) >= int(found[2])

    def is_null_today(line):
        """The key is there, but the luck of the sample games has left its sort unseen."""
        key, _, sort = line.partition(" is ")
        has_a_sort = any(each.startswith(f"{key} is ") for each in today)
        return line.startswith("json ") and sort and key in today and not has_a_sort

    return sorted(
        line for line in promised - today if not is_exceeded(line) and not is_null_today(line)
    )


def breach(lines):
    return "\n  ".join(
        [
            "These were promised by a release. Keep them, or if users gain by the break, give its "
            f"upgrade step in the changelog and run `{COMMAND} --drop`:",
            *lines,
        ]
    )


def record(today, drop=False, file=FILE):
    """Gives the lines that came and went. Exits, writing nothing, rather than drop a promise."""
    promised = recorded(file)
    if (lost := broken(promised, today)) and not drop:
        raise SystemExit(breach(lost))
    if not drop:
        today = today | {line for line in promised if not LIMIT.fullmatch(line)}
    file.write_text("\n".join([HEADING, *sorted(today)]) + "\n", "utf-8", newline="\n")
    changed = sorted(today ^ promised)
    return [f"{'+' if line in today else '-'} {line}" for line in changed]

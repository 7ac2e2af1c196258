"""What an XLSX cell shows for a number, given its format code.

Separators, currency signs and units only decorate a number, so they are left out. Percentages,
dates, fractions, rounding, leading zeros and words in place of digits change what is read.
"""

import calendar
import math
import operator
import re
from datetime import datetime, timedelta
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache

_ISO_DATE = "yyyy-mm-dd"
BUILT_IN = {
    **dict.fromkeys((1, 3, 5, 6, 37, 38, 41, 42), "0"),
    **dict.fromkeys((2, 4, 7, 8, 39, 40, 43, 44), "0.00"),
    # How these dates look depends on the computer that opens the file.
    **dict.fromkeys((14, *range(27, 37), *range(50, 59)), _ISO_DATE),
    9: "0%",
    10: "0.00%",
    12: "# ?/?",
    13: "# ??/??",
    15: "d-mmm-yy",
    16: "d-mmm",
    17: "mmm-yy",
    18: "h:mm AM/PM",
    19: "h:mm:ss AM/PM",
    20: "h:mm",
    21: "h:mm:ss",
    22: f"{_ISO_DATE} h:mm",
    45: "mm:ss",
    46: "[h]:mm:ss",
    47: "mm:ss",
}
"""The formats that a file names by number alone."""

_TOKEN = re.compile(
    r'"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm|e[-+]|y+|m+|d+|h+|s+|.', re.IGNORECASE | re.DOTALL
)
_DATE_PART = re.compile(r"y+|m+|d+|h+|s+|\[(?:h+|m+|s+)\]", re.IGNORECASE)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=) *(-?[0-9]+(?:\.[0-9]+)?)\]")
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_MAX_CODE_LENGTH = 255  # As in Excel.
_ROUNDING = Context(prec=1000, rounding=ROUND_HALF_UP)


def plain(number: float) -> str:
    """Writes an unformatted number. One within a rounding error of a whole has no decimals."""
    if not math.isfinite(number):
        return "#NUM!"
    return str(round(number)) if abs(number - round(number)) < 1e-9 else f"{number:.15g}"


def shown(number: float, code: str, is_1904: bool = False) -> str:
    """Writes a number by a format code. `is_1904` says that days are counted from 1904."""
    tokens = _section(number, _sections(code[:_MAX_CODE_LENGTH])) if math.isfinite(number) else []
    if any(map(_DATE_PART.fullmatch, tokens)):
        return _date(number, tokens, is_1904)
    if any(token.lower() in ("general", "@", "e+", "e-") for token in tokens):
        return plain(number)
    digits = "".join(token for token in tokens if token in (*_DIGITS, ".", ",", "/"))
    words = "".join(map(_literal, tokens)).strip()
    if not any(digit in digits for digit in _DIGITS):
        # A dash for zero, or a number that the format hides, is still that number.
        return words if re.search(r"[^-–—\s$€£¥]", words) else plain(number)
    if fraction := re.search(r"([0#?] +)?[0#?]+/([0#?]+|[1-9][0-9]*)", words):
        return _fraction(number, fraction[2], has_whole=bool(fraction[1]))
    whole, _, decimals = digits.rstrip(",").partition(".")
    thousands = len(digits) - len(digits.rstrip(","))
    scaled = Decimal(f"{number:.15g}").scaleb(2 * ("%" in tokens) - 3 * thousands)
    rounded = scaled.quantize(Decimal(1).scaleb(-len(decimals)), context=_ROUNDING)
    if "%" in tokens:
        return f"{rounded:f}%"
    if thousands:
        return f"{rounded:f}{words.rpartition(',')[2]}"
    if rounded != int(rounded):
        return plain(float(rounded))
    return "-" * (rounded < 0) + str(abs(int(rounded))).zfill(whole.count("0"))


@lru_cache(256)
def _sections(code: str) -> list[list[str]]:
    sections: list[list[str]] = [[]]
    for token in _TOKEN.findall(code):
        if token == ";":
            sections.append([])
        else:
            sections[-1].append(token)
    return sections[:3]  # A fourth is for texts.


def _section(number: float, sections: list[list[str]]) -> list[str]:
    """The section for a number. Without conditions, they are for positive, negative and zero."""
    conditions = [next(filter(None, map(_CONDITION.fullmatch, each)), None) for each in sections]
    if not any(conditions):
        at = 0 if number > 0 else 1 if number < 0 else 2
        return sections[at if at < len(sections) else 0]
    for section, condition in zip(sections, conditions, strict=True):
        if condition is None or _COMPARE[condition[1]](number, float(condition[2])):
            return section
    return []


def _literal(token: str) -> str:
    if token[0] in "[*":  # A colour, a language or a filling.
        return ""
    return " " if token[0] == "_" else token.strip('"') if token[0] == '"' else token.lstrip("\\")


def _fraction(number: float, denominator: str, has_whole: bool) -> str:
    size = abs(Fraction(number))
    if denominator[0] in _DIGITS:
        size = size.limit_denominator(10 ** len(denominator) - 1)
        top, bottom = size.numerator, size.denominator
    else:
        top, bottom = round(size * int(denominator)), int(denominator)
    whole, top = divmod(top, bottom) if has_whole else (0, top)
    parts = [str(whole)] * bool(whole) + [f"{top}/{bottom}"] * bool(top)
    return "-" * (number < 0) + (" ".join(parts) or "0")


def _date(days: float, tokens: list[str], is_1904: bool) -> str:
    # Excel counts a 29 February 1900, which never was.
    start = datetime(1904, 1, 1) if is_1904 else datetime(1899, 12, 30 if days >= 61 else 31)
    if not 0 <= days < 2_950_000:
        return "#NUM!"
    seconds = round(days * 86400)
    moment = start + timedelta(seconds=seconds)
    parts = [token.lower() for token in tokens]
    hour = (moment.hour - 1) % 12 + 1 if "am/pm" in parts else moment.hour
    numbers = {"m": moment.month, "d": moment.day, "h": hour, "s": moment.second}
    words = {
        "mmm": calendar.month_abbr[moment.month],
        "mmmm": calendar.month_name[moment.month],
        "ddd": f"{moment:%a}",
        "dddd": f"{moment:%A}",
        "am/pm": ("AM", "PM")[moment.hour > 11],
        "yy": f"{moment:%y}",
        "yyyy": str(moment.year),
    }
    units = "".join(part.strip("[")[0] if _DATE_PART.fullmatch(part) else " " for part in parts)
    text = ""
    for at, (part, unit) in enumerate(zip(parts, units, strict=True)):
        if part in words or unit == " ":
            text += words.get(part) or _literal(tokens[at])
        elif part[0] == "[":
            text += str(seconds // {"h": 3600, "m": 60, "s": 1}[unit])
        else:
            # "m" is the minutes just after hours or just before seconds, and else the month.
            is_by_time = units[:at].rstrip()[-1:] == "h" or units[at + 1 :].lstrip()[:1] == "s"
            value = moment.minute if unit == "m" and is_by_time else numbers.get(unit, moment.year)
            text += str(value).zfill(min(len(part), 2))
    return text

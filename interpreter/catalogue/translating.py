"""The words of `translate`."""

from dsl.languages import Plural, translatable

TRANSLATE = "Write or update the .po file that translates a rulebook into a language, such as fr."
UNKNOWN_LANGUAGE = 'Cardwright cannot show "{language}". Its languages are: {known}.'
IS_BUNDLED = (
    "{name} comes with Cardwright. To translate it, first make a copy: "
    "cardwright new my-{name} --from {name}"
)

WRITTEN = "Wrote {file}: {translated:,} of {entries:,} translated."
UNCHANGED = "{file} is up to date: {translated:,} of {entries:,} translated."
FUZZY = Plural(
    '  {count:,} translation is marked "fuzzy". It is not shown until you review it.',
    '  {count:,} translations are marked "fuzzy". They are not shown until you review them.',
)
OBSOLETE = Plural(
    "  {count:,} translation is no longer used, and is kept at the end of the file.",
    "  {count:,} translations are no longer used, and are kept at the end of the file.",
)

translatable(__name__)

"""The faults of a rulebook's `.po` file, and the comments that explain it to a translator."""

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

WORDINGS = {
    "bad-translation.line": Wording(
        "This line cannot be read, so nothing in this translation is used.",
        'A text stands between two straight quotes, and a quote inside it is written \\". '
        "A comment starts with #.",
    ),
    "bad-translation.order": Wording(
        "An entry is incomplete or out of order here, so nothing in this translation is used.",
        "Each entry is a msgid line and then a msgstr line, which may follow a msgctxt line.",
    ),
    "bad-translation.large": Wording("This translation is too large.", "{limit}"),
    "bad-translation.brace": Wording(
        "A brace in this translation has no partner, so the original is shown.",
        "Close it, or write it twice to show a brace.",
    ),
    "bad-translation.field": Wording(
        "The original has no {field}, so it is shown in place of this translation.",
        "What stands in braces is not translated. This text has {known}.",
    ),
    "bad-translation.no-fields": Wording(
        "The original has no {field}, so it is shown in place of this translation.",
        "A translation cannot add a value. To show a brace, write it twice.",
    ),
    "bad-translation.forms": Wording(
        "{field} needs {count} forms, so the original is shown in place of this translation.",
        "Write the singular and then the plural, as in {{{name}:card|cards}}.",
    ),
    "incomplete-translation": Wording(
        "This translation leaves out {field}.",
        "Put it back, unless its readers do not need it.",
        "warning",
    ),
    "stale-translation": Wording(
        'The rules no longer have "{text}", so its translation is not used.',
        'Run "cardwright translate {rulebook} {language}". It keeps all that has been translated.',
        "warning",
    ),
    "stale-translation.fuzzy": Wording(
        'The translation of "{text}" is marked as fuzzy, so the original is shown.',
        'Read it against the original, and then remove "fuzzy". Poedit calls that "Needs work".',
        "warning",
    ),
    "stale-translation.twice": Wording(
        '"{text}" is already translated on line {line}, so this entry is not used.',
        "Remove one of the two.",
        "warning",
    ),
}

HEADER = """The translation of {file}. Edit it with Poedit, or with any text editor.
Write each translation in the msgstr line under its msgid. Where that is empty, or marked as fuzzy,
players read the original. A msgctxt line says which sort of name the entry is.
Do not translate what stands in braces. You may move it or repeat it.
After a number, a word can have its singular and its plural: {{count}} {{count:card|cards}}.
When the rules have changed, run "cardwright translate" again. It keeps all that you wrote."""

FORMS = {
    "zone.the": "The name in a sentence, with its article.",
    "zone.their": "The zone of the player whom the sentence has just named.",
    "track.the": "The name in a sentence, with its article.",
    "track.amount": "An amount that is gained or lost. Give its plural: {count:point|points}.",
    "track.holds": "The log's line when this becomes true, with no full stop.",
    "track.ceases": "The log's line when this is no longer true, with no full stop.",
    "pattern.the": "The name in a sentence, with its article.",
    "pattern.their": "The group of the player whom the sentence has just named.",
    "phase.the": "The name in a sentence, with its article.",
    "action.does": "The log's line for this action, in the present tense, with no full stop.",
    "prompt.does": "The log's line for an answer to this, in the present tense, with no full stop.",
}

VALUES = {
    "yes": "yes",
    "no": "no",
    "none": "none",
    "player": "Player {number}",
    "team": "Team {number}",
}
"""What a `{…}` may say before play."""

translatable(__name__)

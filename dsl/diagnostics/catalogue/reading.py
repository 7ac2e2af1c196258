"""The wording of faults in a rulebook's file, spelling and settings."""

from dsl import limits
from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

_SAVE_AS_TEXT = "Save the rulebook as plain text, in UTF-8."
_SAVE_AS_UTF8 = 'Save it again as UTF-8: in a spreadsheet, choose "CSV UTF-8".'

_FILES = {
    "unreadable-file.missing": Wording("There is no such file.", "Check its name and its folder."),
    "unreadable-file.folder": Wording("This is a folder.", "Name a .rules file inside it."),
    "unreadable-file.refused": Wording(
        "This file cannot be opened: {reason}.", "Check that you are allowed to read it."
    ),
    "unreadable-file.large": Wording(
        "This file is too large. {limit}", "Check that it is the file that you meant."
    ),
    "unreadable-file.document": Wording("This is a formatted document.", _SAVE_AS_TEXT),
    "unreadable-file.binary": Wording("This file is not text, or it is damaged.", _SAVE_AS_TEXT),
    "unreadable-file.encoding": Wording(
        "This file is damaged, or is in an encoding other than Unicode and Windows-1252.",
        _SAVE_AS_UTF8,
    ),
    "unreadable-file.not-unicode": Wording(
        'This file is not in Unicode, so it was read as Windows-1252, which gives "{word}".',
        "Letters of other alphabets come out wrong that way. " + _SAVE_AS_UTF8,
        "warning",
    ),
    "cannot-bring.unknown": Wording('No bundled {sort} is called "{name}".', "{known}"),
    "cannot-bring.outside": Wording(
        '"{name}" is not in this rulebook\'s folder.',
        "A rulebook reads nothing outside its folder. Copy the file there.",
    ),
    "cannot-bring.not-rules": Wording(
        '"{name}" is not a file of rules.',
        'Give its whole name, ending in ".rules". A bundled one takes no quotes, and "_" for "-".',
    ),
    "cannot-bring.absent": Wording(
        'The file "{name}" did not come with this rulebook.',
        "Open the rulebook from the folder that holds both.",
    ),
    "cannot-bring.unreadable": Wording('"{name}" cannot be brought in. {reason}', "{hint}"),
    "cannot-bring.circle": Wording(
        '"{name}" ends up bringing itself in.', "Remove one of the lines that make the circle."
    ),
    "cannot-bring.many": Wording(
        "This is one file too many. {limit}", "Merge some of them.", limit=limits.MAX_FILES
    ),
    "cannot-bring.format": Wording(
        '"{name}" is not a list of cards that can be read.',
        "Save it as CSV, TSV, XLSX, ODS or YAML.",
    ),
}

_SPELLING = {
    "unclosed-text": Wording("This text is never closed.", "End it with {quote} on the same line."),
    "unclosed-brace": Wording(
        'This "{{" is never closed.', 'Close it with "}}", or write "{{{{" to show a brace.'
    ),
    "bad-braces": Wording(
        "What stands between these braces is not a value.",
        'Braces show a value, as in "{{me}} has {{count(me.hand)}} cards". '
        'Write "{{{{" to show a brace.',
    ),
    "bad-braces.empty": Wording(
        "Nothing stands between these braces.", 'Name a value there, as in "{{me}} passes."'
    ),
    "unclosed-bracket": Wording('This "{opening}" is never closed.', 'Add a "{closing}".'),
    "stray-bracket": Wording(
        'This "{closing}" closes nothing.', "Remove it, or add the bracket that opens it."
    ),
    "bad-number.fraction": Wording(
        "Numbers are whole, and {number} is not.",
        "Count in smaller units, or multiply and then divide: x * 3 / 2.",
    ),
    "bad-number.large": Wording("This number is too large.", "{limit}", limit=limits.MAX_NUMBER),
    "bad-indentation.ragged": Wording(
        "This line is not in line with the others of its block.",
        "Start it in the same column as line {line}, or as the line that it follows on from.",
    ),
    "bad-indentation.too-far": Wording(
        "This line is indented under line {line}, where it cannot belong.",
        "Start it in the same column as line {line}.",
    ),
    "missing-block": Wording(
        "Nothing is indented under this line.",
        'Indent the lines that belong to it. If there is nothing to do, write "nothing".',
    ),
    "misplaced": Wording("This line cannot stand here.", "{hint}"),
    "misplaced.text": Wording(
        "A text alone on a line does nothing here.",
        'To put it in the log, start the line with "say". A description comes first in its block.',
    ),
    "misplaced.description": Wording(
        "This text describes nothing here.",
        "Indent it directly under the line that it describes, before any other.",
    ),
    "stray-otherwise": Wording(
        'This "otherwise" follows no "if", "choose", "take" or "aim".',
        "Start it in the same column as the line that it answers, with no other line between.",
    ),
    "wrong-word": Wording('"{found}" cannot come here.', 'Write "{ours}".'),
    "wrong-word.test": Wording(
        'A single "=" gives something a value, but this is a test.', 'To compare, write "==".'
    ),
    "wrong-word.set": Wording(
        '"==" compares two values, but this line gives one.', 'Write a single "=".'
    ),
    "wrong-word.in-place": Wording(
        '"{sign}=" cannot come here.', "Write it in full, as in: pot = pot {sign} 2"
    ),
    "unknown-word": Wording('"{word}" means nothing here.', ""),
    "missing-word": Wording('Something is missing after "{before}".', 'Add "{word}" there.'),
    "missing-quotes": Wording(
        "These words need quotes.", 'A text, or a name with spaces, is written "like this".'
    ),
    "missing-quotes.single": Wording(
        "Single quotes do not make a text.", 'Write it in double quotes, "like this".'
    ),
    "missing-brackets": Wording(
        'This line has "{word}" twice, so it is not clear which one says where the cards go.',
        'Put the cards in brackets: "{verb} (… where …) {word} …".',
    ),
    "split-name": Wording(
        "A name is a single word.", 'Write "{name}". Players see a space for each "_".'
    ),
    "unexpected": Wording('"{found}" cannot come here.', "{form}"),
    "unexpected.ending": Wording('This line does not end in "{found}".', "Remove it."),
    "unexpected.possessive": Wording(
        '"{found}" cannot come here.',
        'Write a dot, as in "rival.hand". For that of each player, write "players.hand".',
    ),
    "unexpected.second-every": Wording(
        '"every" is said only once.', "Write: every suit of Suit, rank from 1 to 9"
    ),
    "unexpected.second-name": Wording(
        'A "{word}" line declares one name.', "Give each a line of its own."
    ),
    "unknown-word.verb": Wording(
        '"{word}" is not one of the words that start a line.',
        'To move cards, write "move {things} to" and a zone. To run a phase or an event of yours, '
        'write "{word}({things})". To set a track, write "{word} = {things}".',
    ),
    "unexpected.plus": Wording(
        'A number takes no "+" before it.', 'Leave it out. Only "-" is written, to take away.'
    ),
    "unexpected.copies": Wording(
        '"create" takes no number.',
        'Start the line with "repeat {number} times:", or give the table a column "copies".',
    ),
    "unexpected.number-term": Wording(
        "A number alone says nothing about a pattern.",
        'Write "exactly {number}", "at least {number}" or "groups {number}".',
    ),
    "unfinished": Wording('This line stops short after "{last}".', "{form}"),
    "repeated-clause": Wording('This line says "{word}" twice.', "Keep one of them."),
    "repeated-clause.sight": Wording(
        "This cannot be both {first} and {second}.", "Keep one of the two words."
    ),
    "bad-row.short": Wording(
        "This row fills only {cells} of the table's {columns} columns.",
        'Add the missing cell, with its "|" or comma. It may be empty.',
    ),
    "bad-row.long": Wording(
        "This row has {cells} cells, but the table's headings stop at {columns}.",
        'Remove the extra "|", or add a heading. Put a cell that holds a "|" in quotes.',
    ),
    "bad-row.headings": Wording(
        "The headings make {columns} cells, but every row has {cells}.",
        'Give each column one heading, with a "|" between each two.',
    ),
    "bad-table.no-heading": Wording("This column has no heading.", "Give it a name, or remove it."),
    "bad-table.twice": Wording(
        'The rows of "{table}" are already given on its first line.',
        'Keep either those or these. To add to each row, write a line "column name = …".',
    ),
    "reserved-name": Wording(
        'A line that says only "{name}" has a meaning of its own, so this could never be run.',
        'Choose another name, such as "{name}_phase".',
    ),
    "too-deep.texts": Wording(
        "Too many texts stand one inside another here. {limit}",
        'Name the inner ones with "let" or "value".',
        limit=limits.MAX_TEXT_DEPTH,
    ),
    "too-large.statement": Wording(
        "This runs on for too long. {limit}",
        'Look for a bracket that is never closed, or name its parts with "let" or "value".',
        limit=limits.MAX_RUN_ON_LENGTH,
    ),
    "too-large.text": Wording(
        "This is too long. {limit}",
        "Shorten it, or split it in several.",
        limit=limits.MAX_TEXT_LENGTH,
    ),
    "too-large.variants": Wording(
        "This is one variant too many. {limit}",
        'Test the setting with an "if" inside the rules.',
        limit=limits.MAX_VARIANTS,
    ),
    "too-large.presets": Wording(
        "This is one preset too many. {limit}",
        "Keep those that people play. Any option can be set without a preset.",
        limit=limits.MAX_PRESETS,
    ),
    "too-many-faults": Wording(
        "The faults from here on are left out. {limit}",
        "Mend the first ones, and check that this file is a rulebook.",
        limit=limits.MAX_FAULTS,
    ),
}

_SETTINGS = {
    "unknown-language": Wording(
        "This rulebook is in language {version}, but only language 1 is known here.",
        'Update Cardwright, or write "language 1".',
    ),
    "missing-declaration.game": Wording("The game has no title.", 'Add a line: game "Title"'),
    "missing-declaration.players": Wording(
        "The rulebook does not say how many can play.", "Add a line such as: players 2 to 4"
    ),
    "duplicate": Wording(
        '"{name}" is already declared, on line {line}.', "Remove or rename one of the two."
    ),
    "misplaced.in-variant": Wording(
        'A variant cannot hold "{word}", since settings are chosen before any variant applies.',
        "Move it out of the variant, to the margin.",
    ),
    "bad-players": Wording(
        "A game is for 1 player or more, with the smaller number first. {limit}",
        "Write, for instance: players 2 to 4",
        limit=limits.MAX_PLAYERS,
    ),
    "bad-option.reserved": Wording('"{name}" is a setting of every game.', "Choose another name."),
    "bad-option.mixed": Wording(
        'The answers of "{name}" are not all of one sort.',
        'Use only numbers, only words, or only "yes" and "no".',
    ),
    "bad-option.no-rows": Wording(
        'There is no table "{table}" that lists its rows.',
        'Name a kind or a card table, as in "option trump: Suit = Hearts". One that is made with '
        '"every" will not do.',
    ),
    "bad-option.row": Wording('"{answer}" is not a row of {table}.', "Name one of its rows."),
    "bad-option.rows-of-ruling": Wording(
        '"{name}" is a ruling, so it must list its own answers.',
        'Write "option" in place of "ruling", or remove the table and its colon.',
    ),
    "bad-option.repeated": Wording('"{answer}" is listed twice.', "Remove one of them."),
    "bad-option.decided": Wording(
        '"{name}" is an option, which players pick. Only a ruling can be decided.',
        'Write "ruling" in place of "option", or remove ", decided".',
    ),
    "bad-option.misspelt": Wording(
        'The ruling "{name}" on line {line} says "{answer}", and this line says "{other}".',
        "Spell them alike. If they are two answers, list both: {name} = {answer} or {other}",
    ),
    "undecided-ruling": Wording(
        'The ruling "{name}" has one answer left, but line {line} still names "{other}".',
        'If "{answer}" is your answer, add ", decided" after it. "cardwright settle" also takes '
        "out the rules and the examples of the other answers.",
        "warning",
    ),
    "bad-option.range": Wording(
        "A range goes with one number, and its ends are plain numbers.",
        "Write, for instance: option goal = 50 from 10 to 100",
    ),
    "bad-option.outside": Wording(
        "{default} is not between {least} and {most}.", "Change the default or the range."
    ),
    "bad-setting.options": Wording(
        "The options must be names with their values, not {value}.",
        'Write, for instance: options={{"mode": "duel"}}',
    ),
    "bad-setting.not-a-ruling": Wording(
        '"{name}" is an option, which players pick. Only a ruling can be settled.',
        'To settle it all the same, write "ruling" in place of "option".',
    ),
    "unknown-setting": Wording('There is no option or ruling called "{name}".', "{known}"),
    "unknown-preset": Wording('There is no preset called "{name}".', "{known}"),
    "bad-setting": Wording('"{name}" cannot be {value}.', "It can be {allowed}."),
    "bad-setting.players": Wording("This game is for {allowed} players, not {value}.", ""),
    "bad-setting.worked-out": Wording(
        "A setting is given as a plain number or a word.", "Write the value itself."
    ),
    "bad-setting.twice": Wording('"{name}" is set twice here.', "Keep one of them."),
    "not-a-setting": Wording(
        "This is decided before the game starts, so it can read only settings.",
        "Use options, rulings, their answers and the number of players.",
    ),
    "not-a-setting.name": Wording(
        '"{name}" is not an option, a ruling or one of their answers.',
        "This is decided before the game starts, so it can read only settings.",
    ),
    "bad-condition": Wording(
        "This is {found}, but {wanted} is needed here.",
        "Compare a setting with one of its answers, as in: mode == short",
    ),
    "bad-condition.zero": Wording("This divides by 0.", "Rule that case out first."),
    "bad-condition.large": Wording(
        "This gives too large a number.", "{limit}", limit=limits.MAX_NUMBER
    ),
    "bad-condition.range": Wording(
        "This range is too long. {limit}",
        'Compare with its two ends, using "<=" and ">=".',
        limit=limits.MAX_RANGE_LENGTH,
    ),
    "refused-settings": Wording("{reason}", 'The "require" on line {line} refuses these settings.'),
    "refused-settings.no-reason": Wording(
        "These settings do not go together.", 'The "require" on line {line} refuses them.'
    ),
    "refused-settings.defaults": Wording(
        "This refuses the rulebook's own defaults: {reason}",
        "A game must start with no setting changed. Change the condition, or a default.",
    ),
    "bad-setting.seed": Wording("A seed is a number.", "Write, for instance: seed = 4"),
    "variant-off": Wording(
        'This example stands in the variant "{variant}", but its settings leave that off.',
        'Start it with a "with" line that switches the variant on.',
    ),
    "variant-never-on": Wording(
        'No settings were found that switch on "{variant}", so its rules are not checked.',
        'Check its condition against the options and the "require" lines, or add a preset for it.',
        "warning",
    ),
    "misplaced.late-with": Wording(
        'An example has one "with" line, and it comes first.', "Move these settings there."
    ),
}

WORDINGS = _FILES | _SPELLING | _SETTINGS

PHRASES = {
    "range": "{least} to {most}",
    "any-number": "any whole number",
    "known": "The rulebook has: {names}.",
    "none-known": "The rulebook has none.",
    "part": "part",
    "rulebook": "rulebook",
    "known-bundled": "There are: {names}.",
    "truth": "a yes or no",
    "number": "a number",
    "word": "a word",
    "list": "a list",
}
"""Pieces of the details above."""

translatable(__name__)

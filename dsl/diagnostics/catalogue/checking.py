"""The wording of faults in a rulebook's names and types.

`subject` and `what` are the rulebook's own words, already in quotes. `found` and `wanted` are
sorts of thing, with their article.
"""

from dsl import limits
from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

_NAMES = {
    "unknown-name": Wording(
        'Nothing here is called "{name}".',
        'A name made by "let" or "choose" lasts until the end of its block.',
    ),
    "unknown-name.habit": Wording('Nothing here is called "{name}".', ""),
    "unknown-name.function": Wording(
        '"{name}" needs brackets, with what it is about inside.', "Write it like this: {usage}"
    ),
    "unknown-name.of-sort": Wording(
        '{no_such} is called "{name}".', "Check the spelling, or declare it."
    ),
    "unknown-name.in-variant": Wording(
        '"{name}" exists only while the variant "{variant}" is on.',
        "Move this line into that variant, or the declaration out of it.",
    ),
    "unknown-name.it": Wording(
        'There is no "it" here.',
        '"it" is the item of a "where" or a "by", as in "me.hand where it.rank > 3".',
    ),
    "unknown-name.this": Wording(
        'There is no "this" here.', '"this" is the card that bears a trait, in that trait\'s rules.'
    ),
    "unknown-name.source": Wording(
        '"source" cannot be read here.',
        'An event or a hook may read "source.player", "source.card" and "source.trait".',
    ),
    "unknown-name.doer": Wording(
        'Nothing here is called "player".',
        'For the player who does it, write "source.player". '
        'To ask for the trait\'s holder, put "I" before the name, as in "after I draw".',
    ),
    "name-clash": Wording(
        '"{near}" ({near_place}) clashes with "{far}" ({far_place}).',
        'Each file needs "{name}" for its own rules. Rename it in a file of yours.',
    ),
    "wrong-type.each": Wording(
        "{subject} is a list, with one for each of {items}, so it cannot be compared at once.",
        'Write "{mended}".',
    ),
    "unknown-card": Wording(
        'No card is called "{name}".', "A card goes by the name in its row of a card table."
    ),
    "unknown-row": Wording(
        '{table} has no row called "{name}".', "Check the spelling, or add the row to {table}."
    ),
    "unknown-column": Wording('{whose} has no "{name}".', "Its columns are: {columns}."),
    "unknown-member": Wording('{subject} is {found}, which has no "{name}".', "It has: {known}."),
    "unknown-member.of-none": Wording(
        '{subject} is {found}, which has no "{name}".',
        "A dot reads something of a card, a row, a player, a team or a zone.",
    ),
    "unknown-member.of-table": Wording(
        'There is one "{name}" for the whole table, not one for each {whose}.',
        'Write "{name}" alone, or move line {line} under "each {holder}".',
    ),
    "unknown-member.source": Wording(
        'The source of an event has no "{name}".', "It has: player, card, trait."
    ),
    "unknown-answer": Wording(
        '"{name}" is not an answer to "{option}".', "Its answers are: {answers}."
    ),
    "unknown-aspect": Wording('A card has no look called "{name}".', "The looks are: {known}."),
    "wrong-type.stat": Wording(
        "A stat is a column of the card, whose heading is printed beside its number.",
        'To work one out, give it a name under the table, as in "column total = attack + health".',
    ),
    "wrong-type.look-of-several": Wording(
        'The look "{name}" takes one value.',
        "Only cost, stats, type, text and flavour take several.",
    ),
    "unknown-sort": Wording(
        'No sort of value is called "{name}".',
        "The sorts are number, truth, text, player, team, card, face, zone, trait, pattern, and "
        "the names of tables and rankings.",
    ),
    "unknown-seat": Wording('"{name}" is not a seat.', "The seats are p1, p2 and so on."),
    "unknown-seat.example": Wording(
        "This example has {seats} players, so there is no {name}.",
        'Open it with "with players = {seat}".',
    ),
    "unknown-seat.game": Wording(
        "This game has at most {seats} players, so there is no {name}.",
        'Use another seat, or raise the number on the "players" line.',
    ),
    "wrong-name": Wording(
        '"{name}" is {found}, but {wanted} is needed here.',
        "Check that this is the name that you meant.",
    ),
    "wrong-name.table": Wording(
        '"{name}" is a whole table.', 'For the list of its rows, write "every {name}".'
    ),
    "duplicate.named": Wording(
        'Two rows of this table would be called "{name}".',
        "Put each thing that tells them apart in the name, between braces.",
    ),
    "duplicate.parameter": Wording('"{name}" is named twice here.', "Rename one of the two."),
    "duplicate.term": Wording(
        'There is already a "{word}" here.',
        'Write it once. Numberings of a run are joined by "or", and sizes of groups by commas.',
    ),
    "circular": Wording(
        '"{name}" cannot be worked out, because it depends on itself.',
        "Give it a way to an answer that does not read it again.",
    ),
}

_TYPES = {
    "wrong-type": Wording("{subject} is {found}, but {wanted} is needed here.", "{advice}"),
    "wrong-type.joined-texts": Wording(
        'Texts cannot be joined with "+".', 'Put one inside the other: "Score: {{points}}".'
    ),
    "wrong-type.is-trait": Wording(
        '"{name}" is a trait, which {subject} can have but cannot be.', 'Write "has {name}".'
    ),
    "wrong-type.list-has": Wording(
        '"has" tests one card or player, and {subject} holds several.',
        'Test each of them: "any(… where it has …)".',
    ),
    "wrong-type.new": Wording(
        "{subject} is not a list of groups, so it cannot take a new one.",
        'Declare it with "groups" in place of "zone".',
    ),
    "wrong-type.groups": Wording(
        "{subject} is a list of groups, and cards go to one zone.",
        'Write "to new …" to start a group, or name one of them.',
    ),
    "wrong-type.zones": Wording(
        "{subject} is several zones, and a move goes to one.",
        'To share cards out, write "deal 1 from … to …".',
    ),
    "wrong-type.remove": Wording(
        '"remove" takes the bare name of a trait or a category, not {subject}.',
        "It takes away every given copy, whatever its numbers.",
    ),
    "wrong-type.change": Wording(
        '"{name}" is {found}, and only a number can be changed by an amount.',
        'Write "set {name} to …".',
    ),
    "wrong-cell": Wording(
        '"{cell}" is not {wanted}, as the other cells of "{column}" are.',
        "If this column is meant as text, put the cell in quotes.",
    ),
    "wrong-arguments": Wording('"{name}" is not written this way.', "Write {usage}."),
    "wrong-arguments.too-few": Wording('"{name}" needs more than it is given.', "Write {usage}."),
    "wrong-arguments.too-many": Wording('"{name}" is given more than it takes.', "Write {usage}."),
    "wrong-arguments.by": Wording(
        '"{name}" takes no "by".',
        '"by" goes with sum, min, max, any, all, each, sorted, best and worst.',
    ),
    "read-only": Wording(
        "{what} cannot be changed.", 'Only a track, or a name made by "let", takes a new value.'
    ),
    "read-only.name": Wording(
        "{what} cannot be changed here.",
        'Make a copy with "let", and change that. Only a "before" hook changes a parameter.',
    ),
    "read-only.column": Wording(
        "{what} is a column, which stays as it is printed.",
        'Keep what changes in a track of the card, or alter it with a "set" or "change" rule.',
    ),
    "read-only.value": Wording(
        "{what} is a value, which is worked out each time that it is read.",
        'Declare it as a track, or alter it with a "set" or "change" rule.',
    ),
    "read-only.zone": Wording(
        "{what} is a zone, whose cards change only by moving.", 'Write "move … to …".'
    ),
    "not-fixed": Wording(
        "{what} is not known until the game is played.",
        "Only settings, tables and plain numbers can be read here.",
    ),
    "not-fixed.label": Wording(
        "This text is a label, so it cannot hold anything in braces.", "Write its words out."
    ),
    "no-value.zero": Wording(
        "{what} divides by zero.", "Check the cells and settings that it reads."
    ),
    "no-value.none": Wording(
        "{what} reads something that is not there.",
        "Check for an empty cell, or for an item past the end of a list.",
    ),
    "out-of-range": Wording("{number} is out of range here.", "Keep it from {least} to {most}."),
    "out-of-range.overflow": Wording("This comes to {number}.", "{limit}", limit=limits.MAX_NUMBER),
    "out-of-range.teams": Wording(
        "There cannot be {teams} teams among {players} players.",
        'Lower the number of teams, or add: require players >= {teams} "…"',
    ),
    "out-of-range.backwards": Wording(
        "No number is at least {least} and at most {most}.", "Put the lower number first."
    ),
}

_GAPS = {
    "missing-label": Wording(
        "This line of the menu has no words, so players could not tell what it does.",
        'Say what it offers, as in "Draw a card".',
    ),
    "missing-holder": Wording(
        'Each {whose} has a "{name}". Whose is meant?', 'Write "{holder}.{name}", for example.'
    ),
    "missing-sort.parameter": Wording(
        'What sort of thing is "{name}"?',
        'Write "{name}: number" or "{name}: card", for example. '
        'Other sorts are player, zone, trait, truth, text, a table, and "list of" any of these.',
    ),
    "missing-sort.zone": Wording(
        'What sort of thing is "{name}"?', 'For one of "{zone}", write "{name}: zone".'
    ),
    "missing-sort.track": Wording(
        'What sort of thing does the track "{name}" hold?',
        'Write "track {name}: {sort}", for example.',
    ),
    "missing-sort.let": Wording(
        'Nothing shows what sort of thing "{name}" holds.',
        "Give it a card, a player or another thing that does not depend on it.",
    ),
    "missing-range": Wording(
        'The private track "{name}" needs a range, so that bots can guess it.',
        'Add "from 0 to 10", with its lowest and highest values, before "private".',
    ),
    "missing-name.column": Wording(
        'The table {table} has no "name" column.', 'Head one of its columns "name".'
    ),
    "missing-name.row": Wording("This row has no name.", 'Fill in its cell under "name".'),
    "missing-answer": Wording(
        'The value "{name}" has no answer for when none of its lines applies.',
        'End it with a line that has no "if".',
    ),
    "missing-answer.ranking": Wording(
        'The ranking "{name}" has no hands.', 'List them under it, best first: "Pair: groups 2".'
    ),
    "unreachable-line": Wording(
        'This line of "{name}" is never reached, because the one above it always applies.',
        'Give the line above an "if", or put it last.',
    ),
    "missing-list": Wording(
        'For each "{name}" of what?', 'Name the list: "for each {name} in me.hand", for example.'
    ),
    "missing-pass": Wording(
        "These turns last until all pass, but nobody is offered a pass.",
        'Put a "take … or pass" in this block itself.',
    ),
    "missing-teams": Wording("This game has no teams.", 'Declare them with a line "teams 2".'),
    "nobody-acting.rule": Wording(
        "{what} needs a player who is acting, and there is none here.",
        'Put it under "for each player", "turns" or "as", or name the player.',
    ),
    "nobody-acting.example": Wording(
        "{what} needs a player who is acting, and there is none here.",
        'Name a seat such as p1, or end a "run" or "given" line with "as p1".',
    ),
    "nobody-acting.call": Wording(
        '"{name}" needs a player who is acting, and there is none here.',
        'Put it under "for each player", "turns" or "as". In an example, add "as p1".',
    ),
}

_PLACES = {
    "misplaced.routine": Wording(
        '"{name}" is {found}, which cannot run inside an expression.',
        'Run it first, as in "let outcome = {name}(…)", or ask "can {name}(…)".',
    ),
    "misplaced.action": Wording(
        '"{name}" is an action, which only a player can pick.',
        'Write "take {name}". If it must simply happen, move its lines to an event.',
    ),
    "misplaced.built-in-event": Wording(
        'The event "{name}" happens by itself, and cannot be run by name.',
        'A rule may answer it, as in "after {name}".',
    ),
    "misplaced.random": Wording(
        "Chance cannot be drawn here, because this may be read any number of times.",
        'Draw it in a statement, and keep the result in a track or with "let".',
    ),
    "misplaced.printed": Wording(
        '"printed" goes with a column, and {what} reads none.',
        'Write "printed card.rank", or drop it.',
    ),
    "misplaced.stop": Wording(
        'There is no loop here for "stop" to leave.',
        'To leave a phase or an action, write "return".',
    ),
    "misplaced.return": Wording(
        "Nothing here can give a value back.",
        'Only a phase or an event does. Write "return" alone.',
    ),
    "misplaced.require": Wording(
        '"require" only works at the start of an action, or of a line of a menu.',
        'It decides what is offered, before anything happens. Later on, use "if".',
    ),
    "misplaced.end-when": Wording(
        '"end when" only works alone, or directly under a phase.',
        'To end something at this very point, write "end" under an "if".',
    ),
    "misplaced.with": Wording(
        '"with" counts cards into a pattern, and this pick has none.',
        'Add "forming" or "joining" before it.',
    ),
    "misplaced.forming": Wording(
        "Only a group forms a pattern, and {subject} is a plain zone.", 'Drop the "forming".'
    ),
    "misplaced.under-kind": Wording(
        'The rows of the kind "{kind}" are not cards, so they have columns and nothing else.',
        'Move this under a "cards" table, or make it a column.',
    ),
    "misplaced.outside-each": Wording(
        'The rules give each {whose} a "{name}", but this line is not under "each {holder}".',
        "Indent it like the line above.",
    ),
    "misplaced.look": Wording(
        "Only cards have a look.", 'Move this line under "each card", or let it stand alone.'
    ),
    "misplaced.name-column": Wording(
        "The name of a row cannot be worked out by a column.", 'Write named "…" after "every".'
    ),
    "misplaced.while-in": Wording(
        '"while in" is for the tracks of cards.',
        'Say what must be there: "while card in me.field".',
    ),
    "misplaced.range": Wording(
        "This track holds {found}, and only a number has a range.", 'Drop the "from … to …".'
    ),
    "misplaced.groups-in-pattern": Wording(
        'A list of sizes after "groups" only works in a line of a ranking.',
        'For cards of one rank, write "same it.rank". For pairs, "groups of 2 by it.rank".',
    ),
    "misplaced.groups-of-in-ranking": Wording(
        '"groups of" only works in a pattern.', 'In a ranking, list the sizes: "groups 2, 2".'
    ),
    "misplaced.groups-of-what": Wording(
        "This does not say what the cards of a group have in common.",
        'Write "groups of {width} by it.rank", or add "run it.rank" for groups in a row.',
    ),
    "misplaced.groups-by-in-run": Wording(
        "In a run, the cards of a group are those that the run counts alike.",
        'Leave out the "by" and what follows it.',
    ),
    "misplaced.run-in-pattern": Wording(
        "A run in a pattern must say what it counts by.", 'Write "run it.rank", for example.'
    ),
    "misplaced.wild-in-line": Wording(
        "Wild cards are the same for every hand of a ranking.", 'Give "wild" a line of its own.'
    ),
    "not-in-together.create": Wording(
        'Cards and groups cannot be made inside "together".', "Make them before or after it."
    ),
    "not-in-together.change": Wording(
        '"{name}" comes from outside "together", so it cannot be changed inside.',
        "Keep each player's result in a track, and read those afterwards.",
    ),
    "not-in-together.draw": Wording(
        'Inside "together", every player would draw the same card here, and see it as they choose.',
        'Deal before the "together", as in "deal 1 from stock to players.hand".',
    ),
    "not-in-together.together": Wording(
        'One "together" cannot stand inside another.', 'Use "for each player" for the inner one.'
    ),
    "not-in-together.leave": Wording(
        '"{word}" could leave "together" before everyone has chosen.',
        'Move it after the "together".',
    ),
}

_LIMITS = {
    "too-large": Wording(
        "The rulebook grows too large to check here. {limit}",
        "Use smaller tables, lists or ranges.",
    ),
    "too-large.faces": Wording(
        "This makes too many rows. {limit}",
        'For many cards that are alike, use one row and a "copies" column.',
        limit=limits.MAX_FACES,
    ),
    "too-large.copies": Wording(
        "This makes too many cards. {limit}",
        'Lower the numbers under "copies".',
        limit=limits.MAX_COPIES,
    ),
    "too-large.picks": Wording(
        "This is one pick too many. {limit}",
        'Ask for the rest with another "choose".',
        limit=limits.MAX_PICKS,
    ),
    "too-deep.loops": Wording(
        "Too many loops stand one inside another here. {limit}",
        'Move the inner ones to a phase or an event. "for each player" and "turns" count as two.',
        limit=limits.MAX_LOOP_DEPTH,
    ),
    "too-deep.blocks": Wording(
        "Too many blocks stand one inside another here. {limit}",
        "Move some to a phase or an event.",
        limit=limits.MAX_BLOCK_DEPTH,
    ),
    "too-deep.expression": Wording(
        "This has too many parts, one inside another. {limit}",
        'Name some of them with "let" or "value".',
        limit=limits.MAX_EXPRESSION_DEPTH,
    ),
    "too-deep.lists": Wording(
        "Too many lists stand one inside another here. {limit}",
        'Join them into one with "+".',
        limit=limits.MAX_LIST_DEPTH,
    ),
    "too-deep.chain": Wording(
        "Too many values and columns depend on one another. {limit}",
        "Work some of them out directly.",
        limit=limits.MAX_CHAIN_LENGTH,
    ),
}

WORDINGS: dict[str, Wording] = _NAMES | _TYPES | _GAPS | _PLACES | _LIMITS

ADVICE = {
    "one-of-several": 'To take one of several, use "first(…)", "top(…)" or "choose".',
    "count": 'For how many there are, write "count(…)"; for their total, "sum(…)".',
    "any": 'To ask whether there is any, write "any(…)".',
    "compare-number": 'Compare it with something, as in "… > 0".',
    "compare-none": 'To ask whether there is one, write "… is not none".',
    "column": 'Read one of its columns, as in "card.rank".',
    "zone-of-player": 'Name one of their zones, as in "me.hand".',
    "owner": 'For the player who holds it, add ".owner".',
    "range": 'For the numbers up to it, write "1 to …".',
    "other": "Check that this is the name or the column that you meant.",
}
"""The hints of `wrong-type`, which depend on the two sorts."""

ON_LINE = "line {line}"
IN_FILE = "{file}, line {line}"

translatable(__name__)

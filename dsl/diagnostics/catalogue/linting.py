"""The wording of warnings: what can be played, but is probably not what the designer meant."""

from functools import partial

from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

_warning = partial(Wording, severity="warning")

_SHOW_FIRST = 'If they are meant to know, "show" them the cards first.'
_KEEP_RULES = "To change only its text, copy those rules under it. To switch them off, {instead}."
_ROUND_FOR_EVER = "In play, that goes round for ever."
_NO_SUCH_CATEGORY = 'There is no category of traits called "{name}".'
_DECLARE_CATEGORY = 'A trait is {known}. For a new category, write "category {name}" at the margin.'

SWITCH_OFF = {"block": 'write "nothing" under the text', "other": "leave out the text too"}

WORDINGS = {
    "unused": _warning('No rule uses {noun} "{name}".', "Use it, or remove it."),
    "unused.setting": _warning(
        'No rule reads {noun} "{name}", so it changes nothing.',
        "Read it in a rule or in the condition of a variant, or remove it.",
    ),
    "unused.phase": _warning(
        'The phase "{name}" is never run.', "Write its name where it should run, or remove it."
    ),
    "unused.event": _warning(
        'The event "{name}" never happens.', "Write its name where it should happen, or remove it."
    ),
    "unused.action": _warning(
        'The action "{name}" is never offered.', 'Add it to a "take" line, or remove it.'
    ),
    "unused.value": _warning('No rule reads the value "{name}".', "Use it, or remove it."),
    "unused.track": _warning(
        'The quiet track "{name}" is changed, but never read.',
        'Read it in a rule, drop "quiet" so that players see it, or remove it.',
    ),
    "unused.trait": _warning(
        'No card has the trait "{name}", and no rule gives it.',
        'Put it in the row of a card, "give" it in a rule, or remove it.',
    ),
    "unused.choice": _warning(
        'The chosen value "{name}" is never used, so the choice changes nothing.',
        "Use it in the lines that follow, or keep it in a track.",
    ),
    "unused.let": _warning('"{name}" is worked out, but never read.', "Use it, or remove it."),
    "unread-item": _warning(
        '"{name}" means something of its own here, so it is not read of "{subject}".',
        'Write "{subject}.{name}" if that is meant, or else rename one of the two.',
    ),
    "same-card": _warning(
        'Two players may take the same card in this "together", which stops the game with a fault.',
        'Keep each choice in a track, and settle who gets the card after the "together". '
        'Or ask in turn, with "for each player".',
    ),
    "same-answers": _warning(
        'No rule tells "{second}" from "{first}", so both answers to "{name}" play alike.',
        "Write the rule for this answer, or remove it.",
    ),
    "too-few-cards": _warning(
        "This needs {needed} cards, but {zone} holds {held} by then, with {settings}.",
        'Deal fewer, make more cards, write "up to", or refuse these settings with a "require".',
    ),
    "too-few-cards.in-game": _warning(
        "This needs {needed} cards, but the whole game has {held}, with {settings}.",
        'Deal fewer, make more cards, or write "up to".',
    ),
    "no-ending": _warning(
        "The game has no ending: nothing ever leaves this loop, with {settings}.",
        'Add an "end when" line, a rule by which somebody "wins", or an "until" here.',
    ),
    "hidden-cards.text": _warning(
        'Everyone reads this, and it depends on hidden cards of "{name}".',
        'Name the card itself, which stays unnamed for others; or "reveal" it first; or "tell".',
    ),
    "hidden-cards.display": _warning(
        'Everyone sees this display, and it depends on hidden cards of "{name}".',
        'End the line with "private", or count the cards without reading them.',
    ),
    "hidden-cards.offer": _warning(
        'What is offered here depends on cards of "{name}" that the player cannot see.',
        'Offer the move anyway, and test the cards with "if" once it is made. ' + _SHOW_FIRST,
    ),
    "hidden-cards.refusal": _warning(
        'This reason tells of cards of "{name}" that the player cannot see.',
        "Leave them out of it. " + _SHOW_FIRST,
    ),
    "hidden-cards.prompt": _warning(
        'This question tells of cards of "{name}" that the player cannot see.',
        "Leave them out of it. " + _SHOW_FIRST,
    ),
    "hidden-cards.track": _warning(
        'Everyone reads this, and it depends on the private track "{name}".',
        'If they are meant to know, "reveal" the track first. If not, use "tell", a private '
        "display or a private track.",
    ),
    "hidden-cards.track-of-another": _warning(
        'This choice depends on the private track "{name}", which the player cannot see.',
        'Leave it out, and test it with "if" once the choice is made; or "reveal" it first.',
    ),
    "hidden-cards.stored": _warning(
        'Everyone sees this track, and its new value depends on hidden cards of "{name}".',
        'Make the track "private" or "quiet", or "reveal" the cards first.',
    ),
    "hidden-cards.shown": _warning(
        'Everyone sees the column or the trait that this gives, and it depends on "{name}".',
        'Leave those hidden cards out of it, or "reveal" them first.',
    ),
    "hidden-cards.private-display": _warning(
        'This display tells its holder of cards of "{name}" that they cannot see.',
        "Leave them out of it, or count the cards without reading them.",
    ),
    "hidden-cards.answer": _warning(
        'This gives away "{name}", which was chosen secretly.',
        'Keep it in a private track, and "reveal" that when the time comes; or drop "secretly".',
    ),
    "named-zone": _warning(
        '"{name}" is the zone itself, and no copy of its cards, so line {line} has changed it.',
        'To keep the cards that it held at first, write "let {name} = cards({zone})". '
        'To read the zone as it is now, write "{zone}" here.',
    ),
    "reads-itself": _warning(
        'This rule alters "{name}", and reads "{name}" to do so. ' + _ROUND_FOR_EVER,
        'Write "printed" before it, as in "printed card.{name}", to read the cell of the table.',
    ),
    "reads-itself.through": _warning(
        'This rule alters "{name}", and reads "{through}", which is worked out from "{name}". '
        + _ROUND_FOR_EVER,
        'Write "printed" before one of the columns that are read, or read something else.',
    ),
    "reads-itself.value": _warning(
        'This rule alters "{name}", and reads "{name}" to do so. ' + _ROUND_FOR_EVER,
        "Give the unaltered value a name of its own, and read that one here.",
    ),
    "skipped-cleanup": _warning(
        "With nothing to choose here, the trait ends before line {line}, so {zone} stays in sight.",
        'Add "otherwise: {cleanup}" under this line.',
    ),
    "skipped-cleanup.otherwise": _warning(
        "With nothing to choose here, line {line} is skipped, so {zone} stays in sight.",
        'Write "{cleanup}" under the "otherwise" too.',
    ),
    "skipped-cleanup.cards": _warning(
        "With nothing to choose here, line {line} is skipped, so the cards stay in {zone}.",
        'Write "{cleanup}" under an "otherwise" here too.',
    ),
    "large-choice": _warning(
        "With {items} to pick from, there are too many ways to make this choice to test them all.",
        'Put a number before the name, as in "2 cards from", or a "where" after the list, '
        'or use "forming" with a pattern, in place of the "require".',
    ),
    "large-choice.picks": _warning(
        "There are too many ways to combine these picks to test them all.",
        'Narrow each list with "where", or ask for the picks one "choose" at a time.',
    ),
    "description-braces": _warning(
        "{braces} has no value before play, so players would read it as it stands.",
        "A description can read settings and values that never change. To show a brace, double it.",
    ),
    "description-number": _warning(
        "This text says {said}, but the number in its rule is {number}.",
        "Mend one of them. To keep them alike, make it a value, and write its name in {{…}} here.",
    ),
    "description-number.named": _warning(
        'This text says {said}, but its rule reads "{name}", which is {number}.',
        'Write "{braces}" in place of {said}, and the text will follow the rule.',
    ),
    "trait-without-rules": _warning(
        'The trait "{name}" has a text but no rules, and no other rule reads it. It does nothing.',
        'Write its rules under the text, starting with a word such as "after" or "change". '
        'If it is only a text, write "nothing" there.',
    ),
    "always-on": _warning(
        '"{name}" is always on, but other {category} traits, such as "{other}", wait to be used.',
        'Put the change under a hook with "may", as "{other}" has, and say how long it lasts: '
        '"change this.{column} by 1 until end of round". Or take it out of that category.',
    ),
    "whose-event": _warning(
        'This runs whoever does "{name}", a rival too.',
        'For its holder alone, write "{moment} I {name}". For all, "{moment} anyone {name}".',
    ),
    "tied-best": _warning(
        '"{name}" gives all who are tied, so this changes every one of them.',
        'For one, write "first({name}(…))" or "choose". For all, write "for each" over it.',
    ),
    "unknown-category.unread": _warning(
        'No other trait is "{name}", and no rule reads that category.', ""
    ),
    "unknown-category": Wording(_NO_SUCH_CATEGORY, _DECLARE_CATEGORY),
    "unknown-category.brought": _warning(_NO_SUCH_CATEGORY, _DECLARE_CATEGORY),
    "erases-rules": _warning(
        'This replaces the whole of "{name}", so the rules that it has at line {line} are gone.',
        _KEEP_RULES,
    ),
    "erases-rules.brought": _warning(
        'This replaces the whole of "{name}", so the rules that it has in {file} are gone.',
        _KEEP_RULES,
    ),
}

translatable(__name__)

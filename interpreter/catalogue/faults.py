"""The words of each fault in play, by the value of its Cause. Templates take its details."""

from dsl import limits
from dsl.diagnostics.catalogue.wording import Wording
from dsl.languages import translatable

FAULTS = {
    "no-move": Wording(
        "{0} must choose here, and has nothing to choose from.",
        'Add an "otherwise" under it to say what happens then.',
    ),
    "endless": Wording(
        "These rules go on and on without asking anybody anything. {limit}",
        "Look for a loop that never stops, or a phase or event that keeps running itself.",
        limit=limits.MAX_STEPS,
    ),
    "endless.calls": Wording(
        "These rules go on and on, running one inside another. {limit}",
        'Look for a phase or event that keeps running itself, and use "repeat" in its place.',
        limit=limits.MAX_CALL_DEPTH,
    ),
    "broken-always": Wording(
        'This "always" stops holding in play. {0}',
        'Mend the rule that breaks it, or the "always" itself.',
    ),
    "large-choice": Wording(
        "This choice is too large: there are too many ways to make it to test them all. {limit}",
        'Narrow it: put a number before the name, as in "2 cards from", or a "where" after the '
        'list; use "forming" with a pattern in place of a "require"; or ask one pick at a time.',
        limit=limits.MAX_STEPS,
    ),
    "long-text": Wording(
        "This text grows too long. {limit}",
        "Look for a text that keeps being put inside itself, and keep a list in its place.",
        limit=limits.MAX_PIECES,
    ),
    "long-list": Wording(
        "This list grows too long. {limit}",
        "Look for a list that keeps being added to itself.",
        limit=limits.MAX_LIST_LENGTH,
    ),
    "long-list.range": Wording(
        "There are too many numbers from {0} to {1} to go through. {limit}",
        'Narrow the range, for example with "min(…, 100)" as its end.',
        limit=limits.MAX_LIST_LENGTH,
    ),
    "circular": Wording(
        "This value depends on itself. {limit}",
        'Work it out from something else. In a "set" or a "change", read the "printed" column.',
        limit=limits.MAX_CALL_DEPTH,
    ),
    "hook-loop": Wording(
        "The trait {0} keeps setting itself off. {limit}",
        'Give its hook a condition that stops it, or a "once a turn".',
        limit=limits.MAX_HOOK_DEPTH,
    ),
    "hook-loop.rule": Wording(
        "These rules keep setting one another off. {limit}",
        'Give one of the hooks a condition that stops it, or a "once a turn".',
        limit=limits.MAX_HOOK_DEPTH,
    ),
    "empty": Wording(
        "This takes an item that is not there: the pile or list is empty, or too short.",
        'Test it first, with "if any(…)" or "count(…)".',
    ),
    "none": Wording(
        'This needs a card, a player or a value, and finds "none".',
        'Test it first, with "if … is not none".',
    ),
    "too-few-cards": Wording(
        'This takes {1} from "{0}", which holds only {2}.',
        'Write "up to" before the number to take what there is, or refill it first.',
    ),
    "no-such-card": Wording(
        'No card "{0}" has been made.',
        'Make one first, with "create", or in an example with "given … holds".',
    ),
    "no-pattern": Wording(
        "These cards do not form the pattern that they are meant to.",
        'Check them against the terms of the pattern, or test them first with "forms".',
    ),
    "too-many-cards": Wording(
        "This makes more cards than a game can hold. {limit}",
        'Look for a "create" inside a loop, or a very large number of copies.',
        limit=limits.MAX_CARDS,
    ),
    "made-together": Wording(
        'A card or a group cannot be made inside a "together".',
        'Make it before or after the "together", or inside an event.',
    ),
    "same-card": Wording(
        'This takes a card that another player has just moved, in the same "together".',
        'Keep each choice in a track, and settle who gets the card after the "together". '
        'Or ask in turn, with "for each player".',
    ),
    "two-sides": Wording(
        "This puts a player on two sides.", 'Leave them out of one list, with "without".'
    ),
    "ranking-too-large": Wording(
        'The ranking "{0}" has too many different hands to compare.',
        "Make its hands smaller. {limit}",
        limit=limits.MAX_HAND_SIZE,
    ),
    "overflow": Wording(
        "This number grows too large. {limit}",
        "Look for one that keeps being multiplied.",
        limit=limits.MAX_NUMBER,
    ),
    "division": Wording(
        "This divides by zero.",
        'Test the divisor first, or write "max(1, …)" around it.',
    ),
    "bad-script": Wording(
        "The scripted chance outcome {0} is not among the {1} that this draw has.",
        "Outcomes count from 0. The script may have been made for other rules or settings.",
    ),
}

REACHED_FROM = "Reached from:"

translatable(__name__)

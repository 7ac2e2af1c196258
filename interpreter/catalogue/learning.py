"""The words of the learning environment."""

from dsl.languages import translatable

NEEDS_EXTRA = """An environment needs the "rl" extra, which is missing. To add it:
  {command}\
"""
NOT_RESET = "Call reset() first."
OVER = "The game is over and every agent has left. Call reset()."
NOT_OFFERED = "Action {action} is not on offer to {agent}. The action mask allows {allowed}."
NOT_ONE_OF = "{name} is {allowed}, not {given!r}."
NOT_POSITIVE = "{name} is a whole number from 1, not {given!r}."
NOT_A_RANGE = "numbers is a range, such as range(101), not {given!r}."
NO_RENDER_MODE = 'Nothing is drawn without a render_mode. Give "ansi" or "human".'
OTHER_GAME = 'options["game"] must be a Game of the same rulebook and settings.'

translatable(__name__)

"""Makes a few moves of a game, and reads all that a front end would read."""

import json

MOVES = 4


def play_a_little(game, chance):
    """Raises PlayFault if the rules do."""
    for _ in range(MOVES):
        json.dumps(game.view(chance.choice((0, None, "all"))))
        if (decision := game.decision) is None:
            return
        assert decision.prompt is not None and all(each.reason for each in decision.refusals)
        choice = chance.choice(decision.choices)
        assert decision.find(choice.key).index == choice.index, "a key finds its choice"
        game.choose(choice)

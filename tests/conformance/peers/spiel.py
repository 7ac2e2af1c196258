"""Plays a game in OpenSpiel, and gives what chance and the players did."""

from typing import NamedTuple

from tests.support.peer_lockstep import Step, tastes


class Played(NamedTuple):
    chance: list[int]
    steps: list[Step]
    returns: list[float]


def play(peer, rng, name, prefer=None):
    """`name(state, action)` is our word for a move, and `prefer(state)` may narrow the pick."""
    state, chance, steps, taste = peer.new_initial_state(), [], [], tastes(rng)

    def decide(seat):
        names = {action: name(state, action) for action in state.legal_actions(seat)}
        actions = (prefer and prefer(state)) or list(names)
        [action] = rng.choices(actions, [taste[action] for action in actions])
        steps.append(Step(seat, frozenset(names.values()), names[action]))
        return action

    while not state.is_terminal():
        if state.is_chance_node():
            chance.append(rng.choice(state.legal_actions()))
            state.apply_action(chance[-1])
        elif state.is_simultaneous_node():
            state.apply_actions([decide(seat) for seat in range(peer.num_players())])
        else:
            state.apply_action(decide(state.current_player()))
    return Played(chance, steps, state.returns())

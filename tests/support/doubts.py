"""Plays the informed build beside the traced one, and holds it to what that one knows."""

import random
from contextlib import suppress

from interpreter import PlayFault
from interpreter.engine.sampling import cards_to_sample
from interpreter.kernel.chance import GAME, derive
from interpreter.kernel.driver import ask_of, first_open, own_state
from interpreter.kernel.faults import Fault
from interpreter.kernel.knowing.hands import shown_in_hands
from interpreter.kernel.knowing.knowledge import new_knowledge
from interpreter.kernel.knowing.unseen import unseen_in
from interpreter.kernel.state import OPTIONS, PLAYER, new_state
from tests.support.backends import plain
from tests.support.game_setups import traced_state


def sure_decisions(setup, seed, moves):
    """Plays both builds at random. Counts the decisions that are kept, and those handed over."""
    machine, dice, counts = setup.machine, random.Random(seed), [0, 0]
    if machine.compiled.needs_trace:
        return counts
    informed = machine.kernel.informed
    state = new_state(machine.layout, derive(seed, GAME))
    state.knowledge = new_knowledge(machine.program.players)
    with suppress(Fault, PlayFault):
        game = setup.start(seed)
        informed.driver.start(state)
        for move in range(moves):
            if game.result is not None:
                break
            branch = first_open(state)
            seat, options = (ask_of(state, branch)[part] for part in (PLAYER, OPTIONS))
            assert (seat, len(options)) == (game.decision.player, len(game.decision.choices))
            is_sure = informed.doubts.knows_every_value(state, seat)
            counts[not is_sure] += 1
            if is_sure and len(options) > 1:
                found = cards_to_sample(machine, traced_state(game), seat)
                assert found, f"{setup}, seed {seed}: the seat lacks a value at move {move}"
                own = own_state(state, seat)
                shown = shown_in_hands(informed.visibility, own, seat)
                assert plain(unseen_in(informed.visibility, own, seat, shown)) == plain(found[1])
            game.choose(index := dice.randrange(len(options)))
            informed.driver.answer(state, branch, index)
    return counts

"""Samples of a game that waits inside one of several branches, which the seat cannot tell apart.

The line that asks would give the branch away. So each is a sample of the game as it was before the
test, in which the moves since then are made again.
"""

from collections.abc import Iterator
from contextlib import suppress

from interpreter.engine.branches import checkpoint_for
from interpreter.engine.machine import Machine
from interpreter.engine.questions import Question
from interpreter.engine.sampling import sample
from interpreter.engine.session import play_traced
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import Played
from interpreter.kernel.chance import SAMPLE, Stream, derive
from interpreter.kernel.driver import MAIN, open_asks
from interpreter.kernel.faults import Fault
from interpreter.kernel.state import PLAYER, SITE, State

MAX_TRIES = 200


def rewound_samples(machine: Machine, true: State, seat: int, seed: int) -> Iterator[State]:
    """The caller takes the first that looks to the seat as the true game does."""
    if (checkpoint := checkpoint_for(true, seat)) is None:
        return
    trace, stream = trace_of(true), Stream(derive(seed, SAMPLE, 1))
    before = _with_hindsight(checkpoint.state, true, seat)
    moves = trace.history.since(trace.history.length - (trace.pauses - checkpoint.pauses - 1))
    for _ in range(MAX_TRIES):
        with suppress(Fault):
            state = sample(machine, before, seat, stream.bits())
            machine.traced.enter(state, lambda each, _: each.frame)
            if all(_make_again(machine, state, move, seat, stream) for move in moves):
                yield state


def _with_hindsight(then: State, now: State, seat: int) -> State:
    """A copy in which the seat also knows the values and the cards that it has seen since."""
    state = then.clone()
    trace, later, own = trace_of(state), trace_of(now), 1 << seat
    trace.known = later.known
    shuffled = set[int]().union(*later.shuffles.since(trace.shuffles.length))
    for card, face in enumerate(state.face):
        is_news = later.knowledge.seen[card] & ~trace.knowledge.seen[card] & own
        if is_news and card not in shuffled and now.face[card] == face:
            trace.knowledge.see(card, face, own)
            trace.knowledge.mix((card,), state.face, own)  # It is there, but not yet in sight.
    return state


def _make_again(machine: Machine, state: State, move: Played, seat: int, stream: Stream) -> bool:
    """Another seat's secret answer is drawn afresh."""
    asks = [(branch, ask) for branch, ask in open_asks(state) if ask[PLAYER] == move.seat]
    if not asks or state.result is not None:
        return False
    (branch, ask), *_ = asks
    site = machine.compiled.tables.sites[ask[SITE]]
    keys = [option.key for option in Question(machine, state, branch).options()]
    is_secret = site.secret or any(pick.node.secret for form in site.forms for pick in form.picks)
    if move.key is None:
        index = None
    elif move.seat != seat and (is_secret or branch != MAIN):
        index = stream.randrange(len(keys))
    elif move.key in keys:
        index = keys.index(move.key)
    else:
        return False
    play_traced(machine, state, (branch, index, move.clock))
    return True

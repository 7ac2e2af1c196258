"""Plays a rulebook under many settings with one compilation, which costs more than most games do.

The settings that vary are left open: the rules read them from tracks, which get their answers when
a game begins. That cannot be done for the players, the variants, or a setting that is read before
play, so each mix of those still has a module of its own.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, NamedTuple

from attrs import evolve

from dsl import Settings, typed
from dsl.checker import build
from dsl.checker.context import CheckContext, OpenSettings
from dsl.checker.program import check_program
from dsl.diagnostics.diagnostic import has_errors
from dsl.settings.variants import variants_on
from interpreter.api.rulebook import MAX_RECEIVED, Rulebook
from interpreter.compiler.passes.folding import fold
from interpreter.compiler.passes.rounds import round_of
from interpreter.engine.aims import aims_of, is_co_operative
from interpreter.engine.machine import Machine, StartedMachine
from interpreter.lab.matches import names_several_winners


class _OpenMachine(NamedTuple):
    machine: Machine
    context: CheckContext
    nature: Hashable


def _nature(program: typed.Program) -> Hashable:
    """Who plays against whom, and for what. Open rules may hide that, as they hold every answer."""
    folded = fold(program, optimise=False)
    return is_co_operative(folded), names_several_winners(folded), aims_of(folded), round_of(folded)


def _answered(shared: _OpenMachine, settings: Settings) -> Machine:
    """The machine with open settings, whose games begin with these answers in their tracks."""
    machine, context, _ = shared
    starts = {
        machine.layout.track_base[track]: context.answer(settings[setting.node.name.text])
        for track, setting in context.setting_tracks.items()
    }
    return StartedMachine(machine, starts)


class SharedRulebook(Rulebook):
    """A rulebook in which settings that differ only in `names` share their compiled rules.

    What bots learn before play, they learn with the answers of `usual`.
    """

    def __init__(self, base: Rulebook, names: frozenset[str], usual: Settings) -> None:
        self._base, self._names, self._usual = base, names, usual
        self._opened: dict[Hashable, _OpenMachine | frozenset[str]] = {}
        self._adopt(base.document)

    def __reduce__(self) -> tuple[Callable[..., Rulebook], Any]:
        return shared, (self._base, self._names, self._usual)

    def _compile(self, settings: Settings) -> Machine:
        own, names = build(self.document, settings), self._names
        variants = tuple(each.span for each in variants_on(self.document.tree, settings))
        while names:
            closed = tuple(each for each in settings.values if each[0] not in names)
            if (key := (settings.players, variants, closed)) not in self._opened:
                self._opened[key] = self._open(settings, names)
            if isinstance(found := self._opened[key], frozenset):
                names -= found
            elif found.nature == _nature(own):
                return _answered(found, settings)
            else:
                break
        return Machine(own)

    def _open(self, settings: Settings, names: frozenset[str]) -> _OpenMachine | frozenset[str]:
        """The machine with those settings open, or else the ones that cannot be."""
        opened = OpenSettings(names)
        context, program = check_program(self.document, settings, {}, open_settings=opened)
        if opened.read_before_play:
            return frozenset(opened.read_before_play)
        if program is None or has_errors(context.diagnostics):
            return names
        machine = Machine(self._with_usual_answers(program, context))
        return _OpenMachine(machine, context, _nature(program))

    def _with_usual_answers(self, program: typed.Program, context: CheckContext) -> typed.Program:
        tracks = list(program.tracks)
        for track, setting in context.setting_tracks.items():
            answer = self._usual[setting.node.name.text]
            tracks[track] = evolve(tracks[track], start=context.answer(answer))
        return evolve(program, tracks=tuple(tracks))


@lru_cache(MAX_RECEIVED)
def shared(base: Rulebook, names: frozenset[str], usual: Settings) -> Rulebook:
    return SharedRulebook(base, names, usual) if names else base

"""Says what a run played: the mode, the players and the bots, for the heading of its report."""

from collections.abc import Sequence

from attrs import frozen

from dsl import Outline, Settings
from dsl.settings.values import written
from interpreter.bots import HUMAN
from interpreter.catalogue import playtests as words
from interpreter.catalogue import recorded
from interpreter.catalogue.formats import counted, listed
from interpreter.lab.labels import label_of
from interpreter.lab.matches import Match, distinct_bots

DEAL, DECISION = "deal", "decision"


@frozen
class Cut:
    """Games were cut short after so many of a `unit`: deals, decisions or runs of a phase."""

    count: int
    unit: str
    label: str = label_of("unit")

    def __str__(self) -> str:
        if self.unit in (DEAL, DECISION):
            return counted(self.count, self.unit)
        return words.PHASES.format(self.count, name=self.label)

    def for_each(self, value: str) -> str:
        """Spells a value as that of one unit."""
        return words.FOR_EACH.get(self.unit, words.FOR_EACH_PHASE).format(
            value=value, name=self.label
        )


@frozen
class Setup:
    """`changed` are the settings that differ from the preset's. `others` are its other presets."""

    preset: str | None
    changed: tuple[tuple[str, str], ...]
    others: tuple[str, ...]
    seats: tuple[str, ...]
    cut: Cut | None = None
    decks: tuple[str | None, ...] = ()
    """The name of each seat's deck, if any was brought."""

    def heading(self) -> str:
        """For example: `Preset duo: one of 15 presets. 4 players, played by the skilled bot.`"""
        changed = [words.SETTING.format(name=name, value=value) for name, value in self.changed]
        mode = words.PRESET.format(name=self.preset) if self.preset else words.USUAL_MODE
        mode = words.MODE_WITH.format(mode=mode, settings=listed(changed)) if changed else mode
        if self.others:
            presets = counted(len(self.others) + bool(self.preset), "preset")
            mode = (words.ONE_OF if self.preset else words.BESIDE).format(
                mode=mode, presets=presets
            )
        bots = distinct_bots(self.seats)
        form = words.PLAYED_BY if len(bots) == 1 else words.PLAYED_BY_SEVERAL
        form = recorded.PLAYED_BY_PEOPLE if bots == [HUMAN] else form
        told = [f"{mode}."] if self.preset or changed or self.others else []
        told.append(form.format(players=counted(len(self.seats), "player"), bots=listed(bots)))
        if self.decks:
            told.append(words.DECKS.format(decks=", ".join(n or words.NO_DECK for n in self.decks)))
        return " ".join([*told, words.CUT_SHORT.format(cut=self.cut)] if self.cut else told)


def setup_of(match: Match) -> Setup:
    return described(match.rulebook.outline, match.settings, match.seats, cut_of(match))


def described(
    outline: Outline, settings: Settings, seats: Sequence[str], cut: Cut | None = None
) -> Setup:
    """An option named `mode` is always given, since it says which game this is."""
    preset = outline.preset(settings.preset).options if settings.preset else {}
    usual = {each.name: preset.get(each.name, each.default) for each in outline.questions}
    changed = tuple(
        (name, written(value))
        for name, value in settings.values
        if value != usual.get(name) or (name == "mode" and not preset)
    )
    others = tuple(each.name for each in outline.presets if each.name != settings.preset)
    decks = tuple(deck.name if deck else None for deck in settings.decks)
    return Setup(settings.preset, changed, others, tuple(seats), cut, decks)


def cut_of(match: Match) -> Cut | None:
    if not match.cut:
        return None
    if (repeated := match.round) is None:
        return Cut(match.cut, DECISION)
    name = match.machine.program.routines[repeated.routine].name
    unit = DEAL if repeated.deals else name.replace("_", " ")
    return Cut(match.cut, unit, label=match.rulebook.document.translation.name(unit, "phase"))

"""Ranks a rulebook's rulings by how much another answer changes play: `rulings --impact`."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import islice

from attrs import evolve, field, frozen

from dsl import Deck, Question, Settings, SettingsError
from dsl.checker.brought_decks import DeckError
from dsl.describing import Describer
from dsl.settings.values import Answer, written
from interpreter.api.rulebook import Rulebook
from interpreter.bots import SKILLED
from interpreter.engine.backends import Backend
from interpreter.lab.budget import Deadline
from interpreter.lab.diff.comparison import USUAL_SECONDS
from interpreter.lab.diff.paired_games import PairedGames
from interpreter.lab.joint_plans import joint_plan
from interpreter.lab.matches import Match
from interpreter.lab.metrics.paired_statistics import MIN_STEADY_GAMES, MetricShift
from interpreter.lab.metrics.significance import MAIN_RISK
from interpreter.lab.plans import Plan
from interpreter.lab.series import PlayedGames
from interpreter.lab.settings_search import RulingSearch, as_flags, other_answers, started
from interpreter.lab.setups import Setup, setup_of
from interpreter.lab.shared_modules import shared
from interpreter.support.json_output import NOT_IN_JSON
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

MAX_SETTINGS_TRIED = 3
"""An answer that changes no game is tried under this many settings that read it."""


@frozen
class AnswerImpact:
    """What one answer changes, compared with the ruling's default.

    `settings` has the default, and `flags` gives those settings. Both are None if no game reads the
    answer. It is not `tried` if Ctrl-C came before its first game. `games_unlike` had another
    length, winner or score. `impact` is the largest significant shift, in standard deviations.
    """

    answer: str
    flags: tuple[str, ...] | None = None
    tried: bool = True
    games: int = 0
    games_unlike: int = 0
    impact: float = 0.0
    metrics: tuple[MetricShift, ...] = ()
    setup: Setup | None = None
    settings: Settings | None = field(default=None, metadata=NOT_IN_JSON)

    @property
    def weight(self) -> tuple[float, float, bool]:
        """The sort key. An extra shuffle changes every game and no metric, so impact is first."""
        return self.impact, self.games_unlike / (self.games or 1), self.games > 0


@frozen
class RulingImpact:
    """A ruling's other answers, the largest impact first. Invented content has none."""

    ruling: Question = field(metadata=NOT_IN_JSON)
    impact: float
    answers: tuple[AnswerImpact, ...]


def rank_rulings(
    rulebook: Rulebook,
    settings: Settings,
    *,
    seed: int,
    only: str | None = None,
    seconds: float | None = None,
    games: int | None = None,
    seats: Sequence[str] = (),
    progress: Progress = no_progress,
    workers: Workers | None = None,
    backend: Backend | None = None,
) -> tuple[list[RulingImpact], bool]:
    """Plays each other answer of each ruling, or `only` one, against its default, and ranks them.

    Each answer is tried under `settings` if they read it, and else under others that do. Each
    gets `games`, or else they share the `seconds` or the usual work. Ctrl-C gives the ranking so
    far, and the second result says whether that happened.
    """
    rulings = Describer(rulebook.document, settings).outline.rulings
    # One ruling alone gets the share that it would among all, and so the same bots.
    answers_in_all = sum(len(other_answers(each)) for each in rulings)
    rulings = tuple(each for each in rulings if only in (None, each.name))
    workers = workers or Workers(1)
    asked = [(ruling, answer) for ruling in rulings for answer in other_answers(ruling)]
    rulebook.machine(settings)  # It reports a fault in a deck.
    search = RulingSearch(rulebook.document, first=[settings])
    comparisons: list[list[PairedGames]] = [[] for _ in asked]
    rules = shared(
        rulebook, frozenset(ruling.name for ruling, _ in asked), evolve(settings, decks=())
    )
    plans: dict[Settings, Plan] = {}
    known = defaultdict[Settings, dict[range, PlayedGames]](dict)
    share, settled = (seconds / USUAL_SECONDS if seconds else 1) / (answers_in_all + 1), 0

    def paired(default: Settings, other: Settings) -> tuple[PairedGames, Plan]:
        """The answers under one default share its plan and its games."""
        old, new = (Match(rules, n, seats or [SKILLED], backend=backend) for n in (default, other))
        if games or seconds:
            old, new = (
                each.sized_for(games and games * len(asked), seconds or 0) for each in (old, new)
            )
        planned = Plan(old, games or 1, 0)
        if not (games or (seconds and seats)):
            if default not in plans:
                plans[default] = joint_plan([old], not seats, share)
            old, new = map(plans[default].applied_to, (old, new))
            planned = plans[default]
        risk = MAIN_RISK / len(asked)
        return PairedGames(old, new, seed, known=known[default], risk=risk), planned

    with workers.interruptible() as interruption:
        for (ruling, answer), held in zip(asked, comparisons, strict=True):
            playable = (
                paired(*both)
                for default, other in search.where_read(ruling, answer)
                if started(rulebook.outline, default.players, default.preset, default.options)
                if (both := _with_decks(rules, (default, other), settings.decks))
            )
            for pairs, planned in islice(playable, MAX_SETTINGS_TRIED):
                held.append(pairs)
                if seconds and not games:
                    _ = pairs.frees_gil  # Compiling takes none of the answer's time.
                    playing = pairs.play(workers, None, Deadline(seconds / len(asked)))
                elif games:
                    playing = pairs.play(workers, games)
                else:
                    playing = pairs.play_until_clear(workers, planned)
                for _ in playing:
                    progress((settled + min(1, pairs.games / planned.games)) / len(asked))
                # A few games do not show that the answer is idle here, and each try costs work.
                if pairs.unlike or (not games and pairs.games < MIN_STEADY_GAMES):
                    break
            settled += 1
    found: dict[str, list[AnswerImpact]] = {ruling.name: [] for ruling in rulings}
    for number, ((ruling, answer), held) in enumerate(zip(asked, comparisons, strict=True)):
        found[ruling.name].append(_impact(answer, held, number < settled))
    ranked = []
    for ruling in rulings:
        answers = sorted(found[ruling.name], key=lambda each: each.weight, reverse=True)
        ranked.append(RulingImpact(ruling, answers[0].impact if answers else 0.0, tuple(answers)))
    ranked.sort(key=lambda each: [answer.weight for answer in each.answers[:1]], reverse=True)
    return ranked, interruption.happened


def _with_decks(
    rules: Rulebook, pair: Sequence[Settings], decks: Sequence[Deck | None]
) -> Sequence[Settings]:
    """Both settings with those decks, or nothing if either refuses one."""
    try:
        seated = [rules.outline.with_decks(each, decks) for each in pair]
        for settings in seated if decks else ():
            rules.machine(settings)
    except (SettingsError, DeckError):
        return ()
    return seated


def _impact(answer: Answer, comparisons: list[PairedGames], settled: bool) -> AnswerImpact:
    """The impact under the first settings that changed a game, or else under the first played."""
    if not (played := [each for each in comparisons if each.games]):
        return AnswerImpact(written(answer), tried=settled)
    shown = next((each for each in played if each.unlike), played[0])
    metrics = shown.metrics()
    return AnswerImpact(
        answer=written(answer),
        flags=tuple(as_flags(shown.old.rulebook.outline, shown.old.settings)),
        games=shown.games,
        games_unlike=shown.unlike,
        impact=max((each.least_effect for each in metrics), default=0.0),
        metrics=metrics,
        setup=setup_of(shown.old),
        settings=shown.old.settings,
    )

"""The record that `simulate --json` prints: a playtest's report, with its headline flattened."""

from collections.abc import Sequence

from attrs import asdict, field, fields_dict, frozen

from interpreter.lab.metrics.estimates import Figure
from interpreter.lab.metrics.headline import FirstPlayer, Length, Measure, Stop, Wins
from interpreter.lab.playtest import report as results
from interpreter.lab.playtest.export import Replay
from interpreter.support.json_output import INLINE


@frozen
class StoppedGame:
    """A game that did not finish, and the command that plays it again."""

    seed: int
    seats: tuple[str, ...]
    command: str


@frozen
class FaultOutput:
    """A fault, the number of games that it stopped, and the first of them."""

    diagnostic: dict[str, str | int] = field(metadata=INLINE)
    lines: Sequence[int]
    count: int
    first: StoppedGame = field(metadata=INLINE)


@frozen(kw_only=True)
class PlaytestOutput:
    """`unfinished` counts the games that reached the cap on decisions."""

    title: str
    seed: int
    seats: tuple[str, ...]
    options: dict[str, str]
    interrupted: bool
    findings: tuple[results.Finding, ...]
    games_asked: int
    games: int
    finished: int
    unfinished: int
    first_unfinished: StoppedGame | None
    faults: list[FaultOutput]
    wins: list[int]
    bot_wins: tuple[int, ...]
    draws: int
    no_winner: int
    mean_scores: list[float | None]
    mean_decisions: float | None
    most_decisions: int
    by_seat: tuple[Wins, ...]
    by_team: tuple[Wins, ...]
    by_bot: tuple[Wins, ...]
    first_player: FirstPlayer | None
    draw_share: Figure | None
    no_winner_share: Figure | None
    length: Length | None
    measures: tuple[Measure, ...]
    skill: results.Skill | None
    skill_unfinished: int
    watched: int
    lead: results.Lead | None
    choices: results.ChoiceFigures | None
    endings: tuple[results.EndingShare, ...]
    cards: tuple[results.Usage, ...]
    traits: tuple[results.Usage, ...]
    actions: tuple[results.Usage, ...]
    absent_cards: tuple[str, ...]
    seconds: float


def playtest_output(report: results.PlaytestReport, replay: Replay) -> PlaytestOutput:
    def first_of(stop: Stop) -> StoppedGame:
        return StoppedGame(stop.seed, stop.seats, replay(stop))

    figures, length = report.headline, report.headline.length
    endless = next((stop for stop in figures.stops if stop.fault is None), None)
    scores: list[float | None] = [each.score.value for each in figures.seats]
    values = asdict(figures, recurse=False) | asdict(report, recurse=False)
    values |= {
        "options": dict(report.options),
        "unfinished": endless.count if endless else 0,
        "first_unfinished": first_of(endless) if endless else None,
        "faults": [
            FaultOutput(
                stop.fault.diagnostic.as_json(), stop.fault.lines, stop.count, first_of(stop)
            )
            for stop in figures.stops
            if stop.fault
        ],
        "wins": [each.count for each in figures.seats] or [0] * len(report.seats),
        "mean_scores": scores or [None] * len(report.seats),
        "mean_decisions": length.mean.value if length else None,
        "most_decisions": length.most if length else 0,
        "by_seat": figures.seats,
        "by_team": figures.teams,
        "by_bot": figures.bots,
        "seconds": round(report.seconds, 4),
    }
    # Every other field is the report's or the headline's field of the same name.
    return PlaytestOutput(**{name: values[name] for name in fields_dict(PlaytestOutput)})

"""`simulate --matchups`: plays each deck against each other, from every seat."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import permutations

from attrs import evolve, field, frozen

from dsl import Deck, Settings
from interpreter.api.rulebook import Rulebook
from interpreter.bots import SKILLED
from interpreter.catalogue import matchups as words
from interpreter.catalogue.formats import listed, percent
from interpreter.engine.backends import Backend
from interpreter.kernel.chance import SAMPLE, derive
from interpreter.lab.labels import label_of
from interpreter.lab.matches import MAX_DECISIONS, Match
from interpreter.lab.metrics.estimates import MIN_GAMES, RISK, Figure, share
from interpreter.lab.metrics.headline import HeadlineFigures, Stop
from interpreter.lab.plans import plan
from interpreter.lab.playtest.games import Games
from interpreter.lab.playtest.report import Finding, Tone
from interpreter.lab.setups import Setup, setup_of
from interpreter.support.json_output import NOT_IN_JSON
from interpreter.support.progress import Progress, no_progress
from interpreter.support.workers import Workers

Lineup = tuple[int, ...]
"""For each side, the number of its deck."""


class MatchupsError(ValueError):
    """The game or the decks leave nothing to compare."""


@frozen
class Matchup:
    """The `share` of finished games that `deck` won outright, where each rival had `against`."""

    deck: str
    against: str
    share: Figure
    wins: int


@frozen
class DeckShare:
    """The same over all the other decks."""

    deck: str
    share: Figure


@frozen
class DeckStop:
    """Games of one seating of decks that did not finish."""

    stop: Stop
    decks: tuple[Deck | None, ...]


@frozen
class MatchupReport:
    """`games` counts all, and `even_share` is what each deck would win if none were stronger."""

    title: str
    seed: int
    setup: Setup
    games: int
    interrupted: bool
    even_share: float
    decks: tuple[DeckShare, ...]
    matchups: tuple[Matchup, ...]
    findings: tuple[Finding, ...]
    names: tuple[str, ...] = field(metadata=NOT_IN_JSON)
    stops: tuple[DeckStop, ...] = field(metadata=NOT_IN_JSON)
    label: str = label_of("title")
    labels: tuple[str, ...] = label_of("names")


def matchups(
    rulebook: Rulebook,
    settings: Settings,
    decks: Sequence[Deck | None] = (),
    seats: Sequence[str] = (),
    games: int | None = None,
    seed: int = 0,
    workers: Workers | None = None,
    progress: Progress = no_progress,
    *,
    max_decisions: int = MAX_DECISIONS,
    backend: Backend | None = None,
) -> MatchupReport:
    """`games` are for each pair of `decks`, by default the rulebook's own.

    After Ctrl-C, the report is of the games so far. Raises MatchupsError, SettingsError or
    RulebookError.
    """
    entered, workers = _entered(rulebook, settings, decks), workers or Workers(1)
    sides = Match(rulebook, settings).sides
    count = len(set(sides))
    if count < 2:
        raise MatchupsError(words.NO_RIVALS)
    pairs = {
        (deck, other): [
            tuple(deck if n == side else other for n in range(count)) for side in range(count)
        ]
        for deck, other in permutations(range(len(entered)), 2)
    }
    lineups = list(dict.fromkeys(lineup for each in pairs.values() for lineup in each))

    def match_of(lineup: Lineup, bots: Sequence[str]) -> Match:
        seated = evolve(settings, decks=tuple(entered[lineup[side]] for side in sides))
        return Match(rulebook, seated, bots, max_decisions, backend)

    first, played = match_of(lineups[0], seats or [SKILLED]), dict[Lineup, Games]()
    with workers.interruptible() as interruption:
        each = 0 if games is None else -(-games // count)
        if games is None or not seats:
            planned = plan(first, choose_bot=not seats, may_cut=False)
            first, each = planned.match, each or max(planned.games // len(lineups), MIN_GAMES)
        for number, lineup in enumerate(lineups):

            def advance(done: float, before: int = number) -> None:
                progress((before + done) / len(lineups))

            # Each has seeds of its own, since the intervals take all games as independent.
            match, own = match_of(lineup, first.seats), derive(seed, SAMPLE, number)
            played[lineup] = Games(match, own, each, workers, advance)
            played[lineup].play(each)
    figures = {lineup: series.totals.headline() for lineup, series in played.items()}
    names, translation = _names(entered), rulebook.document.translation
    labels = {name: translation.name(name, "deck") for name in names}
    found = tuple(
        matchup
        for (deck, other), seatings in pairs.items()
        if (matchup := _matchup(names[deck], names[other], [figures.get(n) for n in seatings]))
    )
    finished = sum(each.share.games for each in found)
    even = sum(each.wins for each in found) / finished if finished else 1 / count
    return MatchupReport(
        title=rulebook.outline.title,
        seed=seed,
        setup=evolve(setup_of(first), decks=()),
        games=sum(each.games for each in figures.values()),
        interrupted=interruption.happened,
        even_share=even,
        decks=tuple(DeckShare(name, n) for name in names if (n := _overall(name, found, RISK))),
        matchups=found,
        findings=_findings(labels, found, even),
        names=names,
        label=translation.plain(rulebook.outline.title),
        labels=tuple(labels.values()),
        stops=_stops(played, figures),
    )


def _entered(rulebook: Rulebook, settings: Settings, decks: Sequence[Deck | None]) -> list[Deck]:
    """A lone deck meets the rulebook's own. Each is checked before any game is played."""
    outline = rulebook.outline
    if (declared := outline.deck_names(settings)) is None:
        raise MatchupsError(words.NO_DECKS)
    given = [deck for deck in decks if deck is not None]
    given += map(Deck, declared if len(given) < 2 else ())
    entered = list(dict.fromkeys(outline.with_decks(settings, [n]).decks[0] for n in given))
    if len(entered) < 2:
        raise MatchupsError(words.TOO_FEW)
    for deck in entered:
        rulebook.deck_faces(settings, deck)
    return list(filter(None, entered))


def _names(decks: Sequence[Deck]) -> tuple[str, ...]:
    """Files with one name are told apart by their paths."""
    uses = Counter(deck.name for deck in decks)
    return tuple(deck.file if deck.file and uses[deck.name] > 1 else deck.name for deck in decks)


def _matchup(deck: str, against: str, by_side: Sequence[HeadlineFigures | None]) -> Matchup | None:
    """None until it has been played from every side, since a seat may have an edge."""
    wins = finished = 0
    for side, figures in enumerate(by_side):
        if figures is None or not figures.finished:
            return None
        wins += (figures.teams or figures.seats)[side].count
        finished += figures.finished
    return Matchup(deck, against, share(wins, finished), wins)


def _overall(deck: str, found: Sequence[Matchup], risk: float) -> Figure | None:
    own = [each for each in found if each.deck == deck]
    games = sum(each.share.games for each in own)
    return share(sum(each.wins for each in own), games, risk) if own else None


def _findings(
    names: Mapping[str, str], found: Sequence[Matchup], even: float
) -> tuple[Finding, ...]:
    """The risk is shared among all that are tested, so that luck seldom makes any one of them.

    `names` has the label of each deck.
    """
    risk, told = RISK / (len(names) + len(found)), list[Finding]()
    for name in names if len(names) > 2 else ():
        if (figure := _overall(name, found, risk)) and figure.excludes(even):
            form = words.STRONG if figure.value > even else words.WEAK
            text = form.format(deck=names[name], share=percent(figure.value), even=percent(even))
            told.append(Finding("decks", Tone.PROBLEM, text))
    for name in names:
        beaten = [
            words.BEATEN.format(deck=names[each.against], share=percent(each.share.value))
            for each in found
            if each.deck == name and each.share.value > even
            if share(each.wins, each.share.games, risk).excludes(even)
        ]
        if beaten:
            text = words.BEATS.format(deck=names[name], decks=listed(beaten))
            told.append(Finding("matchups", Tone.NOTE, text))
    return tuple(told) or ((Finding("matchups", Tone.UNSURE, words.NONE_CLEAR),) if found else ())


def _stops(
    played: dict[Lineup, Games], figures: dict[Lineup, HeadlineFigures]
) -> tuple[DeckStop, ...]:
    """One for each cause, with the first seating that met it."""
    causes: dict[object, DeckStop] = {}
    for lineup, each in figures.items():
        for stop in each.stops:
            none_yet = DeckStop(evolve(stop, count=0), played[lineup].match.settings.decks)
            known = causes.get(stop.place, none_yet)
            counted = evolve(known.stop, count=known.stop.count + stop.count)
            causes[stop.place] = evolve(known, stop=counted)
    return tuple(causes.values())

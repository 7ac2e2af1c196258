"""PettingZoo's turn-by-turn (AEC) interface to a `Game`."""

import operator
import warnings
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from gymnasium.utils import EzPickle
from pettingzoo import AECEnv

from dsl import Settings
from dsl.languages import ENGLISH, speaking
from dsl.limits import MAX_NUMBER
from dsl.text.joining import joined
from interpreter.api.decisions import Choice, RefusedChoice
from interpreter.api.game import Game, checked_seed
from interpreter.api.results import Result
from interpreter.api.rulebook import Rulebook
from interpreter.catalogue import learning as words
from interpreter.engine.questions import Question
from interpreter.kernel.chance import SERIES, derive
from interpreter.kernel.driver import ask_of, seen_from
from interpreter.kernel.state import PLAYER, SITE
from interpreter.lab.matches import sides_of
from interpreter.learning.actions import ActionSpace
from interpreter.learning.observations import BOUND, ObservationEncoder, OpenQuestion
from interpreter.learning.rendering import render_view
from interpreter.records.log import ReaderLog
from interpreter.records.views import Json, shared_view
from interpreter.records.wording import MessageFormatter

REWARDS = ("win", "score")
RENDER_MODES = ("ansi", "human")


class Environment(AECEnv, EzPickle):  # type: ignore[misc]
    """The environment that `interpreter.environment` makes. The agent `player_0` has seat 0.

    An eliminated player is asked nothing, but leaves only at the end: their team may still win.
    """

    def __init__(
        self,
        rulebook: Rulebook,
        settings: Settings,
        reward: str,
        max_decisions: int,
        numbers: range,
        spare_actions: int,
        render_mode: str | None,
    ) -> None:
        AECEnv.__init__(self)
        given = rulebook, settings, reward, max_decisions, numbers, spare_actions, render_mode
        EzPickle.__init__(self, *given)
        _require_one_of("reward", reward, REWARDS)
        _require_one_of("render_mode", render_mode, (*RENDER_MODES, None))
        _require_positive(max_decisions=max_decisions, spare_actions=spare_actions)
        if not isinstance(numbers, range):
            raise TypeError(words.NOT_A_RANGE.format(given=numbers))
        self.rulebook = rulebook
        self.settings = settings
        self.render_mode = render_mode
        self.metadata = {
            "name": rulebook.outline.title,
            "render_modes": list(RENDER_MODES),
            "is_parallelizable": False,
        }
        self.possible_agents = [f"player_{seat}" for seat in range(settings.players)]

        self._machine = machine = rulebook.machine(settings)
        self._actions = ActionSpace(machine, numbers, spare_actions)
        self._encoder = ObservationEncoder(machine, self._actions)
        self.action_names = self._actions.names
        self.observation_names = self._encoder.names
        self.action_spaces = {a: spaces.Discrete(len(self.action_names)) for a in self._seats()}
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats()}

        self._reward = reward
        self._sides = sides_of(machine)
        self._max_decisions = max_decisions
        self._game: Game | None = None
        self._seed: int | None = None
        self._games = self._steps = self._page = self._rendered_lines = 0
        self._questions: dict[int, OpenQuestion | None] = {}
        self._logs: dict[int, ReaderLog] = {}

    @property
    def game(self) -> Game:
        """The game in play, which hides nothing. Read it, but move only by `step`."""
        if self._game is None:
            raise RuntimeError(words.NOT_RESET)
        return self._game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Starts a new game.

        A seed plays the game that `Rulebook.start` plays with it, and fixes those that follow.
        With `options={"game": game}`, play goes on from a copy of a game of the same settings.
        """
        if seed is not None:
            self._seed, self._games = checked_seed(seed), 0
        if (position := (options or {}).get("game")) is not None:
            self._game = self._copy_of(position)
        else:
            own = self._seed
            if own is not None and self._games:
                own = derive(own, SERIES, self._games)
            settings = self.settings
            self._game = self.rulebook.start(
                settings.players, settings.preset, settings.options, own, decks=settings.decks
            )
            self._games += 1
        self._steps = self._page = self._rendered_lines = 0
        self._logs = {}
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[0]
        self._advance()

    @speaking(ENGLISH.code)
    def observe(self, agent: str) -> dict[str, Any]:
        """The agent's observation and action mask. The mask is empty unless it is to act."""
        seat, mask = self._seats()[agent], np.zeros(len(self.action_names), np.int8)
        asked = self._question(seat)
        if asked is not None and agent == self.agent_selection:
            mask[list(asked.assigned)] = 1
        return {"observation": self._encoder.encode(self._view(seat), asked), "action_mask": mask}

    def choices(self) -> dict[int, Choice | None]:
        """The choice that each action on offer takes now, and None for `more`."""
        decision = self.game.decision
        if decision is None or (asked := self._question(decision.player)) is None:
            return {}
        pairs = sorted(asked.assigned.items())
        return {action: None if n is None else decision.choices[n] for action, n in pairs}

    def step(self, action: SupportsIndex | None) -> None:
        """Takes an action. If that raises RefusedChoice or PlayFault, nothing has changed."""
        game, agent = self.game, self.agent_selection
        if not self.agents:
            raise RuntimeError(words.OVER)
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        offered = self.choices()
        number = operator.index(action) if isinstance(action, SupportsIndex) else None
        if number is None or number not in offered:
            allowed = joined(list(map(str, offered)), "or")
            raise RefusedChoice(
                words.NOT_OFFERED.format(action=action, agent=agent, allowed=allowed)
            )
        if (choice := offered[number]) is None:
            self._page += 1
        else:
            game.choose(choice)
            self._page = 0
        self._steps += 1
        self._advance()

    def render(self) -> str | None:
        """What a spectator sees: the log since the last drawing, then the table or the result."""
        if self.render_mode is None:
            warnings.warn(words.NO_RENDER_MODE, stacklevel=2)
            return None
        view = self.game.view(None, self._rendered_lines)
        self._rendered_lines = view["log_end"]
        return render_view(view, on_screen=self.render_mode == "human")

    def close(self) -> None:
        """Does nothing, since it holds no window, file or process."""

    def _seats(self) -> dict[str, int]:
        return {agent: seat for seat, agent in enumerate(self.possible_agents)}

    def _view(self, seat: int) -> Json:
        """It is never translated, since an observation's entries go by the rulebook's own names."""
        session = self.game._session
        if seat not in self._logs:
            self._logs[seat] = ReaderLog(MessageFormatter(session.machine.program, seat))
        seen = shared_view(session.machine, session.traced(), self._logs[seat], MAX_NUMBER)
        return {"reader": seat, **seen}

    def _observation_space(self) -> spaces.Dict:
        shape = (len(self.observation_names),)
        return spaces.Dict(
            observation=spaces.Box(-BOUND, BOUND, shape, np.float32),
            action_mask=spaces.Box(0, 1, (len(self.action_names),), np.int8),
        )

    def _copy_of(self, game: object) -> Game:
        fits = isinstance(game, Game) and game.rulebook.document == self.rulebook.document
        if not (isinstance(game, Game) and fits and game.settings == self.settings):
            raise ValueError(words.OTHER_GAME)
        copy = game.clone()
        copy.names = ()  # Observations know the players by their plain names.
        return copy

    def _advance(self) -> None:
        self._questions = {}
        if (result := self.game.result) is not None:
            self.rewards = dict(zip(self.agents, self._final_rewards(result), strict=True))
            self._accumulate_rewards()
            self.terminations = dict.fromkeys(self.agents, True)
            for seat, agent in enumerate(self.agents):
                self.infos[agent] = {"won": seat in result.winners, "score": result.scores[seat]}
        elif (decision := self.game.decision) is not None:
            self.truncations = dict.fromkeys(self.agents, self._steps >= self._max_decisions)
            self.agent_selection = self.possible_agents[decision.player]
        if self.render_mode == "human":
            self.render()

    def _final_rewards(self, result: Result) -> list[float]:
        scoring = self._machine.program.scoring
        if self._reward == "score":
            return [float(-n if scoring and scoring.lowest_wins else n) for n in result.scores]
        sides = self._sides
        is_shared, winning = len(set(sides)) == 1, {sides[seat] for seat in result.winners}
        if not winning:
            return [-1.0 if is_shared else 0.0 for _ in sides]
        prize = 1.0 if len(winning) == 1 else 0.0
        return [prize if seat in result.winners else -1.0 for seat in range(len(sides))]

    def _question(self, seat: int) -> OpenQuestion | None:
        if seat not in self._questions:
            self._questions[seat] = self._read_question(seat)
        return self._questions[seat]

    def _read_question(self, seat: int) -> OpenQuestion | None:
        session = self.game._session
        branch = next((branch for branch, ask in session.asks() if ask[PLAYER] == seat), None)
        if branch is None:
            return None
        state = session.traced()
        ask, own = ask_of(state, branch), seen_from(state, branch)
        offered = self._actions.offered(own, ask)
        # Another seat's page would give away which choices it is looking at.
        page = self._page if self.possible_agents[seat] == self.agent_selection else 0
        return OpenQuestion(
            ask[SITE],
            Question(session.machine, state, branch).prompt(),
            offered,
            self._actions.picked(own, ask),
            self._actions.assign(offered, page),
        )


def _require_one_of(name: str, given: object, allowed: tuple[str | None, ...]) -> None:
    if given not in allowed:
        listed = joined(list(map(repr, allowed)), "or")
        raise ValueError(words.NOT_ONE_OF.format(name=name, allowed=listed, given=given))


def _require_positive(**numbers: object) -> None:
    for name, given in numbers.items():
        if not isinstance(given, int) or given < 1:
            raise ValueError(words.NOT_POSITIVE.format(name=name, given=given))

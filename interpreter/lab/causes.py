"""The cause of one line of the story: the rules that led to it, with their texts and numbers."""

from collections.abc import Iterator, Sequence

from dsl import typed
from dsl.describing import Describer
from dsl.text.printable import printable
from dsl.text.spelling import titled
from interpreter.api.game import Game, Reader
from interpreter.api.story import story_of, tellings
from interpreter.catalogue import exploring as words
from interpreter.catalogue import play
from interpreter.catalogue import story as story_words
from interpreter.engine.causes import Cause, CauseTracker
from interpreter.engine.tracing.messages import CardSeen, LogLine, Phrase
from interpreter.engine.tracing.sight import trace_of
from interpreter.engine.tracing.trace import ExplanationLog, Fired, Purpose
from interpreter.lab.examples.positions import Origin
from interpreter.lab.reasons import ReasonBuilder, StepReason, formatter_for, play_steps
from interpreter.records.citations import describe_fired_rule
from interpreter.records.wording import MessageFormatter

_CHOICES = (Phrase.TOOK, Phrase.CHOSE, Phrase.PASSED)


def causes_of(game: Game, reader: Reader, line: int) -> list[StepReason]:
    """For the story's line that tells this line of the reader's log. The nearest rule is first.

    Raises ValueError if the reader cannot read that line.
    """
    story = story_of(game, reader)
    if not len(story.tellings) - len(tellings(game, reader)) <= line < len(story.tellings):
        raise ValueError(words.NO_LOG_LINE.format(number=line))
    wanted = story.numbers[story.tellings[line].line : story.end_of(line)]
    origin = Origin.of(game)
    machine = origin.machine(explain=True)
    state, tracker = origin.initial_state(machine), CauseTracker(machine.program, wanted)
    trace_of(state).explanation_log = explanation_log = ExplanationLog(state, tracker)
    for _ in play_steps(origin, machine, state, game.history):
        explanation_log.entries.clear()
        if trace_of(state).log.length > wanted[-1]:
            break
    writer = _CauseWriter(game, formatter_for(machine, reader, game.names, game.rulebook.document))
    lines = [each for each in trace_of(state).log.since(wanted[0]) if each.number in wanted]

    def reasons(lines: list[LogLine]) -> list[StepReason]:
        return [
            n for each in lines for n in writer.reasons(each, tracker.causes.get(each.number, ()))
        ]

    # A choice has no cause but its player, so it gives way to what it did.
    found = reasons([each for each in lines if each.message.template not in _CHOICES])
    if set(found) <= {_withheld()}:
        found = reasons([each for each in lines if each.message.template in _CHOICES]) + found
    if lines[-1].message.template is Phrase.GAME_ENDED:
        found += writer.builder.scores(machine, state)
    return _without_repeats(found)


def _withheld() -> StepReason:
    return StepReason(Purpose.RULE.value, play.WORDS["withheld"], "", 0, "")


def _without_repeats(reasons: list[StepReason]) -> list[StepReason]:
    """A rule's text is given once, however many of its statements are."""
    kept, seen = [], set()
    for each in dict.fromkeys(reasons):
        text = "" if each.text in seen else each.text
        if text or each.rule:
            kept.append(StepReason(each.kind, text, each.file, each.line, each.rule, each.because))
        seen.add(each.text)
    return kept


class _CauseWriter:
    def __init__(self, game: Game, formatter: MessageFormatter) -> None:
        self._formatter = formatter
        self.builder = ReasonBuilder(game.rulebook.document, formatter)
        self._describer = Describer(game.rulebook.document, game.settings)
        self._declarations = {each.span: each for each in self._describer.in_force}

    def reasons(self, line: LogLine, chain: Sequence[Cause]) -> Iterator[StepReason]:
        formatter = self._formatter
        if line.message.template is Phrase.TOOK:
            name = line.message.arguments[1]
            action = next(each for each in formatter.program.routines if each.name == name)
            text = _described(formatter.name(action.name, "action"), self._description(action))
            yield self.builder.at(action.span, Purpose.RULE, text)
            return
        running = [cause for cause in chain if not cause.is_over]
        if not all(formatter.is_among(cause.readers) for cause in running):
            yield _withheld()  # Even how deep the rules have gone could tell of the secret.
            return
        event: typed.Node | None = None
        for cause in reversed(chain):
            fired = cause.rule.what
            assert isinstance(fired, Fired)
            rule = fired.rule
            if isinstance(rule, typed.Hook) and cause.is_over:
                is_shown = formatter.program.routines[rule.routine] is event
            else:
                is_phase = isinstance(rule, typed.Routine) and rule.role is typed.Role.PHASE
                is_bare = not (cause.statement or self._description(rule) or cause.text)
                is_shown = not (is_phase or is_bare) or cause is running[-1]
                event = None if is_phase else rule
            if is_shown and formatter.is_among(cause.readers):
                yield from self._reason(cause, fired)

    def _reason(self, cause: Cause, fired: Fired) -> Iterator[StepReason]:
        formatter, rule = self._formatter, fired.rule
        unseen = (isinstance(n, CardSeen) and not formatter.face(n) for n in fired.arguments)
        if any(unseen) or not formatter.is_among(cause.rule.readers):
            fired = fired._replace(arguments=())
        entries = [each for each in cause.entries if formatter.is_among(each.readers)]
        if isinstance(rule, typed.Routine):
            text = _described(formatter.call(rule.name, fired.arguments), self._description(rule))
        elif rule.trait is not None:
            trait = formatter.program.traits[rule.trait]
            is_alone = fired.bearer is None or trait.of_card
            name = formatter.borne(
                None if is_alone else fired.bearer, formatter.trait_name(trait.name)
            )
            text = _described(name, formatter.sentence(cause.text) if cause.text else "")
        else:
            text = _described(describe_fired_rule(fired, formatter), self._description(rule))
        because = (self.builder.reason(each) for each in entries)
        brief = [StepReason(n.kind, n.text, "", 0, "", n.because) for n in because]
        yield self.builder.at(cause.statement or rule.span, Purpose.RULE, text, brief)

    def _description(self, rule: typed.Routine | typed.Hook) -> str:
        declaration = self._declarations.get(rule.span)
        return printable(self._describer.description(declaration)) if declaration else ""


def _described(rule: str, description: str) -> str:
    rule = titled(rule)
    return (
        story_words.STORY["described"].format(rule=rule, description=description)
        if description
        else rule
    )

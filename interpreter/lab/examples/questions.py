"""An open question as an example sees it, and the options that the example's words name."""

from collections.abc import Iterator, Sequence

from interpreter.engine.machine import Machine
from interpreter.engine.questions import Option, Question
from interpreter.engine.tracing.messages import Message, Part, Phrase, TraitSeen, ZoneSeen
from interpreter.kernel.driver import seen_from
from interpreter.kernel.state import State
from interpreter.records.labels import distinct_labels
from interpreter.records.wording import MessageFormatter


class ExampleQuestion:
    """One open question, worded with nothing hidden and with players named `p1`, `p2`…"""

    def __init__(self, machine: Machine, state: State, branch: int) -> None:
        program = machine.program
        self.branch = branch
        self._question = Question(machine, state, branch)
        self.seat = self._question.seat
        self.span = self._question.span
        self.options = self._question.options()
        self._formatter = MessageFormatter(program, None)
        self._short = MessageFormatter(
            program, None, [f"p{seat + 1}" for seat in machine.layout.seats]
        )
        self._own = MessageFormatter(program, self.seat)
        self.labels = distinct_labels(
            machine, seen_from(state, branch), self._formatter, self.options
        )

    def prompt(self) -> str:
        return self._own.sentence(self._question.prompt())

    def picked(self) -> int | None:
        """How many items are picked so far, if this question is for several."""
        match self._question.prompt():
            case Message(Phrase.PICK_SEVERAL, (_, tuple() as items, *_)):
                return len(items)
        return None

    def has_faulty_text(self) -> bool:
        """Whether its prompt or one of its labels has a fault."""
        return _has_faulty_text(
            (self._question.prompt(), *(option.label for option in self.options))
        )

    def matching(self, word: str) -> list[int]:
        """The indexes of the options that `word` names."""
        if word in self.labels:
            return [self.labels.index(word)]
        return self._matching(word, self.options)

    def reasons_against(self, word: str) -> list[str]:
        """Why each thing that `word` names is refused, as the player reads it."""
        refused = self._question.refusals()
        named = self._matching(word, [option for option, _ in refused])
        return [self._own.sentence(refused[index][1]) for index in named]

    def _matching(self, word: str, options: Sequence[Option]) -> list[int]:
        """Matches by label, then by any name of the option, then ignoring case."""
        labels = [{self._formatter.part(o.label), self._short.part(o.label)} for o in options]
        names = [
            {o.key, *self._names(o.label), *own} for o, own in zip(options, labels, strict=True)
        ]
        folded = [{name.casefold() for name in each} for each in names]
        for wanted, known in ((word, labels), (word, names), (word.casefold(), folded)):
            if found := [index for index, each in enumerate(known) if wanted in each]:
                return found
        return []

    def _names(self, label: Part) -> Iterator[str]:
        match label:
            case ZoneSeen():
                yield label.pattern or label.name
                yield from self._names(label.cards or ())
            case Message(Phrase.USE, (bearer, trait, text)):
                yield self._formatter.part(Message(Phrase.USE, (bearer, trait, None)))
                yield from self._names((bearer, trait) if text is None else (bearer, trait, text))
            case Message(Phrase.STANDS_FOR, arguments):
                yield from self._names(arguments)
            case TraitSeen():
                yield label.name
            case tuple():
                for item in label:
                    yield from self._names(item)
            case _:
                yield self._short.part(label)


def _has_faulty_text(part: Part) -> bool:
    if isinstance(part, Message):
        return part.template is Phrase.UNWORDED or _has_faulty_text(part.arguments)
    return isinstance(part, tuple) and any(map(_has_faulty_text, part))

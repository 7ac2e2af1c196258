"""Finds settings that switch on different combinations of variants, so that each is checked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from dsl import syntax
from dsl.diagnostics.diagnostic import Diagnostic, diagnose
from dsl.document import Document
from dsl.settings.outline import Outline, default_settings
from dsl.settings.values import Answer, Settings, SettingsError
from dsl.settings.variants import VariantPath, is_on, nested_declarations
from dsl.syntax import Variant

MAX_TRIALS = 300
"""How many sets of answers are tried in order to switch one variant on."""

MAX_PAIRS = 4
"""Each further combination of variants costs a whole check of the rulebook."""


def settings_to_check(document: Document) -> list[Settings]:
    """Settings that each switch on a different combination of variants, the defaults first.

    They cover the presets, the examples, every variant that can be on, and a few pairs besides.
    """
    return _SettingsSearch(document.outline).run()


def settings_with(outline: Outline, path: VariantPath) -> Settings:
    """Settings that switch these variants on, or the defaults if there are none such."""
    return _SettingsSearch(outline).switching_on(path)


def variants_never_on(document: Document, tried: Iterable[Settings]) -> list[Diagnostic]:
    """A warning for each outermost variant that none of the `tried` settings switch on."""
    paths = _variant_paths(document.outline)
    on = {id(path[-1]) for settings in tried for path in paths if _all_on(path, settings)}
    return [
        diagnose(document.source.name, last.name.span, "variant-never-on", variant=last.name.text)
        for *around, last in paths
        if id(last) not in on and all(id(variant) in on for variant in around)
    ]


def can_be_on_together(document: Document, variants: VariantPath) -> bool:
    """Whether some settings meet all their conditions, whatever a `require` says."""
    trials = _SettingsSearch(document.outline).trials([variant.condition for variant in variants])
    return any(_all_on(variants, trial) for trial in islice(trials, MAX_TRIALS))


def _variant_paths(outline: Outline) -> list[VariantPath]:
    everything = nested_declarations(outline.declarations)
    return [(*around, each) for each, around in everything if isinstance(each, Variant)]


def _all_on(variants: Iterable[Variant], settings: Settings) -> bool:
    return all(is_on(variant, settings) for variant in variants)


class _SettingsSearch:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        self.paths = _variant_paths(outline)
        self.found: dict[frozenset[int], Settings] = {}  # By the indexes of the paths that are on.

    def switching_on(self, path: VariantPath) -> Settings:
        self._keep(default_settings(self.outline))
        wanted = {at for at, each in enumerate(self.paths) if path and each[-1] is path[-1]}
        self._cover(wanted)
        covering = (settings for on, settings in self.found.items() if wanted <= on)
        return next(covering, next(iter(self.found.values())))

    def run(self) -> list[Settings]:
        outline = self.outline
        self._keep(default_settings(self.outline))
        if self.paths:
            for preset in outline.presets:
                self._try(outline.settle, None, preset.name)
            for example in outline.examples:
                self._try(outline.settle_example, example)
            for index in range(len(self.paths)):
                self._cover({index})
            self._cover_pairs()
        return list(self.found.values())

    def _try(self, settle: Callable[..., Settings], *arguments: object) -> bool:
        try:
            self._keep(settle(*arguments))
        except SettingsError:
            return False
        return True

    def _keep(self, settings: Settings) -> None:
        on = frozenset(at for at, path in enumerate(self.paths) if _all_on(path, settings))
        self.found.setdefault(on, settings)

    def _cover(self, wanted: set[int]) -> None:
        """Tries the answers that the variants read, and then also those that any `require` does."""
        if any(wanted <= on for on in self.found):
            return
        variants = [variant for index in wanted for variant in self.paths[index]]
        conditions = [variant.condition for variant in variants]
        inner = [each for variant in variants for each in variant.declarations]
        rules = [*inner, *self.outline.declarations]
        required = [rule.condition for rule in rules if isinstance(rule, syntax.Require)]
        for read in (conditions, conditions + required):
            for trial in islice(self.trials(read), MAX_TRIALS):
                if _all_on(variants, trial) and self._starts(trial):
                    return

    def _cover_pairs(self) -> None:
        """Tries pairs of variants, by adding the answers for one to the settings for the other."""
        enough = len(self.found) + MAX_PAIRS
        for first, second in islice(combinations(range(len(self.paths)), 2), MAX_TRIALS):
            if len(self.found) >= enough:
                return
            base = next((each for on, each in self.found.items() if first in on), None)
            over = next((each for on, each in self.found.items() if second in on), None)
            if base is None or over is None or any({first, second} <= on for on in self.found):
                continue
            read = _names(variant.condition for variant in self.paths[second])
            answers = base.options | {name: value for name, value in over.values if name in read}
            trial = self.outline.assume((over if "players" in read else base).players, answers)
            if _all_on(self.paths[first] + self.paths[second], trial):
                self._starts(trial)

    def _starts(self, trial: Settings) -> bool:
        return self._try(self.outline.settle, trial.players, None, trial.options)

    def trials(self, conditions: list[syntax.Expression]) -> Iterator[Settings]:
        """Every set of answers that `conditions` could tell apart. The first read varies most."""
        outline, names = self.outline, _names(conditions)
        numbers = [n.value for n in syntax.walk(*conditions) if isinstance(n, syntax.Number)]
        near = [number + step for number in numbers for step in (0, 1, -1)]
        choices: dict[str, Sequence[Answer]] = {}
        for question in sorted(outline.questions, key=lambda each: -names.get(each.name, -1)):
            if question.name in names:
                others = [*(question.range or ()), *near] if type(question.default) is int else []
                choices[question.name] = list(dict.fromkeys([*question.answers, *others]))
        counts = range(outline.least_players, outline.most_players + 1)
        for *answers, players in product(*choices.values(), counts):
            yield outline.assume(int(players), dict(zip(choices, answers, strict=True)))


def _names(conditions: Iterable[syntax.Expression]) -> dict[str, int]:
    """Each name that is read, and its rank in the order of reading."""
    read = (node.text for node in syntax.walk(*conditions) if isinstance(node, syntax.Name))
    return {name: rank for rank, name in enumerate(dict.fromkeys(read))}

"""The findings on cards, traits and actions, and on pairs of cards."""

from collections.abc import Iterator, Mapping, Sequence

from interpreter.catalogue import playtests as words
from interpreter.catalogue.formats import counted, listed, percent, points
from interpreter.lab.metrics.estimates import SMALL_RATE, Figure
from interpreter.lab.playtest.report import CLAIM, Basis, Finding, PlaytestReport, Tone, Usage
from interpreter.lab.playtest.weights import (
    GAMES_FOR_NEVER,
    Weighted,
    differ,
    in_100,
    least,
    most,
    weighted,
)

FAR_STRONGER = 2
"""Times the effect of the next card."""
_WEIGHTS, _MAX_ACTION_WEIGHT = {"cards": 1, "traits": 0.5, "actions": 0.2}, 5.5
"""Actions weigh least: that a random bad move loses is seldom news."""


def effects(report: PlaytestReport, topic: str) -> Iterator[Weighted]:
    usages: Sequence[Usage] = getattr(report, topic)
    tried, weight = _tried(usages), _WEIGHTS[topic]
    odd = [usage for usage in tried if usage.stands_out]
    if lone := next((usage for usage in odd if _is_lone(topic, usage, tried)), None):
        # Effects are relative, so beside such a card all the others lean the other way.
        usual = sorted(tried.values(), key=lambda figure: figure.value)[len(tried) // 2]
        odd = [n for n in odd if n is lone or differ(tried[n], usual, report.risk * CLAIM)]
    helpful = [usage for usage in odd if tried[usage].value > 0]
    harmful = [usage for usage in reversed(odd) if tried[usage].value < 0]
    for group, forms in ((helpful, words.HELPS), (harmful, words.HARMS)):
        if not group:
            continue
        usage, effect = group[0], tried[group[0]]
        text = _effect(topic, usage, effect) + _skill_changes(report, topic, usage, effect)
        if usage is lone:
            text = f"{forms[1].format(name=usage.label)} {text}"
        elif group[1:]:
            text += " " + forms[2].format(names=listed([each.label for each in group[1:]]))
        size = weight * (8 + 100 * least(effect)) * (1 if group is helpful else 0.6)
        size = min(size, _MAX_ACTION_WEIGHT) if topic == "actions" else size
        yield size, Finding(topic, Tone.PROBLEM if usage is lone else Tone.NOTE, text)
    if usages and not odd:
        yield _none_stands_out(topic, usages, report.watched)


def _is_lone(topic: str, usage: Usage, tried: Mapping[Usage, Figure]) -> bool:
    """Whether it is a card whose effect is far larger than any other's."""
    effect = tried[usage]
    # A ban is measured only where the card is wanted, so the others' bans count too.
    others = [
        max(abs(figure.value), abs(each.effects.get(usage.basis or Basis.USE, figure).value))
        for each, figure in tried.items()
        if each is not usage
    ]
    return (
        topic == "cards"
        and len(others) > 1
        and abs(effect.value) >= max(SMALL_RATE, FAR_STRONGER * max(others))
        and least(effect) > max(others)
    )


def _tried(usages: Sequence[Usage]) -> dict[Usage, Figure]:
    """The effects that come from fair trials, and have an interval."""
    return {
        n: n.effect for n in usages if n.effect and n.effect.bounds and n.basis is not Basis.USE
    }


def _effect(topic: str, usage: Usage, effect: Figure) -> str:
    cause = words.CAUSES[f"{topic}.{usage.basis}"].format(name=usage.label)
    form = (words.HELPS if effect.value > 0 else words.HARMS)[0]
    games = words.MORE_IN_100.format(count=points(abs(effect.value)))
    return form.format(cause=cause, games=games)


def _skill_changes(report: PlaytestReport, topic: str, usage: Usage, effect: Figure) -> str:
    """A further sentence, if random players get something else from it."""
    others: Sequence[Usage] = getattr(report.random_play, topic, ())
    same = next((n for n in others if (n.name, n.group) == (usage.name, usage.group)), None)
    other = same.effects.get(usage.basis) if same and usage.basis else None
    # Each of the three topics may say so of its best and its worst.
    if other is None or not differ(effect, other, report.risk * CLAIM / 6):
        return ""
    takes_skill = effect.value > 0 and effect.value > FAR_STRONGER * other.value
    form = words.TAKES_SKILL if takes_skill else words.EFFECT_AT_RANDOM
    games = round(100 * other.value)
    gain = words.GAINS["more" if games > 0 else "fewer" if games else "none"]
    return " " + form.format(gain=gain.format(count=abs(games)))


def _none_stands_out(topic: str, usages: Sequence[Usage], watched: int) -> Weighted:
    if not (tried := _tried(usages)):
        has_trials = any(usage.basis not in (Basis.USE, None) for usage in usages)
        forms = words.EFFECTS_TOO_FEW if has_trials else words.NO_TRIALS
        return weighted(0, topic, Tone.UNSURE, forms[topic])
    reach = max(map(most, tried.values()))
    if reach <= 2 * SMALL_RATE:
        forms, tone = words.NONE_ODD, Tone.FINE
    elif any(usage.basis is Basis.BAN and least(tried[usage]) > SMALL_RATE for usage in tried):
        forms, tone = words.NONE_ABOVE_OTHERS, Tone.FINE
    else:
        forms, tone = words.NONE_ODD_YET, Tone.UNSURE
    parts = {"reach": in_100(reach), "games": counted(watched, "game")}
    return weighted(5 * _WEIGHTS[topic], topic, tone, forms[topic], **parts)


def effects_at_random(report: PlaytestReport) -> Iterator[Weighted]:
    """The cards that stand out in random play alone, whose games are more and all fair trials."""
    told = {(each.name, each.group) for each in report.cards if each.stands_out}
    tried = _tried(report.random_play.cards if report.random_play else ())
    odd = [n for n in tried if n.stands_out and (n.name, n.group) not in told]
    if not (odd := sorted(odd, key=lambda usage: -least(tried[usage]))):
        return
    first = odd[0]
    text = words.AT_RANDOM.format(effect=_effect("cards", first, tried[first]))
    if others := [n.label for n in odd[1:] if (tried[n].value > 0) == (tried[first].value > 0)]:
        form = (words.HELPS if tried[first].value > 0 else words.HARMS)[2]
        text += " " + form.format(names=listed(others))
    weight = 0.5 * (8 + 100 * least(tried[first])) if not told else 3
    yield weight, Finding("cards", Tone.NOTE, f"{text} {words.NOT_SHOWN_BY_SKILL}")


def combinations(report: PlaytestReport) -> Iterator[Weighted]:
    at_random = report.random_play.combinations if report.random_play else ()
    if not (found := report.combinations or at_random):
        return
    pair = found[0]
    text = words.COMBINATION.format(
        one=pair.labels[0],
        other=pair.labels[1],
        gets=words.GETS[pair.basis],
        both=percent(pair.both.value),
        alone=percent(max(each.value for each in pair.alone)),
    )
    text += "" if report.combinations else " " + words.COMBINATION_AT_RANDOM
    if others := list({n.names: n.labels for n in found[1:] if n.names != pair.names}.values()):
        text += " " + words.ALSO_PAIRS.format(pairs=listed([" + ".join(n) for n in others]))
    gain = pair.both.value - pair.neither.value
    yield 8 + 100 * gain, Finding("combinations", Tone.NOTE, text)


def unused(topic: str, usages: Sequence[Usage]) -> list[Usage]:
    """The things that were never used.

    It skips a table of which no card is ever played, as in poker, since that is no oddity.
    """
    played = {usage.group for usage in usages if usage.used.value}
    return [n for n in usages if not n.used.value and (topic != "cards" or n.group in played)]


def never_used(report: PlaytestReport, topic: str) -> Iterator[Weighted]:
    usages, watched = getattr(report, topic), report.watched
    for available in (True, False):
        if names := [each.label for each in unused(topic, usages) if each.available == available]:
            form, weight = (words.UNUSED, 7.5) if available else (words.NEVER_THERE[topic], 5)
            tone, weight = (Tone.NOTE, weight) if watched >= GAMES_FOR_NEVER else (Tone.UNSURE, 1)
            count, games = counted(len(names), topic.removesuffix("s")), counted(watched, "game")
            yield weighted(weight, topic, tone, form, names=listed(names), count=count, games=games)

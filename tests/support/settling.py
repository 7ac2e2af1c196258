"""Compares the games of a settled rulebook with those of the original under `--set`."""

from random import Random

from interpreter import PlayFault, Rulebook


def transcript(rulebook, settings, seed, most=60):
    """All that the players are asked and told in a random game, as far as `most` decisions."""
    dice, seen = Random(seed), []
    try:
        game = rulebook.start(settings.players, options=settings.options, seed=seed)
        while game.decisions and len(seen) < most:
            decision = game.decisions[0]
            seen.append((decision.player, decision.prompt, [x.label for x in decision.choices]))
            game.choose(dice.randrange(len(decision.choices)))
    except PlayFault:
        return [*seen, "fault"]
    return [*seen, game.view("all")["log"], game.view("all")["result"]]


def assert_same_games(original, settled, settings, seeds, most=60):
    """`settled` is a Source, and `settings` those of the `original` with the answers in them."""
    new = Rulebook(settled)
    left = {each.name: settings[each.name] for each in new.outline.rulings + new.outline.options}
    own = new.outline.settle(settings.players, None, left)
    for seed in seeds:
        assert transcript(new, own, seed, most) == transcript(original, settings, seed, most), seed

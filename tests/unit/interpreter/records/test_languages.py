"""One game, read in several languages."""

import pytest

from interpreter import load, speaking
from interpreter.api.autosave import saved_game
from interpreter.api.story import tellings
from interpreter.players.suggestions import SuggestedPick, relabelled
from interpreter.records.grammar import third_person
from interpreter.records.saves.writing import save_text
from interpreter.records.story import told
from tests.support.commands import write_rules
from tests.support.small_rulebooks import labels, play, start
from tests.support.translations import translate

RULES = """
look colour = "red"
track pot = 0
setup
  create every Beast in stock
play
  for each player: turn
phase turn
  move top(stock) to me.hand
  take lay or rest "Your move."
  choose bet from 1 to 2 "Bet how many?"
  me.points += bet
  pot += 1
action lay(card from me.hand "Lay which?")
  move card to me.field
  change card.power by 1 this turn
action rest
  require me.points > 0 "You have not earned a rest."
  nothing
scoring
  "Points won": me.points
"""
FRENCH = [
    ("card", "Dog", "Chien"),
    ("column", "power", "force"),
    ("action", "lay", "poser"),
    ("action", "rest", "se reposer"),
    ("action lay: does", "{player}: lay {card}", "{player} met {card} en jeu"),
    ("prompt Bet how many?: does", "{player}: {answer}", "{player} mise {answer}"),
    ("zone", "stock", "talon"),
    ("zone hand: the", "the hand", "la main"),
    ("zone field: their", "their field", "son pré"),
    ("zone hand: their", "their hand", "sa main"),
    ("track points: amount", "{count} points", "{count} {count:point|points}"),
    ("", "Your move.", "À vous."),
    ("", "red", "rouge"),
    ("", "You have not earned a rest.", "Pas de repos."),
    ("", "Points won", "Points gagnés"),
]


@pytest.fixture(scope="module")
def translated(tmp_path_factory):
    path = write_rules(tmp_path_factory.mktemp("translated"), RULES)
    entries = (
        f'msgctxt "{context}"\n' * bool(context) + f'msgid "{english}"\nmsgstr "{french}"\n'
        for context, english, french in FRENCH
    )
    path.with_suffix(".fr.po").write_text("\n".join(entries), encoding="utf-8")
    return load(path)


def spaced(text):
    return text.replace("\u00a0", " ").replace("\u202f", " ")


def story(game, reader):
    return [spaced(each.text) for each in told(tellings(game, reader))]


def test_a_translation_gives_whole_sentences_and_articles(translated):
    game = play(translated.start(seed=1, names=["Alice", "Bob"]), "lay", "Dog", "2")
    with speaking("fr"):
        assert story(game, 1)[1:7] == [
            "Alice pioche Chien depuis le talon.",
            "Alice met Chien en jeu.",
            "Chien reçoit variation de force (1).",
            "Alice mise 2 (points : 2, pot : 1).",
            "Chien perd variation de force (1).",
            "Bob pioche Cat depuis le talon.",
        ]
        log = game.view(1)["log"]
    assert "Chien passe du talon à la main d’Alice." in log
    assert "Chien passe de la main d’Alice à son pré." in log


def test_two_readers_of_one_game_take_turns_in_two_languages(translated):
    game = translated.start(seed=1)
    decision = game.decision
    for _ in range(2):
        with speaking("fr"):
            assert (decision.prompt, labels(decision)) == ("À vous.", ["poser"])
            assert decision.refusals[0].reason == "Pas de repos."
            assert decision.choices[0].key == "lay"
            [french] = game.view(0)["zones"][1]["cards"]
            assert game.view(0)["log"][-1] == "Chien passe du talon à la main de Joueur 1."
        assert (decision.prompt, labels(decision)) == ("Your move.", ["lay"])
        [english] = game.view(0)["zones"][1]["cards"]
        assert game.view(0)["log"][-1] == "Dog goes from the stock to Player 1's hand."
    assert (french["name"], french["face"]["stats"][0]["name"]) == ("Chien", "force")
    assert (english["name"], english["face"]["stats"][0]["name"]) == ("Dog", "power")
    assert french["look"] == english["look"] == {"colour": "red"}


def test_a_suggestion_is_labelled_again_for_each_reader(translated):
    picks = [SuggestedPick(key, "", None, None, None) for key in ("lay", "p1.hand[1]")]
    with speaking("fr"):
        worded = relabelled(translated.start(seed=1), 0, picks)
    assert [pick.label for pick in worded] == ["poser", "Chien"]


def test_each_line_of_a_traits_text_is_translated(tmp_path):
    trait = 'trait Calm\n  "It rests."\n  "It waits." if players == 2\n  nothing\n'
    path = write_rules(
        tmp_path, f"{trait}play\n  give p1 Calm\n  for each player: choose n from 1 to 2\n"
    )
    translate(path, {"It rests.": "Il dort.", "It waits.": "Il attend."})
    with speaking("fr"):
        [calm] = load(path).start().view(0)["players"][0]["traits"]
    assert calm["description"] == "Il dort. Il attend."


def test_a_save_is_the_same_in_any_language(translated):
    def saved():
        game = translated.start(seed=1, names=["Alice"])
        while game.result is None:
            game.choose(0)
        return save_text(saved_game(game, ["human"] * 2)), game.result.sheet[0].label

    with speaking("fr"):
        french, label = saved()
    assert (french, "Points won") == saved()
    assert label == "Points gagnés"


def test_names_with_no_translation_take_no_article():
    game = play(start(RULES, names=["Alice", "Bob"]), "lay", "Dog", "2")
    with speaking("fr"):
        lines = story(game, 1)
        assert spaced(game.view(1)["log"][1]) == (
            "Dog passe de la zone « stock » à la zone « hand » d’Alice."
        )
    assert lines[2] == "Alice choisit « lay » : Dog."
    assert lines[4].startswith("Alice répond 2 à « Bet how many? »")


def test_a_rulebook_in_french_needs_no_translation():
    french = RULES.replace("action lay", "action jouer").replace("take lay", "take jouer")
    game = play(start(french, names=["Éva"]), "jouer", "Dog")
    with speaking("fr"):
        assert story(game, 1)[2] == "Éva joue Dog."
        assert tellings(game, 1)[1].heading == "Au tour d’Éva"


@pytest.mark.parametrize(("bet", "gain"), [("1", "gagne 1 point "), ("2", "gagne 2 points ")])
def test_a_usual_noun_agrees_with_its_amount(bet, gain):
    rules = RULES.replace("me.points += bet", 'say "…"\n  pot = 9\n  me.points += bet')
    game = play(start(rules), "lay", "Dog", bet)
    with speaking("fr"):
        assert gain in " ".join(story(game, 1))


@pytest.mark.parametrize(
    ("label", "told"),
    [
        ("Piocher au talon", "pioche au talon"),
        ("Se coucher et payer 1 pierre", "se couche et paie 1 pierre"),
        ("Passer et rêvasser", None),
        ("Garder votre carte", None),
        ("Draw", None),
    ],
)
def test_a_label_is_told_only_if_all_its_verbs_are_known(label, told):
    with speaking("fr"):
        assert third_person(label) == told

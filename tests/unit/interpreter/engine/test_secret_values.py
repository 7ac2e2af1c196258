"""A secret value stays secret in samples by every route, and the places that hold it agree."""

import pytest

import dsl
from interpreter import Rulebook
from tests.support.engine_games import answer, decision, rulebook, samples, track

TABLE = """
track shown = 0
track code = 0 quiet
track codes: list of number quiet
track vault = 0 from 0 to 99 private
zone stock hidden
zone pile public
each player
  zone hand private
  track note = 0 quiet
  track bid = 0 from 0 to 99 private
  track wishes: list of face private
  track target: player = none private
each card
  track dents = 0 quiet
setup
  create every Number in stock
  deal 2 from stock to players.hand
  move 1 from stock to pile
phase wait
  as p2
    choose "Go on?"
      "Go on": nothing
"""

HIDDEN_TRAIT = """
game "Charms"
players 2
cards Charm
  | name  | traits   |
  | Small | Worth(3) |
  | Large | Worth(4) |
  | Blank |          |
track shown = 0
track code = 0 quiet
zone stock hidden
each player
  zone hand private active
event ring: nothing
trait Worth(amount: number)
  after ring: code = amount
play
  create every Charm in stock
  shuffle stock
  move 1 from stock to p1.hand
  ring
  as p2
    choose "Go on?"
      "Go on": shown = code
"""


def start(play, rules="", script=()):
    """`play` is run as p1. In both texts, a semicolon stands for a new line."""
    lines = "".join(f"    {line}\n" for line in play.split("; "))
    text = f"{TABLE}{rules.replace('; ', chr(10))}\nplay\n  as p1\n{lines}"
    return rulebook(text).start(seed=0, script=script)


def outcomes(game, seat, count=40):
    """What `shown` comes to in the seat's samples, once p2 has gone on."""
    return {track(answer(each, 1, "Go on"), "shown") for each in samples(game, seat, count)}


ROUTES = {
    "returned": ("let m = same(n); wait; shown = m", "phase same(x: number): return x"),
    "a value": ("let m = less(n + 1); wait; shown = m", "value less(x: number) = x - 1"),
    "an event": ("keep(n); wait; shown = code", "event keep(x: number): code = x"),
    "an event that asks": ("keep(n + 0)", "event keep(x: number);   wait;   shown = x"),
    "an after hook": (
        "ring(n); wait; shown = code",
        "event ring(x: number): nothing; after ring: code = x",
    ),
    "a hook that asks": (
        "ring(n)",
        "event ring(x: number): nothing; after ring;   wait;   shown = x",
    ),
    "a before hook": (
        "code = n; ring(2)",
        "event ring(x: number);   wait;   shown = x; before ring: x = code",
    ),
    "a hook's condition": (
        "code = 1; ring(n); wait; shown = code",
        "event ring(x: number): nothing; after ring if x > 1: code = x",
    ),
    "a trait's hook": (
        "give p1 Scribe; ring(n); wait; shown = code",
        "event ring(x: number): nothing; trait Scribe;   after ring: code = x",
    ),
    "recursion": (
        "let m = climb(n, 3); shown = m",
        "phase climb(x: number, left: number);   if left == 0;     wait;     return x - 3;"
        "   let found = climb(x + 1, left - 1);   return found",
    ),
    "a loop": ("for each m in [n];   wait;   shown = m", ""),
    "a later pass of a loop": ("for each m in [0, n];   if m == 0: wait;   shown = m", ""),
    "a count of passes": ("repeat n times: code += 1; wait; shown = code", ""),
    "a search": (
        "let m = find(n); wait; shown = m",
        "phase find(x: number);   for each y in 1 to 2: if y == x: return y;   return 3",
    ),
    "a condition": ("code = 3; if n == 1: code = 1; if n == 2: code = 2; wait; shown = code", ""),
    "a condition that tells": (
        'code = 1; if n > 1;   code = n;   tell p1 "High."; wait; shown = code',
        "",
    ),
    "a condition that says the same either way": (
        'if n > 1;   code = n;   say "Noted."; otherwise;   code = 1;   say "Noted."; wait;'
        " shown = code",
        "",
    ),
    "a call in a branch": (
        "together for each player: if n > 0: jot(n); wait; shown = p2.note",
        "phase jot(x: number);   me.note = x + 1;   if x > 0: me.note = x",
    ),
    "a phase's ending": (
        "climb(n); wait; shown = code",
        "phase climb(x: number);   end when code == x;   repeat 9 times: code += 1",
    ),
    "a trait's parameter": (
        "held = Curse(n); wait; give p1 held; ring",
        "track held: trait quiet; event ring: nothing; trait Curse(x: number);"
        "   after ring: shown = x",
    ),
    "a quiet list": ("codes += n; wait; shown = sum(codes)", ""),
    "a player's quiet track": ("p2.note = n; wait; shown = p2.note", ""),
    "every player's": ("players.note = n + 0; wait; shown = p2.note", ""),
    "a card's quiet track": ("top(pile).dents = n; wait; shown = top(pile).dents", ""),
    "the table's private track": ("vault = n; wait; shown = vault", ""),
    "a private track": ("me.bid += n; let m = me.bid; me.bid = 0; wait; shown = m", ""),
    "a branch": ("together for each player: me.note = n; wait; shown = p2.note", ""),
}


@pytest.mark.parametrize(("play", "rules"), ROUTES.values(), ids=ROUTES)
def test_a_secret_stays_secret_and_agrees_with_its_source(play, rules):
    text = f"choose secretly n from 1 to 3; {play}; shown += 10 * n"
    game, twin = (answer(start(text, rules), 0, label) for label in "23")
    assert outcomes(game, 1) == {11, 22, 33}
    assert outcomes(game, 0, 3) == {22}
    for one, other in zip(samples(game, 1, 5), samples(twin, 1, 5), strict=True):
        assert answer(one, 1, "Go on").view("all") == answer(other, 1, "Go on").view("all")


@pytest.mark.parametrize("value", ["random(1 to 3)", "top(stock).rank mod 3 + 1"])
def test_a_draw_and_a_hidden_card_are_secrets_too(value):
    hiding = "move pile + me.hand to stock; shuffle stock"
    game = start(f"{hiding}; let n = {value}; code = n; wait; shown = 10 * n + code")
    assert outcomes(game, 1) == {11, 22, 33}


@pytest.mark.parametrize(
    ("play", "rules"),
    [
        ('choose secretly "Pick";   "A": code = 1;   "B": code = 2; wait; shown = code', ""),
        (
            "let n = pick; wait; shown = n",
            'phase pick;   choose secretly "Pick";     "A": return 1;     "B": return 2',
        ),
        (
            'choose secretly "Pick";   "A";     code = 1;     shown = 9;   "B";     code = 2;'
            "     shown = 9; wait; shown = code",
            "",
        ),
        (
            'choose secretly "Pick";   "A": code = 1;   "B": code = 2;   "Leave": eliminate me;'
            " wait; shown = code",
            "",
        ),
        ("take secretly A or B; wait; shown = code", "action A: code = 1; action B: code = 2"),
    ],
)
def test_the_line_taken_in_a_secret_menu_is_secret(play, rules):
    assert outcomes(answer(start(play, rules), 0, "A"), 1) == {1, 2}


def test_whose_track_was_set_is_secret():
    game = start(
        "choose secretly who from players; who.note = 5; wait; shown = 10 * p1.note + p2.note"
    )
    game.choose(0)
    assert outcomes(game, 1) == {50, 5}


def test_a_seats_own_secret_choice_does_not_show_it_what_the_track_held():
    game = start(
        "choose secretly n from 1 to 3; code = n; as p2;   choose secretly m from 0 to 1;"
        "   if m == 1: code = 9; wait; shown = code"
    )
    assert outcomes(answer(answer(game, 0, "2"), 1, "0"), 1) == {1, 2, 3}


def test_a_seat_that_holds_one_share_of_a_secret_learns_what_follows():
    game = start("random(players).bid = 5; wait; shown = p1.bid + p2.bid")
    assert outcomes(game, 0) == outcomes(game, 1) == {5}


@pytest.mark.parametrize("ending", ["code = 7", "brief", 'say "{code}"', "shown = code"])
def test_a_quiet_track_is_secret_only_while_it_holds_a_secret(ending):
    rules = "track short = 1 quiet until end of brief; phase brief: nothing"
    name = "short" if ending == "brief" else "code"
    game = start(
        f"choose secretly n from 1 to 900; {name} = n; {ending}; wait; shown = {name}", rules
    )
    assert outcomes(answer(game, 0, "1"), 1) == {7 if ending == "code = 7" else 1}


def test_a_quiet_track_that_a_display_shows_is_known():
    game = start(
        "choose secretly n from 1 to 900; code = n; wait; shown = n", 'display "Code": code'
    )
    assert outcomes(answer(game, 0, "5"), 1) == {5}


def test_a_private_track_that_a_display_shows_is_known():
    game = start("me.bid = 42; wait; shown = me.bid", 'display "Bid": p1.bid')
    assert outcomes(game, 1) == {42}


def test_what_a_secret_condition_does_in_the_open_is_known():
    play = "choose secretly n from 1 to 3; if n > 1;   code = n;   shown = 9; wait; shown = code"
    assert outcomes(answer(start(play), 0, "2"), 1) == {2, 3}


def test_an_explanation_keeps_the_secret_of_a_quiet_track():
    play = "choose secretly n from 1 to 3; code = n; wait; code = 7; wait"
    game = answer(start(play, "value twice = 2 * code"), 0, "2")
    assert [game.explain(seat, "twice").withheld for seat in (0, 1)] == [False, True]
    assert not answer(game, 1, "Go on").explain(1, "twice").withheld


def test_what_the_trait_of_a_hidden_card_sets_is_secret():
    book = Rulebook(dsl.Source("test.rules", HIDDEN_TRAIT))
    assert outcomes(book.start(seed=0), 1) == {0, 3, 4}


def test_a_hint_gives_away_no_more_than_it_says():
    game = start('choose secretly n from 1 to 6; say "{n mod 2}"; wait; shown = n')
    assert outcomes(answer(game, 0, "3"), 1) == {1, 3, 5}


def test_a_sum_that_is_told_leaves_its_terms_secret():
    game = start(
        'let a = random(1 to 3); let b = random(1 to 3); say "{a + b}"; wait; shown = 10 * a + b',
        script=(1, 1),
    )
    assert outcomes(game, 1) == {13, 22, 31}


def test_a_private_lists_length_is_secret():
    game = start(
        "choose secretly some picks from every Number; me.wishes = picks; wait;"
        " shown = count(me.wishes)"
    )
    answer(game, 0, "No. 1", "Done")
    assert outcomes(game, 1, 200) == {1, 2, 3, 4, 5, 6}


def test_whether_a_value_is_none_is_secret():
    game = start(
        "choose secretly n from 1 to 2; if n == 1: me.target = p2; let who = me.target; wait;"
        " shown = 10 * n + (1 if who == none otherwise 0)"
    )
    assert outcomes(answer(game, 0, "2"), 1) == {10, 21}


def test_a_sample_keeps_to_the_test_that_led_to_the_question():
    game = start(
        "choose secretly n from 1 to 2; if n == 1: me.target = p2; if me.target != none;"
        "   wait;   me.target.note = 4;   shown = p2.note"
    )
    assert outcomes(answer(game, 0, "1"), 1) == {4}


def test_a_value_is_worked_out_from_the_game_as_it_was_then():
    game = start("choose secretly n from 1 to 2; code = n + shown; shown = 50; wait; shown = code")
    assert outcomes(answer(game, 0, "1"), 1) == {1, 2}


def test_a_card_read_before_a_shuffle_is_not_given_away_by_seeing_the_pile():
    game = start(
        "move players.hand to stock; shuffle stock; code = top(stock).rank; shuffle stock;"
        " move stock to pile; wait; shown = code"
    )
    assert len(outcomes(game, 1, 80)) == 5


def test_a_long_history_of_secrets_is_sampled():
    rules = "phase climb(x: number, left: number);   code += x;   if left > 1: climb(x, left - 1)"
    game = start(
        "choose secretly n from 1 to 2; " + "climb(n, 50); " * 30 + "wait; shown = code", rules
    )
    assert outcomes(answer(game, 0, "1"), 1, 6) == {1500, 3000}


LANDINGS = {
    "a private track": "  choose n from 1 to 3;   if me == p1: me.bid = n; wait; shown = p1.bid",
    "a quiet track": "  choose n from 1 to 3;   me.note = n; wait; shown = p1.note",
    "a menu": '  choose "Pick";     "1": me.note = 1;     "2": me.note = 2;     "3": me.note = 3;'
    " wait; shown = p1.note",
    "the rest of a branch": "  choose n from 1 to 3;   if me == p1;     pause;     shown = n",
    "an event": "  choose n from 1 to 3;   if me == p1: ring(n)",
}
PAUSING = "event pause: wait; event ring(x: number);   wait;   shown = x"


@pytest.mark.parametrize("branch", LANDINGS.values(), ids=LANDINGS)
def test_an_answer_in_a_together_is_secret_until_it_lands_in_the_open(branch):
    game = start(f"together for each player; {branch}", PAUSING)
    answer(answer(game, 0, "2"), 1, "1")
    assert outcomes(game, 1) == {1, 2, 3}
    assert outcomes(game, 0, 3) == {2}


def test_a_later_seats_answer_is_secret_while_an_earlier_one_lands():
    game = start(
        'together for each player;   choose "Pick";     "A": pause;'
        '     "B": shown += 1;     "C": shown += 2',
        PAUSING,
    )
    answer(answer(game, 0, "A"), 1, "B")
    assert outcomes(game, 0) == {0, 1, 2}
    assert outcomes(game, 1) == {1}
    assert decision(game, 1).prompt == "Go on?"

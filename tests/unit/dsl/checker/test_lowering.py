"""The typed form that each construct is lowered to."""

import pytest

import dsl
from dsl import typed
from tests.support.typed_programs import build, named, sketch

TABLE = """
teams 2
option limit = 7
kind Suit: Hearts, Spades
cards Unit
  | name  | rank | suit   | traits    | copies |
  | Guard | 1    | Hearts | Swift     | 2      |
  | Scout | 2    | Spades | Armour(3) |        |
  track wounds = 0
trait Swift is keen
trait Armour(points: number) is keen
pattern Set: at least 2, same it.rank
ranking poker of 2 by it.rank
  Pair: groups 2
  High
zone stock
each player
  zone hand
  groups melds
  track health = 5
  track bid = 0 from 0 to 3 private
action rest
  nothing
event strike(card)
  nothing
"""

EXPRESSIONS = {
    "limit - players": "SUBTRACT(7, 2)",
    "count(players.hand)": "COUNT(JOINED(EACH(PLAYERS(), it.hand), CARDS(it)))",
    "count(me.melds)": "COUNT(me.melds)",
    "count([stock, me.hand])": "COUNT(LIST(stock, me.hand))",
    "me.melds.rank": "EACH(JOINED(me.melds, CARDS(it)), it.rank)",
    "card in me.melds": "CONTAINS(JOINED(me.melds, CARDS(it)), card)",
    "card.zone in me.melds": "CONTAINS(me.melds, PLACE(card))",
    "card == top(stock)": "EQUAL(card, LAST(CARDS(stock)))",
    'card == "Guard"': "EQUAL(FACE(card), 'Guard')",
    '"Guard" != card': "NOT_EQUAL('Guard', FACE(card))",
    'card.name == "Guard"': "EQUAL(FACE(card), 'Guard')",
    "face in stock": "CONTAINS(EACH(CARDS(stock), FACE(it)), face)",
    'stock == ["Scout"]': "EQUAL(EACH(CARDS(stock), FACE(it)), LIST('Scout'))",
    '"Guard".wounds': "FIND_CARD('Guard').wounds",
    '"Guard".rank': "'Guard'.rank",
    "card is Unit": "InTable(FACE(card), 1)",
    "stock without card": "WITHOUT(CARDS(stock), LIST(card))",
    "stock without face": "WHERE(CARDS(stock), NOT(CONTAINS(LIST(face), FACE(it))))",
    "stock + card": "JOIN(CARDS(stock), LIST(card))",
    "winners == p2": "EQUAL(WINNERS(), LIST(1))",
    "winners == me.team": "EQUAL(WINNERS(), MEMBERS(TEAM(me)))",
    "every Unit": "(2, 3)",
    "empty(stock)": "NOT(ANY(CARDS(stock)))",
    "all(stock by it.rank > 1)": "NOT(ANY(WHERE(CARDS(stock), NOT(GREATER(it.rank, 1)))))",
    "any(players.eliminated)": "ANY(WHERE(EACH(PLAYERS(), ELIMINATED(it)), it))",
    "max(1, 2, 3)": "MAX(MAX(1, 2), 3)",
    "trait == Armour": "IsTrait(trait, [1])",
    "trait in [Swift, Armour]": "IsTrait(trait, [0, 1])",
    "card has keen": "ANY(WHERE(TRAITS(card), IsTrait(it, [0, 1])))",
    "card has trait": "CONTAINS(TRAITS(card), trait)",
    "card.zone is Set": "EQUAL(ZONE_PATTERN(PLACE(card)), 0)",
    "hand is Pair": "EQUAL(CATEGORY(hand), line 2)",
    "hand >= Pair": "AT_LEAST(hand, line 2)",
    "hand > High": "GREATER(CATEGORY(hand), line 1)",
    "High < hand": "LESS(line 1, CATEGORY(hand))",
    "rival can rest": "CanTake(6, RIVAL(me))",
}

STATEMENTS = {
    "create every Unit in stock": "Create((2, 2, 3), stock)",
    'move "Scout" to stock': "Move(FIND_CARD('Scout'), stock, [me, None, None])",
    "move card to new me.melds": "NewGroup(group, 2, me), Move(card, group, [me, None, None])",
    "deal 2 from stock to players.hand": (
        "Deal(2, stock, EACH(PLAYERS(), it.hand), [me, None, None])"
    ),
    "shuffle players.hand": "ForEach(it, EACH(PLAYERS(), it.hand), [Shuffle(it)], True)",
    "me.health -= 2": "ChangeTrack(1, me, ADD, NEGATE(2))",
    "players.health = 2": "ForEach(it, PLAYERS(), [ChangeTrack(1, it, SET, 2)], True)",
    "reveal me.bid": "RevealTrack(2, me)",
    "me.team wins": "EndGame(MEMBERS(TEAM(me)))",
    "nobody wins": "EndGame(())",
    "let n = 1\n  n += 2": "Let(n, 1), Let(n, ADD(n, 2))",
    "if not strike(card): end": "strike(me, None, None, card), If(NOT(strike), [EndGame()])",
    "repeat 3 times: stop": "ForEach(time, RANGE(1, 3), [Stop()])",
    "repeat while game_over: end": "Loop([If(NOT(GAME_OVER()), [Stop()]), EndGame()])",
    "for each player: end": "ForEach(player, PLAYERS(), [Acting(me, player, [EndGame()])])",
    "for each player in rivals from p1: end": (
        "ForEach(player, ROTATED(RIVALS(me), 0), [Acting(me, player, [EndGame()])])"
    ),
    "turns from me until all pass: take pass": (
        "Let(player, me), Let(passes, 0), Loop([If(AT_LEAST(passes, COUNT(PLAYERS())), [Stop()]), "
        "Let(passed, False), Acting(me, player, [Choose(me, [PassOffer([Let(passed, True)])])]), "
        "Let(passes, IF(passed, ADD(passes, 1), 0)), Let(player, NEXT(player))], True)"
    ),
    "choose x from stock\n  end": "Choose(me, [Offer([Pick(x, CARDS(stock))])]), EndGame()",
    "choose x from stock\n  otherwise: close log\n  end": (
        "Choose(me, [Offer([Pick(x, CARDS(stock))], [EndGame()])], [CloseLog()])"
    ),
    "aim at x from rivals": (
        "Choose(me, [Offer([Pick(x, RIVALS(me))], [Requirement(Allowed(2, [me, None, None, x]))])])"
        ", aim player(me, None, None, x), If(NOT(aimed), [Return()])"
    ),
}


@pytest.mark.parametrize(("written", "spelt_out"), EXPRESSIONS.items(), ids=list(EXPRESSIONS))
def test_an_expression_spells_out_its_conversions(written, spelt_out):
    program = build(f"{TABLE}value tried(card, face, trait, hand: poker) = {written}")
    [answer] = named(program.functions, "tried").body
    assert sketch(answer.value, program) == spelt_out


@pytest.mark.parametrize(("written", "spelt_out"), STATEMENTS.items(), ids=list(STATEMENTS))
def test_a_statement_is_spelt_out(written, spelt_out):
    program = build(f"{TABLE}phase tried(card)\n  {written}")
    assert sketch(named(program.routines, "tried").body, program) == f"[{spelt_out}]"


def test_an_event_keeps_the_source_of_its_cause_and_a_phase_starts_afresh():
    program = build(f"""{TABLE}
phase round
  nothing
event relay(card)
  strike(card)
trait Echo
  after relay
    strike(card)
    round
""")
    relay, [hook], echo = named(program.routines, "relay"), program.hooks, program.traits[-1]
    assert tuple(each.local for each in relay.body[0].arguments) == relay.parameters
    sources = [each.local for each in hook.body[0].arguments[:3]]
    assert sources == [echo.me, echo.this, echo.value]
    assert sketch(hook.body[1], program) == "round(me, None, None)"


def test_one_hook_on_two_things_shares_its_once():
    program = build(
        f"{TABLE}after rest or strike, once a game\n  end\nafter rest, once a game: end"
    )
    first, second, third = program.hooks
    assert (first.routine, second.routine) == (6, 7)
    assert first.once == second.once != third.once


def test_the_action_of_a_trait_picks_its_card_first():
    program = build(f"""{TABLE}
trait Healer(points: number)
  action heal(patient from rivals)
    patient.health += points
phase turn
  take abilities
""")
    heal = named(program.routines, "heal")
    assert sketch(heal.picks, program) == "[Pick(this, Bearers(2, me)), Pick(patient, RIVALS(me))]"
    assert sketch(heal.body[0].value, program) == (
        "TRAIT_ARGUMENT(FIRST(WHERE(TRAITS(this), IsTrait(it, [2]))), 0)"
    )
    [offer] = named(program.routines, "turn").body[0].offers
    assert program.routines[offer.routine] is heal


@pytest.mark.parametrize(
    ("pick", "bounds"),
    [
        ("x from stock", "[None, None]"),
        ("2 x from stock", "[2, 2]"),
        ("up to 2 x from stock", "[0, 2]"),
        ("some x from stock", "[1, None]"),
        ("x from stock forming Set", "[1, None]"),
        ("x from stock joining first(me.melds)", "[None, None]"),
    ],
)
def test_the_amount_of_a_pick(pick, bounds):
    program = build(f"{TABLE}action tried({pick})\n  nothing")
    [picked] = named(program.routines, "tried").picks
    assert sketch((picked.least, picked.most), program) == bounds


def test_an_example_is_split_into_steps():
    program = build(f"""{TABLE}
example "steps"
  given p1.melds holds "Guard", "Guard" with wounds = 1 forming Set
  p2 chooses lay_down, "Guard", -3, p1
  expect "Guard".rank == 1 and not empty(stock) and printed "Guard".rank > p1.health
""")
    given, chooses, *expectations = program.examples[0].steps
    kinds = [typed.NewGroup, typed.Create, typed.BindGroup, typed.ForEach]
    assert [type(statement) for statement in given.body] == kinds
    assert (chooses.seat, chooses.answers) == (1, ("lay down", "Guard", "-3", "p1"))
    assert [sketch(each.parts, program) for each in expectations] == [
        "[FIND_CARD('Guard').rank]",
        "[CARDS(stock)]",
        "['Guard'.rank, 0.health]",
    ]


def test_a_ranking_line_takes_the_place_that_the_settings_give_it():
    text = """
    option flush_high = no
    cards Number: every rank from 1 to 5, named "No. {rank}"
    ranking poker of 2 by it.rank
      Flush: same it.rank / 3 if flush_high
      Straight: run
      Flush: same it.rank / 3 if not flush_high
      High
    """
    for flush_high, order in ((True, ["Flush", "Straight"]), (False, ["Straight", "Flush"])):
        [ranking] = build(text, flush_high=flush_high).rankings
        assert [line.name for line in ranking.lines] == [*order, "High"]


def test_a_measure_is_of_each_player_only_if_it_comes_to_read_me():
    program = build(f"""{TABLE}
value mine = me.health
value left = count(stock)
measure "Health": mine
measure "Left": left
""")
    assert [measure.me is None for measure in program.measures] == [False, True]


def test_a_look_is_a_text_and_keeps_to_the_table_that_it_stands_under():
    program = build("""
    cards Number: every rank from 1 to 2, named "No. {rank}"
    cards Joker: Red
      look emoji = "J"
    look corner = it.rank
    """)
    emoji, corner = program.looks
    assert sketch(emoji.condition, program) == "InTable(FACE(it), 1)"
    assert (corner.value.type, corner.condition) == (typed.TEXT, None)


def test_a_fault_in_a_part_quotes_that_part():
    part = "\n\n\n\n\nvalue wrong = 1 + yes\n"
    text = 'game "Test"\nplayers 2\nuse "part.rules"\n'
    [fault] = dsl.check(dsl.parse(dsl.Source("test.rules", text, {"part.rules": part})))
    assert (fault.file, fault.span.line) == ("part.rules", 6)
    assert fault.message.startswith('"yes" is a yes-or-no answer')

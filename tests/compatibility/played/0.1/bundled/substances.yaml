# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "starting_health": "50"
  "deck_size": "60"
  "minimum_deck": "6"
  "card_list": "invented"
  "decks": "same_list"
  "first_player": "at_random"
  "stuck_player": "passes"
  "first_draw": "yes"
  "minimum_damage": "0"
  "minimum_wear": "1"
  "overflow": "lost"
  "double_knockout": "attacker_wins"
rulebook:
  name: "substances.rules"
  text: |2+
    game "Substances"
      "Attack until your rival has no health left. Each attack also causes wear, which the Substance or you must take."
    players 2

    option starting_health = 50 from 10 to 100
      "The health that each player starts with."
    option deck_size = 60 from 1 to 60
      "The number of cards in each deck. A deck is never longer than the card list, so by default it is the whole list."
    ruling minimum_deck = 6 or 5
      "The components ask for a deck of at least 5 cards, and the set-up for at least 6. Which is it?"
    require deck_size >= minimum_deck "A deck needs at least {minimum_deck} cards."

    kind Type
      | name          | strong_against | weak_against  | colour  | emoji |
      | Stimulant     | Dépresseur     | Psychédélique | #c62828 | ⚡    |
      | Dépresseur    | Psychédélique  | Opioïde       | #1f5fa8 | 🌙    |
      | Psychédélique | Opioïde        | Stimulant     | #a02c88 | 🍄    |
      | Opioïde       | Stimulant      | Dissociatif   | #8a5a14 | 🌺    |
      | Dissociatif   | Psychédélique  | Empathogène   | #11707a | 🌀    |
      | Empathogène   | Dépresseur     | Dissociatif   | #2e7d32 | 💞    |

    ruling card_list = invented
      "The text lists no cards. These 18 cards and their traits are invented. What are the real ones?"
      "The numbers are game numbers, and say nothing about any real substance."

    cards Substance
      | name           | type          | life | damage | wear | traits        |
      | Cocaïne        | Stimulant     | 9    | 12     | 7    | Lucidité      |
      | GHB            | Dépresseur    | 10   | 11     | 5    | Brouillard(2) |
      | DMT            | Psychédélique | 8    | 12     | 6    | Brouillard(3) |
      | Opium          | Opioïde       | 13   | 7      | 4    | Rémanence(2)  |
      | PCP            | Dissociatif   | 11   | 11     | 7    | Endurance(3)  |
      | Méphédrone     | Empathogène   | 9    | 8      | 4    | Rémanence(2)  |
      | Nicotine       | Stimulant     | 12   | 10     | 5    | Endurance(2)  |
      | Benzodiazépine | Dépresseur    | 12   | 9      | 3    | Tolérance(3)  |
      | LSD            | Psychédélique | 14   | 10     | 5    | Lucidité      |
      | Morphine       | Opioïde       | 14   | 10     | 5    | Tolérance(2)  |
      | Kétamine       | Dissociatif   | 13   | 10     | 5    | Tolérance(2)  |
      | MDMA           | Empathogène   | 12   | 9      | 5    | Réconfort(2)  |
      | Caféine        | Stimulant     | 16   | 8      | 3    |               |
      | Alcool         | Dépresseur    | 19   | 8      | 4    | Rémanence(1)  |
      | Psilocybine    | Psychédélique | 16   | 8      | 3    | Réconfort(1)  |
      | Codéine        | Opioïde       | 17   | 8      | 3    |               |
      | Protoxyde      | Dissociatif   | 12   | 8      | 2    | Réconfort(1)  |
      | MDA            | Empathogène   | 16   | 8      | 3    |               |
      track wounds = 0 while in field quiet
      display "Life left": it.life - it.wounds if it in players.field
      look colour = it.type.colour
      look emoji = it.type.emoji

    zone box hidden quiet
    each player
      zone deck hidden quiet
      zone hand private
      zone field public active
      zone discard public stacked
      track health = starting_health

    setup
      make_decks
      for each player
        shuffle me.deck
        move 3 from me.deck to me.hand

    ruling decks = same_list or dealt or drafted
      "How are the decks made? Each player may get the same cards, or two copies of the list may be dealt or drafted."

    phase make_decks
      "Each player gets a deck of their own, shuffles it and draws 3 cards."
      let length = min(deck_size, count(every Substance))
      for each player
        if decks == same_list: create top(every Substance, length) in me.deck
        otherwise: create every Substance in box
      shuffle box
      if decks == dealt: deal length from box to players.deck
      if decks == drafted
        show box to players
        turns from p1 until all(players by count(it.deck) == length)
          choose wanted from distinct(box.face) "Draft which card for your deck?"
          move first(box where it == wanted) to me.deck

    ruling first_player = at_random or first_seat
      "Who starts?"

    play
      turns from (random(players) if first_player == at_random otherwise p1): turn

    ruling stuck_player = passes or loses
      "There are three actions and no pass. What happens to a player who has run out of cards?"

    phase turn
      "Draw a card if you can, then take exactly one action."
      draw_card
      take deploy or attack or retire "Take one action."
      otherwise
        if stuck_player == loses: rival wins "{me} has no card left to play."
        say "{me} has no card left to play, and passes."
      verdict

    ruling first_draw = yes or no
      "Does the first player draw on the first turn? The text makes no exception, so “no” is a house rule."

    phase draw_card: move up to 1 from me.deck to me.hand
    instead of draw_card if not first_draw, once a game: say "{me} starts, and so does not draw."

    action deploy(card from me.hand "Deploy which Substance?")
      "Put a Substance from your hand into play. You may have two in play at most."
      require count(me.field) < 2 "You already have two Substances in play."
      move card to me.field

    action retire(card from me.field "Retire which Substance?")
      "Discard one of your Substances in play. This costs no health, and it never comes back."
      move card to me.discard

    action attack(attacker from me.field "Attack with which Substance?")
      "Deal its damage to a rival Substance or your rival. Then it or you must take all its wear. Passive effects follow."
      let type = attacker.type
      choose "Attack what? {attacker} is strong against {type.strong_against}, and weak against {type.weak_against}."
        target from rival.field: hit(attacker, target, attacker.damage, type_bonus(attacker, target))
        "{rival}": harm(rival, attacker.damage, "the attack of {attacker}")
      choose "Who takes the wear of {attacker.wear}?"
        "{attacker}": wear_down(attacker, attacker.wear)
        "{me}": harm(me, attacker.wear, "the wear of {attacker}")

    value type_bonus(attacker: card, target: card)
      "An attack deals 5 more to a type that the attacker's is strong against, and 5 less to one that it is weak against."
      5 if target.type == attacker.type.strong_against
      -5 if target.type == attacker.type.weak_against
      0

    ruling minimum_damage = 0 or 1
      "A disadvantage and a resistance can take the damage below 0. What is the least that an attack deals?"

    event hit(attacker: card, target: card, amount: number, bonus: number)
      if bonus > 0: say "{attacker.type} is strong against {target.type}: {bonus} more damage."
      if bonus < 0: say "{attacker.type} is weak against {target.type}: {abs(bonus)} less damage."
      wound(target, max(minimum_damage, amount + bonus), "the attack of {attacker}")

    ruling minimum_wear = 1 or 0
      "The wear can never be avoided, but a resistance lowers it. What is the least that remains?"

    event wear_down(card, amount: number): wound(card, max(minimum_wear, amount), "its own wear")

    ruling overflow = lost or to_owner
      "What becomes of damage or wear beyond a Substance's last point of life?"

    event wound(card, amount: number, cause: text)
      "Wounds last from turn to turn. A Substance with no life left is discarded, and its owner loses 5 health."
      card.wounds += amount
      say "{card.owner}'s {card} loses {amount} life to {cause}, and has {max(0, card.life - card.wounds)} left."
      let excess = card.wounds - card.life
      if excess >= 0
        move card to card.owner.discard
        harm(card.owner, 5, "the destruction of {card}")
      if excess > 0 and overflow == to_owner: harm(card.owner, excess, "the damage left over")

    event harm(player, amount: number, cause: text)
      say "{player} loses {amount} health to {cause}."
      player.health -= amount

    trait Tolérance(points: number) is resistance
      "Takes {points} less damage from attacks."
      before hit if target == this: amount -= points

    trait Endurance(points: number) is resistance
      "Takes {points} less from its own wear."
      before wear_down if card == this: amount -= points

    trait Lucidité is resistance
      "Ignores its first type disadvantage."
      before hit if attacker == this and bonus < 0, once a game: bonus = 0

    trait Rémanence(points: number) is passive
      "After it attacks, your rival loses {points} health."
      after attack if attacker == this: harm(rival, points, "the Rémanence of {this}")

    trait Brouillard(points: number) is passive
      "After it attacks, each rival Substance loses {points} life."
      after attack if attacker == this
        for each card in rival.field: wound(card, points, "the Brouillard of {this}")

    trait Réconfort(points: number) is passive
      "After it attacks, you regain {points} health, up to your starting health."
      after attack if attacker == this and me.health > 0: me.health = min(me.health + points, starting_health)

    ruling double_knockout = attacker_wins or draw
      "The damage and the wear of one attack can bring both players to 0. The damage comes first: does the attacker win?"

    phase verdict
      "You win when your rival is at 0 health. If both players run out of cards first, the game is a draw."
      if all(players by it.health <= 0) and double_knockout == draw: everyone wins "Both players have no health left."
      if rival.health <= 0: me wins "{rival} has no health left."
      if me.health <= 0: rival wins "{me} has no health left."
      if empty(players.deck + players.hand + players.field): everyone wins "Neither player has a card left to play."

    scoring
      "Health": me.health

    measure "Health of the winner": max(players.health)
    measure "Substances destroyed or retired": count(players.discard)

    # Examples: set-up
    # S1 to S15 number the rules that the game's text states.

    example "S1 Each of two players has 50 health and a deck of their own"
      run make_decks
      expect count(players) == 2 and p1.health == 50 and p2.health == 50
      expect count(p1.deck) == count(every Substance)
      expect each(p1.deck by it.face) == each(p2.deck by it.face)

    example "S1 The starting health is an option"
      with starting_health = 20
      run setup
      expect p1.health == 20 and p2.health == 20

    example "S1 The starting health has its limits"
      with starting_health = 101
      refused because "10 to 100"

    example "S2 Each player shuffles, draws 3 cards and has nothing in play"
      run setup
      expect count(p1.hand) == 3 and count(p2.hand) == 3 and empty(players.field)
      expect count(p1.deck) == count(every Substance) - 3
      expect each(p1.deck by it.face) != each(p2.deck by it.face)

    example "minimum_deck: a deck of 5 cards is refused"
      with deck_size = 5
      refused because "at least 6 cards"

    example "minimum_deck = 5: a deck of 5 cards will do"
      with minimum_deck = 5, deck_size = 5
      run setup
      expect count(p1.hand) == 3 and count(p1.deck) == 2

    example "card_list: there are at least three cards of each type"
      expect count(every Substance where it.type == Stimulant) >= 3
      expect count(every Substance where it.type == Dépresseur) >= 3
      expect count(every Substance where it.type == Psychédélique) >= 3
      expect count(every Substance where it.type == Opioïde) >= 3
      expect count(every Substance where it.type == Dissociatif) >= 3
      expect count(every Substance where it.type == Empathogène) >= 3

    example "decks = dealt: the decks are dealt at random from two copies of the list"
      with decks = dealt, deck_size = 6
      run make_decks
      expect count(p1.deck) == 6 and count(p2.deck) == 6
      expect count(box) == 2 * count(every Substance) - 12
      expect top(reversed(box.face), 6) != top(reversed(every Substance), 6)

    example "decks = drafted: the players pick their cards in turn"
      with decks = drafted, deck_size = 6
      run make_decks
      p2 sees "LSD"
      p1 chooses "LSD"
      p2 chooses "Opium"
      play on
      expect "LSD" in p1.deck and "Opium" in p2.deck
      expect count(p1.deck) == 6 and count(p2.deck) == 6

    example "first_player = first_seat: the first seat starts, and the turns alternate"
      with first_player = first_seat
      given p1.hand holds "Caféine"
      given p2.hand holds "Alcool"
      run play
      p2 is not asked
      p1 chooses deploy, "Caféine"
      p2 is asked

    example "first_player: by default chance decides, so the second seat may start"
      with seed = 1
      given p1.hand holds "Caféine"
      given p2.hand holds "Alcool"
      run play
      p2 is asked

    # Examples: the turn

    example "S3 A turn starts with a draw of one card"
      given p1.deck holds "Alcool", "Caféine"
      run turn as p1
      expect p1.hand == ["Caféine"] and p1.deck == ["Alcool"]

    example "S3 With an empty deck, the turn goes on without a draw"
      given p1.hand holds "Caféine"
      run turn as p1
      expect p1.hand == ["Caféine"]
      p1 is offered only deploy

    example "first_draw = no: the first player skips the first draw, and nobody else does"
      with first_draw = no, first_player = first_seat
      given p1.hand holds "Caféine"
      given p1.deck holds "LSD"
      given p2.deck holds "Alcool"
      run play
      expect p1.hand == ["Caféine"]
      p1 chooses deploy, "Caféine"
      p2 chooses deploy, "Alcool"
      expect p1.hand == ["LSD"]
      p2 reads "starts, and so does not draw"

    example "S4 A turn has exactly one action: deploy, attack or retire"
      given p1.hand holds "Caféine", "LSD"
      given p1.field holds "Alcool"
      run turn as p1
      p1 is offered only deploy, attack, retire
      p1 chooses deploy, "Caféine"
      p1 is not asked
      expect p1.field == ["Alcool", "Caféine"] and p1.hand == ["LSD"]

    example "S5 With two Substances in play, a third cannot be deployed"
      given p1.hand holds "Caféine"
      given p1.field holds "Alcool", "LSD"
      run turn as p1
      p1 is offered only attack, retire
      p1 is refused deploy because "already have two Substances in play"

    example "S13 A retired Substance goes to the discard, at no cost, and neither acts nor takes damage"
      given p1.field holds "Caféine"
      given p1.hand holds "LSD"
      given p2.field holds "Alcool"
      run turn as p1
      p1 chooses retire, "Caféine"
      expect p1.discard == ["Caféine"] and empty(p1.deck) and p1.health == 50
      run turn as p1
      p1 is offered only deploy
      run turn as p2
      p2 chooses attack, "Alcool"
      p2 is offered only p1

    example "stuck_player: a player with no card left passes"
      given p2.hand holds "Alcool"
      run turn as p1
      p1 reads "passes"
      expect not game_over

    example "stuck_player: when neither player has a card left, the game is a draw"
      given p1.field holds "Caféine"
      given p2.health = 10
      run turn as p1
      p1 chooses retire, "Caféine"
      expect winners == [p1, p2]

    example "stuck_player = loses: a player with no card left loses"
      with stuck_player = loses
      given p2.hand holds "Alcool"
      run turn as p1
      expect winners == p2

    # Examples: attacks

    example "S6 A Substance in play does not shield its owner"
      given p1.field holds "Caféine"
      given p2.field holds "Alcool", "Codéine"
      run turn as p1
      p1 chooses attack, "Caféine"
      p1 is offered only "Alcool", "Codéine", p2
      p1 chooses p2
      expect p2.health == 42 and sum(p2.field by it.wounds) == 0
      p2 reads "loses 8 health to the attack of Caféine"

    example "S7 The Substance may take all of the wear"
      given p1.field holds "Caféine"
      run turn as p1
      p1 chooses attack, "Caféine", p2, "Caféine"
      expect top(p1.field).wounds == 3 and p1.health == 50

    example "S7 The player may take all of the wear"
      given p1.field holds "Caféine"
      run turn as p1
      p1 chooses attack, "Caféine", p2, p1
      expect top(p1.field).wounds == 0 and p1.health == 47

    example "S8 The wear can never be avoided"
      given p1.field holds "Caféine"
      run turn as p1
      p1 chooses attack, "Caféine", p2
      p1 is offered only "Caféine", p1

    example "S8 minimum_wear: whatever the resistance, 1 wear remains"
      given p1.field holds "Caféine"
      given give top(p1.field) Endurance(4)
      run turn as p1
      p1 chooses attack, "Caféine", p2, "Caféine"
      expect top(p1.field).wounds == 1

    example "minimum_wear = 0: a resistance can cancel the wear"
      with minimum_wear = 0
      given p1.field holds "Caféine"
      given give top(p1.field) Endurance(4)
      run turn as p1
      p1 chooses attack, "Caféine", p2, "Caféine"
      expect top(p1.field).wounds == 0

    example "S9 A Substance at 0 life is discarded, and costs its owner 5 health"
      given p1.field holds "Caféine"
      given p2.field holds "Codéine" with wounds = 9
      run turn as p1
      p1 chooses attack, "Caféine", "Codéine", p1
      expect p2.discard == ["Codéine"] and empty(p2.field) and p2.health == 45

    example "S9 An attacker with 2 life left takes a wear of 3: its damage lands, and then it is destroyed"
      given p1.field holds "Caféine" with wounds = 14
      given p2.hand holds "Alcool"
      run turn as p1
      p1 chooses attack, "Caféine", p2, "Caféine"
      expect p2.health == 42 and p1.discard == ["Caféine"] and p1.health == 45

    example "overflow: damage beyond a Substance's life is lost"
      given p1.field holds "Caféine"
      given p2.field holds "Codéine" with wounds = 15
      run turn as p1
      p1 chooses attack, "Caféine", "Codéine", p1
      expect p2.health == 45

    example "overflow = to_owner: damage and wear beyond a Substance's life go to its owner"
      with overflow = to_owner
      given p1.field holds "Caféine" with wounds = 14
      given p2.field holds "Codéine" with wounds = 15
      run turn as p1
      p1 chooses attack, "Caféine", "Codéine", "Caféine"
      expect p2.health == 39 and p1.health == 44

    example "overflow = to_owner: a blow that takes exactly the last point of life leaves nothing over"
      with overflow = to_owner
      given p1.field holds "Caféine"
      given p2.field holds "Codéine" with wounds = 9
      run turn as p1
      p1 chooses attack, "Caféine", "Codéine", p1
      expect p2.health == 45
      p2 does not read "left over"

    example "S15 Damage lasts from turn to turn"
      given p1.field holds "Caféine"
      given p2.field holds "Codéine"
      run turn as p1
      p1 chooses attack, "Caféine", "Codéine", p1
      run turn as p1
      p1 chooses attack, "Caféine", "Codéine", p1
      expect top(p2.field).wounds == 16 and p1.health == 44
      p2 reads "loses 8 life to the attack of Caféine, and has 9 left"
      p1 sees "Life left: 1"

    # Examples: types

    example "S10 With 8 damage, Stimulant on Dépresseur deals 13"
      given p1.field holds "Caféine"
      given p2.field holds "Alcool"
      run turn as p1
      p1 chooses attack, "Caféine", "Alcool"
      expect top(p2.field).wounds == 13
      p2 reads "Stimulant is strong against Dépresseur: 5 more damage"

    example "S10 With 8 damage, Dépresseur on Stimulant deals 8"
      given p1.field holds "Alcool"
      given p2.field holds "Caféine"
      run turn as p1
      p1 chooses attack, "Alcool", "Caféine"
      expect top(p2.field).wounds == 8
      p2 does not read "more damage", "less damage"

    example "S10 With 8 damage, Stimulant on Psychédélique deals 3"
      given p1.field holds "Caféine"
      given p2.field holds "Psilocybine"
      run turn as p1
      p1 chooses attack, "Caféine", "Psilocybine"
      expect top(p2.field).wounds == 3
      p2 reads "Stimulant is weak against Psychédélique: 5 less damage"

    example "S10 With 8 damage, Psychédélique on Stimulant deals 3"
      given p1.field holds "Psilocybine"
      given p2.field holds "Caféine"
      run turn as p1
      p1 chooses attack, "Psilocybine", "Caféine"
      expect top(p2.field).wounds == 3

    example "S10 With 8 damage, Dissociatif on Empathogène deals 3"
      given p1.field holds "Protoxyde"
      given p2.field holds "MDA"
      run turn as p1
      p1 chooses attack, "Protoxyde", "MDA"
      expect top(p2.field).wounds == 3

    example "S10 With 8 damage, Empathogène on Dissociatif deals 3"
      given p1.field holds "MDA"
      given p2.field holds "Protoxyde"
      run turn as p1
      p1 chooses attack, "MDA", "Protoxyde"
      expect top(p2.field).wounds == 3

    example "S10 With 8 damage, any type on a player deals 8"
      given p1.field holds "Caféine", "Psilocybine"
      given p2.field holds "Alcool"
      run turn as p1
      p1 chooses attack, "Caféine", p2, p1
      expect p2.health == 42
      run turn as p1
      p1 chooses attack, "Psilocybine", p2, p1
      expect p2.health == 34

    example "minimum_damage: an attack never deals less than 0"
      given p1.field holds "Caféine"
      given p2.field holds "Psilocybine"
      given give top(p2.field) Tolérance(4)
      run turn as p1
      p1 chooses attack, "Caféine", "Psilocybine"
      expect top(p2.field).wounds == 0

    example "minimum_damage = 1: an attack always deals at least 1"
      with minimum_damage = 1
      given p1.field holds "Caféine"
      given p2.field holds "Psilocybine"
      given give top(p2.field) Tolérance(4)
      run turn as p1
      p1 chooses attack, "Caféine", "Psilocybine"
      expect top(p2.field).wounds == 1

    # Examples: resistances and passive effects

    example "S11 The damage and its type bonus come first, then the wear, then Réconfort"
      given p1.field holds "MDMA"
      given p2.field holds "Alcool"
      run turn as p1
      p1 chooses attack, "MDMA", "Alcool"
      expect top(p2.field).wounds == 14 and p1.health == 50
      p1 chooses p1
      expect p1.health == 47

    example "S11 Réconfort never goes past the starting health"
      given p1.field holds "MDMA"
      given p1.health = 49
      run turn as p1
      p1 chooses attack, "MDMA", p2, "MDMA"
      expect p1.health == 50

    example "S11 Réconfort heals a player whom the wear has left with 1 health"
      given p1.field holds "MDMA"
      given p1.health = 6
      run turn as p1
      p1 chooses attack, "MDMA", p2, p1
      expect p1.health == 3

    example "S11 Rémanence harms the rival after the wear, whatever the target"
      given p1.field holds "Opium"
      given p2.field holds "Alcool"
      run turn as p1
      p1 chooses attack, "Opium", "Alcool"
      expect p2.health == 50
      p1 chooses p1
      expect p2.health == 48

    example "S11 Brouillard wounds each rival Substance, and can destroy one"
      given p1.field holds "GHB"
      given p2.field holds "Caféine" with wounds = 14
      given p2.field holds "Alcool"
      run turn as p1
      p1 chooses attack, "GHB", p2, p1
      expect p2.discard == ["Caféine"] and top(p2.field).wounds == 2 and p2.health == 34

    example "S12 Tolérance lowers the damage taken"
      given p1.field holds "Caféine"
      given p2.field holds "Morphine"
      run turn as p1
      p1 chooses attack, "Caféine", "Morphine"
      expect top(p2.field).wounds == 6

    example "S12 Endurance lowers the wear that the Substance takes, but not the player's"
      given p1.field holds "Nicotine"
      run turn as p1
      p1 chooses attack, "Nicotine", p2, "Nicotine"
      run turn as p1
      p1 chooses attack, "Nicotine", p2, p1
      expect top(p1.field).wounds == 3 and p1.health == 45

    example "S12 Lucidité ignores a disadvantage, once"
      given p1.field holds "LSD"
      given p2.field holds "Caféine"
      run turn as p1
      p1 chooses attack, "LSD", "Caféine", p1
      expect top(p2.field).wounds == 10
      run turn as p1
      p1 chooses attack, "LSD", "Caféine", p1
      expect top(p2.field).wounds == 15

    example "S12 Lucidité is kept for a disadvantage: an even match or an advantage does not use it up"
      given p1.field holds "LSD"
      given p2.field holds "Alcool", "Codéine", "Caféine"
      run turn as p1
      p1 chooses attack, "LSD", "Alcool", p1
      run turn as p1
      p1 chooses attack, "LSD", "Codéine", p1
      run turn as p1
      p1 chooses attack, "LSD", "Caféine", p1
      expect p2.field.wounds == [10, 15, 10]

    # Examples: the end

    example "S14 A player whose rival reaches 0 health wins"
      given p1.field holds "Caféine"
      given p2.health = 8
      run turn as p1
      p1 chooses attack, "Caféine", p2, p1
      expect winners == p1

    example "S14 With 1 health each, nobody has lost"
      with double_knockout = draw
      given p1.field holds "Caféine"
      given p1.health = 4
      given p2.health = 9
      run turn as p1
      p1 chooses attack, "Caféine", p2, p1
      expect players.health == [1, 1] and not game_over

    example "S14 A player can lose to their own wear, and Réconfort comes too late"
      given p1.field holds "MDMA"
      given p1.health = 5
      run turn as p1
      p1 chooses attack, "MDMA", p2, p1
      expect winners == p2

    example "double_knockout: when both players reach 0, the attacker wins"
      given p1.field holds "Caféine"
      given p1.health = 1
      given p2.health = 8
      run turn as p1
      p1 chooses attack, "Caféine", p2, p1
      expect winners == p1

    example "double_knockout = draw: when both players reach 0, the game is a draw"
      with double_knockout = draw
      given p1.field holds "Caféine"
      given p1.health = 1
      given p2.health = 8
      run turn as p1
      p1 chooses attack, "Caféine", p2, p1
      expect winners == [p1, p2]
files: {}
opening: [12, 16, 6, 12, 5, 10, 9, 3, 1, 0, 3, 2, 3, 1, 3, 0, 0, 3, 15, 15, 8, 11, 10, 8, 5, 3, 4, 1, 4, 4, 3, 2, 1, 0, 1]
moves:
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Codéine", key: "p2.hand[2]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Caféine", key: "p1.hand[1]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Opium", key: "p2.hand[1]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Caféine", key: "p1.field[1]"}
- {player: 2, label: "attack", key: "attack"}
- {player: 2, label: "Opium", key: "p2.field[2]"}
- {player: 2, label: "Player 1", key: "option 2"}
- {player: 2, label: "Opium", key: "option 1"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Protoxyde", key: "p1.hand[1]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Opium", key: "p2.field[2]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Protoxyde", key: "p1.field[1]"}
- {player: 2, label: "attack", key: "attack"}
- {player: 2, label: "Codéine", key: "p2.field[1]"}
- {player: 2, label: "Player 1", key: "option 2"}
- {player: 2, label: "Player 2", key: "option 2"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Nicotine", key: "p1.hand[1]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Codéine", key: "p2.field[1]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Nicotine", key: "p1.field[1]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Protoxyde", key: "p2.hand[1]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "GHB", key: "p1.hand[6]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Protoxyde", key: "p2.field[1]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "GHB", key: "p1.field[1]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "LSD", key: "p2.hand[1]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Psilocybine", key: "p1.hand[7]"}
- {player: 2, label: "attack", key: "attack"}
- {player: 2, label: "LSD", key: "p2.field[1]"}
- {player: 2, label: "Player 1", key: "option 2"}
- {player: 2, label: "Player 2", key: "option 2"}
- {player: 1, label: "attack", key: "attack"}
- {player: 1, label: "Psilocybine", key: "p1.field[1]"}
- {player: 1, label: "Player 2", key: "option 2"}
- {player: 1, label: "Player 1", key: "option 2"}
- {player: 2, label: "attack", key: "attack"}
- {player: 2, label: "LSD", key: "p2.field[1]"}
- {player: 2, label: "Psilocybine", key: "option 1: p1.field[1]"}
- {player: 2, label: "Player 2", key: "option 2"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "MDA", key: "p1.hand[1]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "LSD", key: "p2.field[1]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "MDA", key: "p1.field[2]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Kétamine", key: "p2.hand[2]"}
- {player: 1, label: "attack", key: "attack"}
- {player: 1, label: "Psilocybine", key: "p1.field[1]"}
- {player: 1, label: "Player 2", key: "option 2"}
- {player: 1, label: "Psilocybine", key: "option 1"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Kétamine", key: "p2.field[1]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Psilocybine", key: "p1.field[1]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Cocaïne", key: "p2.hand[12]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Morphine", key: "p1.hand[3]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Cocaïne", key: "p2.field[1]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Cocaïne", key: "p1.hand[4]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "MDA", key: "p2.hand[4]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Cocaïne", key: "p1.field[2]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "MDA", key: "p2.field[1]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Morphine", key: "p1.field[1]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Psilocybine", key: "p2.hand[2]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Kétamine", key: "p1.hand[2]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Psilocybine", key: "p2.field[1]"}
- {player: 1, label: "attack", key: "attack"}
- {player: 1, label: "Kétamine", key: "p1.field[1]"}
- {player: 1, label: "Player 2", key: "option 2"}
- {player: 1, label: "Player 1", key: "option 2"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "Alcool", key: "p2.hand[5]"}
- {player: 1, label: "retire", key: "retire"}
- {player: 1, label: "Kétamine", key: "p1.field[1]"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "Alcool", key: "p2.field[1]"}
- {player: 1, label: "deploy", key: "deploy"}
- {player: 1, label: "Opium", key: "p1.hand[2]"}
- {player: 2, label: "deploy", key: "deploy"}
- {player: 2, label: "DMT", key: "p2.hand[7]"}
- {player: 1, label: "attack", key: "attack"}
- {player: 1, label: "Opium", key: "p1.field[1]"}
- {player: 1, label: "Player 2", key: "option 2"}
- {player: 1, label: "Opium", key: "option 1"}
- {player: 2, label: "retire", key: "retire"}
- {player: 2, label: "DMT", key: "p2.field[1]"}
- {player: 1, label: "attack", key: "attack"}
- {player: 1, label: "Opium", key: "p1.field[1]"}
- {player: 1, label: "Player 2", key: "option 2"}
- {player: 1, label: "Opium", key: "option 1"}
move_count: 114

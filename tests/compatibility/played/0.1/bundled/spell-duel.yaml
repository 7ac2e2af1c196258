# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "starting_life": "20"
  "card_list": "invented"
rulebook:
  name: "spell-duel.rules"
  text: |2+
    game "Spell Duel"
      "Two wizards trade spells. Each spell can be answered, and each answer too. The last one cast takes effect first."
    players 2

    option starting_life = 20 from 5 to 100

    ruling card_list = invented
      "The game and all its cards are invented."

    cards Spell
      "A quick spell may also be cast in answer to another."
      | name     | cost | quick | traits             | copies |
      | Spark    | 1    | yes   | Burns(2)           | 4      |
      | Fireball | 3    | no    | Burns(6)           | 4      |
      | Meteor   | 5    | no    | Burns(10)          | 2      |
      | Leech    | 3    | no    | Burns(3), Heals(3) | 2      |
      | Mend     | 2    | yes   | Heals(4)           | 2      |
      | Insight  | 1    | no    | Draws(2)           | 2      |
      | Denial   | 2    | yes   | Counters           | 3      |
      | Mirror   | 4    | yes   | Turns              | 1      |
      track is_turned = no while in stack

    look colour = "blue" if it.quick
    look colour = "red"
    look emoji = "⚡" if it.quick
    look emoji = "🔮"
    look corner = it.cost

    zone stack public active

    each player
      zone deck hidden stacked
      zone hand private
      zone spent public stacked
      track life = starting_life
      track power = 0
      track mana = 0

    setup
      "Each wizard shuffles their own 20 spells and draws 4."
      for each player
        create every Spell in me.deck
        shuffle me.deck
        move 4 from me.deck to me.hand

    play
      turns from random(players): turn

    phase turn
      "Your power grows by 1, up to 6, and your mana fills to it. Draw, then cast until you stop. Mana left over pays for answers."
      me.power = min(me.power + 1, 6)
      me.mana = me.power
      draw(1)
      repeat
        take cast or finish "Cast a spell, or end your turn."
        answers

    action finish
      end turn

    action cast(spell from me.hand "Cast which spell?")
      require spell.cost <= me.mana "{spell} costs {spell.cost} mana."
      require spell.quick or empty(stack) "Only a quick spell can answer another."
      require any(stack) or not spell has answer "{spell} needs a spell to answer."
      me.mana -= spell.cost
      move spell to stack

    phase answers
      "The wizards may answer in turn. Once one lets a spell stand, the whole stack takes effect, from the top."
      repeat
        let height = count(stack)
        as top(stack).owner.next: take cast or pass "Answer {top(stack)}?"
        if count(stack) == height: stop
      repeat while any(stack): resolve(top(stack))

    event resolve(spell: card)
      say "{spell} takes effect."
      move spell to spell.owner.spent

    event draw(count: number)
      "Each card that you cannot draw costs 3 life."
      me.life -= 3 * max(0, count - count(me.deck))
      move up to count from me.deck to me.hand

    value favoured(spell: card) = (spell.owner.next if spell.is_turned otherwise spell.owner)
    value below(spell: card) = item(stack, position(stack, spell) - 1)

    trait Burns(damage: number)
      "Your rival loses {damage} life."
      before resolve if spell == this: favoured(this).next.life -= damage

    trait Heals(amount: number)
      "You gain {amount} life."
      before resolve if spell == this: favoured(this).life += amount

    trait Draws(count: number)
      "Draw {count} cards."
      before resolve if spell == this
        as favoured(this): draw(count)

    trait Counters is answer
      "The spell that it answers has no effect."
      before resolve if spell == this
        say "{this} counters {below(this)}."
        move below(this) to below(this).owner.spent

    trait Turns is answer
      "The spell that it answers works as if you had cast it."
      before resolve if spell == this: below(this).is_turned = yes

    end when any(players where it.life <= 0) "A wizard has fallen."

    scoring
      "Life": me.life

    example "A spell that stands takes effect"
      given p1.power = 2
      given p1.deck holds "Fireball"
      run turn as p1
      p1 chooses cast, "Fireball"
      p2 chooses pass
      expect p2.life == 14 and p1.mana == 0

    example "A counter can itself be countered"
      given p1.power = 5
      given p2.mana = 2
      given p1.deck holds "Fireball"
      given p1.hand holds "Denial"
      given p2.hand holds "Denial", "Leech"
      run turn as p1
      p1 chooses cast, "Fireball"
      p2 chooses cast
      p2 is offered only "Denial"
      p2 chooses "Denial"
      p1 chooses cast, "Denial"
      p2 chooses pass
      expect p2.life == 14 and empty(stack) and p2.spent == ["Denial"]

    example "A Mirror turns a spell on its caster"
      given p1.power = 2
      given p2.mana = 4
      given p1.deck holds "Leech"
      given p2.hand holds "Mirror"
      run turn as p1
      p1 chooses cast, "Leech"
      p2 chooses cast, "Mirror"
      p1 chooses pass
      expect p1.life == 17 and p2.life == 23

    example "The last spell takes effect first, and can end the duel"
      given p1.power = 4
      given p1.life = 2
      given p2.life = 5
      given p2.mana = 1
      given p1.deck holds "Meteor"
      given p2.hand holds "Spark"
      run turn as p1
      p1 chooses cast, "Meteor"
      p2 chooses cast, "Spark"
      p1 chooses pass
      expect winners == p2 and p2.life == 5

    example "A card that cannot be drawn costs 3 life"
      given p1.deck holds "Spark"
      run draw(2) as p1
      expect p1.life == 17 and p1.hand == ["Spark"]
files: {}
opening: [13, 18, 7, 13, 5, 12, 11, 3, 1, 0, 3, 2, 4, 2, 5, 0, 0, 0, 1, 19, 11, 14, 14, 11, 8, 4, 6, 2, 6, 7, 5, 4, 3, 2, 3, 2, 1, 1, 0]
moves:
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Insight", key: "p2.hand[3]"}
- {player: 1, label: "Pass", key: "pass"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Mend", key: "p1.hand[6]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Leech", key: "p1.hand[6]"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Denial", key: "p2.hand[3]"}
- {player: 1, label: "Pass", key: "pass"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Fireball", key: "p2.hand[6]"}
- {player: 1, label: "Pass", key: "pass"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Spark", key: "p1.hand[6]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Spark", key: "p2.hand[6]"}
- {player: 1, label: "Pass", key: "pass"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Fireball", key: "p2.hand[7]"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Mirror", key: "p1.hand[4]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Mend", key: "p2.hand[6]"}
- {player: 1, label: "Pass", key: "pass"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Mend", key: "p1.hand[1]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Fireball", key: "p2.hand[5]"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Spark", key: "p1.hand[5]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Spark", key: "p1.hand[6]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Fireball", key: "p1.hand[2]"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Mend", key: "p2.hand[6]"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Spark", key: "p1.hand[3]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Insight", key: "p2.hand[7]"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Denial", key: "p1.hand[1]"}
- {player: 2, label: "Pass", key: "pass"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "cast", key: "cast"}
- {player: 1, label: "Meteor", key: "p1.hand[4]"}
- {player: 2, label: "cast", key: "cast"}
- {player: 2, label: "Spark", key: "p2.hand[6]"}
- {player: 1, label: "Pass", key: "pass"}
move_count: 74

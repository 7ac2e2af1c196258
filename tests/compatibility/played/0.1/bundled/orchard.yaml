# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "seasons": "14"
  "card_list": "invented"
rulebook:
  name: "orchard.rules"
  text: |2+
    game "Orchard"
      "A deck-builder. Start with a few seeds and coins, buy better cards for your deck, and plant the finest orchard."
    players 2 to 4

    option seasons = 14 from 4 to 40
      "The number of turns that each player takes, unless the market runs out first."

    ruling card_list = invented
      "The game and all its cards are invented."

    cards Starter
      | name     | coins | fruit | copies |
      | Penny    | 1     | 0     | 7      |
      | Seedling | 0     | 1     | 3      |

    cards Ware
      | name        | cost | coins | fruit | traits     | copies |
      | Purse       | 3    | 2     | 0     |            | 8      |
      | Strongbox   | 6    | 3     | 1     |            | 4      |
      | Ladder      | 2    | 1     | 0     | Draws(1)   | 5      |
      | Wheelbarrow | 4    | 0     | 1     | Draws(2)   | 4      |
      | Shears      | 2    | 1     | 0     | Prunes     | 4      |
      | Beehive     | 4    | 1     | 1     | Pollinates | 4      |
      | Plum tree   | 2    | 0     | 2     |            | 6      |
      | Pear tree   | 5    | 0     | 4     |            | 6      |
      | Old apple   | 8    | 0     | 8     |            | 4      |

    look colour = "green" if it.fruit > it.coins
    look colour = "goldenrod"
    look emoji = "🍎" if it.fruit > it.coins
    look emoji = "🪙"

    zone supply hidden stacked
    zone market public
    zone compost public stacked

    each player
      zone deck hidden stacked
      zone hand private
      zone barrow public active
      zone discard public stacked
      track money = 0 until end of turn

    setup
      "Each player shuffles ten starting cards and draws five. Five wares are on sale."
      create every Ware in supply
      shuffle supply
      move 5 from supply to market
      for each player
        create every Starter in me.deck
        shuffle me.deck
        draw(5)

    play
      let starter = random(players)
      repeat seasons times
        for each player from starter: turn

    phase turn
      "Play your hand, and buy what you can afford. Then discard it all and draw five."
      repeat while any(me.hand): lay(first(me.hand))
      shopping
      move me.barrow to me.discard
      draw(5)

    event lay(card)
      move card to me.barrow
      me.money += card.coins

    phase shopping
      repeat: take buy or finish "You have {me.money} to spend."

    action buy(ware from market "Buy which card?")
      "A card that you buy goes to your discard, and another takes its place."
      require ware.cost <= me.money "{ware} costs {ware.cost}."
      me.money -= ware.cost
      move ware to me.discard
      move up to 1 from supply to market

    action finish
      end shopping

    event draw(count: number)
      "When your deck runs out, your discard is shuffled to make a new one."
      repeat count times
        if empty(me.deck)
          move me.discard to me.deck
          shuffle me.deck
        move up to 1 from me.deck to me.hand

    trait Draws(count: number)
      "When you play it, draw {count}."
      after lay if card == this: draw(count)

    trait Prunes
      "When you play it, you may compost a card from your discard."
      after lay if card == this and any(me.discard), may "Compost a card from your discard?"
        choose weed from me.discard "Compost which card?"
        move weed to compost

    trait Pollinates
      "Gives a coin for each card that you played with fruit on it, itself included."
      before shopping if source.player == me: me.money += count(me.barrow where it.fruit > 0)

    end when empty(market) "The market has sold out."

    scoring
      "Fruit": sum(me.deck + me.hand + me.barrow + me.discard by it.fruit)

    example "You buy only what you can afford, and the market is refilled"
      given supply holds "Shears"
      given market holds "Purse", "Old apple"
      given p1.hand holds "Penny", "Penny", "Penny", "Seedling"
      run turn as p1
      p1 chooses buy
      p1 is refused "Old apple" because "costs 8"
      p1 chooses "Purse"
      expect p1.discard == ["Purse"] and p1.money == 0 and market == ["Old apple", "Shears"]

    example "An empty deck is remade from the discard"
      given market holds "Purse"
      given p1.deck holds "Penny"
      given p1.discard holds "Purse", "Seedling"
      run draw(2) as p1
      expect count(p1.hand) == 2 and count(p1.deck) == 1 and empty(p1.discard)

    example "Cards that are drawn during a turn are played too"
      given market holds "Old apple"
      given p1.deck holds "Purse", "Strongbox"
      given p1.hand holds "Wheelbarrow"
      run turn as p1
      expect p1.money == 5

    example "A composted card no longer scores"
      given market holds "Purse"
      given p1.hand holds "Shears"
      given p1.discard holds "Seedling", "Pear tree"
      run lay("Shears") as p1
      p1 chooses yes, "Seedling"
      expect score(p1) == 4

    example "A Beehive pays for each card with fruit"
      given market holds "Old apple"
      given p1.hand holds "Beehive", "Plum tree", "Penny"
      run turn as p1
      expect p1.money == 4
files: {}
opening: [31, 42, 18, 33, 14, 33, 32, 10, 5, 1, 13, 11, 16, 12, 27, 0, 0, 5, 24, 24, 14, 19, 19, 16, 11, 6, 9, 3, 10, 12, 9, 8, 6, 5, 7, 5, 4, 7, 0, 0, 3, 2, 0, 1, 3, 0, 4, 6, 5, 1, 1, 1, 0, 7, 8, 3, 3, 2, 1, 3, 2, 1, 0]
moves:
- {player: 1, label: "buy", key: "buy"}
- {player: 1, label: "Ladder", key: "market[5]"}
- {player: 1, label: "buy", key: "buy"}
- {player: 1, label: "Plum tree", key: "market[4]"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Plum tree", key: "market[1]"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "buy", key: "buy"}
- {player: 1, label: "Plum tree", key: "market[4]"}
- {player: 1, label: "finish", key: "finish", chance: [2, 3, 0, 1, 2, 7, 4, 5, 1, 3, 0, 0]}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Wheelbarrow", key: "market[2]"}
- {player: 2, label: "finish", key: "finish", chance: [10, 10, 9, 2, 0, 2, 1, 3, 2, 0, 1]}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish", chance: [1, 0, 4, 2, 2, 2, 0, 2, 0, 1]}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Purse", key: "market[5]"}
- {player: 2, label: "finish", key: "finish", chance: [6, 2, 4, 5, 8, 0, 3, 1, 3, 3, 2, 0]}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish", chance: [4, 4, 7, 3, 3, 2, 4, 0, 0, 1]}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Ladder", key: "market[5]"}
- {player: 2, label: "finish", key: "finish", chance: [8, 1, 1, 0, 3, 5, 3, 1, 0, 0]}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish", chance: [7, 1, 5, 4, 3, 0, 1, 2, 1]}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Purse", key: "market[4]"}
- {player: 2, label: "finish", key: "finish", chance: [0, 7, 4, 9, 9, 8, 1, 5, 5, 3, 0, 2, 0]}
- {player: 1, label: "buy", key: "buy"}
- {player: 1, label: "Ladder", key: "market[5]"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Strongbox", key: "market[4]"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish", chance: [6, 2, 6, 7, 5, 1, 1, 1, 2, 1, 1]}
- {player: 2, label: "finish", key: "finish", chance: [2, 9, 6, 4, 1, 2, 3, 4, 2, 0, 1]}
- {player: 1, label: "buy", key: "buy"}
- {player: 1, label: "Ladder", key: "market[4]"}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish", chance: [1, 5, 1, 1, 4, 1, 0, 1, 0, 1]}
- {player: 2, label: "finish", key: "finish", chance: [1, 0, 8, 2, 4, 5, 1, 4, 1, 2, 0]}
- {player: 1, label: "finish", key: "finish"}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Purse", key: "market[5]"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "finish", key: "finish", chance: [3, 5, 6, 1, 4, 5, 4, 3, 2, 0, 2, 1]}
- {player: 2, label: "buy", key: "buy"}
- {player: 2, label: "Plum tree", key: "market[5]"}
- {player: 2, label: "finish", key: "finish", chance: [0, 4, 11, 5, 8, 0, 8, 0, 0, 1, 2, 2, 1, 1]}
move_count: 54

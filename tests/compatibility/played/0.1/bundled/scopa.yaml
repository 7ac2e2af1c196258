# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "target": "11"
rulebook:
  name: "scopa.rules"
  text: |2+
    game "Scopa"
      "Capture cards from the table by matching or adding up their values. Clearing the table is a scopa."
    players 2 to 3

    option target = 11 from 1 to 51
      "The game ends after a deal in which a player alone leads with this many points."

    kind Suit
      | name   | colour  | emoji |
      | Coins  | #b8860b | 🪙    |
      | Cups   | #c0392b | 🏆    |
      | Swords | #1f5f99 | 🗡     |
      | Clubs  | #2e7d32 | 🌿    |

    kind Figure
      "Prime is what a card is worth in the primiera."
      | name   | worth | prime |
      | Ace    | 1     | 16    |
      | Two    | 2     | 12    |
      | Three  | 3     | 13    |
      | Four   | 4     | 14    |
      | Five   | 5     | 15    |
      | Six    | 6     | 18    |
      | Seven  | 7     | 21    |
      | Knave  | 8     | 10    |
      | Knight | 9     | 10    |
      | King   | 10    | 10    |

    cards Card: every suit of Suit, figure of Figure, named "{figure} of {suit}"
      column worth = it.figure.worth

    look colour = it.suit.colour
    look emoji = it.suit.emoji
    look corner = it.worth

    zone stock hidden stacked
    zone middle public
    track starter: player = none quiet
    track last_taker: player = none quiet until end of one_deal

    each player
      zone hand private
      zone captured hidden stacked
      track points = 0

    setup
      create every Card in stock
      starter = random(players)

    play
      repeat until max(players.points) >= target and count(best(players by it.points)) == 1
        one_deal
        starter = starter.next

    phase one_deal
      "Four cards go face up on the table. Hands of three are dealt and played until the stock is gone."
      move players.captured + middle to stock
      shuffle stock
      move 4 from stock to middle
      repeat until empty(stock)
        deal 3 from stock to players.hand
        turns from starter until empty(players.hand): take take_match or take_sum or trail "Your move."
      if last_taker is not none: move middle to last_taker.captured
      count_points

    action take_match(card from me.hand "Play which card?", match from middle "Take which card?")
      "Take a card of the same value as yours."
      require match.worth == card.worth "{match} is not worth the same as {card}."
      capture(card, match)

    action take_sum(card from me.hand "Play which card?", 2 to 10 parts from middle where it.worth < card.worth)
      "If no card on the table matches yours, take several that add up to it."
      require card.worth not in middle.worth "A single card matches {card}, and must be taken first."
      require sum(parts by it.worth) == card.worth "Those do not add up to {card.worth}."
      capture(card, parts)

    action trail(card from me.hand "Leave which card on the table?")
      "A card that can take nothing stays on the table."
      require not adds_up(card.worth, middle.worth) "{card} can take cards, so it must."
      move card to middle

    value adds_up(total: number, numbers: list of number)
      "Whether some of the numbers make the total."
      yes if total in numbers
      any(distinct(numbers) where 2 * it <= total and adds_up(total - it, numbers without it))

    event capture(card, taken: list of card)
      reveal card
      move card + taken to me.captured
      last_taker = me
      if empty(middle) and any(stock + players.hand)
        say "Scopa! {me} clears the table."
        me.points += 1

    phase count_points
      "A point each for the most cards, the most Coins, the Seven of Coins and the best primiera. A tie scores nothing."
      award(best(players by count(it.captured)), "the most cards")
      award(best(players by coins(it)), "the most Coins")
      award(players where "Seven of Coins" in it.captured, "the Seven of Coins")
      award(best(players by primiera(it)), "the best primiera")

    event award(leaders: list of player, cause: text)
      if count(leaders) == 1
        say "{leaders} scores for {cause}."
        leaders.points += 1

    value coins(player) = count(player.captured where it.suit == Coins)

    value primiera(player)
      "The best card of each suit, added up. It needs all four suits."
      0 if count(distinct(player.captured.suit)) < 4
      sum(every Suit by best_prime(player, it))

    value best_prime(player, suit: Suit) = max(player.captured where it.suit == suit by it.figure.prime)

    scoring
      "Points": me.points

    hint 12 * me.points + count(me.captured) + coins(me) + (8 if "Seven of Coins" in me.captured otherwise 0)

    example "A single match comes before a sum"
      given middle holds "Five of Cups", "Two of Cups", "Three of Clubs"
      given p1.hand holds "Five of Coins"
      run take take_match or take_sum or trail as p1
      p1 is offered only take_match
      p1 is refused take_sum because "must be taken first"

    example "A card that can take a sum may not be left on the table"
      given middle holds "Two of Cups", "Three of Clubs", "Four of Cups"
      given p1.hand holds "Knight of Coins", "King of Coins", "Knave of Coins"
      run take trail as p1
      p1 is offered only "King of Coins", "Knave of Coins"

    example "Clearing the table scores a scopa"
      given middle holds "Two of Cups", "Three of Clubs"
      given p1.hand holds "Five of Coins"
      given p2.hand holds "King of Cups"
      run take take_sum as p1
      p1 chooses "Five of Coins", "Two of Cups", "Three of Clubs"
      expect p1.points == 1 and count(p1.captured) == 3

    example "The last card of a deal makes no scopa"
      given middle holds "Five of Cups"
      given p1.hand holds "Five of Coins"
      run take take_match as p1
      p1 chooses "Five of Coins", "Five of Cups"
      expect p1.points == 0

    example "Cards, Coins, the Seven of Coins and the primiera are a point each"
      given p1.captured holds "Seven of Coins", "Six of Cups", "Ace of Swords", "King of Clubs"
      given p2.captured holds "Two of Coins", "Three of Coins", "Seven of Cups", "Seven of Swords"
      expect primiera(p1) == 65 and primiera(p2) == 0
      run count_points
      expect p1.points == 2 and p2.points == 1
files: {}
opening: [1, 38, 16, 30, 13, 30, 28, 9, 4, 1, 11, 9, 14, 10, 24, 0, 0, 4, 20, 20, 12, 16, 15, 13, 9, 4, 7, 3, 7, 9, 7, 5, 4, 3, 5, 3, 2, 3, 0, 0]
moves:
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Five of Coins", key: "p2.hand[2]"}
- {player: 2, label: "Ace of Clubs", key: "middle[3]"}
- {player: 2, label: "Four of Cups", key: "middle[4]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knave of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Knight of Swords", key: "p2.hand[1]"}
- {player: 2, label: "Knight of Clubs", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Two of Coins", key: "p1.hand[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Two of Cups", key: "p2.hand[1]"}
- {player: 2, label: "Two of Coins", key: "middle[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "King of Coins", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Cups", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Four of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Six of Swords", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Ace of Coins", key: "p1.hand[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Five of Swords", key: "p2.hand[1]"}
- {player: 2, label: "Five of Cups", key: "middle[4]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Ace of Cups", key: "p1.hand[1]"}
- {player: 1, label: "Ace of Coins", key: "middle[6]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Six of Cups", key: "p2.hand[3]"}
- {player: 2, label: "Six of Swords", key: "middle[5]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "King of Clubs", key: "p1.hand[3]"}
- {player: 1, label: "King of Coins", key: "middle[3]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Three of Cups", key: "p2.hand[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Three of Swords", key: "p1.hand[2]"}
- {player: 1, label: "Three of Cups", key: "middle[4]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Ace of Swords", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Three of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "King of Swords", key: "p2.hand[1]"}
- {player: 2, label: "Three of Clubs", key: "middle[5]"}
- {player: 2, label: "Seven of Cups", key: "middle[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Seven of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Five of Clubs", key: "p2.hand[2]"}
- {player: 2, label: "Four of Clubs", key: "middle[2]"}
- {player: 2, label: "Ace of Swords", key: "middle[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Four of Coins", key: "p1.hand[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Knave of Coins", key: "p2.hand[1]"}
- {player: 2, label: "Knave of Clubs", key: "middle[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Four of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Four of Coins", key: "middle[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Six of Clubs", key: "p2.hand[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "King of Cups", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Swords", key: "p2.hand[1]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Knave of Cups", key: "p1.hand[2]"}
- {player: 1, label: "Two of Swords", key: "middle[4]"}
- {player: 1, label: "Six of Clubs", key: "middle[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Knight of Cups", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Six of Coins", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Clubs", key: "p2.hand[3]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Seven of Coins", key: "p1.hand[2]"}
- {player: 1, label: "Seven of Clubs", key: "middle[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Seven of Swords", key: "p2.hand[2]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Knave of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Two of Clubs", key: "middle[4]"}
- {player: 1, label: "Six of Coins", key: "middle[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Three of Coins", key: "p2.hand[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knight of Coins", key: "p1.hand[1]"}
- {player: 1, label: "Knight of Cups", key: "middle[2]", chance: [30, 25, 0, 25, 13, 0, 17, 29, 28, 9, 14, 18, 12, 19, 23, 10, 10, 9, 6, 15, 16, 18, 4, 3, 4, 0, 1, 3, 10, 6, 8, 1, 7, 1, 1, 4, 3, 2, 0]}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knight of Cups", key: "p1.hand[2]"}
- {player: 1, label: "Knight of Clubs", key: "middle[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Cups", key: "p2.hand[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knave of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Knave of Coins", key: "middle[3]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Ace of Swords", key: "p2.hand[1]"}
- {player: 2, label: "Ace of Cups", key: "middle[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Five of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Five of Cups", key: "middle[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Six of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Six of Cups", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Four of Cups", key: "p1.hand[3]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Swords", key: "p2.hand[3]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Six of Coins", key: "p1.hand[1]"}
- {player: 1, label: "Four of Cups", key: "middle[1]"}
- {player: 1, label: "Two of Swords", key: "middle[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Seven of Swords", key: "p2.hand[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Seven of Clubs", key: "p1.hand[1]"}
- {player: 1, label: "Seven of Swords", key: "middle[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "King of Cups", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Four of Swords", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Knave of Clubs", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knight of Coins", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Six of Swords", key: "p2.hand[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knight of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Knight of Coins", key: "middle[4]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Clubs", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Seven of Cups", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Three of Clubs", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Ace of Coins", key: "p1.hand[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Two of Cups", key: "p2.hand[2]"}
- {player: 2, label: "Two of Clubs", key: "middle[5]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Three of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Three of Clubs", key: "middle[6]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "King of Coins", key: "p2.hand[1]"}
- {player: 2, label: "King of Cups", key: "middle[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Four of Clubs", key: "p1.hand[1]"}
- {player: 1, label: "Four of Swords", key: "middle[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Ace of Clubs", key: "p2.hand[3]"}
- {player: 2, label: "Ace of Coins", key: "middle[4]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knave of Cups", key: "p1.hand[1]"}
- {player: 1, label: "Knave of Clubs", key: "middle[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Clubs", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Four of Coins", key: "p1.hand[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Five of Coins", key: "p2.hand[1]"}
- {player: 2, label: "Five of Clubs", key: "middle[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Two of Coins", key: "p1.hand[2]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "King of Clubs", key: "p2.hand[2]"}
- {player: 2, label: "Four of Coins", key: "middle[3]"}
- {player: 2, label: "Six of Swords", key: "middle[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "King of Swords", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Three of Coins", key: "p2.hand[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Seven of Coins", key: "p1.hand[1]"}
- {player: 1, label: "Seven of Cups", key: "middle[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Three of Cups", key: "p2.hand[1]"}
- {player: 2, label: "Three of Coins", key: "middle[3]", chance: [2, 14, 10, 26, 25, 8, 27, 3, 1, 16, 10, 10, 12, 1, 13, 6, 12, 11, 4, 8, 10, 18, 2, 8, 4, 9, 11, 11, 3, 4, 4, 7, 3, 3, 2, 4, 0, 0, 1]}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Four of Swords", key: "p2.hand[3]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Two of Cups", key: "p1.hand[1]"}
- {player: 1, label: "Two of Clubs", key: "middle[4]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Swords", key: "p2.hand[1]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Knight of Clubs", key: "p1.hand[2]"}
- {player: 1, label: "Four of Swords", key: "middle[4]"}
- {player: 1, label: "Three of Clubs", key: "middle[2]"}
- {player: 1, label: "Two of Swords", key: "middle[5]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Knave of Coins", key: "p2.hand[1]"}
- {player: 2, label: "Knave of Swords", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "King of Coins", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Six of Coins", key: "p2.hand[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knight of Coins", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Coins", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Three of Coins", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Ace of Clubs", key: "p2.hand[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Three of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Three of Coins", key: "middle[6]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Knave of Clubs", key: "p2.hand[3]"}
- {player: 2, label: "Seven of Swords", key: "middle[1]"}
- {player: 2, label: "Ace of Clubs", key: "middle[6]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "King of Clubs", key: "p1.hand[1]"}
- {player: 1, label: "King of Coins", key: "middle[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Knight of Swords", key: "p2.hand[1]"}
- {player: 2, label: "Knight of Coins", key: "middle[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Five of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Five of Coins", key: "middle[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Six of Swords", key: "p2.hand[1]"}
- {player: 2, label: "Six of Coins", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "King of Cups", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Four of Coins", key: "p2.hand[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Ace of Swords", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Seven of Cups", key: "p2.hand[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "King of Swords", key: "p1.hand[1]"}
- {player: 1, label: "King of Cups", key: "middle[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Seven of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Seven of Cups", key: "middle[3]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Ace of Cups", key: "p1.hand[1]"}
- {player: 1, label: "Ace of Swords", key: "middle[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Four of Cups", key: "p2.hand[2]"}
- {player: 2, label: "Four of Coins", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Seven of Coins", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Ace of Coins", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Five of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Four of Clubs", key: "p2.hand[1]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Six of Clubs", key: "p1.hand[1]"}
- {player: 1, label: "Ace of Coins", key: "middle[2]"}
- {player: 1, label: "Five of Clubs", key: "middle[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Coins", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Three of Cups", key: "p1.hand[3]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Six of Cups", key: "p2.hand[1]"}
- {player: 2, label: "Two of Coins", key: "middle[3]"}
- {player: 2, label: "Four of Clubs", key: "middle[2]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knave of Cups", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Cups", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knight of Cups", key: "p1.hand[1]", chance: [30, 6, 4, 0, 20, 33, 25, 9, 0, 11, 21, 3, 18, 18, 15, 1, 9, 17, 11, 1, 11, 7, 14, 15, 15, 2, 11, 12, 8, 0, 7, 2, 4, 1, 4, 4, 2, 0, 0]}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Knight of Coins", key: "p1.hand[2]"}
- {player: 1, label: "Three of Swords", key: "middle[2]"}
- {player: 1, label: "Four of Cups", key: "middle[1]"}
- {player: 1, label: "Two of Cups", key: "middle[4]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Four of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Four of Swords", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Three of Cups", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Coins", key: "p2.hand[2]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Knave of Swords", key: "p1.hand[1]"}
- {player: 1, label: "Three of Cups", key: "middle[1]"}
- {player: 1, label: "Five of Coins", key: "middle[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "King of Coins", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knave of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Six of Coins", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Ace of Swords", key: "p1.hand[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Clubs", key: "p2.hand[2]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Five of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Three of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Ace of Swords", key: "middle[4]"}
- {player: 2, label: "Two of Clubs", key: "middle[5]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Seven of Cups", key: "p1.hand[3]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Knight of Swords", key: "p2.hand[2]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knight of Cups", key: "p1.hand[2]"}
- {player: 1, label: "Knight of Swords", key: "middle[6]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Ace of Coins", key: "p2.hand[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Six of Cups", key: "p1.hand[1]"}
- {player: 1, label: "Six of Coins", key: "middle[3]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Three of Coins", key: "p2.hand[1]"}
- {player: 1, label: "take sum", key: "take sum"}
- {player: 1, label: "Six of Clubs", key: "p1.hand[2]"}
- {player: 1, label: "Five of Clubs", key: "middle[3]"}
- {player: 1, label: "Ace of Coins", key: "middle[5]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Coins", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Ace of Cups", key: "p1.hand[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "King of Swords", key: "p2.hand[2]"}
- {player: 2, label: "King of Coins", key: "middle[1]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "Knave of Coins", key: "p1.hand[1]"}
- {player: 1, label: "Knave of Clubs", key: "middle[1]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Knight of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Two of Coins", key: "middle[3]"}
- {player: 2, label: "Seven of Cups", key: "middle[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Six of Swords", key: "p1.hand[2]"}
- {player: 2, label: "take sum", key: "take sum"}
- {player: 2, label: "Four of Coins", key: "p2.hand[1]"}
- {player: 2, label: "Ace of Cups", key: "middle[2]"}
- {player: 2, label: "Three of Coins", key: "middle[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "King of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Seven of Swords", key: "p2.hand[1]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Knave of Cups", key: "p1.hand[1]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Seven of Coins", key: "p2.hand[1]"}
- {player: 2, label: "Seven of Swords", key: "middle[3]"}
- {player: 1, label: "take match", key: "take match"}
- {player: 1, label: "King of Cups", key: "p1.hand[2]"}
- {player: 1, label: "King of Clubs", key: "middle[2]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Five of Cups", key: "p2.hand[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Seven of Clubs", key: "p1.hand[2]"}
- {player: 2, label: "take match", key: "take match"}
- {player: 2, label: "Five of Swords", key: "p2.hand[2]"}
- {player: 2, label: "Five of Cups", key: "middle[3]"}
- {player: 1, label: "trail", key: "trail"}
- {player: 1, label: "Ace of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "trail", key: "trail"}
- {player: 2, label: "Two of Swords", key: "p2.hand[1]"}
move_count: 381

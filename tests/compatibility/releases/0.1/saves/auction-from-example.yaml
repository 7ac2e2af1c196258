# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["human", "human"]
seed: 5
preset: null
options: {}
example: 34
rulebook:
  name: "auction.rules"
  text: |2+
    game "Auction"
      "An invented game. Lay a card in secret, three times. The highest scores all that were laid."
    players 2 to 3

    use standard_deck

    zone stock hidden
    zone spent public
    each player
      zone hand private
      zone offered public
      track points = 0

    setup
      create every Card in stock
      shuffle stock
      deal 3 from stock to players.hand

    play
      repeat 3 times: round

    phase round
      together for each player
        choose card from me.hand
        move card to me.offered face down
      reveal players.offered
      for each player in best(players by top(it.offered).rank)
        me.points += sum(players.offered by it.rank)
      move players.offered to spent

    scoring
      "Points": me.points

    example "The Ace is high"
      given p1.hand holds "Ace of Clubs", "2 of Clubs"
      given p2.hand holds "King of Spades", "3 of Hearts"
      run round
      p1 chooses "Ace of Clubs"
      p2 chooses "King of Spades"
      expect players.points == [27, 0]
files:
  "(bundled)/parts/standard-deck.rules": |2+
    # The 52-card deck. A card is named like "Queen of Spades" or "7 of Clubs".

    kind Suit
      | name     | symbol | red |
      | Clubs    | ♣      | no  |
      | Diamonds | ♦      | yes |
      | Hearts   | ♥      | yes |
      | Spades   | ♠      | no  |

    kind Figure
      "What a card shows beside its suit. The Ace is highest by rank, and lowest by low rank."
      | name  | rank | low_rank | initial |
      | 2     | 2    | 2        | "2"     |
      | 3     | 3    | 3        | "3"     |
      | 4     | 4    | 4        | "4"     |
      | 5     | 5    | 5        | "5"     |
      | 6     | 6    | 6        | "6"     |
      | 7     | 7    | 7        | "7"     |
      | 8     | 8    | 8        | "8"     |
      | 9     | 9    | 9        | "9"     |
      | 10    | 10   | 10       | "10"    |
      | Jack  | 11   | 11       | "J"     |
      | Queen | 12   | 12       | "Q"     |
      | King  | 13   | 13       | "K"     |
      | Ace   | 14   | 1        | "A"     |

    cards Card: every suit of Suit, figure of Figure, named "{figure} of {suit}"
      column rank = it.figure.rank
      column low_rank = it.figure.low_rank

    look colour = "red" if printed it.suit.red
    look emoji = printed it.suit.symbol
    look corner = it.figure.initial
opening: []
moves:
- {player: 1, label: "Ace of Clubs", key: "p1.hand[1]"}
move_count: 1

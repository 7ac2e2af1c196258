# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "draw_limit": "5"
rulebook:
  name: "crazy-eights.rules"
  text: |2+
    game "Crazy Eights"
      "Get rid of your cards by matching the suit or the rank of the last one played. Eights are wild."
    players 2 to 5

    use standard_deck

    option draw_limit = 5 from 1 to 52
      "A player who has drawn this many cards in one turn may pass."

    zone stock hidden stacked
    zone pile public stacked
    track wanted_suit: Suit = none
    track drawn = 0 quiet until end of turn
    track passes = 0 quiet
      "Passes in a row since the stock ran out."
    each player
      zone hand private

    setup
      "Each player gets five cards, or seven when two play. A card that is not an eight starts the pile."
      create every Card in stock
      shuffle stock
      deal (7 if players == 2 otherwise 5) from stock to players.hand
      repeat while top(stock).rank == 8: shuffle stock
      move 1 from stock to pile
      wanted_suit = top(pile).suit

    play
      turns from random(players): turn

    phase turn
      "Draw if you like, then play one card. If you can draw no more, you may pass instead."
      repeat: take play_card or draw or pass_turn "Your move."

    action play_card(card from me.hand "Play which card?")
      "Match the suit or the rank, or play an eight and name the next suit."
      require card.rank == 8 or card.suit == wanted_suit or card.rank == top(pile).rank
        "Play an eight, a {top(pile).figure} or one of the {wanted_suit}."
      move card to pile
      wanted_suit = card.suit
      passes = 0
      if card.rank == 8 and any(me.hand)
        choose suit from every Suit "Which suit must follow?"
        wanted_suit = suit
      end turn

    action draw
      require any(stock) "The stock is empty."
      require drawn < draw_limit "You have drawn all that you may."
      move 1 from stock to me.hand
      drawn += 1

    action pass_turn
      require not can draw "You may pass only when you cannot draw."
      if empty(stock): passes += 1
      end turn

    end when any(players where empty(it.hand)) "A player has no cards left."
    end when passes > players "The stock is empty, and play has gone right round without a card."

    value penalty(card)
      "An eight costs 50, an Ace or a court card 10, and any other its number."
      50 if card.rank == 8
      min(card.rank, 10)

    scoring lowest wins
      "Cards left": sum(me.hand by it.penalty)

    example "A card must match the suit or the rank, or be an eight"
      given pile holds "5 of Hearts"
      given wanted_suit = Hearts
      given p1.hand holds "King of Hearts", "5 of Clubs", "8 of Spades", "9 of Clubs"
      run take play_card as p1
      p1 is offered only "King of Hearts", "5 of Clubs", "8 of Spades"
      p1 is refused "9 of Clubs" because "one of the Hearts"

    example "An eight names the suit that must follow"
      given pile holds "5 of Hearts"
      given wanted_suit = Hearts
      given p1.hand holds "8 of Spades", "2 of Hearts"
      given p2.hand holds "3 of Spades", "4 of Clubs", "9 of Clubs"
      run turn as p1
      p1 chooses play_card, "8 of Spades", Clubs
      run turn as p2
      p2 chooses play_card
      p2 is offered only "4 of Clubs", "9 of Clubs"

    example "A player may pass only after drawing to the limit"
      with draw_limit = 2
      given pile holds "5 of Hearts"
      given wanted_suit = Hearts
      given stock holds "2 of Clubs", "3 of Clubs", "4 of Clubs"
      given p1.hand holds "King of Hearts"
      given p2.hand holds "King of Spades"
      run turn as p1
      p1 chooses draw
      p1 is refused pass_turn because "cannot draw"
      p1 chooses draw
      p1 is offered only play_card, pass_turn

    example "An eight costs 50, an Ace or a court card 10, and any other its number"
      given p1.hand holds "8 of Clubs", "Ace of Spades", "Jack of Hearts", "3 of Hearts"
      expect score(p1) == 73

    example "The game ends when the stock is empty and nobody plays"
      given pile holds "5 of Hearts"
      given wanted_suit = Hearts
      given p1.hand holds "2 of Clubs"
      given p2.hand holds "3 of Clubs"
      run play
      play on
      expect winners == p1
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
opening: [36, 49, 21, 39, 17, 39, 38, 12, 6, 1, 16, 13, 20, 14, 34, 0, 0, 7, 30, 31, 18, 25, 24, 21, 15, 8, 12, 5, 14, 17, 14, 12, 9, 8, 12, 8, 8, 13, 1, 0, 9, 7, 0, 6, 2, 0, 3, 4, 3, 0, 0, 1]
moves:
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "6 of Hearts", key: "p2.hand[11]"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "8 of Clubs", key: "p1.hand[5]"}
- {player: 1, label: "Clubs", key: "Clubs"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "Ace of Clubs", key: "p2.hand[4]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "Ace of Hearts", key: "p1.hand[4]"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[8]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "pass turn", key: "pass turn"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "2 of Spades", key: "p2.hand[2]"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "King of Spades", key: "p1.hand[10]"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "7 of Spades", key: "p2.hand[9]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "7 of Hearts", key: "p1.hand[6]"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "9 of Hearts", key: "p2.hand[11]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "9 of Spades", key: "p1.hand[13]"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "9 of Clubs", key: "p2.hand[7]"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "8 of Spades", key: "p1.hand[11]"}
- {player: 1, label: "Clubs", key: "Clubs"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "8 of Hearts", key: "p2.hand[11]"}
- {player: 2, label: "Spades", key: "Spades"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "8 of Diamonds", key: "p1.hand[13]"}
- {player: 1, label: "Diamonds", key: "Diamonds"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "Queen of Diamonds", key: "p2.hand[9]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "5 of Diamonds", key: "p1.hand[4]"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "5 of Spades", key: "p2.hand[12]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "5 of Clubs", key: "p1.hand[15]"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "4 of Clubs", key: "p2.hand[12]"}
- {player: 1, label: "draw", key: "draw"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "7 of Clubs", key: "p1.hand[9]"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "King of Clubs", key: "p2.hand[12]"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "King of Diamonds", key: "p1.hand[7]"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "draw", key: "draw"}
- {player: 2, label: "pass turn", key: "pass turn"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[7]"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "2 of Diamonds", key: "p2.hand[4]"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "9 of Diamonds", key: "p1.hand[4]"}
- {player: 2, label: "pass turn", key: "pass turn"}
- {player: 1, label: "pass turn", key: "pass turn"}
- {player: 2, label: "play card", key: "play card"}
- {player: 2, label: "3 of Diamonds", key: "p2.hand[4]"}
- {player: 1, label: "play card", key: "play card"}
- {player: 1, label: "7 of Diamonds", key: "p1.hand[4]"}
- {player: 2, label: "pass turn", key: "pass turn"}
- {player: 1, label: "pass turn", key: "pass turn"}
- {player: 2, label: "pass turn", key: "pass turn"}
move_count: 104

# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "knock_limit": "10"
  "gin_bonus": "25"
  "undercut_bonus": "25"
  "tie_undercuts": "no"
  "throw_back": "yes"
  "pickup_limit": "50"
  "long_runs": "no"
rulebook:
  name: "gin-rummy.rules"
  text: |2+
    game "Gin Rummy"
      "Draw and discard to turn your ten cards into sets and runs. Knock when little is left over. A game is one deal."
    players 2

    use standard_deck

    option knock_limit = 10 from 0 to 10
      "The most deadwood with which a player may knock."
    option gin_bonus = 25 from 0 to 100
    option undercut_bonus = 25 from 0 to 100
    option tie_undercuts = no
      "A defender whose deadwood equals the knocker's gets the undercut bonus too."
    option throw_back = yes
      "A card taken from the pile may be discarded at once. If both players do so in a row, the deal is drawn."
    option pickup_limit = 50 from 1 to 1000
      "The deal is drawn at this many draws from the pile, not counting the first upcard."
    option long_runs = no
      "Without this, a run is laid five cards at a time at most, and takes two more at each end. A longer stretch is laid as two melds, for the same score."

    zone stock hidden stacked
    zone pile public stacked
    track picked_up: card = none quiet until end of discard_or_knock
    track pickups = 0 quiet
    track throw_backs = 0 quiet
    track knocker: player = none
    track laid_off: list of card quiet
    each player
      zone hand private
      groups melds public

    pattern Set: at least 3, same it.rank
      "Three or four cards of one rank."
    pattern Run: at least 3, same it.suit, run it.low_rank
      "Three or more cards of one suit in a row. The Ace is low."

    value points(card) = min(card.low_rank, 10)
      "An Ace counts 1, a court card 10, and any other its number."
    value total(cards: list of card) = sum(cards by it.points)
    value deadwood(cards: list of card) = total(leftover(cards forming Set or Run by it.points))
      "The points that are left when the cards are melded as well as they can be."

    value knocking_discards(cards: list of card)
      [] if deadwood(cards) > knock_limit + 10  # No discard saves more than 10.
      cards where deadwood(cards without it) <= knock_limit

    setup
      create every Card in stock
      shuffle stock
      deal 10 from stock to players.hand
      move 1 from stock to pile

    play
      let starter = opening
      turns from starter.next: turn

    phase opening
      "Each player may start by taking the first upcard. If neither does, the first player starts from the stock."
      for each player
        choose "Take the {top(pile)}?"
          "Take upcard"
            pick_up
            discard_or_knock
            return me
          "Pass"
      as p1
        move 1 from stock to me.hand
        discard_or_knock
      return p1

    phase turn
      "Take the top card of the pile or of the stock. Then discard, or knock if a discard leaves little enough deadwood."
      if count(stock) == 2: last_chance
      choose "Draw from where?"
        "Take upcard"
          pickups += 1
          if pickups == pickup_limit: end "The deal is going nowhere."
          pick_up
        "Draw from stock": move 1 from stock to me.hand
      discard_or_knock

    phase pick_up
      picked_up = top(pile)
      move picked_up to me.hand

    phase discard_or_knock
      choose "Discard which card?"
        card from me.hand where throw_back or it != picked_up
          move card to pile
          throw_backs = throw_backs + 1 if card == picked_up otherwise 0
          if throw_backs == 2: end "Both players have thrown back the same card."
        "Knock" if any(knocking_discards(me.hand)): knock

    phase last_chance
      "The last two cards of the stock are never drawn, but the last discard may be taken to knock."
      choose "The stock is spent. Knock with the {top(pile)}?"
        "Knock" if any(knocking_discards(me.hand + top(pile)))
          pick_up
          knock
        "Pass": end "Nobody has knocked."

    phase knock
      "The knocker discards and lays melds. The defender adds cards to them, unless it is gin, and then lays melds too."
      knocker = me
      choose card from knocking_discards(me.hand) "Discard which card?"
      move card to pile face down
      laying
      as rival
        if not gin: laying_off
        laying
      reveal players.hand
      end

    phase laying
      repeat: take lay_meld or finish "Lay your melds."

    action lay_meld(cards from me.hand forming Set or Run)
      require long_runs or count(cards) <= 5 "Lay a longer run as two melds."
      require me != knocker or deadwood(me.hand without cards) <= knock_limit
        "That would leave you too much deadwood."
      move cards to new me.melds

    action finish
      require me != knocker or total(me.hand) <= knock_limit "You have too much deadwood still."
      end laying

    phase laying_off
      repeat: take lay_off or move_on "Add cards to {knocker}'s melds?"

    action lay_off(meld from knocker.melds, card from me.hand joining meld)
      require long_runs or count(laid_off where it in meld and abs(it.low_rank - card.low_rank) <= 2) < 2
        "Three cards in a row are a meld of your own."
      move card to meld
      laid_off += card

    action move_on
      end laying_off

    value gin = empty(knocker.hand)
      "The knocker has no deadwood at all."
    value margin = total(knocker.rival.hand) - total(knocker.hand)
    value undercut = not gin and (margin < 0 or (margin == 0 and tie_undercuts))
      "The defender has less deadwood than the knocker, and scores instead."

    value winner
      none if knocker == none
      knocker.rival if undercut
      knocker

    scoring
      "Difference in deadwood": abs(margin) if me == winner
      "Gin": gin_bonus if me == winner and gin
      "Undercut": undercut_bonus if me == winner and undercut

    hint -deadwood(me.hand)

    example "A card that two melds want goes where it saves the most"
      given p1.hand holds "7 of Clubs", "7 of Hearts", "7 of Spades", "8 of Spades", "9 of Spades"
      expect deadwood(p1.hand) == 14

    example "The Ace is low, and counts 1"
      given p1.hand holds "Queen of Clubs", "King of Clubs", "Ace of Clubs"
      given p2.hand holds "Ace of Hearts", "2 of Hearts", "3 of Hearts"
      expect deadwood(p1.hand) == 21 and deadwood(p2.hand) == 0

    example "A player may knock only if a discard leaves 10 or less"
      given p1.hand holds "King of Clubs", "6 of Hearts", "5 of Spades"
      given p2.hand holds "King of Hearts", "6 of Spades", "4 of Spades"
      expect empty(knocking_discards(p1.hand))
      run discard_or_knock as p2
      p2 chooses "Knock"
      p2 is offered only "King of Hearts"

    example "Gin scores its bonus, and nothing can be laid off on it"
      given p1.hand holds "4 of Clubs", "5 of Clubs", "6 of Clubs", "King of Hearts"
      given p2.hand holds "7 of Clubs", "2 of Hearts"
      run knock as p1
      p1 chooses "King of Hearts", lay_meld, "4 of Clubs", "5 of Clubs", "6 of Clubs", finish
      p2 is not offered lay_off
      play on
      expect score(p1) == 9 + 25 and score(p2) == 0

    example "A defender who lays off and is left with less undercuts the knocker"
      given p1.hand holds "4 of Clubs", "5 of Clubs", "6 of Clubs", "9 of Spades", "King of Hearts"
      given p2.hand holds "7 of Clubs", "8 of Clubs", "2 of Hearts"
      run knock as p1
      p1 chooses "King of Hearts", lay_meld, "4 of Clubs", "5 of Clubs", "6 of Clubs", finish
      p2 chooses lay_off, "7 of Clubs", lay_off, "8 of Clubs"
      play on
      expect score(p2) == 7 + 25 and score(p1) == 0

    example "A run takes two cards at one end, and no third"
      given knocker = p1
      given p1.melds holds "2 of Clubs", "3 of Clubs", "4 of Clubs" forming Run
      given p2.hand holds "5 of Clubs", "6 of Clubs", "7 of Clubs"
      run laying_off as p2
      p2 chooses lay_off, "5 of Clubs", lay_off, "6 of Clubs"
      p2 is offered only move_on

    example "With long runs, there is no such limit"
      with long_runs = yes
      given knocker = p1
      given p1.melds holds "2 of Clubs", "3 of Clubs", "4 of Clubs" forming Run
      given p2.hand holds "5 of Clubs", "6 of Clubs", "7 of Clubs"
      run laying_off as p2
      p2 chooses lay_off, "5 of Clubs", lay_off, "6 of Clubs", lay_off, "7 of Clubs"
      expect empty(p2.hand)

    example "Equal deadwood scores nothing"
      given knocker = p1
      given p1.hand holds "5 of Clubs"
      given p2.hand holds "5 of Hearts"
      expect score(p1) == 0 and score(p2) == 0

    example "Equal deadwood can count as an undercut"
      with tie_undercuts = yes
      given knocker = p1
      given p1.hand holds "5 of Clubs"
      given p2.hand holds "5 of Hearts"
      expect score(p2) == 25

    example "Without throwing back, the card just taken must be kept"
      with throw_back = no
      given pile holds "King of Clubs"
      given p1.hand holds "Queen of Hearts", "9 of Spades"
      run turn as p1
      p1 chooses "Take upcard"
      p1 is offered only "Queen of Hearts", "9 of Spades"

    example "The deal is drawn when two cards are left in the stock"
      given stock holds "2 of Clubs", "3 of Clubs"
      given pile holds "King of Clubs"
      given p1.hand holds "Queen of Hearts", "9 of Spades"
      run turn as p1
      p1 chooses "Pass"
      expect game_over and score(p1) == 0 and score(p2) == 0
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
opening: [36, 49, 21, 39, 17, 39, 38, 12, 6, 1, 16, 13, 20, 14, 34, 0, 0, 7, 30, 31, 18, 25, 24, 21, 15, 8, 12, 5, 14, 17, 14, 12, 9, 8, 12, 8, 8, 13, 1, 0, 9, 7, 0, 6, 2, 0, 3, 4, 3, 0, 0]
moves:
- {player: 1, label: "Take upcard", key: "option 1"}
- {player: 1, label: "6 of Hearts", key: "option 1: p1.hand[10]"}
- {player: 2, label: "Take upcard", key: "option 1"}
- {player: 2, label: "Jack of Spades", key: "option 1: p2.hand[3]"}
- {player: 1, label: "Take upcard", key: "option 1"}
- {player: 1, label: "Jack of Spades", key: "option 1: p1.hand[11]"}
- {player: 2, label: "Take upcard", key: "option 1"}
- {player: 2, label: "2 of Spades", key: "option 1: p2.hand[2]"}
- {player: 1, label: "Take upcard", key: "option 1"}
- {player: 1, label: "7 of Diamonds", key: "option 1: p1.hand[10]"}
- {player: 2, label: "Draw from stock", key: "option 2"}
- {player: 2, label: "3 of Clubs", key: "option 1: p2.hand[3]"}
- {player: 1, label: "Draw from stock", key: "option 2"}
- {player: 1, label: "King of Diamonds", key: "option 1: p1.hand[11]"}
- {player: 2, label: "Draw from stock", key: "option 2"}
- {player: 2, label: "9 of Clubs", key: "option 1: p2.hand[6]"}
- {player: 1, label: "Draw from stock", key: "option 2"}
- {player: 1, label: "Ace of Hearts", key: "option 1: p1.hand[4]"}
- {player: 2, label: "Take upcard", key: "option 1"}
- {player: 2, label: "Knock", key: "option 2"}
- {player: 2, label: "7 of Hearts", key: "p2.hand[6]"}
- {player: 2, label: "lay meld", key: "lay meld"}
- {player: 2, label: "Ace of Diamonds", key: "p2.hand[8]"}
- {player: 2, label: "2 of Diamonds", key: "p2.hand[3]"}
- {player: 2, label: "3 of Diamonds", key: "p2.hand[4]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "lay meld", key: "lay meld"}
- {player: 2, label: "King of Spades", key: "p2.hand[6]"}
- {player: 2, label: "Queen of Spades", key: "p2.hand[1]"}
- {player: 2, label: "Jack of Spades", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "finish", key: "finish"}
- {player: 1, label: "move on", key: "move on"}
- {player: 1, label: "finish", key: "finish"}
move_count: 34

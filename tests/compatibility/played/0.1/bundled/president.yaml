# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random", "random"]
seed: 1
preset: null
options:
  "deals": "3"
rulebook:
  name: "president.rules"
  text: |2+
    game "President"
      "Get rid of your cards before the others, by beating the last set played with a higher one of the same size."
    players 3 to 6

    use standard_deck

    option deals = 3 from 1 to 10
      "The number of deals. From the second on, the last player out pays tribute to the first."

    zone stock hidden stacked
    zone pile public stacked
    track to_beat: list of card quiet until end of trick
    track leader: player = none
    track finishers: list of player

    each player
      zone hand private
      track has_passed = no until end of trick
      track points = 0

    value strength(card)
      "Threes are lowest, and twos beat Aces."
      15 if card.rank == 2
      card.rank

    value holding_cards = players where any(it.hand)

    setup
      create every Card in stock
      leader = random(players)

    play
      repeat deals times: one_deal

    phase one_deal
      "All the cards are dealt. Tricks are played until one player alone still holds cards."
      move pile + players.hand to stock
      shuffle stock
      deal all from stock to players.hand
      for each player: sort me.hand by it.strength
      if any(finishers): tribute(first(finishers), last(finishers))
      finishers = []
      repeat until count(holding_cards) <= 1: trick
      finishers += holding_cards

    phase tribute(president: player, scum: player)
      "The last player out gives their best card to the first, who gives back any card and leads."
      move first(best(scum.hand by it.strength)) to president.hand
      as president
        choose card from me.hand "Give which card to {scum}?"
        move card to scum.hand
      leader = president

    phase trick
      "Play goes round until nobody beats the last set. Whoever played it leads next. A player who passes sits the trick out."
      end when count(holding_cards) <= 1
      end when any(to_beat) and all(holding_cards by it == leader or it.has_passed)
      turns from leader
        if any(me.hand) and not me.has_passed: take play_set or stand_aside "Your move."

    action play_set(1 to 4 cards from me.hand forming Set "Play which cards?")
      "Lead any cards of one rank, or beat the last set with as many cards of a higher rank."
      require empty(to_beat) or count(cards) == count(to_beat) "You must play as many cards as {to_beat}."
      require empty(to_beat) or first(cards).strength > first(to_beat).strength "That does not beat {to_beat}."
      move cards to pile
      to_beat = cards
      leader = me
      if empty(me.hand)
        finishers += me
        me.points += count(holding_cards)
        say "{me} is out, and scores a point for each player who is not."

    pattern Set: same it.rank

    action stand_aside
      require any(to_beat) "You have the lead, so you must play."
      me.has_passed = yes

    scoring
      "Players beaten": me.points

    hint 20 * me.points + sum(me.hand by it.strength - 14)

    example "A set is beaten by as many cards of a higher rank, and twos are highest"
      given leader = p1
      given p1.hand holds "9 of Clubs", "9 of Hearts", "3 of Clubs"
      given p2.hand holds "2 of Clubs", "2 of Spades", "Ace of Clubs", "9 of Spades", "9 of Diamonds"
      given p3.hand holds "4 of Clubs"
      run trick
      p1 is refused stand_aside because "you must play"
      p1 chooses play_set, "9 of Clubs", "9 of Hearts", done
      p2 chooses play_set
      p2 is offered only "2 of Clubs", "2 of Spades"
      p2 is refused "Ace of Clubs" because "as many cards"

    example "When all the others pass, whoever played last leads"
      given leader = p1
      given p1.hand holds "5 of Clubs", "3 of Clubs"
      given p2.hand holds "King of Clubs", "4 of Hearts"
      given p3.hand holds "4 of Clubs"
      run trick
      p1 chooses play_set, "5 of Clubs", done
      p2 chooses play_set, "King of Clubs", done
      p3 chooses stand_aside
      p1 chooses stand_aside
      p2 is not asked
      expect leader == p2 and empty(to_beat) and not p1.has_passed

    example "Going out scores a point for each player still holding cards"
      given p1.hand holds "5 of Clubs"
      given p2.hand holds "King of Clubs"
      given p3.hand holds "4 of Clubs"
      run take play_set as p1
      p1 chooses "5 of Clubs", done
      expect score(p1) == 2 and finishers == [p1]

    example "The last player out gives their best card, and gets one back"
      given p1.hand holds "3 of Clubs"
      given p3.hand holds "Ace of Clubs", "2 of Hearts"
      run tribute(p1, p3)
      p1 chooses "3 of Clubs"
      expect p1.hand == ["2 of Hearts"] and "3 of Clubs" in p3.hand and leader == p1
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
opening: [2, 50, 21, 40, 17, 40, 38, 13, 6, 2, 16, 13, 20, 15, 35, 0, 0, 7, 31, 32, 19, 26, 25, 22, 15, 8, 13, 5, 14, 18, 15, 12, 9, 9, 13, 9, 8, 14, 1, 0, 9, 7, 0, 6, 3, 0, 3, 5, 4, 1, 1, 1]
moves:
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Queen of Clubs", key: "p3.hand[13]"}
- {player: 3, label: "Queen of Hearts", key: "p3.hand[11]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Ace of Clubs", key: "p1.hand[17]"}
- {player: 1, label: "Ace of Diamonds", key: "p1.hand[16]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Clubs", key: "p3.hand[13]"}
- {player: 3, label: "2 of Hearts", key: "p3.hand[14]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "7 of Hearts", key: "p3.hand[7]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "2 of Diamonds", key: "p1.hand[16]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "5 of Diamonds", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "8 of Spades", key: "p2.hand[7]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Ace of Hearts", key: "p3.hand[11]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "4 of Hearts", key: "p3.hand[4]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "6 of Hearts", key: "p2.hand[4]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "9 of Spades", key: "p2.hand[9]"}
- {player: 2, label: "9 of Clubs", key: "p2.hand[7]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "9 of Hearts", key: "p2.hand[7]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "8 of Clubs", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Queen of Diamonds", key: "p3.hand[9]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "King of Diamonds", key: "p1.hand[13]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Spades", key: "p3.hand[9]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "3 of Hearts", key: "p3.hand[2]"}
- {player: 3, label: "3 of Spades", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Jack of Clubs", key: "p2.hand[9]"}
- {player: 2, label: "Jack of Hearts", key: "p2.hand[7]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "10 of Diamonds", key: "p2.hand[6]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Jack of Spades", key: "p1.hand[10]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "10 of Hearts", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "5 of Hearts", key: "p1.hand[4]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[8]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Jack of Diamonds", key: "p2.hand[6]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "3 of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "7 of Clubs", key: "p3.hand[4]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "8 of Hearts", key: "p1.hand[5]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "6 of Diamonds", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "10 of Spades", key: "p3.hand[5]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "4 of Clubs", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "6 of Spades", key: "p3.hand[2]"}
- {player: 3, label: "6 of Clubs", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "9 of Diamonds", key: "p3.hand[1]"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "King of Spades", key: "p1.hand[5]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "King of Clubs", key: "p1.hand[6]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "3 of Diamonds", key: "p1.hand[1]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Queen of Spades", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "4 of Spades", key: "p2.hand[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "8 of Diamonds", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "10 of Clubs", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "7 of Spades", key: "p1.hand[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "5 of Spades", key: "p1.hand[1]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "7 of Diamonds", key: "p2.hand[2]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "King of Hearts", key: "p1.hand[1]", chance: [23, 37, 44, 20, 20, 19, 13, 34, 35, 42, 10, 7, 11, 0, 4, 8, 31, 20, 28, 7, 28, 6, 9, 24, 27, 25, 7, 1, 8, 6, 15, 14, 4, 15, 2, 0, 8, 5, 4, 5, 0, 5, 2, 4, 4, 1, 2, 2, 3, 0, 0]}
- {player: 3, label: "7 of Clubs", key: "p3.hand[5]"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "4 of Spades", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "10 of Clubs", key: "p3.hand[7]"}
- {player: 3, label: "10 of Diamonds", key: "p3.hand[6]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Jack of Hearts", key: "p1.hand[14]"}
- {player: 1, label: "Jack of Clubs", key: "p1.hand[13]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "7 of Diamonds", key: "p1.hand[10]"}
- {player: 1, label: "7 of Hearts", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "5 of Hearts", key: "p1.hand[7]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Queen of Diamonds", key: "p1.hand[11]"}
- {player: 1, label: "Queen of Clubs", key: "p1.hand[10]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Queen of Spades", key: "p1.hand[10]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "King of Spades", key: "p2.hand[13]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Diamonds", key: "p3.hand[12]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "6 of Spades", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "9 of Clubs", key: "p1.hand[8]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Hearts", key: "p3.hand[12]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "8 of Hearts", key: "p3.hand[3]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "9 of Spades", key: "p2.hand[9]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "10 of Hearts", key: "p3.hand[4]"}
- {player: 3, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "King of Diamonds", key: "p3.hand[6]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Ace of Clubs", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Clubs", key: "p3.hand[8]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "King of Hearts", key: "p3.hand[5]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Jack of Diamonds", key: "p3.hand[4]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Queen of Hearts", key: "p2.hand[11]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Spades", key: "p3.hand[5]"}
- {player: 3, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "6 of Hearts", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "9 of Hearts", key: "p1.hand[8]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[5]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "7 of Clubs", key: "p2.hand[14]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "6 of Diamonds", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "4 of Clubs", key: "p2.hand[2]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "8 of Clubs", key: "p2.hand[5]"}
- {player: 2, label: "8 of Spades", key: "p2.hand[4]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "8 of Diamonds", key: "p2.hand[4]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "King of Clubs", key: "p3.hand[3]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[8]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "3 of Clubs", key: "p2.hand[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "10 of Spades", key: "p3.hand[2]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "7 of Spades", key: "p3.hand[1]"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Ace of Diamonds", key: "p2.hand[6]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "6 of Clubs", key: "p2.hand[2]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Jack of Spades", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Ace of Hearts", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "5 of Spades", key: "p2.hand[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "9 of Diamonds", key: "p2.hand[1]", chance: [13, 33, 39, 41, 12, 20, 19, 35, 19, 19, 17, 35, 8, 12, 21, 28, 5, 3, 0, 18, 30, 22, 8, 0, 10, 19, 3, 16, 16, 14, 1, 8, 15, 10, 0, 9, 6, 12, 13, 12, 2, 8, 9, 6, 0, 5, 1, 2, 0, 2, 1]}
- {player: 3, label: "3 of Spades", key: "p3.hand[1]"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "9 of Clubs", key: "p3.hand[10]"}
- {player: 3, label: "9 of Diamonds", key: "p3.hand[9]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "10 of Hearts", key: "p2.hand[9]"}
- {player: 2, label: "10 of Spades", key: "p2.hand[10]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "10 of Clubs", key: "p2.hand[9]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Hearts", key: "p3.hand[14]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "5 of Clubs", key: "p3.hand[4]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "6 of Hearts", key: "p2.hand[4]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "4 of Hearts", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "8 of Diamonds", key: "p3.hand[6]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "King of Diamonds", key: "p1.hand[14]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "2 of Diamonds", key: "p2.hand[12]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "8 of Clubs", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Jack of Clubs", key: "p3.hand[7]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "King of Hearts", key: "p1.hand[14]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Ace of Clubs", key: "p3.hand[9]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "8 of Spades", key: "p3.hand[6]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Ace of Hearts", key: "p1.hand[14]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "4 of Spades", key: "p1.hand[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "King of Clubs", key: "p2.hand[9]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Spades", key: "p3.hand[9]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "2 of Clubs", key: "p3.hand[8]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "King of Spades", key: "p3.hand[7]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Ace of Diamonds", key: "p1.hand[13]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "10 of Diamonds", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[1]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "9 of Spades", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Queen of Hearts", key: "p2.hand[7]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "7 of Clubs", key: "p2.hand[4]"}
- {player: 2, label: "7 of Hearts", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Queen of Spades", key: "p1.hand[10]"}
- {player: 1, label: "Queen of Clubs", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "7 of Diamonds", key: "p1.hand[5]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "Queen of Diamonds", key: "p3.hand[6]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "5 of Spades", key: "p3.hand[2]"}
- {player: 3, label: "5 of Diamonds", key: "p3.hand[3]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Jack of Spades", key: "p2.hand[3]"}
- {player: 2, label: "Jack of Hearts", key: "p2.hand[4]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 2, label: "play set", key: "play set"}
- {player: 2, label: "3 of Clubs", key: "p2.hand[2]"}
- {player: 2, label: "3 of Diamonds", key: "p2.hand[1]"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "6 of Clubs", key: "p1.hand[4]"}
- {player: 1, label: "6 of Spades", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "8 of Hearts", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "5 of Hearts", key: "p1.hand[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "Jack of Diamonds", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "9 of Hearts", key: "p1.hand[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 3, label: "stand aside", key: "stand aside"}
- {player: 1, label: "play set", key: "play set"}
- {player: 1, label: "4 of Clubs", key: "p1.hand[1]"}
- {player: 1, label: "Done", key: "done"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "7 of Spades", key: "p3.hand[3]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "3 of Hearts", key: "p3.hand[1]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "stand aside", key: "stand aside"}
- {player: 3, label: "play set", key: "play set"}
- {player: 3, label: "6 of Diamonds", key: "p3.hand[1]"}
move_count: 520

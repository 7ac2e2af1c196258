# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random", "random"]
seed: 1
preset: null
options:
  "turn_limit": "120"
rulebook:
  name: "cheat.rules"
  text: |2+
    game "Cheat"
      "Get rid of your cards face down, saying what they are. You may lie, and anyone may call you a cheat."
    players 3 to 6

    use standard_deck

    option turn_limit = 120 from 10 to 1000
      "After this many turns, whoever holds the fewest cards wins. It keeps a game of careful callers from going on for ever."

    zone stock hidden stacked
    zone claim public
    zone pile hidden stacked
    track due: Figure = Ace
      "What the next player must say that their cards are."
    track turns_taken = 0 quiet

    each player
      zone hand private

    setup
      "All the cards are dealt."
      create every Card in stock
      shuffle stock
      deal all from stock to players.hand

    play
      turns from random(players) until turns_taken == turn_limit: turn

    phase turn
      "Lay cards face down as the rank that is due. Each rival in turn may challenge you. If your hand is then empty, you win."
      take lay
      challenges
      move claim to pile
      if empty(me.hand): me wins "{me} has no cards left."
      due = first(every Figure where it.low_rank == due.low_rank mod 13 + 1)
      turns_taken += 1

    action lay(1 to 4 cards from me.hand "Lay which cards, as {due}s?")
      move cards to claim face down
      say "{me} claims {count(cards)} × {due}."

    phase challenges
      let claimant = me
      for each player in rivals
        choose "{claimant} claims {count(claim)} × {due}. Do you believe it?"
          "Let it go"
          "Cheat!"
            challenge(claimant)
            stop

    event challenge(claimant: player)
      "The cards are shown. Whoever was wrong takes them, and the whole pile."
      reveal claim
      let loser = (me if all(claim by it.figure == due) otherwise claimant)
      say "{loser} was wrong, and takes the pile."
      move pile + claim to loser.hand

    scoring lowest wins
      "Cards left": count(me.hand)

    example "Nobody sees what was laid, and the next rank is then due"
      given p1.hand holds "King of Clubs", "5 of Hearts"
      run turn as p1
      p1 chooses "King of Clubs", done
      p2 does not see "King of Clubs"
      p2 reads "claims 1 × Ace"
      p2 chooses "Let it go"
      p3 chooses "Let it go"
      expect due == "2" and pile == ["King of Clubs"]

    example "A liar who is caught out of turn takes the pile"
      given pile holds "9 of Clubs"
      given p1.hand holds "Ace of Clubs", "King of Clubs"
      run turn as p1
      p1 chooses "Ace of Clubs", "King of Clubs"
      p2 chooses "Let it go"
      p3 chooses "Cheat!"
      expect count(p1.hand) == 3 and not game_over

    example "A wrong challenger takes the pile, and an empty hand wins"
      given due = King
      given p1.hand holds "King of Clubs"
      run turn as p1
      p1 chooses "King of Clubs"
      p2 chooses "Cheat!"
      expect p2.hand == ["King of Clubs"] and winners == p1

    example "Aces follow Kings"
      given due = King
      given p1.hand holds "King of Clubs", "5 of Hearts"
      run turn as p1
      p1 chooses "King of Clubs", done
      p2 chooses "Let it go"
      p3 chooses "Let it go"
      expect due == Ace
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
- {player: 2, label: "7 of Hearts", key: "p2.hand[7]"}
- {player: 2, label: "3 of Diamonds", key: "p2.hand[5]"}
- {player: 2, label: "6 of Diamonds", key: "p2.hand[2]"}
- {player: 2, label: "5 of Diamonds", key: "p2.hand[4]"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "10 of Hearts", key: "p3.hand[5]"}
- {player: 3, label: "King of Hearts", key: "p3.hand[14]"}
- {player: 3, label: "7 of Spades", key: "p3.hand[9]"}
- {player: 3, label: "9 of Clubs", key: "p3.hand[6]"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 1, label: "King of Clubs", key: "p1.hand[16]"}
- {player: 1, label: "Queen of Hearts", key: "p1.hand[1]"}
- {player: 1, label: "4 of Hearts", key: "p1.hand[18]"}
- {player: 1, label: "3 of Clubs", key: "p1.hand[4]"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 2, label: "6 of Spades", key: "p2.hand[11]"}
- {player: 2, label: "3 of Spades", key: "p2.hand[9]"}
- {player: 2, label: "9 of Hearts", key: "p2.hand[7]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "4 of Clubs", key: "p3.hand[11]"}
- {player: 3, label: "King of Spades", key: "p3.hand[6]"}
- {player: 3, label: "10 of Hearts", key: "p3.hand[14]"}
- {player: 3, label: "7 of Diamonds", key: "p3.hand[5]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "4 of Spades", key: "p1.hand[11]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "Ace of Clubs", key: "p2.hand[2]"}
- {player: 2, label: "9 of Hearts", key: "p2.hand[19]"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[3]"}
- {player: 2, label: "7 of Hearts", key: "p2.hand[14]"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "Queen of Clubs", key: "p3.hand[10]"}
- {player: 3, label: "7 of Spades", key: "p3.hand[12]"}
- {player: 3, label: "10 of Spades", key: "p3.hand[5]"}
- {player: 3, label: "7 of Diamonds", key: "p3.hand[14]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "6 of Hearts", key: "p1.hand[5]"}
- {player: 1, label: "Jack of Hearts", key: "p1.hand[11]"}
- {player: 1, label: "2 of Hearts", key: "p1.hand[10]"}
- {player: 1, label: "Ace of Hearts", key: "p1.hand[2]"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "3 of Clubs", key: "p2.hand[13]"}
- {player: 2, label: "King of Clubs", key: "p2.hand[14]"}
- {player: 2, label: "8 of Spades", key: "p2.hand[4]"}
- {player: 2, label: "9 of Hearts", key: "p2.hand[21]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 3, label: "Jack of Clubs", key: "p3.hand[5]"}
- {player: 3, label: "Jack of Spades", key: "p3.hand[2]"}
- {player: 3, label: "4 of Clubs", key: "p3.hand[12]"}
- {player: 3, label: "6 of Clubs", key: "p3.hand[8]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "Jack of Diamonds", key: "p1.hand[8]"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[5]"}
- {player: 1, label: "Jack of Hearts", key: "p1.hand[14]"}
- {player: 1, label: "9 of Diamonds", key: "p1.hand[2]"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "King of Diamonds", key: "p2.hand[2]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "6 of Clubs", key: "p3.hand[20]"}
- {player: 3, label: "9 of Clubs", key: "p3.hand[6]"}
- {player: 3, label: "Done", key: "done"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "Ace of Diamonds", key: "p1.hand[3]"}
- {player: 1, label: "2 of Spades", key: "p1.hand[1]"}
- {player: 1, label: "4 of Spades", key: "p1.hand[7]"}
- {player: 1, label: "2 of Hearts", key: "p1.hand[10]"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "7 of Hearts", key: "p2.hand[16]"}
- {player: 2, label: "5 of Clubs", key: "p2.hand[5]"}
- {player: 2, label: "Ace of Clubs", key: "p2.hand[14]"}
- {player: 2, label: "10 of Clubs", key: "p2.hand[2]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 3, label: "7 of Diamonds", key: "p3.hand[12]"}
- {player: 3, label: "King of Spades", key: "p3.hand[7]"}
- {player: 3, label: "King of Hearts", key: "p3.hand[6]"}
- {player: 3, label: "10 of Diamonds", key: "p3.hand[1]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "Queen of Diamonds", key: "p1.hand[3]"}
- {player: 1, label: "9 of Diamonds", key: "p1.hand[7]"}
- {player: 1, label: "2 of Hearts", key: "p1.hand[14]"}
- {player: 1, label: "Ace of Diamonds", key: "p1.hand[12]"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "Queen of Hearts", key: "p2.hand[8]"}
- {player: 2, label: "7 of Hearts", key: "p2.hand[16]"}
- {player: 2, label: "10 of Clubs", key: "p2.hand[13]"}
- {player: 2, label: "Ace of Clubs", key: "p2.hand[15]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 3, label: "10 of Spades", key: "p3.hand[6]"}
- {player: 3, label: "King of Spades", key: "p3.hand[21]"}
- {player: 3, label: "4 of Clubs", key: "p3.hand[15]"}
- {player: 3, label: "6 of Clubs", key: "p3.hand[18]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "Jack of Hearts", key: "p1.hand[8]"}
- {player: 1, label: "7 of Clubs", key: "p1.hand[2]"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[6]"}
- {player: 1, label: "2 of Spades", key: "p1.hand[9]"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[11]"}
- {player: 2, label: "Queen of Spades", key: "p2.hand[1]"}
- {player: 2, label: "8 of Diamonds", key: "p2.hand[3]"}
- {player: 2, label: "5 of Clubs", key: "p2.hand[12]"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "7 of Diamonds", key: "p3.hand[18]"}
- {player: 3, label: "5 of Spades", key: "p3.hand[4]"}
- {player: 3, label: "King of Diamonds", key: "p3.hand[14]"}
- {player: 3, label: "8 of Clubs", key: "p3.hand[1]"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 1, label: "Ace of Hearts", key: "p1.hand[3]"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[12]"}
- {player: 1, label: "9 of Diamonds", key: "p1.hand[8]"}
- {player: 1, label: "Jack of Diamonds", key: "p1.hand[5]"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 2, label: "3 of Spades", key: "p2.hand[7]"}
- {player: 2, label: "5 of Clubs", key: "p2.hand[12]"}
- {player: 2, label: "6 of Diamonds", key: "p2.hand[3]"}
- {player: 2, label: "9 of Spades", key: "p2.hand[1]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 3, label: "King of Spades", key: "p3.hand[22]"}
- {player: 3, label: "8 of Spades", key: "p3.hand[6]"}
- {player: 3, label: "Jack of Spades", key: "p3.hand[10]"}
- {player: 3, label: "Queen of Clubs", key: "p3.hand[4]"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 1, label: "Jack of Hearts", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 2, label: "5 of Clubs", key: "p2.hand[12]"}
- {player: 2, label: "6 of Spades", key: "p2.hand[5]"}
- {player: 2, label: "3 of Spades", key: "p2.hand[11]"}
- {player: 2, label: "5 of Diamonds", key: "p2.hand[2]"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "9 of Hearts", key: "p3.hand[7]"}
- {player: 3, label: "8 of Spades", key: "p3.hand[20]"}
- {player: 3, label: "10 of Spades", key: "p3.hand[16]"}
- {player: 3, label: "Jack of Spades", key: "p3.hand[21]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "5 of Hearts", key: "p1.hand[2]"}
- {player: 1, label: "Jack of Diamonds", key: "p1.hand[15]"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[17]"}
- {player: 1, label: "7 of Clubs", key: "p1.hand[8]"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 2, label: "3 of Diamonds", key: "p2.hand[2]"}
- {player: 2, label: "6 of Spades", key: "p2.hand[10]"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[6]"}
- {player: 2, label: "3 of Hearts", key: "p2.hand[1]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 3, label: "4 of Clubs", key: "p3.hand[15]"}
- {player: 3, label: "10 of Hearts", key: "p3.hand[3]"}
- {player: 3, label: "9 of Hearts", key: "p3.hand[19]"}
- {player: 3, label: "10 of Clubs", key: "p3.hand[12]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "8 of Clubs", key: "p1.hand[8]"}
- {player: 1, label: "Ace of Diamonds", key: "p1.hand[5]"}
- {player: 1, label: "9 of Diamonds", key: "p1.hand[13]"}
- {player: 1, label: "Jack of Diamonds", key: "p1.hand[17]"}
- {player: 2, label: "Cheat!", key: "option 2"}
- {player: 2, label: "4 of Hearts", key: "p2.hand[1]"}
- {player: 2, label: "5 of Diamonds", key: "p2.hand[6]"}
- {player: 2, label: "Queen of Spades", key: "p2.hand[2]"}
- {player: 2, label: "Done", key: "done"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 3, label: "Jack of Spades", key: "p3.hand[18]"}
- {player: 3, label: "King of Hearts", key: "p3.hand[9]"}
- {player: 3, label: "10 of Hearts", key: "p3.hand[23]"}
- {player: 3, label: "Queen of Hearts", key: "p3.hand[10]"}
- {player: 1, label: "Cheat!", key: "option 2"}
- {player: 1, label: "Ace of Hearts", key: "p1.hand[10]"}
- {player: 1, label: "Jack of Diamonds", key: "p1.hand[18]"}
- {player: 1, label: "Queen of Diamonds", key: "p1.hand[4]"}
- {player: 1, label: "7 of Clubs", key: "p1.hand[13]"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 2, label: "4 of Hearts", key: "p2.hand[6]"}
- {player: 2, label: "5 of Diamonds", key: "p2.hand[8]"}
- {player: 2, label: "6 of Diamonds", key: "p2.hand[3]"}
- {player: 2, label: "9 of Spades", key: "p2.hand[2]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 3, label: "3 of Hearts", key: "p3.hand[16]"}
- {player: 3, label: "King of Spades", key: "p3.hand[13]"}
- {player: 3, label: "6 of Spades", key: "p3.hand[19]"}
- {player: 3, label: "7 of Spades", key: "p3.hand[3]"}
- {player: 1, label: "Let it go", key: "option 1"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 1, label: "2 of Hearts", key: "p1.hand[4]"}
- {player: 1, label: "Ace of Hearts", key: "p1.hand[16]"}
- {player: 1, label: "4 of Spades", key: "p1.hand[3]"}
- {player: 1, label: "Queen of Diamonds", key: "p1.hand[15]"}
- {player: 2, label: "Let it go", key: "option 1"}
- {player: 3, label: "Cheat!", key: "option 2"}
- {player: 2, label: "5 of Clubs", key: "p2.hand[3]"}
- {player: 2, label: "8 of Diamonds", key: "p2.hand[1]"}
- {player: 2, label: "3 of Spades", key: "p2.hand[2]"}
- {player: 2, label: "Queen of Spades", key: "p2.hand[4]"}
- {player: 3, label: "Let it go", key: "option 1"}
- {player: 1, label: "Let it go", key: "option 1"}
move_count: 210

# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random", "random", "random"]
seed: 1
preset: null
options:
  "stick_the_dealer": "yes"
  "lone_defender": "no"
  "discard_upcard": "no"
rulebook:
  name: "euchre.rules"
  text: |2+
    game "Euchre"
      "Two partnerships, five tricks. The side that names trumps must take three of them. A game is one deal."
    players 4
    teams 2

    use standard_deck
    use trick_taking

    option stick_the_dealer = yes
      "If everyone else passes twice, the dealer must name trumps. Otherwise the deal may be passed out."
    option lone_defender = no
      "A defender may play alone too, for 4 points if the makers fail."
    option discard_upcard = no
      "The dealer may throw away the very card that they picked up."

    zone kitty hidden stacked
    zone upcard public
    track dealer: player = none
    track maker: player = none
      "The player who named trumps."
    each player
      track sits_out = no

    value trick_players = players where not it.sits_out
    value partner(player) = player.next.next
    value makers = maker.team.players
    value defenders = maker.rivals

    value is_bower(card) = trump != none and card.figure == Jack and (printed card.suit).red == trump.red
      "The Jack of trumps, and the other Jack of its colour, are the two highest trumps."

    set suit to trump if card.is_bower
    set rank to 15 if card.is_bower
    change rank by 1 if card.is_bower and printed card.suit == trump

    setup
      "The deck has the 24 cards from 9 to Ace. Each player gets five, and one more is turned up."
      dealer = random(players)
      create every Card where it.rank >= 9 in kitty
      shuffle kitty
      deal 5 from kitty to players.hand
      move 1 from kitty to upcard

    play
      bidding
      if maker == none: end "Everyone has passed twice."
      going_alone
      leader = dealer.next
      repeat 5 times: play_trick

    phase bidding
      "Each player may make the upcard's suit trumps. If nobody does, each may name another suit."
      let offered = top(upcard).suit
      for each player from dealer.next
        choose "Make {offered} trumps?"
          "Order it up"
            make_trumps(offered)
            as dealer: pick_up
            return
          "Pass"
      move upcard to kitty
      for each player from dealer.next
        choose "Name trumps?"
          suit from every Suit without offered
            make_trumps(suit)
            return
          "Pass" if me != dealer or not stick_the_dealer

    phase make_trumps(suit: Suit)
      trump = suit
      maker = me

    phase pick_up
      "When the upcard's suit becomes trumps, the dealer takes it and discards."
      let picked = top(upcard)
      move picked to me.hand
      choose card from me.hand where discard_upcard or it != picked "Discard which card?"
      move card to kitty

    phase going_alone
      "The maker may play alone, while their partner sits out."
      as maker: offer_to_go_alone
      if lone_defender
        for each player in defenders from dealer.next
          if not me.sits_out: offer_to_go_alone

    phase offer_to_go_alone
      choose "Play without your partner?"
        "Go alone": me.partner.sits_out = yes
        "Play together"

    value makers_points
      "Makers score 1 for three or four tricks, and 2 for all five, or 4 if alone."
      let taken = sum(makers.tricks)
      0 if taken < 3
      1 if taken < 5
      4 if any(makers.sits_out)
      2

    value defenders_points
      "Defenders score 2 for three tricks or more, or 4 if alone."
      0 if sum(defenders.tricks) < 3
      4 if any(defenders.sits_out)
      2

    scoring
      "As makers": makers_points if maker != none and me in makers
      "As defenders": defenders_points if maker != none and me in defenders

    example "The other Jack of the trump colour is a trump, above the Ace"
      given trump = Hearts
      given leader = p1
      given p1.hand holds "Ace of Hearts"
      given p2.hand holds "Jack of Diamonds", "9 of Diamonds"
      given p3.hand holds "King of Hearts"
      given p4.hand holds "Jack of Spades"
      run play_trick
      p1 chooses "Ace of Hearts"
      p2 is refused "9 of Diamonds" because "follow suit"
      play on
      expect leader == p2

    example "The Jack of trumps is the highest card of all"
      given trump = Clubs
      given trick holds "Jack of Spades", "Jack of Clubs", "Ace of Clubs"
      expect winning_card == "Jack of Clubs"

    example "The lowest trump beats the Ace of the suit led"
      given trump = Clubs
      given trick holds "Ace of Hearts", "9 of Clubs"
      expect winning_card == "9 of Clubs"

    example "The dealer picks up a card that is ordered up, and discards another"
      given dealer = p4
      given upcard holds "9 of Spades"
      given p4.hand holds "10 of Hearts", "Ace of Clubs"
      run bidding
      p1 chooses "Order it up"
      p4 is offered only "10 of Hearts", "Ace of Clubs"
      p4 chooses "10 of Hearts"
      expect trump == Spades and maker == p1 and "9 of Spades" in p4.hand
      p1 does not read "10 of Hearts"

    example "The dealer may be allowed to discard the upcard"
      with discard_upcard = yes
      given upcard holds "9 of Spades"
      given p4.hand holds "10 of Hearts"
      run pick_up as p4
      p4 is offered only "10 of Hearts", "9 of Spades"

    example "A dealer who is stuck must name one of the other suits"
      given dealer = p4
      given upcard holds "9 of Spades"
      run bidding
      p1 chooses "Pass"
      p2 chooses "Pass"
      p3 chooses "Pass"
      p4 chooses "Pass"
      p1 chooses "Pass"
      p2 chooses "Pass"
      p3 chooses "Pass"
      p4 is offered only Clubs, Diamonds, Hearts

    example "Makers score 1 for three tricks between them"
      given maker = p1
      given p1.tricks = 1
      given p3.tricks = 2
      given p2.tricks = 2
      expect each(players by score(it)) == [1, 0, 1, 0]

    example "All five tricks, taken alone, score 4"
      given maker = p1
      given p3.sits_out = yes
      given p1.tricks = 5
      expect each(players by score(it)) == [4, 0, 4, 0]

    example "Makers who fail are euchred, and the defenders score 2"
      given maker = p1
      given p1.tricks = 2
      given p2.tricks = 3
      expect each(players by score(it)) == [0, 2, 0, 2]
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
  "(bundled)/parts/trick-taking.rules": |2+
    # Tricks, for any cards with a `suit` of Suit and a `rank`. Set `leader`, and `trump` if there is
    # one, then run `play_trick`. Add limits of your own with `forbid play_card`.

    zone trick public
    track leader: player = none
    track trump: Suit = none

    each player
      zone hand private
      zone won public stacked quiet
      track tricks = 0

    value led = first(trick).suit

    # Restate this if some players sit out.
    value trick_players = players

    value winning_card
      let trumps = trick where it.suit == trump
      first(best(trumps by it.rank)) if any(trumps)
      first(best(trick where it.suit == led by it.rank))

    phase play_trick
      "Each player plays a card. The highest trump, or else the highest card of the suit led, takes the trick, and its player leads next."
      for each player in trick_players from leader
        take play_card
      leader = winning_card.owner
      say "{leader} takes the trick."
      leader.tricks += 1
      move trick to leader.won

    action play_card(card from me.hand "Play which card?")
      "Follow the suit that was led, if you can."
      require empty(trick) or card.suit == led or led not in me.hand.suit "You must follow suit."
      move card to trick
opening: [2, 23, 9, 17, 7, 16, 15, 5, 2, 0, 5, 4, 6, 4, 9, 0, 0, 1, 6, 5, 2, 3, 2, 1]
moves:
- {player: 4, label: "Pass", key: "option 2"}
- {player: 1, label: "Order it up", key: "option 1"}
- {player: 3, label: "9 of Spades", key: "p3.hand[4]"}
- {player: 1, label: "Play together", key: "option 2"}
- {player: 4, label: "King of Diamonds", key: "p4.hand[4]"}
- {player: 1, label: "Ace of Spades", key: "p1.hand[1]"}
- {player: 2, label: "Queen of Diamonds", key: "p2.hand[1]"}
- {player: 3, label: "Ace of Clubs", key: "p3.hand[2]"}
- {player: 3, label: "Queen of Clubs", key: "p3.hand[4]"}
- {player: 4, label: "Jack of Clubs", key: "p4.hand[2]"}
- {player: 1, label: "10 of Clubs", key: "p1.hand[4]"}
- {player: 2, label: "Queen of Spades", key: "p2.hand[2]"}
- {player: 4, label: "9 of Diamonds", key: "p4.hand[2]"}
- {player: 1, label: "King of Hearts", key: "p1.hand[1]"}
- {player: 2, label: "Queen of Hearts", key: "p2.hand[1]"}
- {player: 3, label: "King of Clubs", key: "p3.hand[2]"}
- {player: 3, label: "Ace of Hearts", key: "p3.hand[1]"}
- {player: 4, label: "10 of Spades", key: "p4.hand[2]"}
- {player: 1, label: "10 of Hearts", key: "p1.hand[2]"}
- {player: 2, label: "9 of Hearts", key: "p2.hand[2]"}
- {player: 3, label: "Jack of Hearts", key: "p3.hand[1]"}
- {player: 4, label: "10 of Diamonds", key: "p4.hand[1]"}
- {player: 1, label: "9 of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "King of Spades", key: "p2.hand[1]"}
move_count: 24

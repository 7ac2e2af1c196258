# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random", "random", "random"]
seed: 1
preset: null
options:
  "passing": "yes"
  "losing_score": "0"
rulebook:
  name: "hearts.rules"
  text: |2+
    game "Hearts"
      "Take tricks without hearts or the Queen of Spades in them, or else take every one of those cards."
    players 4

    use standard_deck
    use trick_taking

    option passing = yes
      "Before play, pass three cards to the left, across or to the right. One deal in four has no pass."
    option losing_score = 0 from 0 to 500
      "Deal again until somebody has this many points. The usual match is to 100; 0 is a single deal."

    zone stock hidden stacked
    track pass_distance = 0
      "How many seats to the left the cards are passed. It is drawn by lot, then grows with each deal."
    track hearts_broken = no until end of one_deal
    each player
      track penalty = 0

    setup
      create every Card in stock
      if passing: pass_distance = random(0 to 3)

    play
      one_deal
      repeat until max(players.penalty) >= losing_score
        move players.won to stock
        if passing: pass_distance = (pass_distance + 1) mod 4
        one_deal

    phase one_deal
      "Each player gets 13 cards. The 2 of Clubs leads, and no points may fall on that trick. Hearts are not led until points have been played."
      shuffle stock
      deal all from stock to players.hand
      if pass_distance > 0: pass_cards
      leader = first(players where "2 of Clubs" in it.hand)
      players.tricks = 0
      repeat 13 times: play_trick
      count_points

    phase pass_cards
      "Everyone passes three cards before seeing those that they are given."
      together for each player
        let receiver = item(rivals, pass_distance)
        choose 3 cards from me.hand "Pass which three cards to {receiver}?"
        move cards to receiver.hand

    value points(card)
      "A heart is 1 point, and the Queen of Spades 13."
      1 if card.suit == Hearts
      13 if card == "Queen of Spades"
      0

    value first_trick = sum(players.tricks) == 0

    forbid play_card if first_trick and empty(trick) and card != "2 of Clubs"
      "The 2 of Clubs leads the first trick."
    forbid play_card if first_trick and card.points > 0 and any(me.hand where it.points == 0)
      "No points may be played to the first trick."
    forbid play_card if empty(trick) and card.suit == Hearts and not hearts_broken and any(me.hand where it.suit != Hearts)
      "Hearts cannot be led until a heart or the Queen of Spades has been played."

    after play_card if card.points > 0
      hearts_broken = yes

    phase count_points
      "Players are charged for the points that they took. If one took all 26, the others are charged 26 instead."
      for each player
        let taken = sum(me.won by it.points)
        if taken == 26
          say "{me} shoots the moon!"
          rivals.penalty += 26
        otherwise
          me.penalty += taken

    scoring lowest wins
      "Penalty points": me.penalty

    hint -me.penalty - sum(me.won by it.points)

    example "The highest card of the suit led takes the trick"
      given p1.tricks = 1
      given leader = p1
      given p1.hand holds "5 of Clubs"
      given p2.hand holds "King of Clubs", "3 of Hearts"
      given p3.hand holds "Ace of Spades", "4 of Spades"
      given p4.hand holds "9 of Clubs"
      run play_trick
      p1 chooses "5 of Clubs"
      p2 is refused "3 of Hearts" because "follow suit"
      p2 chooses "King of Clubs"
      p3 chooses "Ace of Spades"
      p4 chooses "9 of Clubs"
      expect leader == p2 and count(p2.won) == 4

    example "The 2 of Clubs leads the first trick"
      given p1.hand holds "2 of Clubs", "Ace of Clubs"
      run take play_card as p1
      p1 is refused "Ace of Clubs" because "The 2 of Clubs leads"

    example "No points fall on the first trick"
      given trick holds "2 of Clubs"
      given p2.hand holds "Queen of Spades", "4 of Hearts", "5 of Diamonds", "6 of Spades"
      run take play_card as p2
      p2 is offered only "5 of Diamonds", "6 of Spades"

    example "A hand of nothing but points may play one to the first trick"
      given trick holds "2 of Clubs"
      given p2.hand holds "Queen of Spades", "4 of Hearts"
      run take play_card as p2
      p2 is offered only "Queen of Spades", "4 of Hearts"

    example "Hearts cannot be led before they are broken"
      given p1.tricks = 1
      given p1.hand holds "4 of Hearts", "Queen of Spades", "3 of Clubs"
      run take play_card as p1
      p1 is refused "4 of Hearts" because "cannot be led"
      p1 chooses "Queen of Spades"
      expect hearts_broken

    example "A hand of nothing but hearts may lead one"
      given p1.tricks = 1
      given p1.hand holds "4 of Hearts", "9 of Hearts"
      run take play_card as p1
      p1 is offered only "4 of Hearts", "9 of Hearts"

    example "Cards are passed at the same time, so none is passed on"
      given pass_distance = 1
      given p1.hand holds "2 of Clubs", "3 of Clubs", "4 of Clubs", "5 of Clubs"
      given p2.hand holds "2 of Hearts", "3 of Hearts", "4 of Hearts", "5 of Hearts"
      given p3.hand holds "2 of Spades", "3 of Spades", "4 of Spades"
      given p4.hand holds "2 of Diamonds", "3 of Diamonds", "4 of Diamonds"
      run pass_cards
      p1 chooses "2 of Clubs", "3 of Clubs", "4 of Clubs"
      p2 is not offered "2 of Clubs"
      play on
      expect "2 of Clubs" in p2.hand and "2 of Diamonds" in p1.hand
      p3 does not see "2 of Clubs"

    example "A heart costs 1 point, and the Queen of Spades 13"
      given p1.won holds "Queen of Spades", "2 of Hearts", "Ace of Clubs"
      given p2.won holds "Ace of Hearts", "King of Hearts"
      run count_points
      expect players.penalty == [14, 2, 0, 0]

    example "Whoever takes all 26 points gives them to everyone else"
      given create every Card in p3.won
      run count_points
      expect players.penalty == [26, 26, 0, 26]

    example "A match goes on until somebody reaches the losing score"
      with losing_score = 100
      run setup
      run play
      play on
      expect max(players.penalty) >= 100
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
opening: [2, 50, 21, 40, 17, 40, 38, 13, 6, 2, 16, 13, 20, 15, 35, 0, 0, 7, 31, 32, 19, 26, 25, 22, 15, 8, 13, 5, 14, 18, 15, 12, 9, 9, 13, 9, 8, 14, 1, 0, 9, 7, 0, 6, 3, 0, 3, 5, 4, 1, 1, 1]
moves:
- {player: 1, label: "King of Spades", key: "p1.hand[1]"}
- {player: 1, label: "Queen of Clubs", key: "p1.hand[12]"}
- {player: 1, label: "Queen of Spades", key: "p1.hand[2]"}
- {player: 2, label: "7 of Hearts", key: "p2.hand[5]"}
- {player: 2, label: "5 of Diamonds", key: "p2.hand[3]"}
- {player: 2, label: "10 of Diamonds", key: "p2.hand[1]"}
- {player: 3, label: "Queen of Hearts", key: "p3.hand[10]"}
- {player: 3, label: "2 of Clubs", key: "p3.hand[4]"}
- {player: 3, label: "7 of Spades", key: "p3.hand[11]"}
- {player: 4, label: "Jack of Spades", key: "p4.hand[10]"}
- {player: 4, label: "3 of Hearts", key: "p4.hand[9]"}
- {player: 4, label: "8 of Diamonds", key: "p4.hand[5]"}
- {player: 1, label: "2 of Clubs", key: "p1.hand[11]"}
- {player: 2, label: "3 of Clubs", key: "p2.hand[7]"}
- {player: 3, label: "Ace of Clubs", key: "p3.hand[7]"}
- {player: 4, label: "6 of Clubs", key: "p4.hand[9]"}
- {player: 3, label: "8 of Spades", key: "p3.hand[3]"}
- {player: 4, label: "2 of Spades", key: "p4.hand[5]"}
- {player: 1, label: "7 of Spades", key: "p1.hand[12]"}
- {player: 2, label: "4 of Spades", key: "p2.hand[4]"}
- {player: 3, label: "3 of Spades", key: "p3.hand[1]"}
- {player: 4, label: "9 of Diamonds", key: "p4.hand[3]"}
- {player: 1, label: "10 of Spades", key: "p1.hand[7]"}
- {player: 2, label: "Ace of Spades", key: "p2.hand[8]"}
- {player: 2, label: "Queen of Diamonds", key: "p2.hand[6]"}
- {player: 3, label: "Jack of Diamonds", key: "p3.hand[3]"}
- {player: 4, label: "6 of Diamonds", key: "p4.hand[1]"}
- {player: 1, label: "King of Diamonds", key: "p1.hand[7]"}
- {player: 1, label: "7 of Diamonds", key: "p1.hand[6]"}
- {player: 2, label: "8 of Diamonds", key: "p2.hand[7]"}
- {player: 3, label: "2 of Diamonds", key: "p3.hand[1]"}
- {player: 4, label: "5 of Diamonds", key: "p4.hand[8]"}
- {player: 2, label: "5 of Spades", key: "p2.hand[6]"}
- {player: 3, label: "King of Spades", key: "p3.hand[6]"}
- {player: 4, label: "3 of Diamonds", key: "p4.hand[3]"}
- {player: 1, label: "9 of Spades", key: "p1.hand[6]"}
- {player: 3, label: "6 of Spades", key: "p3.hand[5]"}
- {player: 4, label: "King of Clubs", key: "p4.hand[5]"}
- {player: 1, label: "Queen of Hearts", key: "p1.hand[7]"}
- {player: 2, label: "Jack of Spades", key: "p2.hand[7]"}
- {player: 2, label: "Ace of Diamonds", key: "p2.hand[3]"}
- {player: 3, label: "Queen of Spades", key: "p3.hand[5]"}
- {player: 4, label: "10 of Diamonds", key: "p4.hand[5]"}
- {player: 1, label: "4 of Diamonds", key: "p1.hand[2]"}
- {player: 2, label: "3 of Hearts", key: "p2.hand[5]"}
- {player: 3, label: "8 of Hearts", key: "p3.hand[1]"}
- {player: 4, label: "7 of Hearts", key: "p4.hand[5]"}
- {player: 1, label: "5 of Hearts", key: "p1.hand[5]"}
- {player: 3, label: "Queen of Clubs", key: "p3.hand[4]"}
- {player: 4, label: "5 of Clubs", key: "p4.hand[4]"}
- {player: 1, label: "9 of Clubs", key: "p1.hand[2]"}
- {player: 2, label: "10 of Hearts", key: "p2.hand[4]"}
- {player: 3, label: "9 of Hearts", key: "p3.hand[2]"}
- {player: 4, label: "King of Hearts", key: "p4.hand[2]"}
- {player: 1, label: "2 of Hearts", key: "p1.hand[2]"}
- {player: 2, label: "Ace of Hearts", key: "p2.hand[1]"}
- {player: 2, label: "4 of Hearts", key: "p2.hand[2]"}
- {player: 3, label: "6 of Hearts", key: "p3.hand[2]"}
- {player: 4, label: "8 of Clubs", key: "p4.hand[1]"}
- {player: 1, label: "10 of Clubs", key: "p1.hand[2]"}
- {player: 3, label: "7 of Clubs", key: "p3.hand[1]"}
- {player: 4, label: "Jack of Clubs", key: "p4.hand[1]"}
- {player: 1, label: "4 of Clubs", key: "p1.hand[1]"}
- {player: 2, label: "Jack of Hearts", key: "p2.hand[1]"}
move_count: 64

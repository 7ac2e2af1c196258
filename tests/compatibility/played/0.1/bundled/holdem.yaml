# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "side_pots": "pooled"
  "odd_chips": "first_winner"
  "starting_chips": "200"
  "big_blind": "2"
  "hands": "1"
rulebook:
  name: "holdem.rules"
  text: |2+
    game "Texas Hold'em"
      "Fixed-limit poker. Make the best five cards from your own two and the five on the board, or bet until the others fold."
    players 2 to 9

    use poker_hands
    use betting_round

    option starting_chips = 200 from 1 to 100000
    option big_blind = 2 from 2 to 1000
      "The bet before the flop and on it. It doubles for the last two rounds, and the small blind is half of it."
    option hands = 1 from 1 to 1000
      "How many hands are played. A player with no chips left is out."

    zone stock hidden stacked
    zone burnt hidden stacked
    zone board public
    track button: player = none
      "The dealer, who speaks last after the flop."
    each player
      zone hand private

    value bet_size = big_blind if count(board) <= 3 otherwise 2 * big_blind
    value strength(player) = poker(player.hand + board)

    setup
      create every Card in stock
      players.chips = starting_chips
      button = last(players)

    play
      one_hand
      repeat hands - 1 times
        clear_the_table
        one_hand

    phase one_hand
      "Each player gets two cards. They bet, and bet again after the flop of three cards, the turn and the river."
      shuffle stock
      deal 2 from stock to players.hand
      before_the_flop
      street(3)
      street(1)
      street(1)
      showdown

    phase before_the_flop
      "The two players after the button post the blinds. When only two play, the button posts the small one."
      let small = button if count(players) == 2 otherwise button.next
      as small: put_in(big_blind / 2)
      as small.next: put_in(big_blind)
      betting_round(small.next.next)

    phase street(size: number)
      "The flop, the turn or the river: one card is burnt, more are turned up, and players bet."
      if count(contenders) > 1
        move 1 from stock to burnt
        move size from stock to board
        betting_round(button.next)

    phase showdown
      "If several players are left, they show their cards. A player who is all in can win only their own stake from each rival."
      if count(contenders) > 1
        for each player in contenders
          reveal me.hand
          say "{me} shows {me.strength}."
      award_pots(button)

    phase clear_the_table
      move players.hand + board + burnt to stock
      players.folded = no
      for each player
        if me.chips == 0: eliminate me
      if count(players) == 1: end "One player has all the chips."
      button = button.next

    scoring
      "Chips won": me.chips - starting_chips

    example "The player after the big blind speaks first, and the big blind may still raise"
      with players = 3
      given players.chips = 20
      given button = p3
      run before_the_flop
      p3 is offered only fold, call, raise
      p3 chooses call
      p1 chooses call
      p2 is offered only check, bet

    example "When two play, the button posts the small blind and speaks first"
      given players.chips = 20
      given button = p2
      run before_the_flop
      expect players.stake == [2, 1]
      p2 is asked

    example "A round has four bets at most, and they double on the turn"
      given players.chips = 100
      given board holds "2 of Clubs", "7 of Hearts", "9 of Spades", "King of Clubs"
      run betting_round(p1)
      p1 chooses bet
      p2 chooses raise
      p1 chooses raise
      p2 chooses raise
      p1 is refused raise because "no more raises"
      p1 chooses call
      expect players.stake == [16, 16]

    example "A short all-in does not reopen the betting"
      with players = 3
      given players.chips = 20
      given p3.chips = 3
      run betting_round(p1)
      p1 chooses bet
      p2 chooses call
      p3 chooses raise
      p1 is refused raise because "short all-in"

    example "A player who is all in wins no more than their stake from each of the others"
      with players = 3
      given button = p3
      given board holds "2 of Clubs", "7 of Hearts", "9 of Spades", "Jack of Clubs", "4 of Diamonds"
      given p1.hand holds "Ace of Hearts", "Ace of Spades"
      given p2.hand holds "King of Hearts", "King of Spades"
      given p3.hand holds "Queen of Hearts", "Queen of Spades"
      given players.stake = 30
      given p1.stake = 10
      run showdown
      expect players.chips == [30, 40, 0]

    example "An Ace can be low in a straight, which beats three of a kind"
      given button = p2
      given board holds "2 of Clubs", "3 of Hearts", "4 of Spades", "King of Clubs", "9 of Diamonds"
      given p1.hand holds "King of Hearts", "King of Spades"
      given p2.hand holds "Ace of Hearts", "5 of Spades"
      given players.stake = 10
      run showdown
      expect players.chips == [0, 20]
      p1 reads "shows Straight"

    example "The odd chips of a split pot go to the first winner after the button"
      with players = 3
      run split(11, players, p1)
      expect players.chips == [3, 5, 3]

    example "The odd chips can go one to each winner instead"
      with players = 3, odd_chips = one_each
      run split(11, players, p1)
      expect players.chips == [3, 4, 4]

    example "Side pots that are split apart each leave their own odd chip"
      with players = 4, side_pots = apart
      given board holds "Ace of Clubs", "Ace of Hearts", "9 of Spades", "7 of Clubs", "2 of Diamonds"
      given p1.hand holds "King of Hearts", "3 of Spades"
      given p2.hand holds "King of Spades", "3 of Hearts"
      given p3.hand holds "Queen of Hearts", "4 of Spades"
      given p4.hand holds "Queen of Spades", "4 of Hearts"
      given players.stake = 3
      given p3.stake = 1
      given p4.stake = 2
      run award_pots(p4)
      expect players.chips == [2 + 2 + 1, 2 + 1 + 1, 0, 0]

    example "Over many hands, chips only change owners"
      with players = 4, starting_chips = 10, hands = 30
      run setup
      run play
      play on
      expect sum(players.chips) == 40
files:
  "(bundled)/parts/poker-hands.rules": |2+
    # `poker(cards)` is the best five-card poker hand among some cards of the 52-card deck.

    use standard_deck

    ranking poker of 5 by it.rank
      "Poker hands, from best to worst. In a straight, the Ace is high or low."
      Straight_flush: same it.suit, run it.rank or it.low_rank
      Four_of_a_kind: groups 4
      Full_house: groups 3, 2
      Flush: same it.suit
      Straight: run it.rank or it.low_rank
      Three_of_a_kind: groups 3
      Two_pair: groups 2, 2
      Pair: groups 2
      High_card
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
  "(bundled)/parts/betting-round.rules": |2+
    # Fixed-limit betting. Give the players `chips`, take antes or blinds with `put_in`, and run
    # `betting_round`. Restate `bet_size` and `most_raises` to suit your game, and `strength` to say
    # whose hand is best. `award_pots` pays the winners.

    option side_pots = pooled or apart
      "When the same players tie for several pots, they are added up and then split, or split one by one."
    option odd_chips = first_winner or one_each
      "What a split pot leaves over goes to the first winner from the dealer's left, or one chip to each in turn."

    display "Pot": sum(players.stake)
    track raises = 0 quiet until end of betting_round
    track biggest_raise = 0 quiet until end of betting_round

    each player
      track chips = 0
      track stake = 0
        "All that the player has put into the pot."
      track folded = no
      track has_spoken = no quiet until end of betting_round

    value bet_size = 1
    value most_raises = 4  # The first bet of a round counts as one.
    value strength(player) = 0

    value contenders = players where not it.folded
    value owed(player) = max(players.stake) - player.stake
    value can_be_called(player) = any(contenders without player where it.chips > it.owed)

    value must_speak(player)
      no if player.folded or player.chips == 0
      yes if player.owed > 0
      not player.has_spoken and player.can_be_called

    phase put_in(amount: number)
      "A player who is short puts in all that they have."
      let paid = min(amount, me.chips)
      me.chips -= paid
      me.stake += paid

    phase betting_round(opener: player)
      "Players speak in turn, until all who are still in have put in the same, or all that they have."
      turns from opener until not any(players where it.must_speak)
        if me.must_speak
          take fold or check or call or bet or raise "Your bet."
          me.has_spoken = yes

    action fold
      require me.owed > 0 "It costs nothing to stay in."
      me.folded = yes

    action check
      require me.owed == 0 "There is a bet to answer."

    action call
      require me.owed > 0 "There is no bet to call."
      put_in(me.owed)

    action bet
      require me.owed == 0 "There is a bet already."
      put_in_more

    action raise
      require me.owed > 0 "There is no bet to raise."
      require me.chips > me.owed "You have too few chips."
      require me.owed >= biggest_raise "A short all-in does not reopen the betting."
      put_in_more

    forbid bet or raise if raises >= most_raises "This round allows no more raises."
    forbid bet or raise if not me.can_be_called "Nobody has the chips to call you."

    phase put_in_more
      let increase = min(bet_size, me.chips - me.owed)
      put_in(me.owed + increase)
      raises += 1
      biggest_raise = max(biggest_raise, increase)

    phase award_pots(dealer: player)
      "The best hand takes from each player as much as it staked. The next best does the same with what is left."
      repeat while any(players where it.stake > 0)
        let claimants = contenders where it.stake > 0
        let takers = best(claimants by it.strength)
        let level = min((takers if side_pots == pooled otherwise claimants).stake)
        let pot = sum(players by min(it.stake, level))
        for each player: me.stake -= min(me.stake, level)
        split(pot, takers, dealer)

    phase split(pot: number, takers: list of player, dealer: player)
      let spare = pot mod count(takers)
      for each player in takers from dealer.next
        let extra = spare if odd_chips == first_winner otherwise min(spare, 1)
        let share = pot / count(takers) + extra
        say "{me} takes {share} from the pot."
        me.chips += share
        spare -= extra
opening: [36, 49, 21, 39, 17, 39, 38, 12, 6, 1, 16, 13, 20, 14, 34, 0, 0, 7, 30, 31, 18, 25, 24, 21, 15, 8, 12, 5, 14, 17, 14, 12, 9, 8, 12, 8, 8, 13, 1, 0, 9, 7, 0, 6, 2, 0, 3, 4, 3, 0, 0]
moves:
- {player: 2, label: "call", key: "call"}
- {player: 1, label: "check", key: "check"}
- {player: 1, label: "bet", key: "bet"}
- {player: 2, label: "fold", key: "fold"}
move_count: 4

# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "side_pots": "pooled"
  "odd_chips": "first_winner"
rulebook:
  name: "leduc-poker.rules"
  text: |2+
    game "Leduc Poker"
      "Poker with six cards. You hold one and share another, with a round of betting before and after it is turned up."
    players 2

    use standard_deck
    use betting_round

    zone stock hidden stacked
    zone board public
    each player
      zone hand private

    ranking two_cards of 2 by it.rank
      Pair: groups 2
      High_card

    value six_cards = every Card where it.figure in [Jack, Queen, King] and it.suit in [Hearts, Spades]
    value starting_chips = 100
    value bet_size = 2 if empty(board) otherwise 4
    value most_raises = 2
    value strength(player) = two_cards(player.hand + board)

    setup
      create six_cards in stock
      shuffle stock
      deal 1 from stock to players.hand
      players.chips = starting_chips

    play
      "Both players ante 1. Bets are 2 before the shared card and 4 after it, with one raise a round. A pair wins, or else the higher card."
      for each player: put_in(1)
      betting_round(p1)
      if count(contenders) > 1
        move 1 from stock to board
        betting_round(p1)
      if count(contenders) > 1: reveal players.hand
      award_pots(p2)

    scoring
      "Chips won": me.chips - starting_chips

    example "A pair beats a higher card, and the second round bets 4"
      given players.chips = 100
      given p1.hand holds "Jack of Hearts"
      given p2.hand holds "King of Hearts"
      given stock holds "Jack of Spades"
      run play
      p1 chooses bet
      p2 chooses call
      p1 chooses bet
      p2 chooses call
      expect score(p1) == 1 + 2 + 4

    example "A round has one bet and one raise at most"
      given players.chips = 100
      run betting_round(p1)
      p1 chooses bet
      p2 chooses raise
      p1 is refused raise because "no more raises"

    example "Equal cards split the pot"
      given players.chips = 100
      given p1.hand holds "Queen of Hearts"
      given p2.hand holds "Queen of Spades"
      given stock holds "King of Spades"
      run play
      p1 chooses bet
      p2 chooses call
      p1 chooses check
      p2 chooses check
      expect players.chips == [100, 100]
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
opening: [4, 4, 1, 2, 0]
moves:
- {player: 1, label: "check", key: "check"}
- {player: 2, label: "check", key: "check"}
- {player: 1, label: "bet", key: "bet"}
- {player: 2, label: "fold", key: "fold"}
move_count: 4

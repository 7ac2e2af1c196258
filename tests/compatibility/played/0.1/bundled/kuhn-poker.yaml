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
  name: "kuhn-poker.rules"
  text: |2+
    game "Kuhn Poker"
      "The smallest poker: three cards, one each, an ante of 1 and a single bet of 1."
    players 2

    use betting_round

    cards Court
      | name  | rank | initial |
      | Jack  | 1    | J       |
      | Queen | 2    | Q       |
      | King  | 3    | K       |

    look corner = it.initial

    zone stock hidden stacked
    each player
      zone hand private

    value starting_chips = 2
    value most_raises = 1
    value strength(player) = top(player.hand).rank

    setup
      create every Court in stock
      shuffle stock
      deal 1 from stock to players.hand
      players.chips = starting_chips

    play
      "Both players ante and get a card. Either may bet once, and the other calls or folds. If nobody folds, the higher card wins."
      for each player: put_in(1)
      betting_round(p1)
      if count(contenders) > 1: reveal players.hand
      award_pots(p2)

    scoring
      "Chips won": me.chips - starting_chips

    example "When both check, the higher card wins the antes"
      given players.chips = 2
      given p1.hand holds "Queen"
      given p2.hand holds "Jack"
      run play
      p1 is offered only check, bet
      p1 chooses check
      p2 chooses check
      expect score(p1) == 1 and score(p2) == -1
      p1 sees "Jack"

    example "A bet can be called but not raised"
      given players.chips = 2
      given p1.hand holds "Queen"
      given p2.hand holds "King"
      run play
      p1 chooses bet
      p2 is offered only fold, call
      p2 chooses call
      expect score(p2) == 2

    example "A bluff that is not called wins, and stays secret"
      given players.chips = 2
      given p1.hand holds "Queen"
      given p2.hand holds "Jack"
      run play
      p1 chooses check
      p2 chooses bet
      p1 chooses fold
      expect score(p2) == 1
      p1 does not see "Jack"
files:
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
opening: [2, 1]
moves:
- {player: 1, label: "check", key: "check"}
- {player: 2, label: "check", key: "check"}
move_count: 2

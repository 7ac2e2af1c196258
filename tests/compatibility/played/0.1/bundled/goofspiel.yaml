# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "highest_card": "13"
  "prize_order": "shuffled"
  "tied_prize": "discarded"
rulebook:
  name: "goofspiel.rules"
  text: |2+
    game "Goofspiel"
      "Everyone holds the same bids. Each prize goes to the highest secret bid, and a bid can be used only once."
    players 2 to 6

    option highest_card = 13 from 2 to 20
    option prize_order = shuffled or rising or falling
    option tied_prize = discarded or carried_over
      "When the highest bid is tied, the prize is thrown away, or else added to the next one."

    cards Bid: every rank from 1 to highest_card, named "Bid {rank}"
    cards Prize: every rank from 1 to highest_card, named "Prize {rank}"

    look corner = "{it.rank}"
    look colour = "goldenrod" if it is Prize
    look emoji = "🏆" if it is Prize

    zone prizes hidden stacked
    zone on_offer public
    zone discards public stacked
    each player
      zone hand private
      zone offered public
      zone won public

    setup
      for each player: create every Bid in me.hand
      create every Prize in prizes
      if prize_order == shuffled: shuffle prizes
      if prize_order == rising: sort prizes by -it.rank

    play
      repeat until empty(prizes): auction

    phase auction
      "A prize is turned up, and everyone bids a card in secret. A prize is worth its number."
      move 1 from prizes to on_offer
      together for each player
        choose card from me.hand "What do you bid for {cards(on_offer)}?"
        move card to me.offered face down
      reveal players.offered
      let highest = best(players by top(it.offered).rank)
      if count(highest) == 1
        move on_offer to first(highest).won
      otherwise
        say "The highest bid is tied."
        if tied_prize == discarded: move on_offer to discards
      move players.offered to discards

    scoring
      "Prizes": sum(me.won by it.rank)

    example "The higher bid takes the prize, and both bids are spent"
      given prizes holds "Prize 9"
      given p1.hand holds "Bid 3", "Bid 10"
      given p2.hand holds "Bid 4", "Bid 5"
      run auction
      p1 chooses "Bid 10"
      p2 does not read "Bid 10"
      p2 chooses "Bid 4"
      expect score(p1) == 9 and p1.hand == ["Bid 3"] and p2.hand == ["Bid 5"]

    example "A tied prize is thrown away"
      given prizes holds "Prize 2", "Prize 9"
      given p1.hand holds "Bid 3", "Bid 10"
      given p2.hand holds "Bid 3", "Bid 5"
      run play
      p1 chooses "Bid 3"
      p2 chooses "Bid 3"
      play on
      expect score(p1) == 2 and score(p2) == 0

    example "A tied prize can be carried over instead"
      with tied_prize = carried_over
      given prizes holds "Prize 2", "Prize 9"
      given p1.hand holds "Bid 3", "Bid 10"
      given p2.hand holds "Bid 3", "Bid 5"
      run play
      p1 chooses "Bid 3"
      p2 chooses "Bid 3"
      play on
      expect score(p1) == 11
files: {}
opening: [9, 11, 4, 8, 3, 6, 5, 1, 0, 0, 1, 0]
moves:
- {player: 1, label: "Bid 1", key: "p1.hand[1]"}
- {player: 2, label: "Bid 5", key: "p2.hand[5]"}
- {player: 1, label: "Bid 12", key: "p1.hand[11]"}
- {player: 2, label: "Bid 3", key: "p2.hand[3]"}
- {player: 1, label: "Bid 2", key: "p1.hand[1]"}
- {player: 2, label: "Bid 1", key: "p2.hand[1]"}
- {player: 1, label: "Bid 13", key: "p1.hand[10]"}
- {player: 2, label: "Bid 4", key: "p2.hand[2]"}
- {player: 1, label: "Bid 4", key: "p1.hand[2]"}
- {player: 2, label: "Bid 10", key: "p2.hand[6]"}
- {player: 1, label: "Bid 10", key: "p1.hand[7]"}
- {player: 2, label: "Bid 7", key: "p2.hand[3]"}
- {player: 1, label: "Bid 9", key: "p1.hand[6]"}
- {player: 2, label: "Bid 11", key: "p2.hand[5]"}
- {player: 1, label: "Bid 11", key: "p1.hand[6]"}
- {player: 2, label: "Bid 9", key: "p2.hand[4]"}
- {player: 1, label: "Bid 7", key: "p1.hand[4]"}
- {player: 2, label: "Bid 8", key: "p2.hand[3]"}
- {player: 1, label: "Bid 5", key: "p1.hand[2]"}
- {player: 2, label: "Bid 13", key: "p2.hand[4]"}
- {player: 1, label: "Bid 8", key: "p1.hand[3]"}
- {player: 2, label: "Bid 12", key: "p2.hand[3]"}
- {player: 1, label: "Bid 6", key: "p1.hand[2]"}
- {player: 2, label: "Bid 2", key: "p2.hand[1]"}
- {player: 1, label: "Bid 3", key: "p1.hand[1]"}
- {player: 2, label: "Bid 6", key: "p2.hand[1]"}
move_count: 26

# What the files beside this one hold. Every game, card and person in them is invented.
#
# The facts are worked out from the rules, the stored moves and the stored chance outcomes. A shuffle
# is Fisher and Yates's, from the top down. Seats count from 0, and a zone's last card is its top.
# `play_on` has the people's next answers, by key or by a card's name, and `then` what must follow.

rulebooks:
  harbour.rules: {title: Harbour, examples: 15}
  auction.rules: {title: Auction, examples: 1}
  house.rules: {title: "Auction, lowest wins", examples: 1}

# The cards of the first seat as a game starts, with their columns. The examples read ports.yaml.
cards:
  harbour.rules:
    p1.fleet: # ships.xlsx: the second sheet, under a title, with truths and a formula
      - {name: Brig, guns: 3, hull: 4, fast: false}
      - {name: Sloop, guns: 2, hull: 2, fast: true}
      - {name: Frégate, guns: 4, hull: 5, fast: true}
    p1.cabin: # sailors.csv: Windows-1252, semicolons, "Nom", "2,0" and a column of notes
      - {name: Hélène, wage: 2}
      - {name: Otto, wage: 1}
      - {name: Otto, wage: 1}

saves:
  # It holds a part, three lists, an undo, clock readings and most sorts of key.
  # Coins: 5 + 2 salvage - 2 given = 5, and 5 + 3 at Cádiz + 2 received - 4 bid = 6.
  # Scores: coins 5 + cargo 10 + hulls 11 + die 6 = 32, and 6 + 8 + 11 + die 1 + admiral 3 = 29.
  harbour-finished.yaml: &harbour_over
    decisions: 39
    result: {winners: [0], scores: [32, 29]}
    tracks: {coins: [5, 6], bid: [3, 4], luck: [6, 1]}
    zones:
      p1.fleet: [Brig, Frégate]
      p1.seabed: [Sloop]
      p1.hand: [Tea 4, Silk 1, Silk 2, Silk 3, Silk 4]
      p2.holds[1]: [Tea 4, Silk 4]

  # The same game, between two picks of one choice. Its dice are still to come, from the seed.
  harbour-half-picked.yaml:
    decisions: 31
    deciding: [1]
    clock: 90
    tracks: {coins: [5, 10]}
    zones:
      p2.hand: [Tea 1, Tea 2, Tea 3, Tea 4, Silk 1, Silk 2, Silk 3, Silk 4, Joker]
    play_on:
      [[1, Silk 4], [1, done], [0, sail], [0, option 2], [1, pass], [0, pass], [0, "3"], [1, "4"]]
    then: *harbour_over

  # It holds a bundled part. 7 loses to 8, 2 loses to 6, and a Jack beats a 5.
  auction-finished.yaml: &auction_over
    decisions: 6
    result: {winners: [1], scores: [16, 23]}
    zones:
      spent: [7 of Clubs, 8 of Hearts, 2 of Hearts, 6 of Diamonds, Jack of Diamonds, 5 of Diamonds]

  # A 6 beat a 4, and the second seat gave up.
  auction-conceded.yaml: &auction_conceded
    decisions: 2
    result: {winners: [0], scores: []}
    tracks: {points: [10, 0]}
    zones:
      p2.hand: [3 of Clubs, King of Diamonds]

  # An Ace took a Queen and an 8. Both bots have answered the second `together`, with a 6 and a 10.
  # They have one card left, so no bot can change the end: a Queen takes a 2 and a Jack.
  auction-with-bots.yaml:
    decisions: 5
    deciding: [0]
    tracks: {points: [0, 34, 0]}
    zones:
      p1.hand: [2 of Spades, Ace of Hearts]
      spent: [Queen of Hearts, Ace of Clubs, 8 of Clubs]
    play_on: [[0, Ace of Hearts], [0, 2 of Spades]]
    then:
      result: {winners: [1], scores: [30, 59, 0]}

  # It starts from the position of an example. An Ace takes a 3.
  auction-from-example.yaml:
    decisions: 1
    deciding: [1]
    zones:
      p2.hand: [King of Spades, 3 of Hearts]
    play_on: [[1, 3 of Hearts]]
    then:
      result: {winners: [0], scores: [17, 0]}

# Games that `check --deep` kept, with the fault that each shows.
findings:
  dry-finding.yaml: {code: too-few-cards, line: 10}

# The tables of tables.sqlite, oldest first. `tokens` are those of the links that players were given.
# Their rulebook's folder is gone.
tables:
  "isnb2cRqxzcY":
    <<: *auction_over
    names: [North, Côte]
    tokens: [seat1.Z5LCYhMjAIjnVF5Z8ttPYiKK, seat2._r-O-1Qnb8WPuAlXtHRSGlsk]
    talk: [[North, Bien joué ♣]]

  "-KPCX8dQg40W":
    <<: *auction_conceded
    names: [North, Côte]
    tokens: [seat1.lwKM2vIZ3V4-UZGc3QA6UA0G, seat2.Bk7qW3kR-_5HtSgDvzP0Z8nd]

  # A Queen took a Jack. The second seat took back the Ace of Spades, and laid the Ace of Diamonds.
  # The two Aces then take a Jack and a 4.
  "vht_xtxnxZdE":
    names: [North, Côte]
    tokens: [seat1.4_mOJx7s42z3IkSVrhINFipZ, seat2.k58x1iVEE0xrkHbibvWxIsV3]
    talk: [[Côte, Your turn]]
    deciding: [0]
    tracks: {points: [23, 0]}
    zones:
      p1.hand: [Jack of Spades, 4 of Hearts]
    play_on: [[0, Jack of Spades], [1, Ace of Spades], [0, 4 of Hearts]]
    then:
      result: {winners: [1], scores: [23, 43]}
      zones:
        spent:
          [Queen of Diamonds, Jack of Clubs, Jack of Spades, Ace of Diamonds, 4 of Hearts, Ace of Spades]

  # The bot's King took a 9, and it has laid a 10. That takes a 6, and its last card, a 9, a 5.
  "zaDH9P-3csOB":
    names: [North, Bot]
    tokens: [seat1.8HW-evMgf6rCo7NKXThb0m8q, null]
    deciding: [0]
    tracks: {points: [0, 22]}
    zones:
      p1.hand: [5 of Hearts, 6 of Hearts]
    play_on: [[0, 6 of Hearts], [0, 5 of Hearts]]
    then:
      result: {winners: [1], scores: [0, 52]}

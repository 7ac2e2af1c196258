# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 2
seats: ["human", "human"]
seed: 1
preset: null
options:
  "ties": "both_fall"
decks:
- name: "Horde"
- name: "mine"
  text: |2+
    2 Ogre
    Witch
rulebook:
  name: "siege.rules"
  text: |2+
    language 1

    game "Siege"
      "An invented game. Put units in your {rounds} lanes. Then the units that face each other fight."
    players 2

    value rounds = 2
    ruling ties = both_fall or both_stand, decided
      "What happens to two units of equal power?"

    cards Unit
      | name  | gold | power | traits |
      | Imp   | 1    | 1     |        |
      | Wolf  | 2    | 2     | Eager  |
      | Ogre  | 3    | 4     |        |
      | Witch | 2    | 1     |        |
      | Frog  | 0    | 0     |        |
      look cost = gold
      look stats = power
      look picture = "frog.svg" if it is Frog

    decks from "decks.csv"
      require count(cards) == 3 "A deck has 3 cards."

    each player
      zone hand private
      zones lanes: 2 active, named lane
      zone fallen

    setup
      for each player: create my decklist in my hand secretly

    play
      repeat rounds times
        for each player: take deploy
      for each player: take exchange or pass
      battle

    value facing(lane: zone) = item(lane.owner.rival.lanes, lane.column)

    action deploy(card from my hand "Deploy which unit?", lane from my lanes where it is empty)
      move card to lane

    action exchange
      swap item(my lanes, 1) with item(my lanes, 2)

    phase battle
      "The weaker unit falls."
      "Equals both fall." if ties == both_fall
      let beaten = cards(players.lanes) where power < sum(facing(it.zone).power) + (1 if ties == both_fall otherwise 0)
      at once
        for each card in beaten: fall(card)

    event fall(card): move card to card.owner.fallen

    category talent "Acts as its unit is deployed."

    trait Eager is talent
      "Gains 1 power."
      after deploy this: change this.power by 1 this game

    card "Witch"
      after deploy this: turn cards(facing(lane)) into Frog

    scoring
      "Power": sum(cards(my lanes) by power)

    measure "Exchanges": times(exchange)

    example "Equals both fall"
      given p1.lanes holds a Unit "Left" with power = 2
      given p2.lanes holds a Unit "Right" with power = 2
      run battle
      expect p1.fallen == ["Left"] and p2.fallen == ["Right"]

    example "Equals may both stand"
      with ties = both_stand
      given p1.lanes holds a Unit "Left" with power = 2
      given p2.lanes holds a Unit "Right" with power = 2
      run battle
      expect players.fallen is empty

    example "A deck has 3 cards"
      deck "2 Ogre, Witch" is allowed
      deck "4 Imp" is refused because "3 cards"
files:
  "decks.csv": |2+
    deck,card,count
    Horde,Imp,1
    ,Wolf,1
    ,Ogre,1
    Coven,Witch,2
    ,Imp,1
translations:
  "fr": "msgid \"Siege\"\nmsgstr \"Siège\"\nmsgid \"An invented game. Put units in your {rounds} lanes. Then the units that face each other fight.\"\nmsgstr \"Un jeu inventé, sur {rounds} {rounds:couloir|couloirs}.\"\nmsgctxt \"card\"\nmsgid \"Imp\"\nmsgstr \"Lutin\"\nmsgctxt \"card\"\nmsgid \"Wolf\"\nmsgstr \"Loup\"\nmsgctxt \"card\"\nmsgid \"Witch\"\nmsgstr \"Sorcière\"\nmsgctxt \"card\"\nmsgid \"Frog\"\nmsgstr \"Grenouille\"\nmsgctxt \"zone\"\nmsgid \"hand\"\nmsgstr \"main\"\nmsgctxt \"zone hand: the\"\nmsgid \"the hand\"\nmsgstr \"la main\"\nmsgctxt \"zone\"\nmsgid \"lane\"\nmsgstr \"couloir\"\nmsgid \"Deploy which unit?\"\nmsgstr \"Quelle unité déployez-vous\U0000202F?\"\nmsgctxt \"action\"\nmsgid \"exchange\"\nmsgstr \"échanger\"\nmsgctxt \"action exchange: does\"\nmsgid \"{player}: exchange\"\nmsgstr \"{player} échange ses couloirs\"\n"
opening: []
moves:
- {player: 1, label: "Ogre", key: "p1.hand[3]"}
- {player: 1, label: "Player 1's lane 1", key: "p1.lane_1"}
- {player: 2, label: "Witch", key: "p2.hand[3]"}
- {player: 2, label: "Player 2's lane 1", key: "p2.lane_1"}
- {player: 1, label: "Wolf", key: "p1.hand[2]"}
- {player: 1, label: "Player 1's lane 2", key: "p1.lane_2"}
- {player: 2, label: "Ogre", key: "p2.hand[1]"}
- {player: 2, label: "Player 2's lane 2", key: "p2.lane_2"}
move_count: 8

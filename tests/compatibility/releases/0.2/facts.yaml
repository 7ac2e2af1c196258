# What the files beside this one hold. Every game, card and person in them is invented.
#
# The facts are worked out from the rules and the stored moves. Seats count from 0.
# `play_on` has the people's next answers, and `then` what must follow.

rulebooks:
  siege.rules: {title: Siege, examples: 3}
  relay.rules: {title: Relay, examples: 6}

cards: {}

# In each game, the first seat has the deck Horde, and the second brings the list in mine.txt.
# A Witch turns the Ogre that faces it into a Frog. A Wolf, of power 2 + 1, then faces an Ogre.
saves:
  # Downloaded from a table. The first seat exchanges its lanes: the Wolf beats the Witch, and the
  # Ogre beats the Frog.
  siege-finished.yaml: &over
    decisions: 10
    result: {winners: [1], scores: [3, 4]}
    french: {Frog: Grenouille}
    notes: [[Côte, "Une grenouille ?"]]
    zones:
      p1.hand: [Imp]
      p1.fallen: [Frog]
      p2.fallen: [Witch]

  # Played in a terminal, in French, until all four units are deployed. Both seats then exchange,
  # so the same units meet: the Ogre beats the Wolf, and the Witch beats the Frog.
  siege-in-french.yaml: &deployed
    decisions: 8
    deciding: [0]
    french: {Frog: Grenouille}
    zones:
      p1.hand: [Imp]
    play_on: [[0, exchange], [1, exchange]]
    then:
      result: {winners: [1], scores: [0, 5]}
      zones:
        p1.fallen: [Wolf, Frog]
        p2.fallen: []

findings: {}

# The tables of tables.sqlite, oldest first. `tokens` are those of the links that players were given.
# Their rulebook's folder is gone.
tables:
  "toJlEpa-1lKQ":
    <<: *over
    names: [North, Côte]
    tokens: [seat1.umgGYY99zX80XDscCoMoCd0J, seat2.aqj3iEz-8kibLoInLfdvy9oS]
    talk: [[North, Bien joué]]

  # The first seat exchanged its lanes and took that back, which the talk tells.
  "dwJy90hoi8Nb":
    <<: *deployed
    names: [North, Côte]
    tokens: [seat1.fT6cM_nZvCa4PS-B6Zc9Ipik, seat2.7j6ejswE_rTvHn6j30rUUfA5]
    events: 1

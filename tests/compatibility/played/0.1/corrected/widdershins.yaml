# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random", "random"]
seed: 1
preset: null
options: {}
rulebook:
  name: "widdershins.rules"
  text: |2+
    game "Widdershins"
    players 3
    play
      for each player in reversed(players) from p3: choose bid from 1 to 2
files: {}
opening: []
moves:
- {player: 3, label: "2", key: "2"}
- {player: 1, label: "1", key: "1"}
- {player: 2, label: "1", key: "1"}
move_count: 3

# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options: {}
rulebook:
  name: "tide.rules"
  text: |2+
    game "Tide"
    players 2
    each player
      track height = 1
    play
      for each player: choose depth from 1 to 2
      players.height -= 1
    end when any(players where it.height == 0)
    scoring
      "Height": me.height
files: {}
opening: []
moves:
- {player: 1, label: "1", key: "1"}
- {player: 2, label: "1", key: "1"}
move_count: 2

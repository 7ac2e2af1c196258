# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1343648843
preset: null
options: {}
finding: "too-few-cards"
rulebook:
  name: "dry.rules"
  text: |2+
    game "Dry"
      "An invented game with a fault: it draws from an empty stock."
    players 2
    zone stock hidden
    zone pile public
    cards Coin: Penny
    play
      as p1
        choose "Draw?"
          "Draw": move 1 from stock to pile
          "Stay": create "Penny" in pile
files: {}
opening: []
moves:
- {player: 1, label: "Draw", key: "option 1"}
move_count: 1

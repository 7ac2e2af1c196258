# How each game in bundled/ ended in release 0.1, and the links to the tables in corrected/.
endings:
  athanor:
    decisions: 993
    scores: [5, 0]
    winners: [0]
  cheat:
    decisions: 210
    scores: [26, 0, 22]
    winners: [1]
  chroniques:
    decisions: 75
    scores: [3, 2]
    winners: [0]
  crazy-eights:
    decisions: 104
    scores: [85, 79]
    winners: [1]
  euchre:
    decisions: 24
    scores: [1, 0, 1, 0]
    winners: [0, 2]
  gin-rummy:
    decisions: 34
    scores: [0, 55]
    winners: [1]
  goofspiel:
    decisions: 26
    scores: [48, 43]
    winners: [0]
  hearts:
    decisions: 64
    scores: [0, 18, 7, 1]
    winners: [0]
  holdem:
    decisions: 4
    scores: [2, -2]
    winners: [0]
  klondike:
    decisions: 2
    scores: [0]
    winners: []
  kuhn-poker:
    decisions: 2
    scores: [1, -1]
    winners: [0]
  leduc-poker:
    decisions: 4
    scores: [1, -1]
    winners: [0]
  lighthouse:
    decisions: 50
    scores: [4, 4]
    winners: []
  maudit-halloween:
    decisions: 42
    scores: [10, 8]
    winners: [0]
  orchard:
    decisions: 54
    scores: [7, 9]
    winners: [1]
  president:
    decisions: 520
    scores: [1, 3, 5]
    winners: [2]
  scopa:
    decisions: 381
    scores: [10, 12]
    winners: [1]
  spell-duel:
    decisions: 74
    scores: [12, -2]
    winners: [0]
  substances:
    decisions: 114
    scores: [17, -7]
    winners: [0]
tables:
  tide: {id: uWYvYtVdhocd, token: seat1.qSrCfrgzL52-YJD-QaDb82mt}
  widdershins: {id: A1kZGygo87S1, token: seat1.4x_dyf1QbPtbIy0EHbG3pekw}

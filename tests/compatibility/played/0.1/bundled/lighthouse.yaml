# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "ships_to_save": "16"
  "card_list": "invented"
rulebook:
  name: "lighthouse.rules"
  text: |2+
    game "Lighthouse"
      "You are keepers in a fog, and win or lose together. You see every hand but your own."
      "Send the ships home in rising order of size, on two channels. Tell each other what you can, while the oil lasts."
    players 2 to 4

    option ships_to_save = 16 from 1 to 24
      "The keepers win once this many ships are home."

    ruling card_list = invented
      "The game and all its cards are invented."

    kind Channel
      | name  | colour  |
      | North | #1f5f99 |
      | South | #b5541c |

    cards Ship: every channel of Channel, size from 1 to 12, named "{channel} {size}"
      track told_channel: Channel = none
      track at_least = 1
      track at_most = 12

    look colour = it.channel.colour
    look emoji = "⛵"
    look corner = it.size

    zone sea hidden stacked
    zone harbour public
    zone rocks public
    track oil = 6

    each player
      zone hand others

    value last_home(channel: Channel) = max(harbour where it.channel == channel by it.size)

    setup
      create every Ship in sea
      shuffle sea
      deal 3 from sea to players.hand

    play
      turns from random(players)
        take send or name_channel or name_size "Send a ship, or signal to another keeper."
        otherwise
          say "{me} can only watch."

    action send(ship from me.hand "Send which of your ships?")
      "A ship gets home if it is larger than the last one home on its channel, and that earns one oil. Otherwise it is wrecked."
      reveal ship
      if ship.size > last_home(ship.channel)
        move ship to harbour
        oil = min(oil + 1, 6)
      otherwise
        move ship to rocks
      move up to 1 from sea to me.hand

    action name_channel(keeper from rivals where any(it.hand) "Signal to whom?")
      "For one oil, tell a keeper the channel of each of their ships."
      require oil > 0 "The lamp has no oil."
      oil -= 1
      for each ship in keeper.hand: ship.told_channel = ship.channel

    action name_size(keeper from rivals where any(it.hand) "Signal to whom?", size from 1 to 11 "Larger than what?")
      "For one oil, name a size, and tell a keeper which of their ships are larger."
      require oil > 0 "The lamp has no oil."
      oil -= 1
      for each ship in keeper.hand
        if ship.size > size: ship.at_least = max(ship.at_least, size + 1)
        otherwise: ship.at_most = min(ship.at_most, size)

    after send
      if count(harbour) == ships_to_save: everyone wins "The fleet is home."
      if count(rocks) > 24 - ships_to_save: nobody wins "Too many ships are lost."

    scoring
      "Ships home": count(harbour)

    example "A keeper sees every hand but their own"
      given p1.hand holds "North 3"
      given p2.hand holds "South 9"
      p1 sees "South 9"
      p1 does not see "North 3"

    example "A ship gets home only above the last on its channel"
      given harbour holds "North 5", "South 1"
      given p1.hand holds "North 3", "South 3"
      given oil = 2
      run take send as p1
      p1 chooses "North 3"
      run take send as p1
      p1 chooses "South 3"
      expect rocks == ["North 3"] and "South 3" in harbour and oil == 3

    example "A signal costs oil, and marks what it tells on the ships"
      given p2.hand holds "North 3", "South 9"
      run take name_size as p1
      p1 chooses p2, 6
      expect "North 3".at_most == 6 and "South 9".at_least == 7 and oil == 5
      run take name_channel as p1
      p1 chooses p2
      expect "South 9".told_channel == South
      p2 does not see "South 9"

    example "With no oil, there is no signal"
      given oil = 0
      given p1.hand holds "North 3"
      given p2.hand holds "South 9"
      run take send or name_channel or name_size as p1
      p1 is offered only send

    example "The keepers win together"
      with ships_to_save = 1
      given p1.hand holds "North 3"
      run take send as p1
      p1 chooses "North 3"
      expect winners == [p1, p2]

    example "The keepers lose together"
      with ships_to_save = 24
      given harbour holds "North 5"
      given p1.hand holds "North 3"
      run take send as p1
      p1 chooses "North 3"
      expect game_over and empty(winners)
files: {}
opening: [16, 22, 9, 16, 7, 16, 14, 4, 2, 0, 5, 4, 6, 4, 8, 0, 0, 1, 5, 4, 2, 2, 1, 1]
moves:
- {player: 2, label: "name channel", key: "name channel"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "North 8", key: "p1.hand[3]"}
- {player: 2, label: "send", key: "send"}
- {player: 2, label: "South 11", key: "p2.hand[1]"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "South 3", key: "p1.hand[3]"}
- {player: 2, label: "send", key: "send"}
- {player: 2, label: "South 9", key: "p2.hand[2]"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "North 3", key: "p1.hand[3]"}
- {player: 2, label: "send", key: "send"}
- {player: 2, label: "North 5", key: "p2.hand[2]"}
- {player: 1, label: "name size", key: "name size"}
- {player: 1, label: "Player 2", key: "p2"}
- {player: 1, label: "11", key: "11"}
- {player: 2, label: "name channel", key: "name channel"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 1, label: "name size", key: "name size"}
- {player: 1, label: "Player 2", key: "p2"}
- {player: 1, label: "4", key: "4"}
- {player: 2, label: "name channel", key: "name channel"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 1, label: "name size", key: "name size"}
- {player: 1, label: "Player 2", key: "p2"}
- {player: 1, label: "8", key: "8"}
- {player: 2, label: "name size", key: "name size"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 2, label: "10", key: "10"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "South 5", key: "p1.hand[1]"}
- {player: 2, label: "send", key: "send"}
- {player: 2, label: "South 12", key: "p2.hand[1]"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "North 7", key: "p1.hand[3]"}
- {player: 2, label: "name size", key: "name size"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 2, label: "1", key: "1"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "North 6", key: "p1.hand[2]"}
- {player: 2, label: "send", key: "send"}
- {player: 2, label: "South 7", key: "p2.hand[2]"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "North 9", key: "p1.hand[2]"}
- {player: 2, label: "name size", key: "name size"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 2, label: "7", key: "7"}
- {player: 1, label: "send", key: "send"}
- {player: 1, label: "North 2", key: "p1.hand[3]"}
move_count: 50

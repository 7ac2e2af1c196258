# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["human", "human"]
seed: 2026
preset: null
options:
  "storm_damage": "1"
  "starting_coins": "5"
  "crews": "no"
  "mode": "trade"
  "wrecks": "kept"
rulebook:
  name: "harbour.rules"
  text: |2+
    language 1
    game "Harbour"
      "An invented game, written to use most of the language. Load cargo, raid and sail."
    players 2 to 4
    clock 10 seconds a voyage

    use "weather.rules"

    option starting_coins = 5 from 0 to 20
    option crews = no
    option mode = trade or race
    ruling wrecks = kept or lost
      "Does a sunk ship still count for its owner?"
    preset rich: starting_coins = 10, players = 3
      "More coins, and three players."
    require players == 4 or not crews "Crews need four players."

    # ---- Components

    kind Good: Tea, Silk
    kind Port from "ports.yaml"

    cards Ship from "ships.xlsx"
      track damage = 0 while in fleet
    cards Sailor from "sailors.csv"
    cards Cargo: every good of Good, rank from 1 to 4, named "{good} {rank}"
      column worth = it.rank * 2
    cards Wild
      | name  | copies |
      | Joker | 1      |

    look colour = "green" if it.good == Tea
    look corner = "{it.rank}"

    zone stock hidden stacked
    zone market public quiet
    track admiral: player = none
    display "Afloat": count(players.fleet)

    each player
      zone hand private
      zone cabin private
      zone fleet public active
      zone seabed public
      groups holds public
      track coins = starting_coins
      track bid = 0 from 0 to 20 private
      track luck = 0
      track visited: list of Port
      track has_sailed = no quiet until end of trading

    # ---- Play

    setup
      for each player
        create every Ship in me.fleet
        create every Sailor in me.cabin
        create every Cargo in me.hand
        create "Joker" in me.hand

    play
      trading
      voyage

    phase trading
      turns from p1 until all pass
        take load or extend or raid or sail or gift or pass "Your move."

    action load(cards from me.hand forming Run or Pair)
      move cards to new me.holds

    action extend(hold from me.holds, card from me.hand joining hold)
      move card to hold

    action raid(ship from me.fleet "With which ship?")
      require ship.guns > 0 "{ship} has no guns."
      aim at target from rivals.fleet
      hit(target, ship.guns)

    action sail
      require not me.has_sailed "You have sailed already."
      me.has_sailed = yes
      choose "Where to?"
        port from every Port where it not in me.visited
          me.visited += port
          me.coins += port.toll + toll_bonus
        "Stay at sea" if me.coins < 10: nothing

    action gift(friend from rivals, amount from 1 to me.coins)
      me.coins -= amount
      friend.coins += amount

    phase voyage
      "Everyone bids in secret, and throws a die. The highest bidder pays, and is admiral."
      together for each player
        choose secretly amount from 0 to min(me.coins, 20)
        me.bid = amount
        me.luck = random(1 to 6)
      for each player: reveal me.bid
      admiral = first(best(players by it.bid))
      admiral.coins -= admiral.bid
      say "{admiral} is admiral."

    event hit(card, amount: number)
      card.damage += max(0, amount)
      if card.damage >= card.hull: sink(card)

    event sink(card)
      move card to card.owner.seabed

    phase inspection
      sort me.hand by it.rank
      show me.hand to rival until end of inspection
      tell me "Your cargo is searched."
      choose up to 2 seized from rival.hand
      otherwise
        return 0
      move seized to bottom of stock
      return count(seized)

    phase restock
      shuffle stock
      repeat while any(stock)
        if count(market) == 2: stop
        move 1 from stock to market
      deal up to 1 from stock to players.hand
      close log

    phase mutiny
      as rival
        if me.coins == 0
          eliminate me
        otherwise if me.coins == 1
          end mutiny
        otherwise
          me wins "The mutiny is bought off."
      admiral = me

    value toll_bonus = 0
    value cargo(player) = sum(cards(player.holds) by it.rank)
    value tonnage(player)
      let afloat = sum(player.fleet by it.hull)
      afloat + sum(player.seabed by it.hull) if wrecks == kept
      afloat

    pattern Pair: exactly 2, same it.rank, different it.good
    pattern Run
      at least 3, same it.good, run it.rank
      wild it is Joker, at most 1 wild

    ranking manifest of 3 by it.rank
      Straight: run
      Double: groups 2
      Odds

    comparison speed of Ship
      "Sloop" beats "Frégate"
      higher it.guns
      then lower it.hull

    # ---- Traits

    trait Armour(points: number) is defence
      "Takes {points} less from each hit."
      before hit if card == this
        amount -= points

    trait Parry is defence works in cabin
      instead of hit if card.owner == me, may "Turn the shot aside?", once a game

    trait Salvage
      after sink if card == this, may
        me.coins += 2

    trait Becalmed is weather
      set guns to 0 if card == this

    trait Sheltered
      ignore weather for me.fleet

    forbid raid if mode == race "Nobody raids in a race."

    variant crewed if crews
      teams 2
      each team
        track flags = 1

      example "Seats alternate between two crews"
        with crews = yes, players = 4
        expect p1.team == p3.team and p1.rivals == [p2, p4] and p2.team.flags == 1

    # ---- The end

    end when any(players where it.coins >= 30) "A player is rich."

    scoring
      "Coins": me.coins
      "Cargo": me.cargo
      "Ships": me.tonnage
      "Luck": me.luck
      "Admiral": 3 if admiral == me
      then "Cards left": count(me.hand)

    always all(players by it.coins >= 0) "Nobody is ever in debt."
    measure "Wrecks": count(me.seabed)
    hint me.coins + me.cargo

    # ---- Examples

    example "The lists give three ships, three sailors and three ports"
      run setup
      expect p1.fleet == ["Brig", "Sloop", "Frégate"] and p1.cabin == ["Hélène", "Otto", "Otto"]
      expect sum(p1.fleet by it.guns) == 9 and sum(p1.cabin by it.wage) == 4 and "Frégate".fast
      expect each(every Port by it.toll) == [1, 0, 3] and "Hélène" has Parry and "Tea 3".worth == 6

    example "Armour takes one from a hit"
      given p1.fleet holds "Frégate"
      given p2.fleet holds "Brig"
      run take raid as p1
      p1 chooses "Frégate", "Brig"
      expect "Brig".damage == 3

    example "A sunk Sloop may be salvaged, and its damage is gone"
      with wrecks = lost
      given p1.fleet holds "Sloop" with damage = 1
      run hit("Sloop", 1)
      p1 is offered only yes, no
      p1 chooses yes
      expect p1.coins == 7 and "Sloop".damage == 0 and p1.tonnage == 0

    example "Weather takes guns away, unless the fleet is sheltered"
      given p1.fleet holds "Brig"
      given p2.fleet holds "Frégate"
      given give table Storm
      given give p2 Sheltered
      expect "Brig".guns == 2 and printed "Brig".guns == 3 and "Frégate".guns == 4
      given give "Brig" Becalmed while p1.coins > 0
      expect "Brig".guns == -1 and not p1 can raid
      given remove Becalmed from "Brig"
      expect "Brig".guns == 2

    example "The part's phase reads the part's option"
      with storm_damage = 2
      given p1.fleet holds "Brig", "Frégate"
      run gale
      expect p1.fleet.damage == [1, 2]

    example "A Joker stands for the card that a run lacks"
      given p1.hand holds "Tea 1", "Joker", "Tea 3", "Silk 4"
      expect leftover(p1.hand forming Run or Pair by it.rank) == ["Silk 4"]
      run take load as p1
      p1 chooses "Tea 1", "Joker", "Tea 3", done
      expect first(p1.holds) is Run and p1.cargo == 6

    example "Hands and ships are ranked"
      given p1.hand holds "Tea 2", "Silk 2", "Tea 4"
      given p2.hand holds "Tea 1", "Silk 3", "Tea 2"
      given p1.fleet holds "Brig", "Sloop", "Frégate"
      expect manifest(p1.hand) is Double and manifest(p2.hand) > manifest(p1.hand)
      expect "Sloop" beats "Frégate" by speed and "Brig" beats "Sloop" by speed

    example "Nobody raids in a race"
      with mode = race
      given p1.fleet holds "Brig"
      run trading
      p1 is refused raid because "in a race"
      p1 is offered sail, pass
      p2 is not asked

    example "The highest bid pays, and a voyage takes ten seconds"
      with preset rich
      run voyage
      p1 chooses 4
      p3 chooses 7
      p2 chooses 0
      expect admiral == p3 and players.coins == [10, 10, 3] and clock == 10
      p1 reads "is admiral"

    example "An inspection shows a hand to the rival"
      given p1.hand holds "Tea 4", "Tea 1"
      given p2.hand holds "Silk 1"
      run inspection as p1
      p2 sees "Tea 4", "Afloat: 0"
      p1 does not see "Silk 1"
      p2 does not read "searched"
      expect top(p1.hand) == "Tea 4"
      play on

    example "The market takes two cards, and the first player the third"
      given stock holds "Tea 1", "Tea 2", "Tea 3"
      run restock
      expect count(market) == 2 and count(p1.hand) == 1 and empty(p2.hand)

    example "A mutiny puts out a rival who has no coins"
      with players = 3
      given p2.coins = 0
      run mutiny as p1
      expect p2.eliminated and p1.next == p3 and admiral == p1

    example "A rival with coins wins a mutiny"
      run mutiny as p1
      expect game_over and winners == p2

    example "Crews need four"
      with crews = yes, players = 2
      refused because "four players"
files:
  "weather.rules": |2+
    # A part of the invented game Harbour.

    option storm_damage = 1 from 0 to 3

    value toll_bonus = 1

    trait Storm is weather
      "Every ship has one gun less."
      change guns by -1 if card is Ship

    phase gale
      for each ship in players.fleet
        hit(ship, storm_damage)
  "ports.yaml": |2+
    - name: Oslo
      toll: 1
    - name: No
      toll: 0
    - name: Cádiz
      toll: 3
  "ships.xlsx#Ship": |2+
    The fleet,,,,
    ,,,,
    Name,Guns,Hull,Fast,Traits
    Brig,3,4,no,Armour(1)
    Sloop,2,2,yes,Salvage
    Frégate,4,5,yes,
  "sailors.csv": |2+
    Nom;Wage;Traits;Copies;Notes
    Hélène;2,0;parry;;"invented; as all here"
    Otto;1;;2;
opening: []
moves:
- {player: 1, label: "load", key: "load", clock: 0}
- {player: 1, label: "Tea 1", key: "p1.hand[1]", clock: 3}
- {player: 1, undo: true}
- {player: 1, label: "Tea 2", key: "p1.hand[2]", clock: 9}
- {player: 1, label: "Tea 3", key: "p1.hand[3]", clock: 12}
- {player: 1, label: "Joker", key: "p1.hand[9]", clock: 15}
- {player: 1, label: "Done", key: "done", clock: 18}
- {player: 1, label: "Run, with the wild card as Tea 4", key: "Run, Tea 4", clock: 21}
- {player: 2, label: "raid", key: "raid", clock: 24}
- {player: 2, label: "Frégate", key: "p2.fleet[3]", clock: 27}
- {player: 2, label: "Sloop", key: "p1.fleet[2]", clock: 30}
- {player: 1, label: "Pass", key: "pass", clock: 33}
- {player: 1, label: "yes", key: "yes", clock: 36}
- {player: 1, label: "extend", key: "extend", clock: 39}
- {player: 1, label: "Player 1's Run (Tea 2, Tea 3, Joker)", key: "p1.holds[1]", clock: 42}
- {player: 1, label: "Tea 1", key: "p1.hand[1]", clock: 45}
- {player: 2, label: "raid", key: "raid", clock: 48}
- {player: 2, label: "Frégate", key: "p2.fleet[3]", clock: 51}
- {player: 2, label: "Brig", key: "p1.fleet[1]", clock: 54}
- {player: 1, label: "Parry of Hélène: Turn the shot aside?", key: "p1.cabin[1] Parry", clock: 57}
- {player: 1, label: "raid", key: "raid", clock: 60}
- {player: 1, label: "Brig", key: "p1.fleet[1]", clock: 63}
- {player: 1, label: "Brig", key: "p2.fleet[1]", clock: 66}
- {player: 2, label: "Pass", key: "pass", clock: 69}
- {player: 2, label: "sail", key: "sail", clock: 72}
- {player: 2, label: "Cádiz", key: "option 1: Cádiz", clock: 75}
- {player: 1, label: "gift", key: "gift", clock: 78}
- {player: 1, label: "Player 2", key: "p2", clock: 81}
- {player: 1, label: "2", key: "2", clock: 84}
- {player: 2, label: "load", key: "load", clock: 87}
- {player: 2, label: "Tea 4", key: "p2.hand[4]", clock: 90}
- {player: 2, label: "Silk 4", key: "p2.hand[8]", clock: 93}
- {player: 2, label: "Done", key: "done", clock: 96}
- {player: 1, label: "sail", key: "sail", clock: 99}
- {player: 1, label: "Stay at sea", key: "option 2", clock: 102}
- {player: 2, label: "Pass", key: "pass", clock: 105}
- {player: 1, label: "Pass", key: "pass", clock: 108}
- {player: 2, label: "4", key: "4", clock: 111, chance: [0]}
- {player: 1, label: "3", key: "3", clock: 114, chance: [5]}
move_count: 39

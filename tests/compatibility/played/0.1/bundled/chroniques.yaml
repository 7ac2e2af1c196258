# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "wagers": "yes"
  "roleplay": "no"
  "card_list": "invented"
  "inventories": "dealt"
  "game_tie": "shared"
  "first_player": "drawn_each_round"
  "epave_slot": "first_card"
  "short_inventory": "lay_what_is_left"
  "round_end": "first_player_out"
  "attackers": "one_a_player"
  "combat_passes": "one"
  "arcane_choice": "secret"
  "arcane_floor": "zero"
  "lost_target": "no_attack"
  "armour": "wears_down"
  "arcane_tie": "add_again"
  "survivors": "go_back"
  "legendary_forced": "survives"
  "tir_once": "each_card"
  "stored_once": "a_game"
  "polyvalence": "swap"
  "colosse_total": "with_arcane"
  "manoeuvre": "own_attack"
  "anticipation_timing": "any_time"
  "anticipation_duel": "no"
  "messager_legendary": "no"
  "messager_copy": "this_round"
  "surcharge_count": "yes"
  "flots_scope": "whole_side"
  "legendary_timing": "when_laid"
  "galion_duration": "each_round"
rulebook:
  name: "chroniques.rules"
  text: |2+
    language 1

    game "Les Chroniques des Mers Oubliées"
      "A tavern game of bluff, wagers and tall tales, fought with the sea's legends, places, objects and creatures."
      "There is no deck: you play from a secret inventory, and a card that is destroyed is gone for the whole game."
      "Each round, lay two cards and apply their traits, then fight with the cards that are left."
      "The first to win three rounds takes the game. Spectators may watch and join in the story, but never play."
    players 2 to 4

    option wagers = yes
      "Before the first round, players may propose a wager. Once accepted, it binds."
    option roleplay = no
      "Whoever uses a trait tells its story aloud, or the next player may refuse its effect."

    preset friendly: wagers = no
      "Nothing at stake: straight to the cards."
    preset tavern: players = 4, roleplay = yes
      "A full table, with wagers, where every trait must be told as a story."


    # ---- The cards ----

    ruling card_list = invented
      "The text lists no cards. All names and stats here are invented, but for the names Galion fantôme and Épave profonde."

    kind Kind
      | name     | emoji |
      | Legend   | 📜    |
      | Place    | 🧭    |
      | Object   | ⚓    |
      | Creature | 🐙    |

    kind Stat: ATK, DEF

    cards Chronicle
      | name            | kind     | atk | def | arcane | naval | trait             |
      | Captain Redwake | Legend   | 5   | 4   | 2      | no    | Duel              |
      | Rusted Cutlass  | Object   | 4   | 4   | 3      | no    | Duel              |
      | Corsair Brig    | Object   | 5   | 4   | 2      | yes   | Abordage          |
      | Grappling Hook  | Object   | 4   | 3   | 3      | no    | Abordage          |
      | Reef Raiders    | Legend   | 6   | 4   | 1      | no    | Abordage          |
      | Long Nine       | Object   | 4   | 2   | 1      | no    | Tir dévastateur   |
      | Powder Fort     | Place    | 2   | 5   | 0      | yes   | Tir dévastateur   |
      | Black Anchor    | Object   | 3   | 6   | 2      | no    | Immobilisation    |
      | Sargasso        | Place    | 3   | 4   | 3      | no    | Immobilisation    |
      | Giant Clam      | Creature | 2   | 7   | 2      | no    | Immobilisation    |
      | Admiral Voss    | Legend   | 5   | 4   | 1      | no    | Autorité          |
      | Royal Seal      | Object   | 3   | 4   | 3      | no    | Autorité          |
      | Customs House   | Place    | 3   | 6   | 2      | yes   | Autorité          |
      | Siren           | Creature | 4   | 3   | 3      | no    | Envoûtement       |
      | Moon Pearl      | Object   | 2   | 5   | 3      | no    | Envoûtement       |
      | Marsh Witch     | Legend   | 3   | 4   | 3      | no    | Envoûtement       |
      | Hidden Cove     | Place    | 2   | 5   | 2      | yes   | Refuge            |
      | Turtle Isle     | Creature | 1   | 6   | 1      | no    | Refuge            |
      | Lifeboat        | Object   | 3   | 3   | 2      | yes   | Refuge            |
      | Smuggler        | Legend   | 4   | 3   | 2      | no    | Discrétion        |
      | Fog Bank        | Place    | 3   | 4   | 3      | no    | Discrétion        |
      | Moray           | Creature | 5   | 2   | 2      | no    | Discrétion        |
      | Sea Wall        | Place    | 1   | 8   | 0      | yes   | Bastion           |
      | Ironclad        | Object   | 4   | 4   | 1      | yes   | Bastion           |
      | Rum Barrel      | Object   | 3   | 4   | 3      | no    | Ivresse           |
      | Old Bosun       | Legend   | 5   | 4   | 1      | no    | Ivresse           |
      | Quayside Tavern | Place    | 3   | 5   | 2      | yes   | Ivresse           |
      | Hermit Crab     | Creature | 2   | 6   | 3      | no    | Polyvalence       |
      | Swordfish       | Creature | 6   | 2   | 2      | no    | Polyvalence       |
      | Schooner        | Object   | 5   | 3   | 3      | yes   | Polyvalence       |
      | Leviathan       | Creature | 6   | 4   | 2      | no    | Colosse des mers  |
      | Man-of-War      | Object   | 7   | 4   | 1      | yes   | Colosse des mers  |
      | Swift Sloop     | Object   | 5   | 3   | 2      | yes   | Manœuvrable       |
      | Dolphin         | Creature | 4   | 5   | 2      | no    | Manœuvrable       |
      | War Canoe       | Object   | 4   | 4   | 3      | yes   | Manœuvrable       |
      | Lookout         | Legend   | 4   | 4   | 2      | no    | Anticipation      |
      | Spyglass        | Object   | 3   | 4   | 3      | no    | Anticipation      |
      | Lighthouse      | Place    | 3   | 6   | 2      | yes   | Anticipation      |
      | Parrot          | Creature | 3   | 3   | 3      | no    | Messager          |
      | Albatross       | Creature | 4   | 4   | 1      | no    | Messager          |
      | Fire Ship       | Object   | 5   | 4   | 2      | yes   | Surcharge         |
      | Powder Keg      | Object   | 6   | 3   | 1      | no    | Surcharge         |
      | Harbour Chain   | Place    | 3   | 6   | 2      | yes   | Contrôle maritime |
      | Crown Frigate   | Object   | 5   | 4   | 2      | yes   | Contrôle maritime |
      | Tide Barge      | Object   | 4   | 4   | 3      | yes   | Maître des flots  |
      | Flagship        | Object   | 5   | 5   | 1      | yes   | Maître des flots  |
      | Black Doubloon  | Object   | 4   | 3   | 2      | no    | Malédiction       |
      | Drowned Monk    | Legend   | 2   | 4   | 3      | no    | Malédiction       |

    cards Legendary
      | name           | kind     | atk | def | arcane | naval | trait                      |
      | Galion fantôme | Legend   | 5   | 3   | 2      | yes   | Apparition spectrale       |
      | Kraken         | Creature | 3   | 2   | 1      | no    | Cataclysme des profondeurs |
      | Épave profonde | Place    | 2   | 4   | 1      | no    | Appel des abysses          |

    look colour = "goldenrod" if it is Legendary
    look colour = "firebrick" if it.trait is immediate
    look colour = "steelblue"
    look emoji = it.kind.emoji


    # ---- The table ----

    zone box hidden quiet
    zone destroyed public quiet stacked
    track rounds_played = 0 quiet
    track opener: player = p1 quiet
    display "Round": rounds_played if rounds_played > 0

    each player
      zone inventory private
      zone board public active
      zone last_cards public
      track rounds_won = 0
      track sits_out = no until end of round quiet

    each card
      track order = 0 until end of round quiet  # 1 for the first card laid this round. 0 if it stayed from the last.
      track activated = no until end of round quiet  # Its trait has had its turn.
      track target: card = none until end of round quiet
      track boosted: Stat = none until end of round quiet  # The stat that gets its ARCANE.
      track wear = 0 until end of round quiet  # The DEF lost to attacks that did not destroy it.
      track seen_a_round = no quiet  # It has survived an earlier round.
      display "Laid": it.order if it.order > 0
      display "Attacks": it.target if it.target is not none
      display "Final ATK": it.final_atk if it.boosted is not none
      display "Final DEF": it.final_def if it.boosted is not none

    # Every card on the table, in the order in which they were laid.
    value in_play = sorted(players.board by it.order)


    # ---- Set-up ----

    ruling inventories = dealt or drafted or own_list
      "Players bring their own cards, and the text gives no number. How are inventories made? Here, each has 12 cards."

    value inventory_size = 12
    value all_cards = every Chronicle + every Legendary

    setup
      create all_cards in box
      shuffle box
      deal inventory_size from box to players.inventory

    variant draft if inventories == drafted
      each player
        zone pack private quiet
      setup
        create all_cards in box
        shuffle box
        deal inventory_size from box to players.pack
        repeat inventory_size times
          draft_a_card
      phase draft_a_card
        "Everyone keeps one card of their pack, and passes the rest to the next player."
        together for each player
          choose card from me.pack "Keep which card? The rest go to {me.next}."
          move card to me.inventory
          move me.pack to me.next.pack

    variant collections if inventories == own_list
      each player
        zone collection private quiet
      setup
        for each player
          create all_cards in me.collection
        together for each player
          choose inventory_size cards from me.collection "Bring which cards?"
          move cards to me.inventory


    # ---- The game ----

    play
      if wagers: wagering
      repeat until game_decided
        pick_opener
        round
      if any(bettors): settle_wager

    ruling game_tie = shared or one_more_round
      "After five rounds, the most rounds won takes the game. What if players are level?"

    value game_decided
      yes if any(players where it.rounds_won >= 3) or count(players) == 1
      yes if short_inventory == out_of_game and all(players by it.short_of_cards)
      no if rounds_played == 5 and game_tie == one_more_round and count(best(players by it.rounds_won)) > 1
      rounds_played >= 5

    scoring
      "Rounds won": me.rounds_won

    ruling first_player = drawn_each_round or drawn_once
      "The first player is drawn at random. For each round, or once, with the next seat opening the next round?"

    phase pick_opener
      "Chance picks who lays the first card."
      if first_player == drawn_once and rounds_played > 0
        opener = opener.next
      otherwise
        opener = random(players)

    phase round
      "Placement, then traits and targeting, then combat. Whoever is left with the most cards wins the round."
      rounds_played += 1
      say "Round {rounds_played}: {opener} lays first."
      placement
      contest
      award
      clear_table


    # ---- Wagers and role-play ----

    kind Stake
      | name                 |
      | an object            |
      | money                |
      | a card               |
      | a service            |
      | a twist in the story |

    track stake: Stake = none quiet
    track bettors: list of player quiet
    display "Wager": "{stake}, between {bettors}" if any(bettors)

    phase wagering
      "In turn, players may propose a wager, until one is accepted. Its details are agreed aloud."
      for each player
        if empty(bettors): take propose_wager or play_for_fun "Will you wager on this game?"

    action play_for_fun
      "Propose no wager."

    action propose_wager(offer from every Stake "Wager what?")
      "Name a stake. Each rival accepts or declines, and those who accept are bound."
      let proposer = me
      for each player in rivals
        choose "{proposer} wagers {offer}. If you accept, you are bound."
          "Accept": bettors += me
          "Decline"
      if any(bettors)
        stake = offer
        bettors = [proposer] + bettors
        say "{bettors} are bound by a wager of {stake}."

    value creditors = best(bettors where not it.eliminated by it.rounds_won)
    value debtors = bettors without creditors

    phase settle_wager
      "Of those who wagered, whoever won the most rounds collects from the others."
      if any(debtors) and any(creditors)
        end "The wager binds: {stake} is owed by {debtors} to {creditors}."
      otherwise
        end "Those who wagered are level: nobody owes anything."

    track story_refused = no quiet

    value ordinary(trait) = trait is immediate or trait is stored

    before use if roleplay and ordinary(trait)
      say "{card.owner}, tell the table how {card} brings {trait} to bear."
      as card.owner.next
        choose "Was {trait} on {card} told as a story? If not, you may refuse its effect."
          "Accept": story_refused = no
          "Refuse": story_refused = yes

    instead of use if story_refused and ordinary(trait)
      say "For want of a story, {trait} on {card} has no effect."


    # ---- Phase 1: placement ----

    ruling epave_slot = first_card or third_card
      "Each player lays two cards and ends with two. Is a card that stayed in play, like the Épave, one of the two?"
    ruling short_inventory = lay_what_is_left or out_of_game
      "What happens to a player with fewer than two cards left?"

    track placing = no until end of placement quiet

    value layable = me.inventory where can lay(it)
    value cards_kept = count(me.board where it.order == 0) if epave_slot == first_card otherwise 0
    value short_of_cards(player) = count(player.inventory + player.board) < 2

    phase placement
      "Clockwise and twice round the table, each player lays one card face up. No trait applies yet."
      placing = yes
      for each player in players where empty(it.inventory + it.board)
        me.sits_out = yes
        say "{me} has no card left, and sits this round out."
      for each lap in 1 to 2  # A player who kept one card in play lays none on the first lap.
        for each player from opener
          if lap > cards_kept and any(layable): lay_a_card

    phase lay_a_card
      "Lay any card of your inventory face up."
      choose card from layable "Lay which card?"
      lay(card)

    event lay(card)
      card.order = max(players.board by it.order) + 1
      move card to me.board

    after round if short_inventory == out_of_game and not game_decided
      for each player in players where it.short_of_cards
        say "{me} has fewer than two cards left."
        eliminate me


    # ---- Phase 2: traits and targeting ----

    ruling round_end = first_player_out or last_one_standing
      "A round ends when a player has no card in play. With three or four players, do the others play on?"

    value contenders = players where not it.sits_out
    value round_over
      yes if round_end == first_player_out and any(contenders where empty(it.board))
      count(contenders where any(it.board)) <= 1

    phase contest
      "Traits, targeting and combat follow each other, but stop as soon as a player has no card in play."
      end when round_over "A player has no card left in play."
      trait_phase
      targeting
      combat

    track traits_over = no until end of contest quiet

    phase trait_phase
      "Traits apply in the order in which their cards were laid. Immediate ones act at once; stored ones wait."
      for each card in in_play: activate(card)
      traits_over = yes

    # A card's turn in the trait phase. Immediate traits act `after activate`.
    event activate(card)
      card.activated = yes

    forbid activate if card.activated or card not in in_play

    ruling attackers = one_a_player or each_card
      "Each player picks one target, yet ARCANE and the order of combat speak of every card. How many cards attack?"

    value targets = rivals.board where can aim(it)

    phase targeting
      "Each player must pick one of their cards to attack with, and the rival card that it attacks."
      for each player from opener
        if empty(me.board) or empty(targets)
          say "{me} makes no attack, for want of a card or of a target."
        otherwise if attackers == each_card
          for each attacker in me.board: pick_target(attacker)
        otherwise
          choose attacker from me.board "Attack with which card?"
          pick_target(attacker)

    event pick_target(attacker: card)
      choose target from targets "{attacker} (ATK {attacker.atk}, ARCANE {attacker.arcane}) attacks which card?"
      attacker.target = target
      say "{attacker} will attack {target}."


    # ---- Phase 3: combat ----

    ruling combat_passes = one or until_settled
      "Everyone still has cards after all the attacks. Do the most cards win, or do they fight until nothing changes?"

    track fighting = no until end of contest quiet
    track settled = no quiet  # The last pass of attacks changed nothing.

    phase combat
      "Players may use the stored traits that come before combat, add ARCANE to each card, then resolve the attacks."
      fighting = yes
      for each card in in_play: prepare(card)
      arcane_step
      attacks
      repeat while combat_passes == until_settled and not settled
        targeting
        attacks

    # A card's moment just before combat. It does nothing itself: stored traits act `after prepare`.
    event prepare(card)

    ruling arcane_choice = secret or open
      "Is ARCANE placed in secret and shown all at once, or in the open, in the order of placement?"
    ruling arcane_floor = zero or below_zero
      "Can a card's ARCANE fall below 0?"

    phase arcane_step
      "Each card adds all of its ARCANE to ATK or to DEF, once a round."
      if arcane_choice == secret
        together for each player
          for each card in me.board: boost(card)
      otherwise
        for each card in in_play
          as card.owner: boost(card)

    phase boost(card)
      "Pick the stat that gets this card's ARCANE. It cannot be split."
      choose stat from every Stat "Add the {card.arcane} ARCANE of {card} to its ATK {card.atk} or its DEF {card.def}?"
      card.boosted = stat
      say "{card} adds its ARCANE to {stat}: ATK {card.final_atk}, DEF {card.final_def}."

    value arcane_bonus(card) = max(0, card.arcane) if arcane_floor == zero otherwise card.arcane
    value bonus_to(card, stat: Stat) = card.arcane_bonus if card.boosted == stat otherwise 0
    value final_atk(card) = max(0, card.atk + bonus_to(card, ATK))
    value final_def(card) = max(0, card.def + bonus_to(card, DEF) - card.wear)

    phase attacks
      "Attacks resolve in the order in which the attacking cards were laid."
      settled = yes
      for each card in in_play
        if card.target is not none and card in in_play
          as card.owner: attack(card)
        card.target = none

    phase attack(attacker: card)
      "A card strikes its target with its final ATK."
      strike(attacker, attacker.target, attacker.final_atk)

    ruling lost_target = no_attack or new_target
      "A card's target is destroyed before its turn to attack comes. Does it pick another?"

    phase strike(attacker: card, target: card, strength: number)
      "An attack needs a target that is still in play."
      if target in in_play
        say "{attacker} attacks {target}: ATK {strength} against DEF {target.final_def}."
        fight(attacker, target, strength)
      otherwise if lost_target == new_target and any(targets)
        choose other from targets "{target} is gone. {attacker} attacks which card instead?"
        strike(attacker, other, strength)
      otherwise
        say "{attacker} makes no attack: {target} is already gone."

    ruling armour = wears_down or never_changes
      "A weaker attacker is destroyed, yet ATK is said to be taken off DEF. Does an attack that fails lower DEF this round?"

    phase fight(attacker: card, target: card, strength: number)
      "A higher ATK destroys the target. An equal one leaves both standing. A lower one destroys the attacker."
      if strength > target.final_def
        destroy(target)
      otherwise if strength == target.final_def
        say "A tie: both cards survive."
        wear_down(target, strength)
      otherwise
        say "The attack fails."
        wear_down(target, strength)
        destroy(attacker)

    event wear_down(card, amount: number)
      card.wear += amount
      say "{card} is worn down to DEF {card.final_def} for this round."

    forbid wear_down if armour == never_changes or amount == 0

    event destroy(card)
      say "{card} is destroyed: {card.owner} loses it for the rest of the game."
      move card to destroyed

    after destroy or wear_down: settled = no


    # ---- The end of a round ----

    ruling arcane_tie = add_again or nobody_wins
      "The last cards have equal ARCANE, or a player has no card to add. Do those who can add another?"

    track leaders: list of player quiet

    phase award
      "The player with the most cards in play wins the round."
      leaders = best(contenders by count(it.board))
      if count(leaders) == 1: say "{leaders} has the most cards in play."
      if count(leaders) > 1: level_rounds += 1
      repeat while count(leaders) > 1
        tie_break
      if empty(leaders): say "Nobody wins round {rounds_played}."
      for each player in leaders
        say "{me} wins round {rounds_played}."
        me.rounds_won += 1

    phase tie_break
      "Players with equally many cards each add one last card, all at once. The highest ARCANE wins the round."
      say "{leaders} are level: each must add a last card, and the highest ARCANE wins."
      let able = leaders where any(it.inventory)
      if able != leaders
        say "There is no card to add for {leaders without able}."
        leaders = able
        if arcane_tie == nobody_wins: leaders = []
        return
      together for each player in leaders
        choose card from me.inventory "Add which card? The highest ARCANE wins the round."
        move card to me.last_cards
        say "{card} has ARCANE {card.arcane}."
      leaders = best(leaders by top(it.last_cards).arcane)
      if count(leaders) > 1 and arcane_tie == nobody_wins: leaders = []

    ruling survivors = go_back or stay or set_aside
      "What becomes of the cards that survive a round? Whatever the answer, the Épave stays: its trait needs it to."

    zone aside public

    phase clear_table
      "The cards that survived go back to their inventories."
      for each card in in_play + players.last_cards
        card.seen_a_round = yes
        withdraw(card)

    event withdraw(card)
      move card to (aside if survivors == set_aside otherwise card.owner.inventory)

    forbid withdraw if survivors == stay and card in in_play


    # ---- Immediate traits ----
    # Under a trait come the states that it leaves on a card, a player or the table.

    ruling legendary_forced = survives or not_allowed
      "Duel and Malédiction destroy a card as it is laid, and cannot destroy a legendary. May one be laid for them?"

    value expendable = me.inventory where it is not Legendary or legendary_forced == survives

    trait Duel is immediate
      "Challenge a rival: they lay a card from their inventory, and lose it on the spot. You risk nothing."
      after activate if card == this
        aim at victim from rivals where any(it.inventory) "Duel: challenge whom?"
        as victim
          choose champion from expendable "Duel: lay a card. It will be destroyed."
          lay(champion)
          destroy(champion)

    trait Abordage is immediate
      "A zone effect: for the rest of the round, no card on either side can use Discrétion or Manœuvrable."
      after activate if card == this
        give table Close_quarters until end of round

    trait Close_quarters is zone_effect
      "No card can slip away or change course."
      ignore evasion of players.board

    ruling tir_once = each_card or each_player or whole_table
      "Tir dévastateur is used once in the whole game. Once for each card, for each player, or for the whole table?"

    trait Tir_dévastateur is immediate
      "Destroys a rival card that is not legendary. Once a game."
      after activate if card == this and not (this has Out_of_shot or me has Out_of_shot)
        aim at target from rivals.board where can destroy(it) "Tir dévastateur: destroy which card?"
        if tir_once == each_card: give this Out_of_shot
        if tir_once == each_player: give me Out_of_shot
        if tir_once == whole_table
          for each gunner in players: give gunner Out_of_shot
        destroy(target)

    trait Out_of_shot
      "Tir dévastateur has been fired, and cannot be fired again."

    trait Immobilisation is immediate
      "Pin a rival card: its ARCANE adds nothing, until the round ends or this card falls."
      after activate if card == this
        aim at target from rivals.board "Immobilisation: which card cannot use its ARCANE?"
        give target Pinned until end of round while this in me.board

    trait Pinned
      "Its ARCANE adds nothing."
      set arcane_bonus to 0 if card == this

    trait Autorité is immediate
      "Silence a rival card: its stored trait is out of use, until the round ends or this card falls."
      after activate if card == this
        aim at target from rivals.board where it has stored "Autorité: which card cannot use its stored trait?"
        give target Silenced until end of round while this in me.board

    trait Silenced
      "Its stored trait cannot be used."
      ignore stored of this

    trait Envoûtement is immediate
      "A rival card has 1 less ARCANE this round."
      after activate if card == this
        aim at target from rivals.board "Envoûtement: which card loses 1 ARCANE?"
        give target Bewitched until end of round

    trait Bewitched
      "Has 1 less ARCANE."
      change arcane by -1 if card == this


    # ---- Stored traits ----

    ruling stored_once = a_game or a_round
      "A stored trait is used only once. Once a game, or once a round?"

    after use if trait is stored
      settled = no
      if stored_once == a_game
        give card Spent(trait)
      otherwise
        give card Spent(trait) until end of round

    forbid use if trait is stored and Spent(trait) in traits(card) "A stored trait is used only once."

    trait Spent(used: trait)
      "Has already used {used}."

    trait Refuge is stored
      "Answer the loss of any of your cards, even this one: lay another, whose trait applies straight away."
      after destroy if card.owner == me and any(me.inventory), may "Refuge: {card} is destroyed. Lay another card now?"
        choose newcomer from layable "Refuge: lay which card?"
        lay(newcomer)
        activate(newcomer)
        if fighting and newcomer in me.board
          prepare(newcomer)
          boost(newcomer)

    trait Discrétion is stored, evasion
      "Once, whether it attacks or is attacked, this card may slip away. Neither card is harmed."
      instead of fight if this in [attacker, target], may "Discrétion: does {this} avoid this combat?"
        say "{this} slips away: there is no combat."

    trait Bastion is stored
      "Once, this card may shrug off an attack that would destroy it."
      instead of fight if target == this and strength > this.final_def, may "Bastion: save {this} from this attack?"
        say "{this} holds: the attack is cancelled."

    trait Ivresse is stored
      "Before combat, this card gains 1 ARCANE."
      after prepare if card == this, may "Ivresse: give {this} 1 more ARCANE this round?"
        give this Tipsy until end of round

    trait Tipsy
      "Has 1 more ARCANE."
      change arcane by 1 if card == this

    ruling polyvalence = swap or copy
      "Polyvalence takes ATK or DEF as the main value, to be placed on either. Are the two swapped, or is one copied?"

    trait Polyvalence is stored
      "Before combat, this card may put its ATK in the place of its DEF, and the other way round."
      after prepare if card == this, may "Polyvalence: rearrange the ATK {this.atk} and DEF {this.def} of {this}?"
        if polyvalence == swap
          give this Refitted(printed this.def, printed this.atk) until end of round
        otherwise
          choose main from distinct([printed this.atk, printed this.def]) "Which value serves as both ATK and DEF?"
          give this Refitted(main, main) until end of round

    trait Refitted(new_atk: number, new_def: number)
      "Has ATK {new_atk} and DEF {new_def}."
      set atk to new_atk if card == this
      set def to new_def if card == this

    ruling colosse_total = with_arcane or without_arcane
      "A Colosse's two attacks add up to its ATK. Is ARCANE shared out too, or does it all go on the first attack?"

    trait Colosse_des_mers is stored
      "This card may fight twice, against two cards or the same one. It shares its ATK between the two, and has 1 less DEF."
      after pick_target if attacker == this, may "Colosse des mers: does {this} split its ATK in two, for 1 less DEF?"
        choose second from targets "Which card takes the second attack?"
        give this Second_attack(second) until end of round

    trait Second_attack(second: card)
      "Also attacks {second}, and has 1 less DEF."
      change def by -1 if card == this
      instead of attack if attacker == this and this.shared_atk >= 2, once a round
        let total = this.shared_atk
        let unshared = this.final_atk - total  # Any ARCANE that is not shared goes on the first attack.
        choose share from 1 to total - 1 "How much of ATK {total} goes against {this.target}? The rest goes to {second}."
        strike(this, this.target, max(0, share + unshared))
        if this in me.board and not round_over: strike(this, second, total - share)

    value shared_atk(card) = card.final_atk if colosse_total == with_arcane otherwise card.atk

    ruling manoeuvre = own_attack or rival_attack
      "Manœuvrable cancels a combat and picks a new target. For its own attack, or for the rival's that threatens you?"

    trait Manœuvrable is stored, evasion
      "When an attack is about to destroy one of your cards, this card may cancel its combat and pick another target."
      before attack if can_veer(this, attacker), may "Manœuvrable: you stand to lose a card. Give {this} a new target?"
        choose other from targets without this.target "{this} attacks which card instead?"
        this.target = other
        say "{this} changes course, and will attack {other}."
      before fight if can_shield(target, strength), may "Manœuvrable: turn the attack on {target} to another of your cards?"
        choose other from stand_ins(target) "Which card takes the attack?"
        target = other
        say "{attacker} meets {other} instead: ATK {strength} against DEF {other.final_def}."

    value threatens_me(card) = card.target in me.board and card.final_atk > final_def(card.target)
    value stand_ins(card) = (me.board without card) where can aim(it)

    # A ship may veer just before its own attack if one of your cards is in danger, or just before the attack that
    # endangers another of your cards.
    value can_veer(ship: card, attacker: card)
      no if manoeuvre != own_attack or ship.target is none or empty(targets without ship.target)
      any(rivals.board where it.threatens_me) if attacker == ship
      attacker.threatens_me and attacker.target != ship

    value can_shield(card, strength: number)
      no if manoeuvre != rival_attack or card not in me.board
      strength > card.final_def and any(stand_ins(card))

    ruling anticipation_timing = any_time or after_its_turn
      "Anticipation covers the whole round, yet traits apply in order. Does it stop a trait that was laid before it?"
    ruling anticipation_duel = no or yes
      "Duel aims at a player rather than a card. Does Anticipation stop it?"

    trait Anticipation is stored
      "From the moment that you use it until the round ends, immediate traits fail against your cards."
      before aim if target.owner == me and foresees(this, source.trait), may "Anticipation: cancel {source.trait}?"
        give me Forewarned until end of round
      before aim_player if anticipation_duel and target == me and foresees(this, source.trait), may "Cancel the Duel?"
        give me Forewarned until end of round

    value foresees(card, trait)
      no if trait is not immediate or me has Forewarned
      anticipation_timing == any_time or card.activated

    trait Forewarned
      "Immediate traits that aim at this player's cards are cancelled."
      instead of aim if target.owner == me and source.trait is immediate
        say "{me} saw it coming: {source.trait} on {target} is cancelled."
      instead of aim_player if anticipation_duel and target == me and source.trait is immediate
        say "{me} saw it coming: {source.trait} is cancelled."

    ruling messager_legendary = no or yes
      "Only a legendary effect interacts with a legendary trait. May Messager copy one?"
    ruling messager_copy = this_round or whole_game
      "How long does Messager keep what it copies?"

    trait Messager is stored
      "Copies the trait or the stats of a rival card. It alone may be used as its card is laid, or else in the trait phase."
      after lay if card == this and this in me.board and any(targets), may "Messager: does {this} copy a rival card now?"
        imitate(this)
      before activate if card == this and any(targets), may "Messager: does {this} copy a rival card?"
        imitate(this)

    event imitate(card)
      aim at model from rivals.board "Copy which card?"
      choose "Copy what from {model}?"
        "Its trait" if model is not Legendary or messager_legendary: borrow(card, model.trait)
        "Its stats": borrow(card, Likeness(printed model.atk, printed model.def, printed model.arcane))

    event borrow(card, trait)
      if messager_copy == this_round
        give card trait until end of round
      otherwise
        give card trait

    trait Likeness(new_atk: number, new_def: number, new_arcane: number)
      "Has ATK {new_atk}, DEF {new_def} and ARCANE {new_arcane}."
      set atk to new_atk if card == this
      set def to new_def if card == this
      set arcane to new_arcane if card == this

    ruling surcharge_count = yes or no
      "Surcharge destroys its card at the end of the round. Does the card still count when the round is decided?"

    trait Surcharge is stored
      "Before combat, this card gains 2 ATK. It is destroyed at the end of the round."
      after prepare if card == this, may "Surcharge: give {this} 2 more ATK, and lose it at the end of the round?"
        give this Overloaded until end of round

    trait Overloaded
      "Has 2 more ATK, and is destroyed at the end of the round."
      change atk by 2 if card == this
      before award if not surcharge_count: destroy(this)
      before clear_table: destroy(this)

    trait Contrôle_maritime is stored
      "A zone effect: rival naval cards have 1 less ATK for as long as this card is in play."
      after prepare if card == this, may "Contrôle maritime: take 1 ATK from rival naval cards while {this} is in play?"
        give this Blockade while this in me.board

    trait Blockade is zone_effect
      "Rival naval cards have 1 less ATK."
      change atk by -1 if card.naval and card in rivals.board

    ruling flots_scope = whole_side or own_card
      "Does Maître des flots shelter all of its owner's cards, or only itself?"

    trait Maître_des_flots is stored
      "For the rest of the round, zone effects such as Abordage and Contrôle maritime pass over your cards."
      after prepare if card == this, may "Maître des flots: ignore Abordage and Contrôle maritime this round?"
        if flots_scope == whole_side
          give me Calm_waters until end of round
        otherwise
          give this Calm_waters until end of round

    trait Calm_waters
      "Ignores terrain and zone effects."
      ignore zone_effect for me.board if flots_scope == whole_side
      ignore zone_effect for this if flots_scope == own_card

    trait Malédiction is stored
      "Curses a rival: the first card that they lay next round is destroyed."
      after prepare if card == this, may "Malédiction: destroy the first card that a rival lays next round?"
        aim at victim from rivals "Curse whom?"
        give victim Cursed during next round

    trait Cursed
      "The first card that this player lays in the round is destroyed."
      forbid lay if card in me.inventory and card not in expendable and any(expendable)  # See legendary_forced.
      after lay if card in me.board, priority 1
        remove Cursed from me
        destroy(card)


    # ---- Legendary traits ----
    # They are neither immediate nor stored, so no trait that cancels those can touch them, and none of them asks first.

    forbid destroy if card is Legendary and source.trait is not none and source.trait is not legendary
      "A legendary card falls only in combat or to a legendary trait."
    forbid destroy if card in destroyed "{card} is already gone."

    ruling legendary_timing = when_laid or trait_phase_start
      "A legendary trait acts when laid, but the Galion's in the trait phase. Is it out of reach in between?"
    ruling galion_duration = each_round or first_round
      "The Galion cannot be targeted 'this round'. Is that each round in which it is laid, or only the first?"

    trait Apparition_spectrale is legendary
      "This round, no attack or trait can be aimed at this card, and zone effects pass over it."
      ignore zone_effect for this if this.spectral
      forbid aim if target == this and this.spectral "{this} is a ghost, and cannot be targeted."

    value spectral(card)
      no if placing and legendary_timing == trait_phase_start
      galion_duration == each_round or not card.seen_a_round

    trait Cataclysme_des_profondeurs is legendary
      "At the end of the trait phase, each rival picks one of their cards in play, and it is destroyed."
      after trait_phase or lay if traits_over and this in me.board, once a round
        for each player in rivals where any(it.board)
          choose prey from me.board "Cataclysme des profondeurs: which of your cards is destroyed?"
          destroy(prey)

    trait Appel_des_abysses is legendary
      "This card stays in play. Before each placement, each rival destroys a card of theirs, in play or in their inventory."
      forbid withdraw if card == this "{this} stays in play."
      before placement
        for each player in rivals where any(it.inventory + it.board)
          choose prey from me.inventory + me.board "Appel des abysses: which of your cards is destroyed?"
          destroy(prey)


    # ---- For playtests ----

    track level_rounds = 0 quiet

    always sum(players.rounds_won) <= rounds_played "A round has one winner at most."
    measure "Rounds played": rounds_played
    measure "Cards destroyed": count(destroyed)
    measure "Rounds that end level": level_rounds
    hint 10 * me.rounds_won + 3 * (count(me.board) - max(rivals by count(it.board))) + count(me.inventory)


    # ---- Examples: the table and the game ----
    # C1 to C42 number the rules that the game's text states.

    example "C1 C2 Four players each get a secret inventory"
      with players = 4
      run setup
      expect all(players by count(it.inventory) == 12) and count(box) == 3
      expect box.face != reversed(top(reversed(all_cards), 3))

    example "C1 A fifth person can only watch"
      with players = 5
      refused because "2 to 4"

    example "C4 A friendly game has no wager"
      with preset friendly
      given p1.rounds_won = 3
      run play
      expect winners == p1

    example "C2 Any card of the inventory may be laid, and only then do rivals see it"
      given p1.inventory holds "Siren", "Moray", "Lookout"
      p2 does not see "Siren"
      run lay_a_card as p1
      p1 is offered only "Siren", "Moray", "Lookout"
      p1 chooses "Siren"
      p2 sees "Siren"
      p2 does not see "Moray"

    example "C2 Inventories may be drafted"
      with inventories = drafted
      run setup
      p1 is asked
      p2 is asked
      play on
      expect all(players by count(it.inventory) == 12) and count(box) == 27

    example "C2 In a draft, the rest of each pack goes to the next player"
      with inventories = drafted
      given p1.pack holds "Siren", "Moray"
      given p2.pack holds "Lookout", "Dolphin"
      run draft_a_card
      p1 chooses "Siren"
      p2 chooses "Lookout"
      expect p1.pack == ["Dolphin"] and p2.pack == ["Moray"]

    example "C2 Players may each bring their own list"
      with inventories = own_list
      run setup
      p1 chooses "Kraken"
      p2 chooses "Kraken"
      play on
      expect all(players by count(it.inventory) == 12 and "Kraken" in it.inventory)

    example "C41 There are four kinds of card, and only three cards are legendary"
      expect count(distinct(each(all_cards by it.kind))) == 4 and count(every Chronicle) == 48
      expect count(every Legendary) == 3 and all(every Legendary by it.trait is legendary)
      expect all(every Chronicle by ordinary(it.trait))

    example "C3 A destroyed card does not come back with the survivors"
      given p1.board holds "Siren", "Moray"
      given destroy("Siren")
      run clear_table
      expect p1.inventory == ["Moray"] and destroyed == ["Siren"]

    example "C3 C23 A card is destroyed only once"
      given p1.board holds "Hidden Cove", "Moray"
      given p1.inventory holds "Siren"
      run destroy("Moray")
      p1 chooses no
      run destroy("Moray")
      p1 is not asked

    example "C4 An accepted wager binds those who accept, and the result says who owes what"
      with players = 3
      given p2.rounds_won = 3
      run play
      p1 chooses propose_wager, "money"
      p2 chooses "Accept"
      p3 chooses "Decline"
      expect winners == p2 and debtors == p1 and creditors == p2
      p3 reads "The wager binds: money is owed by"
      p3 reads "are bound by a wager of money"
      p3 sees "Wager"

    example "C4 A wager that nobody accepts binds nobody"
      given p2.rounds_won = 3
      run play
      p1 chooses propose_wager, "a service"
      p2 chooses "Decline", play_for_fun
      expect empty(bettors)
      p1 does not read "The wager binds"

    example "C4 Nothing is owed after a shared win"
      given bettors = [p1, p2]
      run settle_wager
      p1 reads "nobody owes anything"

    example "C5 Three rounds win the game"
      with wagers = no
      given rounds_played = 2
      given p1.rounds_won = 2
      given p1.inventory holds "Siren"
      run play
      p1 chooses "Siren"
      expect game_over and winners == p1 and rounds_played == 3

    example "C5 After five rounds, the most rounds won takes the game"
      with wagers = no, players = 3
      given rounds_played = 4
      given p1.rounds_won = 1
      given p2.rounds_won = 1
      given p2.inventory holds "Siren"
      run play
      p2 chooses "Siren"
      expect game_over and winners == p2 and rounds_played == 5

    example "C5 Players who are level after five rounds share the win"
      with wagers = no
      given rounds_played = 5
      run play
      expect winners == [p1, p2] and rounds_played == 5

    example "C5 Level players may play one more round, and only one"
      with wagers = no, game_tie = one_more_round
      given rounds_played = 5
      run play
      expect winners == [p1, p2] and rounds_played == 6

    example "C5 There is no further round when one player leads after five"
      with wagers = no, players = 3, game_tie = one_more_round
      given rounds_played = 5
      given p1.rounds_won = 2
      run play
      expect winners == p1 and rounds_played == 5

    example "C5 C7 If every player is short of cards and so out, the game is decided as it stands"
      with wagers = no, short_inventory = out_of_game
      given rounds_played = 1
      given p1.rounds_won = 1
      run play
      expect winners == p1 and rounds_played == 1

    example "C6 A round is placement, traits, targeting, then combat"
      given p1.inventory holds "Siren"
      given p2.inventory holds "Reef Raiders"
      run round
      p1 chooses "Siren"
      p2 chooses "Reef Raiders"
      p1 chooses "Reef Raiders"
      expect "Reef Raiders" has Bewitched
      p1 chooses "Siren", "Reef Raiders"
      p2 chooses "Reef Raiders", "Siren"
      p1 chooses ATK
      p2 chooses DEF
      expect destroyed == ["Reef Raiders"] and p1.rounds_won == 1 and p1.inventory == ["Siren"]
      p2 reads "Round 1: Player 1 lays first", "Siren will attack Reef Raiders"
      p2 reads "Reef Raiders is destroyed", "Player 1 has the most cards in play", "Player 1 wins round 1"
      p2 sees "Round: 1"

    example "C10 A trait that is not told as a story may be refused"
      with roleplay = yes
      given p1.board holds "Long Nine"
      given p2.board holds "Sea Wall"
      run trait_phase
      p1 reads "tell the table"
      p2 chooses "Refuse"
      p1 is not asked
      expect empty(destroyed)
      p1 reads "has no effect"

    example "C10 A trait that is told takes effect"
      with roleplay = yes
      given p1.board holds "Long Nine"
      given p2.board holds "Sea Wall"
      run trait_phase
      p2 chooses "Accept"
      p1 chooses "Sea Wall"
      expect destroyed == ["Sea Wall"]

    example "C10 At the tavern, each story is judged afresh"
      with preset tavern
      given p1.board holds "Siren", "Long Nine"
      given p2.board holds "Sea Wall"
      run trait_phase
      p2 chooses "Refuse", "Accept"
      p1 chooses "Sea Wall"
      expect destroyed == ["Sea Wall"] and not ("Sea Wall" has Bewitched)

    example "C10 C36 A legendary trait cannot be refused"
      with roleplay = yes
      given p1.board holds "Long Nine", "Kraken"
      given p2.board holds "Sea Wall"
      run trait_phase
      p2 chooses "Refuse", "Sea Wall"
      expect destroyed == ["Sea Wall"]


    # ---- Examples: placement and the trait phase ----

    example "C7 Cards are laid clockwise, twice round, and no trait applies yet"
      with players = 3
      given opener = p2
      given p1.inventory holds "Siren", "Moray"
      given p2.inventory holds "Long Nine", "Lookout", "Dolphin"
      given p3.inventory holds "Sea Wall", "Ironclad"
      run placement
      p2 chooses "Long Nine"
      p3 chooses "Sea Wall"
      p1 chooses "Siren"
      p2 chooses "Lookout"
      p3 chooses "Ironclad"
      p1 chooses "Moray"
      p2 is not asked
      expect in_play == ["Long Nine", "Sea Wall", "Siren", "Lookout", "Ironclad", "Moray"]
      expect in_play.order == [1, 2, 3, 4, 5, 6]

    example "C7 A card shows its place in the order of placement, once it has one"
      given p1.board holds "Épave profonde"
      given p1.inventory holds "Siren"
      p2 does not see "Laid", "Round"
      run lay("Siren") as p1
      p2 sees "Laid: 1"

    example "C7 The first player may be drawn once, the next seat opening the next round"
      with players = 4, first_player = drawn_once
      given rounds_played = 1
      run pick_opener
      expect opener == p2
      run pick_opener
      expect opener == p3

    example "C7 Chance picks the first player of each round"
      given rounds_played = 1
      run repeat until opener == p2: pick_opener
      expect opener == p2

    example "C7 With the first player drawn once, each round of a game is opened by the next seat"
      with wagers = no, players = 3, first_player = drawn_once
      given rounds_played = 4
      run play
      expect opener == p2

    example "C7 C15 A player lays what is left, and with nothing sits the round out"
      with players = 3
      given p1.inventory holds "Lookout"
      given p2.inventory holds "Spyglass"
      run round
      p1 chooses "Lookout"
      p2 chooses "Spyglass"
      p3 reads "sits this round out"
      p1 is offered only "Lookout"

    example "C7 A player with fewer than two cards may be out of the game"
      with short_inventory = out_of_game
      given p1.inventory holds "Siren", "Moray"
      run round
      p1 chooses "Siren", "Moray"
      expect p2.eliminated and not p1.eliminated
      p1 reads "has fewer than two cards left"

    example "C8 Traits apply in the order of placement, whatever the stats"
      given p1.board holds "Long Nine" with order = 2
      given p2.board holds "Powder Fort" with order = 1
      run trait_phase
      p2 chooses "Long Nine"
      expect destroyed == ["Long Nine"] and p2.board == ["Powder Fort"]
      p1 is not asked

    example "C9 An immediate trait applies at once, and a stored one waits"
      given p1.board holds "Rum Barrel", "Siren"
      given p2.board holds "Moray"
      run trait_phase
      p1 chooses "Moray"
      expect "Moray".arcane == 1 and "Rum Barrel".arcane == 3
      p1 is not asked

    example "C9 A stored trait is optional, and used once a game"
      given p1.board holds "Rum Barrel"
      run prepare("Rum Barrel")
      p1 chooses no
      run prepare("Rum Barrel")
      p1 chooses yes
      run round
      given move "Rum Barrel" to p1.board
      run prepare("Rum Barrel")
      p1 is not asked

    example "C9 A stored trait may be ready again in the next round"
      with stored_once = a_round
      given p1.board holds "Rum Barrel"
      run prepare("Rum Barrel")
      p1 chooses yes
      run prepare("Rum Barrel")
      p1 is not asked
      run round
      given move "Rum Barrel" to p1.board
      run prepare("Rum Barrel")
      p1 is asked

    example "C42 A trait with no legal target does nothing, and says so"
      given p1.board holds "Long Nine"
      given p2.board holds "Épave profonde"
      run trait_phase
      p1 is not asked
      p2 reads "Tir dévastateur"
      expect empty(destroyed) and not ("Long Nine" has Out_of_shot)

    example "C11 Each player must pick one attacker and its target"
      given p1.board holds "Lookout", "Spyglass"
      given p2.board holds "Siren", "Moray"
      run targeting
      p1 chooses "Spyglass"
      p1 is offered only "Siren", "Moray"
      p1 chooses "Moray"
      p2 is asked
      expect "Spyglass".target == "Moray" and "Lookout".target is none
      p2 sees "Attacks: Moray"

    example "C11 Every card may have to attack"
      with attackers = each_card
      given p1.board holds "Lookout", "Spyglass"
      given p2.board holds "Siren", "Moray"
      run targeting
      p1 chooses "Siren", "Moray"
      expect "Lookout".target == "Siren" and "Spyglass".target == "Moray"


    # ---- Examples: combat ----

    example "C12 All of a card's ARCANE goes to one stat, in secret until all have chosen"
      given p1.board holds "Siren"
      given p2.board holds "Lookout"
      run arcane_step
      p1 is offered only ATK, DEF
      p1 chooses ATK
      p2 does not read "adds its ARCANE"
      p2 chooses DEF
      p2 reads "Siren adds its ARCANE to ATK"
      p1 is not asked
      expect final_atk("Siren") == 7 and final_def("Siren") == 3
      expect final_atk("Lookout") == 4 and final_def("Lookout") == 6
      p2 sees "Final ATK: 7", "Final DEF: 6"

    example "C12 ARCANE may be placed in the open, in the order of placement"
      with arcane_choice = open
      given p1.board holds "Siren" with order = 2
      given p2.board holds "Lookout" with order = 1
      run arcane_step
      p1 is not asked
      p2 chooses DEF
      p1 reads "Lookout adds its ARCANE to DEF"

    example "C13 ATK 4 with ARCANE 3 destroys DEF 6"
      given p1.board holds "Siren" with boosted = ATK
      given p2.board holds "Black Anchor"
      given "Siren".target = "Black Anchor"
      run attacks
      expect destroyed == ["Black Anchor"]

    example "C13 ATK 4 with ARCANE 3 against DEF 7 leaves both standing"
      given p1.board holds "Siren" with boosted = ATK
      given p2.board holds "Giant Clam"
      given "Siren".target = "Giant Clam"
      run attacks
      expect empty(destroyed)
      p2 reads "both cards survive"
      expect "Siren".target is none

    example "C13 ATK 4 with ARCANE 3 falls against DEF 8"
      given p1.board holds "Siren" with boosted = ATK
      given p2.board holds "Sea Wall"
      given "Siren".target = "Sea Wall"
      run attacks
      expect destroyed == ["Siren"]
      p1 reads "The attack fails"

    example "C13 The card laid first attacks first"
      given p1.board holds "Siren" with order = 2
      given p2.board holds "Long Nine" with order = 1
      given "Siren".target = "Long Nine"
      given "Long Nine".target = "Siren"
      run attacks
      expect destroyed == ["Siren"]

    example "C14 An attack that fails is taken off DEF, so a second one can succeed"
      given p1.board holds "Siren", "Lookout"
      given p2.board holds "Giant Clam"
      run fight("Siren", "Giant Clam", 4)
      expect final_def("Giant Clam") == 3
      run fight("Lookout", "Giant Clam", 4)
      expect destroyed == ["Siren", "Giant Clam"]
      p2 reads "Giant Clam is worn down to DEF 3"

    example "C14 A card worn down to DEF 0 still stands"
      given p1.board holds "Siren"
      given p2.board holds "Giant Clam"
      run fight("Siren", "Giant Clam", 7)
      expect final_def("Giant Clam") == 0 and empty(destroyed)

    example "C14 DEF may never change"
      with armour = never_changes
      given p1.board holds "Siren"
      given p2.board holds "Giant Clam"
      run fight("Siren", "Giant Clam", 4)
      expect final_def("Giant Clam") == 7 and destroyed == ["Siren"]

    example "C14 An attack of 1 is taken off DEF too, and one of 0 changes nothing"
      given p1.board holds "Siren", "Lookout"
      given p2.board holds "Giant Clam"
      run fight("Siren", "Giant Clam", 0)
      p2 does not read "worn down"
      run fight("Lookout", "Giant Clam", 1)
      expect final_def("Giant Clam") == 6

    example "C42 An attack whose target is gone is not made"
      given p1.board holds "Siren"
      given p2.board holds "Long Nine", "Sea Wall"
      given destroy("Long Nine")
      run strike("Siren", "Long Nine", 4) as p1
      p1 is not asked
      p1 reads "already gone"

    example "C42 An attack whose target is gone may pick another"
      with lost_target = new_target
      given p1.board holds "Siren"
      given p2.board holds "Long Nine", "Swordfish"
      given destroy("Long Nine")
      run strike("Siren", "Long Nine", 4) as p1
      p1 chooses "Swordfish"
      expect empty(p2.board)

    example "C13 Combat may go on until nothing changes"
      with combat_passes = until_settled
      given p1.board holds "Lookout"
      given p2.board holds "Spyglass"
      run contest
      p1 chooses "Lookout", "Spyglass"
      p2 chooses "Spyglass", "Lookout"
      p1 chooses DEF
      p2 chooses ATK
      expect empty(destroyed)
      p1 chooses "Lookout", "Spyglass"
      p2 chooses "Spyglass", "Lookout"
      expect destroyed == ["Spyglass"]

    example "C13 A combat that goes on until nothing changes stops after a pass of ties"
      with combat_passes = until_settled, armour = never_changes
      given p1.board holds "Lookout"
      given p2.board holds "Dolphin"
      given "Dolphin".wear = 1
      run contest
      p1 chooses "Lookout", "Dolphin"
      p2 chooses "Dolphin", "Lookout"
      p1 chooses ATK
      p2 chooses DEF
      p1 is not asked
      expect empty(destroyed)

    example "C13 C24 A stored trait that is used counts as a change, so the combat goes on"
      with combat_passes = until_settled
      given p1.board holds "Lookout"
      given p2.board holds "Smuggler"
      given "Lookout".target = "Smuggler"
      run combat
      p1 chooses ATK
      p2 chooses DEF, yes
      p1 is offered only "Lookout"


    # ---- Examples: the end of a round ----

    example "C15 The round ends as soon as a player has no card, and the most cards win it"
      with players = 3
      given p1.board holds "Long Nine", "Siren"
      given p2.board holds "Moray"
      given p3.board holds "Dolphin"
      run round
      p1 chooses "Moray"
      p1 is not asked
      expect p1.rounds_won == 1 and p3.rounds_won == 0

    example "C15 The others may play on to the last one standing"
      with players = 3, round_end = last_one_standing
      given p1.board holds "Long Nine", "Siren"
      given p2.board holds "Moray"
      given p3.board holds "Dolphin"
      run round
      p1 chooses "Moray"
      p1 is offered only "Dolphin"
      expect p1.rounds_won == 0

    example "C16 With equally many cards, the last card with the highest ARCANE wins"
      with players = 3
      given p1.board holds "Lookout"
      given p2.board holds "Spyglass"
      given p1.inventory holds "Moray"
      given p2.inventory holds "Moon Pearl"
      given p3.inventory holds "Marsh Witch"
      run award
      p3 is not asked
      p1 chooses "Moray"
      p2 chooses "Moon Pearl"
      expect players.rounds_won == [0, 1, 0]
      p3 reads "are level: each must add a last card", "Moon Pearl has ARCANE 3"
      p3 does not read "has the most cards in play"
      expect level_rounds == 1

    example "C16 On equal ARCANE players add again, and one with no card to add loses"
      given p1.inventory holds "Moray", "Sea Wall"
      given p2.inventory holds "Dolphin"
      run award
      p1 chooses "Moray"
      p2 chooses "Dolphin"
      expect players.rounds_won == [1, 0]
      p1 reads "no card to add"

    example "C16 Nobody wins the round if nobody can add a card"
      run award
      expect players.rounds_won == [0, 0]
      p1 reads "Nobody wins"

    example "C16 On equal ARCANE the round may go to nobody"
      with arcane_tie = nobody_wins
      given p1.inventory holds "Moray", "Sea Wall"
      given p2.inventory holds "Dolphin"
      run award
      p1 chooses "Moray"
      p2 chooses "Dolphin"
      expect players.rounds_won == [0, 0]
      p1 does not read "no card to add"

    example "C16 Where a tie goes to nobody, a higher ARCANE still wins the round"
      with arcane_tie = nobody_wins
      given p1.inventory holds "Moon Pearl"
      given p2.inventory holds "Dolphin"
      run award
      p1 chooses "Moon Pearl"
      p2 chooses "Dolphin"
      expect players.rounds_won == [1, 0]

    example "C16 Where a tie goes to nobody, so does a round in which a player has no card to add"
      with arcane_tie = nobody_wins
      given p1.inventory holds "Moray"
      run award
      expect players.rounds_won == [0, 0]

    example "C40 Survivors go back to the inventory, but the Épave stays"
      given p1.board holds "Siren", "Épave profonde"
      run clear_table
      expect p1.inventory == ["Siren"] and p1.board == ["Épave profonde"]

    example "C15 Survivors may all stay in play"
      with survivors = stay
      given p1.board holds "Siren"
      run clear_table
      expect p1.board == ["Siren"]

    example "C15 Survivors may be set aside"
      with survivors = set_aside
      given p1.board holds "Siren"
      run clear_table
      expect aside == ["Siren"]


    # ---- Examples: immediate traits ----

    example "C17 Duel destroys the card that a rival must lay, and stays in play"
      given p1.board holds "Captain Redwake"
      given p2.inventory holds "Siren", "Moray"
      run trait_phase
      p1 chooses p2
      p2 chooses "Moray"
      expect destroyed == ["Moray"] and p1.board == ["Captain Redwake"]

    example "C17 C37 A legendary card laid for a Duel survives"
      given p1.board holds "Captain Redwake"
      given p2.inventory holds "Galion fantôme", "Moray"
      run trait_phase
      p1 chooses p2
      p2 chooses "Galion fantôme"
      expect p2.board == ["Galion fantôme"]

    example "C17 C35 A legendary card may be barred from Duel and Malédiction"
      with legendary_forced = not_allowed
      given p1.board holds "Captain Redwake"
      given p2.inventory holds "Galion fantôme", "Moray"
      run trait_phase
      p1 chooses p2
      p2 is offered only "Moray"
      given give p2 Cursed
      run lay_a_card as p2
      p2 is offered only "Moray"

    example "C18 C24 Discrétion is not offered under Abordage"
      given p1.board holds "Reef Raiders"
      given p2.board holds "Smuggler"
      run trait_phase
      run fight("Reef Raiders", "Smuggler", 6)
      expect destroyed == ["Smuggler"]

    example "C18 C8 Abordage waits for its own card's turn"
      given p1.board holds "Reef Raiders"
      given p2.board holds "Smuggler"
      run activate("Smuggler")
      run fight("Reef Raiders", "Smuggler", 6)
      p2 chooses yes
      expect empty(destroyed)

    example "C18 C29 Manœuvrable is not offered under Abordage"
      given p1.board holds "Reef Raiders", "Long Nine"
      given p2.board holds "Swift Sloop"
      given "Reef Raiders".target = "Swift Sloop"
      given "Swift Sloop".target = "Reef Raiders"
      run activate("Reef Raiders")
      run attacks
      expect destroyed == ["Swift Sloop"]

    example "C19 C37 Tir dévastateur destroys a rival card, never a legendary, and each card fires once"
      given p1.board holds "Long Nine", "Powder Fort"
      given p2.board holds "Épave profonde", "Sea Wall", "Moray", "Dolphin"
      run trait_phase
      p1 is offered only "Sea Wall", "Moray", "Dolphin"
      p1 chooses "Sea Wall", "Moray"
      expect destroyed == ["Sea Wall", "Moray"]
      given "Long Nine".activated = no
      run trait_phase
      p1 is not asked

    example "C19 Tir dévastateur may be once for each player"
      with tir_once = each_player
      given p1.board holds "Long Nine", "Powder Fort"
      given p2.board holds "Sea Wall", "Moray"
      run trait_phase
      p1 chooses "Sea Wall"
      p1 is not asked
      expect not (p2 has Out_of_shot)

    example "C19 Tir dévastateur may be once for the whole table"
      with tir_once = whole_table
      given p1.board holds "Long Nine"
      given p2.board holds "Sea Wall", "Powder Fort"
      run trait_phase
      p1 chooses "Sea Wall"
      p2 is not asked

    example "C20 An immobilised card still picks a stat, and has its ARCANE once the source falls"
      given p1.board holds "Sargasso"
      given p2.board holds "Reef Raiders", "Grappling Hook"
      run trait_phase
      p1 chooses "Grappling Hook"
      run boost("Grappling Hook") as p2
      p2 chooses ATK
      expect final_atk("Grappling Hook") == 4
      run fight("Reef Raiders", "Sargasso", 6)
      expect final_atk("Grappling Hook") == 7

    example "C21 Autorité silences one stored trait until its source falls"
      given p1.board holds "Admiral Voss"
      given p2.board holds "Rum Barrel", "Old Bosun", "Reef Raiders"
      run trait_phase
      p1 is offered only "Rum Barrel", "Old Bosun"
      p1 chooses "Rum Barrel"
      run prepare("Rum Barrel")
      p2 is not asked
      run prepare("Old Bosun")
      p2 chooses no
      given destroy("Admiral Voss")
      run prepare("Rum Barrel")
      p2 is asked

    example "C21 C8 Autorité acts in its own card's turn, and in no other"
      given p1.board holds "Admiral Voss"
      given p2.board holds "Rum Barrel"
      run activate("Rum Barrel")
      p1 is not asked

    example "C21 C23 A silenced Refuge does not answer its own destruction"
      given p1.board holds "Admiral Voss"
      given p2.board holds "Lifeboat"
      given p2.inventory holds "Siren"
      run trait_phase
      p1 chooses "Lifeboat"
      run destroy("Lifeboat")
      p2 is not asked

    example "C22 Envoûtement takes 1 ARCANE, but what is added never falls below 0"
      given p1.board holds "Siren", "Moon Pearl"
      given p2.board holds "Sea Wall", "Dolphin" with boosted = DEF
      run trait_phase
      p1 chooses "Sea Wall", "Dolphin"
      expect final_def("Sea Wall") == 8 and final_def("Dolphin") == 6

    example "C22 ARCANE may fall below 0"
      with arcane_floor = below_zero
      given p1.board holds "Siren"
      given p2.board holds "Sea Wall" with boosted = DEF
      run trait_phase
      p1 chooses "Sea Wall"
      expect final_def("Sea Wall") == 7


    # ---- Examples: stored traits ----

    example "C23 C15 Refuge answers its own fall in mid-combat with a Tir dévastateur, and the round goes on"
      given p1.board holds "Reef Raiders", "Grappling Hook"
      given p2.board holds "Lifeboat"
      given p2.inventory holds "Long Nine"
      run contest
      p1 chooses "Reef Raiders", "Lifeboat"
      p2 chooses "Lifeboat", "Reef Raiders"
      p1 chooses ATK, ATK
      p2 chooses DEF
      p2 chooses yes, "Long Nine", "Grappling Hook", DEF
      expect destroyed == ["Lifeboat", "Grappling Hook"] and p2.board == ["Long Nine"]
      expect final_def("Long Nine") == 3 and not round_over

    example "C23 Refuge answers the fall of another card of yours, once"
      given p1.board holds "Hidden Cove", "Moray"
      given p1.inventory holds "Lookout", "Spyglass"
      given p2.board holds "Dolphin"
      run destroy("Dolphin")
      p1 is not asked
      run destroy("Moray")
      p1 chooses yes, "Lookout"
      expect p1.board == ["Hidden Cove", "Lookout"]
      run destroy("Hidden Cove")
      p1 is not asked

    example "C23 C26 A card that Refuge lays in mid-combat may still use a trait that comes before combat"
      given p1.board holds "Lifeboat"
      given p1.inventory holds "Rum Barrel"
      given fighting = yes
      run destroy("Lifeboat")
      p1 chooses yes, "Rum Barrel", yes, ATK
      expect final_atk("Rum Barrel") == 7

    example "C23 C35 C8 A trait that Refuge brings in during placement applies once, out of turn"
      given p1.inventory holds "Lifeboat", "Siren"
      given p2.board holds "Dolphin"
      given give p1 Cursed
      run placement
      p1 chooses "Lifeboat", yes, "Siren", "Dolphin"
      run trait_phase
      p1 is not asked
      expect "Dolphin".arcane == 1

    example "C23 C39 A Cataclysme laid by Refuge after the trait phase strikes at once"
      given p1.board holds "Lifeboat"
      given p1.inventory holds "Kraken"
      given p2.board holds "Dolphin", "Moray"
      run trait_phase
      run destroy("Lifeboat")
      p1 chooses yes, "Kraken"
      p2 chooses "Moray"
      expect p2.board == ["Dolphin"]

    example "C24 Discrétion avoids one combat"
      given p1.board holds "Lookout"
      given p2.board holds "Smuggler"
      run fight("Lookout", "Smuggler", 4)
      p2 chooses yes
      expect empty(destroyed)
      run fight("Lookout", "Smuggler", 4)
      expect destroyed == ["Smuggler"]
      p1 reads "Smuggler slips away"

    example "C25 Bastion cancels one winning attack, and an equal attack does not use it up"
      given p1.board holds "Reef Raiders"
      given p2.board holds "Ironclad"
      run fight("Reef Raiders", "Ironclad", 4)
      p2 is not asked
      run fight("Reef Raiders", "Ironclad", 6)
      p2 chooses yes
      expect empty(destroyed)
      run fight("Reef Raiders", "Ironclad", 6)
      expect destroyed == ["Ironclad"]
      p1 reads "Ironclad holds"

    example "C26 Ivresse adds 1 ARCANE before combat"
      given p1.board holds "Rum Barrel"
      run combat
      p1 chooses yes, ATK
      expect final_atk("Rum Barrel") == 7

    example "C27 Polyvalence swaps ATK and DEF"
      given p1.board holds "Hermit Crab"
      run combat
      p1 chooses yes
      expect "Hermit Crab".atk == 6 and "Hermit Crab".def == 2

    example "C27 Polyvalence may copy one value onto the other"
      with polyvalence = copy
      given p1.board holds "Hermit Crab"
      run combat
      p1 chooses yes, 6
      expect "Hermit Crab".atk == 6 and "Hermit Crab".def == 6

    example "C28 C11 A Colosse with ATK 6 and DEF 4 splits 4 + 2, never 4 + 4, and defends with 3"
      given p1.board holds "Leviathan"
      given p2.board holds "Siren", "Long Nine"
      run pick_target("Leviathan") as p1
      p1 chooses "Siren", yes, "Long Nine"
      expect final_def("Leviathan") == 3
      run attacks
      p1 is offered only 1, 2, 3, 4, 5
      p1 chooses 4
      p2 reads "Leviathan attacks Long Nine: ATK 2 against DEF 2"
      expect destroyed == ["Siren"]

    example "C28 C14 A Colosse shares out its ARCANE too, and may strike one card twice"
      given p1.board holds "Leviathan" with boosted = ATK
      given p2.board holds "Giant Clam"
      run pick_target("Leviathan") as p1
      p1 chooses "Giant Clam", yes, "Giant Clam"
      run attacks
      p1 chooses 7
      expect destroyed == ["Giant Clam"]

    example "C28 A Colosse's ARCANE may go whole on its first attack"
      with colosse_total = without_arcane
      given p1.board holds "Leviathan" with boosted = ATK
      given p2.board holds "Siren", "Long Nine"
      run pick_target("Leviathan") as p1
      p1 chooses "Siren", yes, "Long Nine"
      run attacks
      p1 is not offered 6
      p1 chooses 2
      p2 reads "Leviathan attacks Siren: ATK 4 against DEF 3"
      expect destroyed == ["Siren", "Long Nine"]

    example "C28 An ATK of 2 is just enough to split, and a Colosse that falls makes no second attack"
      given p1.board holds "Leviathan", "Siren"
      given p2.board holds "Sea Wall", "Long Nine"
      given give "Leviathan" Refitted(2, 4)
      run pick_target("Leviathan") as p1
      p1 chooses "Sea Wall", yes, "Long Nine"
      run attacks
      p1 is offered only 1
      p1 chooses 1
      expect destroyed == ["Leviathan"]
      p2 does not read "attacks Long Nine"

    example "C29 Manœuvrable turns on the card that threatens its side"
      given p1.board holds "Swift Sloop", "Siren"
      given p2.board holds "Reef Raiders", "Sea Wall"
      given "Swift Sloop".target = "Sea Wall"
      given "Reef Raiders".target = "Siren"
      run attacks
      p1 chooses yes
      p1 is offered only "Reef Raiders"
      p1 chooses "Reef Raiders"
      expect destroyed == ["Reef Raiders"]
      p2 reads "Swift Sloop changes course"

    example "C29 Manœuvrable is not offered while no card of yours is in danger"
      given p1.board holds "Swift Sloop", "Giant Clam"
      given p2.board holds "Reef Raiders", "Sea Wall"
      given "Swift Sloop".target = "Sea Wall"
      given "Reef Raiders".target = "Giant Clam"
      run attacks
      expect destroyed == ["Swift Sloop", "Reef Raiders"]

    example "C29 Manœuvrable may move the rival's attack to another of your cards"
      with manoeuvre = rival_attack
      given p1.board holds "Swift Sloop", "Giant Clam"
      given p2.board holds "Reef Raiders"
      run fight("Reef Raiders", "Swift Sloop", 6)
      p1 chooses yes, "Giant Clam"
      expect destroyed == ["Reef Raiders"]
      p2 reads "Reef Raiders meets Giant Clam instead"

    example "C29 Manœuvrable answers an attack that comes before its own, if it does not already aim at that attacker"
      given p1.board holds "Swift Sloop", "Siren" with order = 2
      given p2.board holds "Reef Raiders", "Sea Wall" with order = 1
      given "Swift Sloop".target = "Sea Wall"
      given "Reef Raiders".target = "Siren"
      run attacks
      p1 chooses yes, "Reef Raiders"
      expect destroyed == ["Siren", "Reef Raiders"]

    example "C29 Manœuvrable is not offered with no other target to turn to"
      given p1.board holds "Swift Sloop", "Siren"
      given p2.board holds "Reef Raiders"
      given "Swift Sloop".target = "Reef Raiders"
      given "Reef Raiders".target = "Siren"
      run attacks
      expect destroyed == ["Reef Raiders"]

    example "C29 Manœuvrable is not offered against an attack that would only tie"
      given p1.board holds "Swift Sloop", "Black Anchor"
      given p2.board holds "Reef Raiders", "Sea Wall"
      given "Swift Sloop".target = "Sea Wall"
      given "Reef Raiders".target = "Black Anchor"
      run attacks
      expect destroyed == ["Swift Sloop"]

    example "C29 Where Manœuvrable moves the rival's attack, it answers only one that would destroy a card of yours"
      with manoeuvre = rival_attack
      given p1.board holds "Swift Sloop", "Giant Clam"
      given p2.board holds "Reef Raiders", "Siren"
      run fight("Reef Raiders", "Giant Clam", 7)
      p1 is not asked
      run fight("Swift Sloop", "Siren", 5)
      expect destroyed == ["Siren"]

    example "C30 Anticipation, laid last, stops a Tir dévastateur laid first, and every immediate trait after it"
      given p1.board holds "Long Nine", "Siren"
      given p2.board holds "Moray", "Lookout"
      run trait_phase
      p1 chooses "Moray"
      p2 chooses yes
      p1 chooses "Lookout"
      p2 is not asked
      expect empty(destroyed) and "Lookout".arcane == 2
      p1 reads "saw it coming: Tir dévastateur on Moray is cancelled"

    example "C30 Anticipation may stop only the traits that come after it"
      with anticipation_timing = after_its_turn
      given p1.board holds "Long Nine" with order = 1
      given p2.board holds "Moray", "Lookout" with order = 2
      given p1.board holds "Siren" with order = 3
      run trait_phase
      p1 chooses "Moray", "Lookout"
      p2 chooses yes
      expect destroyed == ["Moray"] and "Lookout".arcane == 2

    example "C30 C17 Anticipation does not stop a Duel"
      given p1.board holds "Captain Redwake"
      given p2.board holds "Lookout"
      given p2.inventory holds "Moray"
      run trait_phase
      p1 chooses p2
      p2 is offered only "Moray"

    example "C30 C17 Anticipation may stop a Duel"
      with anticipation_duel = yes
      given p1.board holds "Captain Redwake"
      given p2.board holds "Lookout"
      given p2.inventory holds "Moray"
      run trait_phase
      p1 chooses p2
      p2 chooses yes
      p2 is not asked
      expect p2.inventory == ["Moray"]
      p1 reads "saw it coming: Duel is cancelled"

    example "C30 C31 Anticipation does not answer a stored trait"
      given p1.board holds "Parrot"
      given p2.board holds "Lookout"
      run trait_phase
      p1 chooses yes, "Lookout"
      p2 is not asked
      p1 is offered "Its stats"

    example "C30 Anticipation shelters neither a rival's cards nor, by default, its own player"
      given p1.board holds "Long Nine"
      given p2.board holds "Moray", "Captain Redwake"
      given p1.inventory holds "Siren"
      given give p1 Forewarned
      run trait_phase
      p1 chooses "Moray"
      p2 chooses p1
      p1 chooses "Siren"
      expect destroyed == ["Moray", "Siren"]

    example "C31 Messager copies a trait as it is laid, and that trait applies in its turn"
      given p1.inventory holds "Parrot"
      given p2.board holds "Siren"
      run lay_a_card as p1
      p1 chooses "Parrot", yes, "Siren", "Its trait"
      expect "Siren".arcane == 3
      run activate("Parrot")
      p1 chooses "Siren"
      expect "Siren".arcane == 2

    example "C31 Messager may wait for the trait phase, and copies stats for one round"
      given p1.board holds "Parrot"
      given p2.board holds "Sea Wall"
      run round
      p1 chooses yes, "Sea Wall", "Its stats"
      expect "Parrot".atk == 1 and "Parrot".def == 8 and "Parrot".arcane == 0
      play on
      expect not ("Parrot" has Likeness)

    example "C31 Messager is offered for its own card only, not when another is laid or applies its trait"
      given p1.board holds "Parrot"
      given p1.inventory holds "Lookout"
      given p2.board holds "Sea Wall"
      run lay("Lookout") as p1
      p1 is not asked
      run activate("Sea Wall")
      p1 is not asked

    example "C31 An immediate trait that Messager copies in the trait phase applies at once"
      given p1.board holds "Parrot"
      given p2.board holds "Long Nine"
      run trait_phase
      p1 chooses yes, "Long Nine", "Its trait", "Long Nine"
      expect destroyed == ["Long Nine"]

    example "C31 Messager may keep its copy for the whole game"
      with messager_copy = whole_game
      given p1.board holds "Parrot"
      given p2.board holds "Sea Wall"
      run round
      p1 chooses yes, "Sea Wall", "Its trait"
      play on
      expect "Parrot" has Bastion

    example "C31 C36 Messager cannot copy a legendary trait"
      given p1.board holds "Parrot"
      given p2.board holds "Kraken"
      run trait_phase
      p1 chooses yes, "Kraken"
      p1 is offered only "Its stats"

    example "C31 C36 Messager may be allowed to copy a legendary trait"
      with messager_legendary = yes
      given p1.board holds "Parrot"
      given p2.board holds "Épave profonde"
      run trait_phase
      p1 chooses yes, "Épave profonde", "Its trait"
      expect "Parrot" has Appel_des_abysses

    example "C32 Surcharge adds 2 ATK, and its card falls after the round is won"
      given p1.board holds "Fire Ship"
      run prepare("Fire Ship")
      p1 chooses yes
      expect "Fire Ship".atk == 7
      run award
      run clear_table
      expect p1.rounds_won == 1 and destroyed == ["Fire Ship"]

    example "C32 Surcharge's card may fall before the cards are counted"
      with surcharge_count = no
      given p1.board holds "Fire Ship", "Powder Keg"
      given p2.board holds "Moray"
      run combat
      p1 chooses yes, yes
      run award
      expect p2.rounds_won == 1 and destroyed == ["Fire Ship", "Powder Keg"]

    example "C33 Contrôle maritime takes 1 ATK from rival naval cards while it is in play"
      given p1.board holds "Harbour Chain"
      given p2.board holds "Swift Sloop", "Dolphin"
      run prepare("Harbour Chain")
      p1 chooses yes
      expect "Swift Sloop".atk == 4 and "Dolphin".atk == 4 and "Harbour Chain".atk == 3
      run destroy("Harbour Chain")
      expect "Swift Sloop".atk == 5

    example "C34 C33 Maître des flots shelters its side from Contrôle maritime"
      given p1.board holds "Harbour Chain"
      given p2.board holds "Swift Sloop", "Flagship"
      run combat
      p1 chooses yes
      p2 chooses yes
      expect "Swift Sloop".atk == 5 and "Flagship".atk == 5

    example "C34 Maître des flots may shelter its own card alone"
      with flots_scope = own_card
      given p1.board holds "Harbour Chain"
      given p2.board holds "Swift Sloop", "Flagship"
      run combat
      p1 chooses yes
      p2 chooses yes
      expect "Swift Sloop".atk == 4 and "Flagship".atk == 5

    example "C34 C18 C24 With Maître des flots on its side, Discrétion is offered under Abordage"
      given p1.board holds "Reef Raiders"
      given p2.board holds "Smuggler", "Flagship"
      run trait_phase
      run prepare("Flagship")
      p2 chooses yes
      run fight("Reef Raiders", "Smuggler", 6)
      p2 chooses yes
      expect empty(destroyed)

    example "C35 C15 Malédiction strikes next round though its card is gone, and the victim goes on with one card"
      given p1.board holds "Drowned Monk"
      given p1.inventory holds "Lookout"
      given p2.inventory holds "Moray", "Spyglass"
      run prepare("Drowned Monk")
      p1 chooses yes, p2
      given destroy("Drowned Monk")
      run round
      p1 chooses "Lookout"
      p2 chooses "Moray", "Spyglass"
      expect destroyed == ["Drowned Monk", "Moray"] and p2.board == ["Spyglass"]
      p1 is offered only "Lookout"

    example "C35 Malédiction spares a card laid in the round when it is cast"
      given p1.board holds "Drowned Monk"
      given p2.inventory holds "Moray"
      run prepare("Drowned Monk")
      p1 chooses yes, p2
      run lay_a_card as p2
      p2 chooses "Moray"
      expect p2.board == ["Moray"]

    example "C35 C37 A legendary card laid under Malédiction survives, and the curse is spent"
      given p1.inventory holds "Kraken", "Moray"
      given give p1 Cursed
      run placement
      p1 chooses "Kraken", "Moray"
      expect p1.board == ["Kraken", "Moray"]


    # ---- Examples: legendary traits ----

    example "C36 C39 C30 Cataclysme comes last and unasked, and Anticipation does not stop it"
      given p1.board holds "Kraken"
      given p2.board holds "Lookout", "Siren"
      given give p2 Forewarned
      run trait_phase
      p2 chooses "Kraken"
      p1 is not asked
      p2 is offered only "Lookout", "Siren"
      p2 chooses "Siren"
      expect destroyed == ["Siren"]

    example "C36 C20 C21 Neither Immobilisation nor Autorité cancels a legendary trait"
      given p1.board holds "Sargasso", "Royal Seal"
      given p2.board holds "Kraken", "Moray"
      run trait_phase
      p1 chooses "Kraken"
      p1 is offered only "Moray"
      p1 chooses "Moray", "Sargasso"
      expect destroyed == ["Sargasso"]

    example "C37 A legendary card falls in combat"
      given p1.board holds "Lookout"
      given p2.board holds "Kraken"
      run fight("Lookout", "Kraken", 4)
      expect destroyed == ["Kraken"]

    example "C39 C37 Cataclysme takes a card from each rival, even a legendary"
      with players = 3
      given p1.board holds "Kraken"
      given p2.board holds "Épave profonde"
      given p3.board holds "Moray", "Dolphin"
      run trait_phase
      p2 chooses "Épave profonde"
      p3 chooses "Dolphin"
      expect destroyed == ["Épave profonde", "Dolphin"]

    example "C38 C33 The Galion fantôme ignores Contrôle maritime"
      given p1.board holds "Harbour Chain"
      given p2.board holds "Galion fantôme", "Swift Sloop"
      run prepare("Harbour Chain")
      p1 chooses yes
      expect "Galion fantôme".atk == 5 and "Swift Sloop".atk == 4

    example "C38 C18 The Galion fantôme cannot be targeted, even under Abordage"
      given p1.board holds "Reef Raiders", "Siren"
      given p2.board holds "Galion fantôme", "Moray"
      run contest
      p1 is offered only "Moray"
      p1 chooses "Moray", "Siren"
      p1 is offered only "Moray"

    example "C38 C42 A player whose only rival card is the Galion fantôme makes no attack"
      given p1.board holds "Lookout"
      given p2.board holds "Galion fantôme" with seen_a_round = yes
      run targeting
      p1 is not asked
      p1 reads "makes no attack"

    example "C38 The Galion fantôme may be out of reach in its first round only"
      with galion_duration = first_round
      given p1.board holds "Galion fantôme"
      expect not can aim("Galion fantôme")
      run clear_table
      given move "Galion fantôme" to p1.board
      expect can aim("Galion fantôme")

    example "C38 C31 Messager cannot aim at the Galion fantôme during placement"
      given p1.inventory holds "Galion fantôme"
      given p2.inventory holds "Parrot"
      run placement
      p1 chooses "Galion fantôme"
      p2 chooses "Parrot"
      p2 is not asked

    example "C38 C31 The Galion fantôme may be within reach until the trait phase"
      with legendary_timing = trait_phase_start
      given p1.inventory holds "Galion fantôme"
      given p2.inventory holds "Parrot"
      run placement
      p1 chooses "Galion fantôme"
      p2 chooses "Parrot", yes, "Galion fantôme", "Its stats"
      expect "Parrot".atk == 5 and not can aim("Galion fantôme")

    example "C40 Before placement, each rival of the Épave destroys a card, in play or not"
      with players = 3
      given p1.board holds "Épave profonde"
      given p2.inventory holds "Siren", "Moray"
      given p3.board holds "Dolphin"
      given p3.inventory holds "Lookout"
      run placement
      p2 chooses "Moray"
      p3 is offered only "Lookout", "Dolphin"
      p3 chooses "Dolphin"
      expect destroyed == ["Moray", "Dolphin"]

    example "C40 C7 An Épave that stayed in play is its owner's first card"
      given p1.board holds "Épave profonde"
      given p1.inventory holds "Siren", "Moray"
      run placement
      p1 chooses "Siren"
      p1 is not asked

    example "C40 C7 An Épave that stayed in play may be a third card"
      with epave_slot = third_card
      given p1.board holds "Épave profonde"
      given p1.inventory holds "Siren", "Moray"
      run placement
      p1 chooses "Siren", "Moray"
      expect count(p1.board) == 3
files: {}
opening: [35, 48, 20, 38, 16, 38, 37, 12, 6, 1, 15, 13, 19, 14, 33, 0, 0, 7, 29, 30, 18, 24, 24, 20, 14, 7, 12, 5, 13, 16, 13, 11, 8, 8, 12, 8, 7, 12, 1, 0, 8, 6, 0, 5, 2, 0, 2, 3, 2, 0]
moves:
- {player: 1, label: "propose wager", key: "propose wager"}
- {player: 1, label: "a twist in the story", key: "a twist in the story"}
- {player: 2, label: "Accept", key: "option 1", chance: [0]}
- {player: 1, label: "Lookout", key: "p1.inventory[1]"}
- {player: 2, label: "Drowned Monk", key: "p2.inventory[3]"}
- {player: 1, label: "Swift Sloop", key: "p1.inventory[11]"}
- {player: 2, label: "Galion fantôme", key: "p2.inventory[1]"}
- {player: 1, label: "Lookout", key: "p1.board[1]"}
- {player: 1, label: "Drowned Monk", key: "p2.board[1]"}
- {player: 2, label: "Drowned Monk", key: "p2.board[1]"}
- {player: 2, label: "Swift Sloop", key: "p1.board[2]"}
- {player: 2, label: "yes", key: "yes"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 2, label: "DEF", key: "DEF"}
- {player: 2, label: "DEF", key: "DEF"}
- {player: 1, label: "Lifeboat", key: "p1.inventory[10]"}
- {player: 2, label: "Moon Pearl", key: "p2.inventory[5]", chance: [1]}
- {player: 2, label: "Moon Pearl", key: "p2.inventory[11]"}
- {player: 1, label: "Schooner", key: "p1.inventory[9]"}
- {player: 2, label: "Kraken", key: "p2.inventory[9]"}
- {player: 1, label: "Powder Fort", key: "p1.inventory[4]"}
- {player: 2, label: "Powder Fort", key: "p1.board[1]"}
- {player: 1, label: "Moon Pearl", key: "p2.board[1]"}
- {player: 1, label: "Powder Fort", key: "p1.board[1]", chance: [0]}
- {player: 1, label: "Épave profonde", key: "p1.inventory[7]"}
- {player: 2, label: "Parrot", key: "p2.inventory[1]"}
- {player: 2, label: "no", key: "no"}
- {player: 1, label: "Dolphin", key: "p1.inventory[6]"}
- {player: 2, label: "Customs House", key: "p2.inventory[1]"}
- {player: 2, label: "no", key: "no"}
- {player: 2, label: "Dolphin", key: "p1.board[2]"}
- {player: 1, label: "Épave profonde", key: "p1.board[1]"}
- {player: 1, label: "Parrot", key: "p2.board[1]"}
- {player: 2, label: "Customs House", key: "p2.board[2]"}
- {player: 2, label: "Dolphin", key: "p1.board[2]"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 2, label: "DEF", key: "DEF"}
- {player: 2, label: "ATK", key: "ATK"}
- {player: 1, label: "Lighthouse", key: "p1.inventory[3]"}
- {player: 2, label: "Kraken", key: "p2.inventory[8]", chance: [1]}
- {player: 2, label: "Parrot", key: "p2.inventory[8]"}
- {player: 1, label: "Dolphin", key: "p1.inventory[7]"}
- {player: 2, label: "Rusted Cutlass", key: "p2.inventory[1]"}
- {player: 1, label: "Fog Bank", key: "p1.inventory[1]"}
- {player: 2, label: "no", key: "no"}
- {player: 2, label: "Player 1", key: "p1"}
- {player: 1, label: "Lighthouse", key: "p1.inventory[6]"}
- {player: 2, label: "Rusted Cutlass", key: "p2.board[2]"}
- {player: 2, label: "Fog Bank", key: "p1.board[2]"}
- {player: 1, label: "Dolphin", key: "p1.board[1]"}
- {player: 1, label: "Parrot", key: "p2.board[1]"}
- {player: 1, label: "ATK", key: "ATK"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 2, label: "ATK", key: "ATK"}
- {player: 2, label: "DEF", key: "DEF"}
- {player: 1, label: "no", key: "no", chance: [1]}
- {player: 2, label: "Siren", key: "p2.inventory[1]"}
- {player: 1, label: "Dolphin", key: "p1.inventory[6]"}
- {player: 2, label: "Galion fantôme", key: "p2.inventory[5]"}
- {player: 1, label: "Marsh Witch", key: "p1.inventory[2]"}
- {player: 2, label: "Dolphin", key: "p1.board[1]"}
- {player: 1, label: "Siren", key: "p2.board[1]"}
- {player: 2, label: "Galion fantôme", key: "p2.board[2]"}
- {player: 2, label: "Marsh Witch", key: "p1.board[2]"}
- {player: 1, label: "Dolphin", key: "p1.board[1]"}
- {player: 1, label: "Siren", key: "p2.board[1]"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 1, label: "DEF", key: "DEF"}
- {player: 2, label: "DEF", key: "DEF"}
- {player: 2, label: "DEF", key: "DEF"}
- {player: 1, label: "Hidden Cove", key: "p1.inventory[1]"}
- {player: 2, label: "Kraken", key: "p2.inventory[5]"}
move_count: 75

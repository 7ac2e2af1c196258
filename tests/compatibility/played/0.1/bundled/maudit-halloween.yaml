# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: null
options:
  "mode": "battle"
  "confrontation": "classique"
  "choice": "blind"
  "score": "tricks"
  "format": "deck"
  "reserve": "no"
  "guessing": "no"
  "triangles": "no"
  "specials": "no"
  "items": "no"
  "minutes": "10"
  "sets_to_win": "2"
  "deals": "1"
  "starting_life": "16"
  "family_list": "invented"
  "triangle_list": "invented"
  "uneven_piles": "two_go_on"
  "game_tie": "shared"
  "battle_cards": "chosen"
  "short_battle": "motifs_decide"
  "hidden_shown": "no"
  "overtaking_rule": "rank_plus_motifs"
  "special_cards": "with_powers"
  "specials_deal": "rest_set_aside"
  "battle_value": "deciding_pair"
  "timed_empty": "game_ends"
  "redeal": "dealt_again"
  "set_redeal": "fresh_deal"
  "guess_score": "captured"
  "right_guesses": "yes"
  "team_pairs": "fixed"
  "team_win": "by_rounds"
  "duo_decider": "most_motifs"
  "team_battle": "full_battle"
  "families_deal": "six_each"
  "families_ask": "yes"
  "families_miss": "turn_passes"
  "families_win": "most_families"
  "poker_order": "equal_hands_share"
  "empty_deck": "no_draw"
  "must_attack": "yes"
  "fresh_attack": "yes"
  "item_list": "invented"
  "combat_specials": "invented"
rulebook:
  name: "maudit-halloween.rules"
  text: |2+
    language 1

    game "Maudit Halloween"
      "One deck of monsters, many games: Bataille in all its forms, Families, Poker and Combat."
      "The 48 cards are twelve families in four colours. The family gives a card its rank, and the colour its motifs."
    players 2 to 6

    # In this order: the choice of a game, the deck, confronting cards, Bataille, Families, Poker, Combat, the examples.
    # Each of the four games stands under its own `variant` line, and counts only when that game is chosen.


    # ---- Choosing a game

    option mode = battle or families or poker or combat
      "Which game to play with the deck."
    option confrontation = classique or avancée or overtaking
      "How Bataille compares cards. Classique: by family, and a tie starts a battle. Avancée: by family, then motifs."
      "Overtaking: motifs can carry a card past some cards of higher families."
    option choice = blind or secret
      "In Bataille, turn over the top card of a face-down pile, or choose a card from your hand in secret."
    option score = tricks or values or butin
      "What counts in Bataille: the tricks won, the value of the cards in them, or the number of cards captured."
    option format = deck or timed or to_21 or tennis
      "How long Bataille lasts: once through the cards, until the bell, to 21 tricks, or in sets."
    option reserve = no
      "La Réserve inconnue: eight cards are set aside unseen, so that you cannot work out your rival's hand."
    option guessing = no
      "After the last trick, both players try to name the cards of the reserve."
    option triangles = no
      "Attack triangles: a few weak cards each bring down one exact strong card."
    option specials = no
      "Add the four special cards."
    option items = no
      "Combat Tactique: characters can carry items."
    option minutes = 10 from 1 to 120
      "The length of a timed game."
    option sets_to_win = 2 from 2 to 3
      "The sets that win a tennis match."
    option deals = 1 from 1 to 20
      "The number of deals in a game of Poker."
    option starting_life = 16 from 1 to 99
      "Each player's life in Combat."

    preset classique: mode = battle, confrontation = classique
      "Bataille Classique: the higher family takes the trick, and equal families start a battle."
    preset avancee: confrontation = avancée
      "Bataille Avancée: within one family, more motifs wins at once."
    preset overtaking: confrontation = overtaking
      "Bataille in which a card with many motifs can overtake a higher family."
    preset reserve: confrontation = avancée, choice = secret, reserve = yes, guessing = yes, players = 2
      "Choose your cards in secret, remember what is played, then name the eight cards that were set aside."
    preset timed: format = timed
      "Bataille against the clock."
    preset to_21: format = to_21
      "The first to 21 tricks wins, with a lead of two."
    preset tennis: format = tennis
      "A trick is a game, six games make a set, and two sets win."
    preset trois: players = 3
      "Bataille for three, with 16 cards each."
    preset duo: players = 4
      "Two against two, with two duels a round."
    preset trio: players = 6
      "Three against three, with three duels a round."
    preset families: mode = families
      "Ask the others for cards, and gather all four colours of a family."
    preset poker: mode = poker
      "Two hidden cards each and five in common. The best five of seven win, with no betting."
    preset combat_simple: mode = combat, players = 2
      "Deploy characters, attack and block until your rival has no life left."
    preset combat_tactique: mode = combat, items = yes, players = 2
      "Combat in which each character can carry an item."
    preset combat_extension: mode = combat, items = yes, specials = yes, triangles = yes, players = 2
      "Combat Tactique with the special cards and the attack triangles."

    require mode == battle or confrontation == classique "Only Bataille has a choice of confrontation."
    require mode == battle or choice == blind "Only Bataille has a choice between blind and secret play."
    require mode == battle or score == tricks "Only Bataille has a choice of scoring."
    require mode == battle or format == deck "Only Bataille is played against the clock, to 21 or in sets."
    require mode != battle or players != 5 "Bataille is for two or three players, or for two teams of two or three."
    require mode != combat or players == 2 "Combat is for two players."
    require mode == combat or not items "Items belong to Combat."
    require score != values or players == 2 "Card values are counted with two players only."
    require format in [deck, timed] or score == tricks "A game to 21 or in sets counts tricks."
    require not reserve or (mode == battle and players == 2) "The reserve belongs to Bataille for two players."
    require not guessing or reserve "There is nothing to guess without the reserve."
    require not guessing or format in [deck, timed] "A game to 21 or in sets is won before anyone could guess."
    require not specials or mode == battle or items "The special cards join Bataille and Combat Tactique only."
    require not triangles or confrontation == avancée or items "Triangles join Bataille Avancée and Combat Tactique only."


    # ---- The deck

    ruling family_list = invented
      "Ranks 5 to 10 are not given, nor three of the names. Squelette, Zombie and Momie are invented, and so is the order"
      "from Squelette to Vampire. What is the true list?"

    kind Family
      | name       | rank | is_feminine | emoji |
      | Citrouille | 1    | yes         | 🎃    |
      | Rat        | 2    | no          | 🐀    |
      | Corbeau    | 3    | no          | 🐦    |
      | Araignée   | 4    | yes         | 🕸     |
      | Squelette  | 5    | no          | 🦴    |
      | Zombie     | 6    | no          | 🧟    |
      | Momie      | 7    | yes         | 🩹    |
      | Fantôme    | 8    | no          | 👻    |
      | Sorcière   | 9    | yes         | 🧙    |
      | Vampire    | 10   | no          | 🧛    |
      | Loup-garou | 11   | no          | 🐺    |
      | Faucheuse  | 12   | yes         | 💀    |

    kind Colour
      | name   | motifs | masculine | feminine | ink     |
      | Vert   | 1      | vert      | verte    | #2e7d32 |
      | Bleu   | 2      | bleu      | bleue    | #1565c0 |
      | Orange | 3      | orange    | orange   | #d85c00 |
      | Violet | 4      | violet    | violette | #7b1fa2 |

    cards Monster: every family of Family, colour of Colour, named "{family} {adjective}"
      column adjective = it.colour.feminine if it.family.is_feminine otherwise it.colour.masculine
      column rank = it.family.rank
      column motifs = it.colour.motifs
      look colour = it.colour.ink
      look emoji = it.family.emoji
      look corner = "{it.rank}"

    value whole_deck = every Monster

    zone stock hidden stacked


    # ---- Confronting cards, in Bataille and in Combat

    comparison strength of card
      "In Avancée and in Combat, the higher rank wins. Within one family, more motifs wins."
      "If a triangle or an item has made two cards equal, the ranks printed on them decide."
      higher it.rank
      then higher it.motifs
      then higher printed it.rank if triangles or items

    phase confront(cards)
      "The cards are compared, and the strongest wins."
      let strongest = best(cards by strength)
      say "{verdict(strongest, cards without strongest)}"
      return strongest

    value verdict(strongest: list of card, beaten: list of card)
      let rank = first(strongest).rank
      let motifs = first(strongest).motifs
      "{strongest} are of equal rank." if count(strongest) > 1
      "{strongest} overtakes {beaten}, thanks to its motifs." if any(beaten where it.rank > rank)
      "{strongest} beats {beaten} on its printed rank." if any(beaten where it.rank == rank and it.motifs == motifs)
      "{strongest} beats {beaten}: at equal rank, more motifs wins." if any(beaten where it.rank == rank)
      "{strongest} beats {beaten}: the higher rank wins."

    variant changing_ranks if triangles or specials
      trait Weakened(ranks: number)
        "Counts as {ranks} ranks lower."
        change rank by -ranks if card == this

      trait Strengthened(ranks: number)
        "Counts as {ranks} ranks higher."
        change rank by ranks if card == this

    variant attack_triangles if triangles
      "When a card meets the exact target of its triangle, the target loses ranks before the two are compared."

      ruling triangle_list = invented
        "Attack triangles act on an exact target before the comparison, but none is described. These six are invented."

      kind Triangle
        | name        | attacker         | target             | ranks_lost |
        | Candlelight | Citrouille verte | Faucheuse violette | 12         |
        | Plague      | Rat vert         | Loup-garou violet  | 10         |
        | Daybreak    | Corbeau vert     | Vampire violet     | 8          |
        | Cobweb      | Araignée verte   | Sorcière violette  | 6          |
        | Rattle      | Squelette vert   | Fantôme violet     | 4          |
        | Unravelling | Zombie vert      | Momie violette     | 2          |

      before confront
        for each triangle in every Triangle where it.attacker in cards and it.target in cards
          say "{triangle.attacker} strikes {triangle.target} with its attack triangle, {triangle}."
          give first(cards where it == triangle.target) Weakened(triangle.ranks_lost) until end of confront

    variant special_cards_in_play if specials
      value whole_deck = every Monster + every Special

      trait Hunter(least: number) is power
        "Gains 20 ranks against a monster of rank {least} or more."
        before confront if this in cards and any(cards where it is Monster and printed it.rank >= least)
          say "{this} hunts monsters of rank {least} or more."
          give this Strengthened(20) until end of confront


    # ---- Bataille

    variant bataille if mode == battle
      "A game of tricks for two or three players, or for two teams. Unless you agree otherwise, a trick is one point."

      each player
        zone hand hidden stacked
        zone played public active quiet
        track tricks = 0
        track points = 0 quiet  # Card values or Butin, whichever is the score.
        track reserve_points = 0 quiet
        track last_win = 0 quiet

      zone spent_cards hidden quiet stacked

      setup
        create whole_deck in stock
        deal_cards

      play
        match

      phase match
        "Tricks are played until the cards run out. A card that has been played does not come back."
        repeat until out_of_cards
          trick

      phase deal_cards
        "The cards are shuffled and shared out equally."
        shuffle stock
        deal count(stock) / players from stock to players.hand

      phase trick
        "Everyone plays a card at the same moment, and the strongest takes the trick."
        let seats = players_in_trick
        lay_cards(seats)
        let winner = duel(seats)
        let cards = players.played
        if winner is not none
          say "{winner.owner} takes the trick."
          as winner.owner: win_trick(cards)
        move cards to spent_cards

      phase duel(seats: list of player)
        "The cards that these players have laid are compared."
        let strongest = confront(seats.played)
        return first(strongest)

      event win_trick(cards)
        me.tricks += 1

      ruling uneven_piles = two_go_on or first_empty_ends
        "With three players, a battle between two empties their piles sooner. Does play go on while two have cards?"

      # Only at a table of three can a trick be played without everyone.
      value players_in_trick
        players where any(it.hand) if players == 3
        players

      value out_of_cards
        count(players_in_trick) < 2 if players == 3 and uneven_piles == two_go_on
        any(players where empty(it.hand))

      ruling game_tie = shared or earlier_last_trick
        "Final scores can be equal, such as 12 to 12. Is the win shared, or does it go to whoever won their last trick"
        "first, as priority does in the final phase?"

      scoring
        "Tricks": me.tricks if score == tricks
        "Card values": me.points if score == values
        "Butin": me.points if score == butin
        "Cards from the reserve": me.reserve_points if guessing and guess_score == captured
        then "Cards from the reserve": me.reserve_points if guessing and guess_score == tie_break
        then "Tricks played since their last": tricks_since_last_win if game_tie == earlier_last_trick

      measure "Gap between the best and worst scores": max(players by score(it)) - min(players by score(it))

      track tricks_played = 0 quiet
      value tricks_since_last_win = tricks_played - me.last_win

      # When each player last won a trick is noted only if it may have to break a tie.
      variant order_of_wins if guessing or game_tie == earlier_last_trick
        before trick
          tricks_played += 1
        after win_trick
          me.last_win = tricks_played

      # -- Choosing the card

      variant blind_play if choice == blind
        phase lay_cards(seats: list of player)
          "Everyone turns over the top card of their pile."
          together for each player in seats
            choose "Your cards are face down."
              "Turn over the top card": move 1 from me.hand to me.played
            say "{me} turns over {top(me.played)}."

        phase lay_battle_cards(seats: list of player)
          "Each tied player lays their top card face down, and turns over the next."
          together for each player in seats
            choose "Battle!"
              "Lay one card face down and one face up"
                move 1 from me.hand to me.played face down
                move 1 from me.hand to me.played

      variant secret_choice if choice == secret
        each player
          zone hand private

        after deal_cards
          for each player: sort me.hand by it.rank

        phase lay_cards(seats: list of player)
          "Everyone chooses a card in secret. At « Choisissez… Jouez ! » the cards are shown together."
          together for each player in seats
            choose card from me.hand "Choisissez… Which card do you play?"
            move card to me.played
            say "{me} plays {card}."

        ruling battle_cards = chosen or drawn_at_random
          "A battle is described for face-down piles. With secret choice, are its two cards chosen from the hand?"

        phase lay_battle_cards(seats: list of player)
          "Each tied player lays one card from their hand face down, and one face up."
          together for each player in seats
            if battle_cards == chosen
              choose face_down_card from me.hand "Battle! Which card do you lay face down?"
              move face_down_card to me.played face down
              choose face_up_card from me.hand "And which card face up?"
              move face_up_card to me.played
            otherwise
              move random(me.hand) to me.played face down
              move random(me.hand) to me.played

      # -- Confrontations. Avancée is `strength` as it stands above.

      variant bataille_classique if confrontation == classique
        comparison strength of card
          "Only the family counts."
          higher it.rank

        phase duel(seats: list of player)
          "The highest family wins. Players who tie for it fight a battle."
          let strongest = confront(seats.played)
          if count(strongest) == 1: return first(strongest)
          return break_tie(strongest)

        ruling short_battle = motifs_decide or trick_is_void
          "A battle takes two more cards. What happens when a tied player has fewer than two left?"

        phase break_tie(tied: list of card)
          "A tie starts a battle, if every tied player still has two cards."
          if all(tied by count(it.owner.hand) >= 2): return fight_a_battle(tied.owner)
          say "There are too few cards left for a battle."
          if short_battle == trick_is_void
            say "Nobody takes the trick."
            return none
          return count_motifs(tied)

        ruling hidden_shown = no or yes
          "When the new face-up cards settle a battle, are the hidden cards shown? It matters for guessing the reserve."

        track battles = 0 quiet
        measure "Battles fought": battles

        phase fight_a_battle(seats: list of player)
          "Each tied player lays a hidden card, then a visible one, and the higher family takes everything."
          "If those tie too, the hidden cards are turned over and settle it, by family and then by motifs."
          say "Battle between {seats}!"
          battles += 1
          lay_battle_cards(seats)
          for each player in seats
            say "{me} lays one card face down, then {top(me.played)}."
          let strongest = confront(visible_cards(seats))
          if count(strongest) > 1
            say "The hidden cards are turned over."
            reveal hidden_cards(strongest.owner)
            strongest = confront(hidden_cards(strongest.owner))
          if hidden_shown: reveal hidden_cards(seats)
          return count_motifs(strongest)

        # In a battle, each has played three cards: the one that tied, a hidden one, and a visible one on top.
        value visible_cards(seats: list of player) = each(seats by top(it.played))
        value hidden_cards(seats: list of player) = each(seats by item(it.played, 2))

        phase count_motifs(cards)
          "Between cards of one family, the one with the most motifs wins."
          let winner = first(best(cards by it.motifs))
          if count(cards) > 1: say "{winner} has the most motifs."
          return winner

      ruling overtaking_rule = rank_plus_motifs or stated_pairs
        "Only Citrouille violette's overtakings are listed. Adding motifs to rank gives exactly that list. Does the sum"
        "hold for every card, or are those six the only overtakings?"

      variant overtaking_by_sum if confrontation == overtaking and overtaking_rule == rank_plus_motifs
        comparison strength of card
          "Add each card's motifs to its rank. The higher sum wins, or else more motifs."
          higher it.rank + it.motifs
          then higher it.motifs

      variant overtaking_by_list if confrontation == overtaking and overtaking_rule == stated_pairs
        comparison strength of card
          "As in Avancée, except that Citrouille violette overtakes six cards."
          "Citrouille violette" beats "Rat vert", "Rat bleu", "Rat orange", "Corbeau vert", "Corbeau bleu", "Araignée verte"
          higher it.rank
          then higher it.motifs

      # -- The special cards

      variant special_cards_in_bataille if specials
        "The four special cards rank below Citrouille, but the power of each lets it beat certain monsters."

        ruling special_cards = with_powers or plain
          "The four special cards are worth 10 each, but are never described. These are invented. Does each have a"
          "power, or are they plain cards that rank below Citrouille, in this order?"

        cards Special
          | name        | rank | motifs | traits      | emblem |
          | Chat noir   | 0    | 0      | Bad_luck(7) | 🐈     |
          | Chasseur    | -1   | 0      | Hunter(9)   | 🏹     |
          | Lanterne    | -2   | 0      | Dazzling(2) | 🏮     |
          | Épouvantail | -3   | 0      | Underdog    | 🌾     |
          look emoji = it.emblem

        set worth to 10 if card is Special
        ignore power of players.played if special_cards == plain

        trait Bad_luck(ranks: number) is power
          "Each monster that it meets loses {ranks} ranks."
          before confront if this in cards
            for each monster in cards where it is Monster
              give monster Weakened(ranks) until end of confront

        trait Dazzling(most: number) is power
          "Gains 20 ranks against a monster with {most} motifs or fewer."
          before confront if this in cards and any(cards where it is Monster and it.motifs <= most)
            say "{this} dazzles monsters with {most} motifs or fewer."
            give this Strengthened(20) until end of confront

        trait Underdog is power
          "Gains 20 ranks while a rival has won more tricks than you."
          before confront if this in cards and any(rivals where it.tricks > me.tricks)
            say "{this} comes to life, as {me} is behind."
            give this Strengthened(20) until end of confront

        ruling specials_deal = rest_set_aside or refused
          "52 cards cannot be shared equally among three or six. Is the rest set aside unseen, or is the game not played?"

        require 52 mod players == 0 or specials_deal == rest_set_aside "52 cards cannot be shared equally at this table."

      # -- Scoring by card values, or by Butin

      value worth(card) = card.rank + card.motifs

      variant card_values if score == values
        "The winner of a trick scores their own card and the beaten one: rank plus motifs, or 10 for a special card."

        each player
          display "Card values": me.points

        ruling battle_value = deciding_pair or opening_pair or every_card
          "The winner adds their own card and the beaten one. Which cards are those after a battle?"

        track last_compared: list of card quiet

        after confront
          last_compared = cards

        value counted(cards)
          last_compared if battle_value == deciding_pair
          each(players by bottom(it.played)) if battle_value == opening_pair
          cards

        after win_trick
          let gain = sum(counted(cards) by it.worth)
          say "{me} scores {gain} for {counted(cards)}."
          me.points += gain

      variant butin_scoring if score == butin
        "The winner of a trick captures every card in it. The most cards wins, whatever their value."

        each player
          display "Butin": me.points

        after win_trick
          say "{me} adds {count(cards)} cards to their Butin."
          me.points += count(cards)

      # -- Formats

      phase deal_again
        say "The cards are gathered and dealt again."
        move players.hand to spent_cards
        move spent_cards to stock
        deal_cards

      variant against_the_clock if format == timed
        clock 10 seconds a trick
        value seconds_left = max(0, minutes * 60 - clock)
        display "Seconds left": seconds_left

        ruling timed_empty = game_ends or dealt_again
          "The cards can run out before the bell. Does the game end there, or are they dealt again?"

        phase match
          "Tricks are played until the bell. A trick that has begun is finished."
          repeat until seconds_left == 0
            if out_of_cards and timed_empty == game_ends
              say "The cards have run out before the bell."
              return
            if out_of_cards: deal_again
            trick
          say "The bell rings."

      variant long_formats if format in [to_21, tennis]
        ruling redeal = dealt_again or leader_wins
          "The cards can run out before 21, or in the middle of a set. Are they dealt again, or does the leader win?"

        before trick if out_of_cards
          if redeal == leader_wins: end "The cards have run out, so the leader wins."
          deal_again

      variant first_to_21 if format == to_21
        value has_won(player) = player.tricks >= 21 and all(player.rivals by player.tricks >= it.tricks + 2)

        phase match
          "Tricks are played until someone has 21 or more, with a lead of two."
          repeat until any(players where it.has_won)
            trick
          say "{players where it.has_won} reached 21 with a lead of two."

      variant tennis_match if format == tennis
        each player
          track games = 0 until end of tennis_set
          track sets = 0

        ruling set_redeal = fresh_deal or when_empty
          "Are the cards dealt afresh for each set, or does play go on with those that are left?"

        phase match
          "Sets are played until someone has won enough of them."
          tennis_set
          repeat until any(players where it.sets == sets_to_win)
            if set_redeal == fresh_deal or out_of_cards: deal_again
            tennis_set

        # Both teams can win a duel in one round, so reaching six is not always enough.
        value has_set(player) = player.games >= 6 and all(player.rivals by player.games > it.games)

        phase tennis_set
          "Each trick wins a game, and the first to six games wins the set."
          repeat until any(players where it.has_set)
            trick
          for each player in players where it.has_set
            say "Game and set to {me}."
            me.sets += 1

        after win_trick
          me.games += 1

        scoring
          "Sets": me.sets
          then "Games in the unfinished set": me.games
          then "Tricks played since their last": tricks_since_last_win if game_tie == earlier_last_trick

      # -- La Réserve inconnue

      variant réserve_inconnue if reserve
        "Eight cards, which nobody has seen, are left out of the deal. So your own hand does not give away your rival's."

        zone unknown_reserve hidden

        setup
          create whole_deck in stock
          shuffle stock
          move 8 from stock to unknown_reserve
          deal_cards

      ruling guess_score = captured or tie_break
        "How cards from the reserve score is left open. Do they count as captured cards (their values, or else a point"
        "each), or do they only break a tie?"

      variant final_phase if reserve and guessing
        each player
          zone recovered_cards public
          track guesses: list of face private

        play
          match
          name_the_reserve
          share_the_reserve

        phase name_the_reserve
          "Each player secretly names eight cards. Nobody may look back at what was played, but notes are allowed."
          close log
          say "The played cards are put away. Name the reserve from memory, or from your own notes."
          together for each player
            choose 8 names from whole_deck "Which eight cards are in the reserve?"
            me.guesses = names

        comparison precedence of player
          higher it.tricks
          then lower it.last_win

        ruling right_guesses = yes or no
          "Both players may name the same card. Is it still a right guess for the one who comes too late to take it?"

        value right_answers(player)
          count(players.recovered_cards where it in player.guesses) if right_guesses
          count(player.recovered_cards)

        measure "Right guesses": me.right_answers

        phase share_the_reserve
          "The player with more tricks, or else the one who won their last trick first, takes the cards that they named."
          "The other does the same. The rest go to whoever guessed better, or else to the player who went first."
          reveal unknown_reserve
          let leader = first(best(players by precedence))
          say "{leader} has priority, {priority_reason}."
          for each player from leader
            reveal me.guesses
            move unknown_reserve where it in me.guesses to me.recovered_cards
            say "{me} guessed {me.right_answers} of the eight."
          let best_guessers = best(players by it.right_answers)
          let heir = first(best(best_guessers by precedence))
          say "The cards that nobody named go to {heir}, {heir_reason}."
          move unknown_reserve to heir.recovered_cards
          for each player: me.reserve_points = points_for(me.recovered_cards)

        value points_for(cards)
          sum(cards by it.worth) if score == values
          count(cards)

        value priority_reason
          "with more tricks" if p1.tricks != p2.tricks
          "having won their last trick first"

        value heir_reason
          "who guessed better" if p1.right_answers != p2.right_answers
          "who has priority"

      # -- Duo and Trio

      variant duo_and_trio if players >= 4
        "Four or six players form two teams, seated alternately. Team-mates score together."

        teams 2
        track rounds_played = 0 quiet
        track winning_cards: list of card quiet until end of trick

        ruling team_pairs = fixed or rotating
          "Who duels whom? Is it always the rival on your left, or the next rival along at each round?"

        value opponent
          rival if team_pairs == fixed
          item(rivals, 1 + rounds_played mod count(rivals))  # The first rival, then the second, and so on round.

        ruling team_win = by_rounds or by_duels
          "Nothing says what wins Duo or Trio. Does a round count as one trick for the team, or does each duel?"

        phase trick
          "A round: everyone plays a card, and each player duels one member of the other team."
          lay_cards(players)
          for each player in p1.team.players
            team_duel([me, opponent])
          if team_win == by_rounds: settle_round
          move players.played to spent_cards
          rounds_played += 1

        phase team_duel(pair: list of player)
          "One duel of the round."
          let winner = duel(pair)
          if winner is none: return
          say "{winner.owner} wins the duel."
          winning_cards += winner
          if team_win == by_duels
            for each player in winner.owner.team.players: win_trick(pair.played)

        value duels_won(team) = count(winning_cards where it.owner.team == team)
        value sides(cards) = distinct(cards.owner.team)

        ruling duo_decider = most_motifs or nobody_scores
          "At one duel each, the two winning cards are compared. In Classique, what if they are of one family?"

        phase settle_round
          "The team with more duels wins the round. At one duel each, the two winning cards are compared."
          let deciding = winning_cards where it.owner.team in best(teams by it.duels_won)
          if count(sides(deciding)) == 2
            say "One duel each: the two winning cards meet."
            deciding = confront(deciding)
          if count(sides(deciding)) == 2 and duo_decider == most_motifs
            deciding = best(deciding by it.motifs)
            say "{deciding} has the most motifs."
          if count(sides(deciding)) != 1
            say "Neither team wins the round."
            return
          let side = first(sides(deciding))
          say "{side} wins the round."
          for each player in side.players
            win_trick(players.played)

        ruling team_battle = full_battle or motifs_at_once
          "A Classique battle in one duel empties those two piles sooner. Is it fought in full, the deal ending at the"
          "first empty pile, or do motifs decide at once?"

        variant without_battles if confrontation == classique and team_battle == motifs_at_once
          phase break_tie(tied: list of card)
            "In teams, motifs settle a tie at once."
            return count_motifs(tied)


    # ---- Families

    variant families_game if mode == families
      "A game of asking and remembering. Each family that you hold in all four colours is laid down, and scores."

      each player
        zone hand private
        groups laid_families public

      ruling families_deal = six_each or all_cards
        "The booklet deals all the cards, yet speaks of a stock. Are six dealt to each, with a stock, or are all dealt?"

      setup
        create whole_deck in stock
        shuffle stock
        if families_deal == six_each
          deal 6 from stock to players.hand
        otherwise
          deal all from stock to players.hand

      play
        for each player: lay_down_families
        turns from random(players)
          turn

      phase turn
        "Ask for cards for as long as you get them. With an empty hand, draw a card first."
        repeat
          if empty(me.hand): draw
          take ask
          otherwise
            draw
            return

      ruling families_ask = yes or no
        "Must you hold a card of the family that you ask for?"

      action ask(wanted from every Monster "Which card do you ask for?", asked from rivals "Whom do you ask?")
        "Name a card and a rival. A hit wins you the card and another go. After a miss, you draw and your turn ends."
        require any(me.hand) "You have no card left."
        require wanted not in me.hand "You already hold {wanted}."
        require wanted not in cards(players.laid_families) "That family has been laid down."
        require wanted.family in me.hand.family or not families_ask "You hold no card of that family."
        require any(asked.hand) "{asked} has no card left."
        say "{me} asks {asked}: “Do you have {wanted}?”"
        let found = asked.hand where it == wanted
        if empty(found)
          say "{asked} does not have it."
          miss(wanted)
        otherwise
          reveal found
          move found to me.hand
          say "{me} goes again."
          lay_down_families

      ruling families_miss = turn_passes or lucky_draw
        "A failed request is not described. You draw a card; does the turn pass even if it is the one that you asked for?"

      event miss(wanted: face)
        move up to 1 from stock to me.hand
        if families_miss == lucky_draw and wanted in me.hand
          reveal me.hand where it == wanted
          say "A lucky draw: {me} goes again."
        otherwise
          end turn
        lay_down_families

      event draw
        move up to 1 from stock to me.hand
        lay_down_families

      event lay_down_families
        for each family in distinct(me.hand.family)
          let gathered = me.hand where it.family == family
          if count(gathered) == 4
            say "{me} has all four colours of {family}."
            move gathered to new me.laid_families
        sort me.hand by it.rank

      ruling families_win = most_families or first_to_three
        "The booklet does not settle who wins. Is it whoever has the most families at the end, or the first to lay three?"

      end when empty(stock) and empty(players.hand) "Every family has been laid down."
      end when families_win == first_to_three and any(players where count(it.laid_families) >= 3)
        "A third family is laid down."

      scoring
        "Families": count(me.laid_families)

      measure "Families of the best player": max(players by count(it.laid_families))


    # ---- Poker

    variant poker_game if mode == poker
      "Poker with monsters: a pair is two of a family, and a flush five of a colour. No straight starts at Faucheuse."

      zone common_cards public

      each player
        zone hand private
        track deals_won = 0
        display "Best hand": me.best_hand if any(common_cards) private

      ruling poker_order = equal_hands_share or motifs_break_ties
        "The order of the hands and their tie-breaks are unfinished, so the usual ones stand in. Do equal hands share the"
        "win, or do motifs part them?"

      ranking combination of 5 by it.rank then (it.motifs if poker_order == motifs_break_ties otherwise 0)
        Straight_flush: same it.colour, run
        Four_of_a_kind: groups 4
        Full_house: groups 3, 2
        Flush: same it.colour
        Straight: run
        Three_of_a_kind: groups 3
        Two_pairs: groups 2, 2
        Pair: groups 2
        High_card

      value best_hand(player) = combination(player.hand + common_cards)
      value leaders = best(players by it.best_hand)

      setup
        create whole_deck in stock

      play
        repeat deals times
          poker_deal

      phase poker_deal
        "Everyone gets two hidden cards. Five common cards follow: three, then one, then one. There is no betting."
        move players.hand + common_cards to stock
        shuffle stock
        deal 2 from stock to players.hand
        turn_up(3, "the flop")
        turn_up(1, "the turn")
        turn_up(1, "the river")
        showdown

      phase turn_up(amount: number, street: text)
        "When everyone is ready, common cards are turned face up."
        together for each player
          choose "Ready for {street}?"
            "Ready"
        say "Here is {street}."
        move amount from stock to common_cards

      phase showdown
        "The hidden cards are shown. The best five cards out of a player's seven win the deal."
        for each player
          reveal me.hand
          say "{me} has {me.best_hand}."
        for each player in leaders
          say "{me} wins the deal, {winning_reason}."
          me.deals_won += 1

      value winning_reason
        "level with another hand" if count(leaders) > 1
        "with better cards in the same kind of hand" if count(best(players by it.best_hand.category)) > 1
        "with the best kind of hand"

      scoring
        "Deals won": me.deals_won

      measure "The last deal takes a straight or better to win": first(leaders).best_hand >= Straight


    # ---- Combat

    variant combat_simple if mode == combat
      "Each player gets half of the deck as a pile, and draws five cards from it. Bring your rival down to 0 life."

      each player
        zone pile hidden stacked
        zone hand private
        zone field public active
        zone discard public stacked
        track life = starting_life

      each card
        track wounds = 0 while in field
        track engaged = no quiet while in field
        track just_arrived = no quiet until end of turn
        display "State": "engaged" if it.engaged
        look turned = it.engaged

      track attacker: card = none quiet
      track idle_turns = 0 quiet  # Turns running with no draw, deployment or attack.

      setup
        create whole_deck in stock
        shuffle stock
        deal all from stock to players.pile
        for each player: move 5 from me.pile to me.hand

      play
        turns from random(players) until idle_turns == 2
          turn
        end "Two turns have passed with no draw, deployment or attack, so the player with more life wins."

      phase turn
        "Ready your characters, draw a card, deploy a character if you wish, then attack with one."
        say "It is {me}'s turn."
        idle_turns += 1
        for each character in me.field where it.engaged
          say "{character} is available again."
          character.engaged = no
        draw_step
        if can deploy: take deploy or pass "Do you deploy a character?"
        attack_step

      ruling empty_deck = no_draw or lose_life or reshuffle
        "What happens when you must draw from an empty pile is left open: nothing, you lose 1 life, or your discard is"
        "shuffled into a new pile? With each, two idle turns running end the game."

      phase draw_step
        "Draw the top card of your pile."
        if empty(me.pile) and empty_deck == reshuffle
          move me.discard to me.pile
          shuffle me.pile
        if any(me.pile)
          draw
        otherwise if empty_deck == lose_life
          say "{me} has no card to draw, and loses 1 life."
          me.life -= 1

      event draw
        move 1 from me.pile to me.hand

      after draw or deploy or attack
        idle_turns = 0

      action deploy(character from me.hand "Deploy which character?")
        "Put a character from your hand into one of your three places."
        require count(me.field) < 3 "Your three places are taken."
        move character to me.field
        character.just_arrived = yes

      ruling must_attack = yes or no
        "Deploying is optional, but the turn simply says to choose an attacker. Must you attack when you can?"

      phase attack_step
        "Attack with one character, if you have one available."
        if can attack and must_attack
          take attack
        otherwise if can attack
          take attack or pass "Do you attack?"

      ruling fresh_attack = yes or no
        "May a character attack in the turn in which it is deployed?"

      action attack(character from me.field "Attack with which character?")
        "Attack with an available character. It is engaged, and cannot block until your next turn begins."
        require fresh_attack or not character.just_arrived "{character} has only just arrived."
        attacker = character
        engage(character)
        as rival
          take block or take_the_damage "{attacker}, of rank {attacker.rank}, attacks you for {attacker.damage} damage."

      event engage(card)
        say "{card} attacks, and is engaged until its next turn."
        card.engaged = yes

      value damage(card) = card.motifs
      value endurance(card) = card.motifs

      action take_the_damage
        "Let the attack through, and lose as much life as the attacker has motifs."
        say "{attacker} is not blocked, and deals {attacker.damage} damage."
        me.life -= attacker.damage

      action block(blocker from me.field "Block with which character?")
        "Stop the attack with an available character. The higher rank wins, or else more motifs. The loser is discarded."
        "The winner takes a wound, and is discarded too once it has as many wounds as motifs."
        require not blocker.engaged "{blocker} is engaged until your next turn."
        let strongest = confront([blocker, attacker])
        let winner = first(strongest)
        if count(strongest) > 1
          say "A dead heat goes to the blocker."
        fall(attacker if winner == blocker otherwise blocker)
        wound(winner)

      event wound(card)
        card.wounds += 1
        if card.wounds >= card.endurance
          say "{card} has as many wounds as it can bear."
          fall(card)

      event fall(card)
        move card to card.owner.discard

      end when any(players where it.life <= 0) "A player has no life left."

      scoring
        "Life": me.life

      measure "Life of the winner": max(players.life)
      measure "Characters in the discard": count(me.discard)
      hint me.life - rival.life + count(me.field) - count(rival.field)

      # -- Combat Tactique

      variant combat_tactique if items
        "Each player also starts with one of every item. A character carries one item at most."

        ruling item_list = invented
          "A character carries at most one item, with one simple effect, but no item is described. These are invented,"
          "as is the way to get them: each player starts with one of each, and may hand one out each turn."

        cards Item
          | name      | traits      | emblem |
          | Faux      | Sharp(1)    | 🔪     |
          | Linceul   | Sturdy(2)   | 🧣     |
          | Masque    | Fearsome(4) | 👺     |
          | Balai     | Tireless    | 🧹     |
          | Sucreries | Sweet(1)    | 🍬     |
          look emoji = it.emblem

        each player
          zone kit public

        each card
          zone gear public active

        zone lost_items hidden quiet

        after setup
          for each player: create every Item in me.kit

        before attack_step if can equip
          take equip or pass "Do you give an item to a character?"

        action equip(item from me.kit "Which item?", character from me.field "Who carries it?")
          "Before you attack, give one of your items to a character that has none. It is lost when the character falls."
          require empty(character.gear) "{character} already carries an item."
          move item to character.gear

        before fall
          move card.gear to lost_items

        trait Sharp(extra: number)
          "Its carrier deals {extra} more damage."
          change damage by extra if this in card.gear

        trait Sturdy(extra: number)
          "Its carrier bears {extra} more wounds."
          change endurance by extra if this in card.gear

        trait Fearsome(ranks: number)
          "Its carrier counts as {ranks} ranks higher."
          change rank by ranks if this in card.gear

        trait Tireless
          "Its carrier attacks without becoming engaged."
          instead of engage if this in card.gear
            say "{card} attacks and stays available, thanks to {this}."

        trait Sweet(gain: number)
          "You gain {gain} life each time that its carrier attacks."
          before attack if this in character.gear
            me.life += gain

      # -- The extension of Combat Tactique

      variant combat_extension if specials
        "The four special cards are shuffled in as characters, each with a power."

        ruling combat_specials = invented
          "The special cards are still to be adapted to Combat. These ranks, motifs and powers are invented,"
          "and so is the rule that the blocker wins when rank and motifs are both equal."

        cards Special
          | name        | rank | motifs | traits     | emblem |
          | Chat noir   | 3    | 2      | Elusive(7) | 🐈     |
          | Lanterne    | 4    | 3      | Healing(2) | 🏮     |
          | Chasseur    | 5    | 2      | Hunter(9)  | 🏹     |
          | Épouvantail | 6    | 3      | Guard(5)   | 🌾     |
          look emoji = it.emblem

        trait Elusive(least: number) is power
          "Cannot be blocked by a character of rank {least} or more."
          forbid block if attacker == this and blocker.rank >= least "{this} slips past anything so big."

        trait Healing(gain: number) is power
          "You gain {gain} life when you deploy it."
          after deploy if character == this
            me.life += gain

        trait Guard(ranks: number) is power
          "Gains {ranks} ranks when it blocks."
          before confront if this in cards and attacker != this
            give this Strengthened(ranks) until end of confront


    # ---- Examples: the deck and the tables
    # M1 to M35 number the rules that the game's text states. In a pile, the last card listed is on top.

    example "M1 M23 Twelve families in four colours give two players 24 cards each"
      run setup
      expect count(p1.hand) == 24 and count(p2.hand) == 24 and count(distinct(players.hand.face)) == 48
      expect count(distinct(players.hand.family)) == 12 and count(distinct(players.hand.colour)) == 4
      expect count(distinct(p1.hand.colour)) > 2

    example "M1 The four special cards make 52"
      with specials = yes
      run setup
      expect count(players.hand) == 52 and count(players.hand where it is Special) == 4

    example "M2 The colour gives the motifs, and the family the rank"
      given p1.hand holds "Citrouille verte", "Rat bleu", "Corbeau orange", "Araignée violette"
      given p2.hand holds "Sorcière verte", "Loup-garou vert", "Faucheuse verte"
      expect p1.hand.motifs == [1, 2, 3, 4] and p1.hand.rank == [1, 2, 3, 4] and p2.hand.rank == [9, 11, 12]

    example "M23 Three players get 16 cards each"
      with preset trois
      run setup
      expect each(players by count(it.hand)) == [16, 16, 16]

    example "specials_deal: with three players, the 52nd card is set aside"
      with preset trois, specials = yes
      run setup
      expect each(players by count(it.hand)) == [17, 17, 17] and count(stock) == 1

    example "specials_deal = refused: three players cannot share 52 cards"
      with preset trois, specials = yes, specials_deal = refused
      refused because "cannot be shared equally"

    example "specials_deal = refused: two players can still share 52 cards"
      with specials = yes, specials_deal = refused
      run setup
      expect count(p1.hand) == 26 and count(p2.hand) == 26

    example "Five players cannot play Bataille"
      with players = 5
      refused because "two or three players"

    example "Families has no confrontation to choose"
      with preset families, confrontation = avancée
      refused because "choice of confrontation"

    example "Poker has no choice between blind and secret play"
      with preset poker, choice = secret
      refused because "blind and secret"

    example "Families is not scored by Butin"
      with preset families, score = butin
      refused because "choice of scoring"

    example "Combat is not played against the clock"
      with preset combat_simple, format = timed
      refused because "Only Bataille is played against the clock"

    example "Three players cannot play Combat"
      with mode = combat, players = 3
      refused because "two players"

    example "Bataille has no items"
      with items = yes
      refused because "belong to Combat"

    example "Guessing needs the reserve"
      with guessing = yes
      refused because "nothing to guess"

    example "A game to 21 has no final guess"
      with preset reserve, format = to_21
      refused because "before anyone could guess"

    example "A tennis match is won in two or three sets"
      with preset tennis, sets_to_win = 4
      refused because "2 to 3"


    # ---- Examples: Bataille Classique

    example "M3 M10 M17 The top cards are turned, and the higher family takes one point"
      given p1.hand holds "Faucheuse verte", "Citrouille violette"
      given p2.hand holds "Corbeau vert", "Rat vert"
      p1 does not see "Citrouille violette"
      run trick
      p1 is offered only "Turn over the top card"
      play on
      expect p1.tricks == 0 and p2.tricks == 1 and p1.hand == ["Faucheuse verte"]
      p1 reads "turns over Rat vert", "Player 2 takes the trick"

    example "M3 M4 Equal families start a battle, and the new visible cards settle it"
      with score = butin
      given p1.hand holds "Corbeau vert", "Citrouille verte", "Fantôme bleu"
      given p2.hand holds "Rat violet", "Faucheuse violette", "Fantôme orange"
      run trick
      play on
      expect p1.tricks == 1 and p1.points == 6 and battles == 1
      p1 does not read "Faucheuse violette"
      p1 reads "are of equal rank", "Battle between", "lays one card face down, then Corbeau vert"
      p1 does not read "has the most motifs"

    example "M5 M19 Fantôme, then Rat: the hidden Fantôme violet wins six cards of Butin"
      with score = butin
      given p1.hand holds "Rat bleu", "Fantôme violet", "Fantôme bleu"
      given p2.hand holds "Rat violet", "Fantôme vert", "Fantôme orange"
      run play
      play on
      expect winners == p1 and score(p1) == 6 and score(p2) == 0
      p2 reads "The hidden cards are turned over", "reveals Fantôme violet", "Fantôme violet has the most motifs"
      p2 reads "adds 6 cards to their Butin"
      p1 sees "Butin: 6"

    example "M5 The hidden cards are compared by family before motifs, with no second battle"
      given p1.hand holds "Zombie vert", "Zombie bleu", "Rat violet", "Corbeau violet", "Fantôme orange"
      given p2.hand holds "Momie verte", "Momie bleue", "Rat bleu", "Vampire vert", "Fantôme bleu"
      run trick
      play on
      expect p2.tricks == 1 and count(p1.hand) == 2

    example "M6 Only those tied for the highest family fight the battle"
      with preset trois
      given p1.hand holds "Rat vert", "Zombie vert", "Fantôme bleu"
      given p2.hand holds "Corbeau vert", "Zombie bleu", "Fantôme vert"
      given p3.hand holds "Faucheuse verte", "Zombie orange", "Citrouille verte"
      run trick
      play on
      expect p2.tricks == 1 and count(p3.hand) == 2

    example "M6 Three Fantômes, then Rat, Rat and Citrouille: two turn their hidden cards, for nine cards of Butin"
      with preset trois, score = butin
      given p1.hand holds "Rat vert", "Zombie vert", "Fantôme vert"
      given p2.hand holds "Rat bleu", "Momie verte", "Fantôme bleu"
      given p3.hand holds "Citrouille verte", "Faucheuse verte", "Fantôme orange"
      run trick
      play on
      expect p2.points == 9
      p1 does not read "Faucheuse verte"

    example "hidden_shown = yes: the hidden cards are shown after any battle"
      with hidden_shown = yes
      given p1.hand holds "Corbeau vert", "Citrouille verte", "Fantôme bleu"
      given p2.hand holds "Rat violet", "Faucheuse violette", "Fantôme orange"
      run trick
      play on
      p1 reads "Faucheuse violette"

    example "short_battle: with too few cards for a battle, motifs decide"
      given p1.hand holds "Faucheuse verte", "Rat vert"
      given p2.hand holds "Citrouille verte", "Rat bleu"
      run trick
      play on
      expect p2.tricks == 1 and count(p1.hand) == 1
      p1 reads "too few cards left for a battle"

    example "short_battle = trick_is_void: with too few cards for a battle, nobody scores"
      with short_battle = trick_is_void
      given p1.hand holds "Rat vert"
      given p2.hand holds "Rat bleu"
      run trick
      play on
      expect players.tricks == [0, 0] and count(spent_cards) == 2
      p1 reads "Nobody takes the trick"

    example "uneven_piles: two players go on when the third has no card"
      with preset trois
      given p1.hand holds "Rat vert"
      given p2.hand holds "Corbeau vert"
      run play
      play on
      expect winners == p2

    example "uneven_piles = first_empty_ends: the first empty pile ends the game"
      with preset trois, uneven_piles = first_empty_ends
      given p1.hand holds "Rat vert"
      given p2.hand holds "Corbeau vert"
      run play
      expect game_over and p2.tricks == 0


    # ---- Examples: Avancée, triangles, overtaking and the special cards

    example "M7 M10 In Avancée, Rat vert beats Citrouille violette"
      with preset avancee
      given p1.hand holds "Citrouille violette"
      given p2.hand holds "Rat vert"
      run trick
      play on
      expect p2.tricks == 1

    example "M7 In one family, more motifs wins at once"
      with preset avancee
      given p1.hand holds "Faucheuse verte", "Faucheuse bleue", "Fantôme bleu"
      given p2.hand holds "Rat vert", "Rat bleu", "Fantôme orange"
      run trick
      play on
      expect p2.tricks == 1 and count(p1.hand) == 2
      p1 reads "more motifs wins"

    example "M8 An attack triangle strikes its exact target before the comparison"
      with preset avancee, triangles = yes
      given p1.hand holds "Citrouille verte", "Citrouille verte"
      given p2.hand holds "Faucheuse orange", "Faucheuse violette"
      run trick
      play on
      expect p1.tricks == 1 and "Faucheuse violette".rank == 12
      run trick
      play on
      expect p2.tricks == 1
      p2 reads "Citrouille verte strikes Faucheuse violette"

    example "M8 Triangles do not join Classique"
      with triangles = yes
      refused because "Bataille Avancée"

    example "M9 M10 Citrouille violette overtakes Rat vert"
      with preset overtaking
      given p1.hand holds "Citrouille violette"
      given p2.hand holds "Rat vert"
      run trick
      play on
      expect p1.tricks == 1
      p2 reads "overtakes"

    example "M9 Citrouille violette overtakes six cards; Rat violet and Corbeau orange still beat it"
      with preset overtaking
      given create whole_deck in stock
      given move stock where it.rank > 1 and "Citrouille violette" beats it by strength to spent_cards
      expect spent_cards == ["Rat vert", "Rat bleu", "Rat orange", "Corbeau vert", "Corbeau bleu", "Araignée verte"]
      expect "Rat violet" beats "Citrouille violette" by strength
      expect "Corbeau orange" beats "Citrouille violette" by strength
      expect "Rat violet" beats "Rat orange" by strength and "Faucheuse verte" beats "Rat violet" by strength

    example "overtaking_rule: every card overtakes by rank plus motifs"
      with preset overtaking
      given stock holds "Rat violet", "Corbeau vert"
      expect best(stock by strength) == ["Rat violet"]

    example "M9 overtaking_rule = stated_pairs: only Citrouille violette overtakes, and rank settles a circle"
      with preset overtaking, overtaking_rule = stated_pairs
      given stock holds "Citrouille violette", "Araignée verte", "Rat violet"
      expect "Citrouille violette" beats "Araignée verte" by strength and "Araignée verte" beats "Rat violet" by strength
      expect best(stock by strength) == ["Araignée verte"]
      given stock holds "Rat orange"
      expect "Rat violet" beats "Rat orange" by strength

    example "special_cards: Chasseur beats a great monster, and loses to a lesser one"
      with specials = yes
      given p1.hand holds "Chasseur", "Chasseur"
      given p2.hand holds "Fantôme vert", "Sorcière verte"
      run trick
      play on
      expect p1.tricks == 1
      run trick
      play on
      expect p2.tricks == 1
      p2 reads "Chasseur hunts monsters of rank 9 or more"

    example "special_cards: Chat noir beats a lesser monster, and loses to a great one"
      with specials = yes
      given p1.hand holds "Chat noir", "Chat noir"
      given p2.hand holds "Fantôme vert", "Zombie violet"
      run trick
      play on
      expect p1.tricks == 1
      run trick
      play on
      expect p2.tricks == 1

    example "special_cards: Lanterne beats a monster with few motifs, and loses to one with more"
      with specials = yes
      given p1.hand holds "Lanterne", "Lanterne"
      given p2.hand holds "Rat orange", "Faucheuse bleue"
      run trick
      play on
      expect p1.tricks == 1
      run trick
      play on
      expect p2.tricks == 1
      p2 reads "Lanterne dazzles monsters with 2 motifs or fewer"

    example "special_cards: Épouvantail wins only from behind"
      with specials = yes
      given p1.hand holds "Épouvantail", "Épouvantail"
      given p2.hand holds "Faucheuse violette", "Citrouille verte"
      run trick
      play on
      expect p2.tricks == 1
      run trick
      play on
      expect p1.tricks == 1
      p2 reads "Épouvantail comes to life"

    example "special_cards = plain: they have no power, and rank below Citrouille"
      with specials = yes, special_cards = plain
      given p1.hand holds "Lanterne", "Lanterne"
      given p2.hand holds "Chasseur", "Citrouille verte"
      run play
      play on
      expect p2.tricks == 2


    # ---- Examples: secret choice and the reserve

    example "M11 Cards are chosen in secret, shown together, and leave the hand for good"
      with preset avancee, choice = secret
      given p1.hand holds "Vampire vert", "Rat vert"
      given p2.hand holds "Corbeau vert", "Faucheuse verte"
      run trick
      p1 sees "Rat vert"
      p1 chooses "Vampire vert"
      p2 does not see "Vampire vert"
      p2 does not read "Vampire vert"
      p2 chooses "Corbeau vert"
      expect p1.tricks == 1 and p1.hand == ["Rat vert"]
      p2 reads "plays Vampire vert"

    example "M11 A hand that is chosen from is sorted by rank"
      with choice = secret
      run setup
      expect p1.hand.rank == sorted(p1.hand.rank by it)

    example "battle_cards: the two cards of a battle are chosen from the hand"
      with choice = secret
      given p1.hand holds "Rat vert", "Vampire vert", "Citrouille verte"
      given p2.hand holds "Rat bleu", "Faucheuse verte", "Corbeau vert"
      run trick
      p1 chooses "Rat vert"
      p2 chooses "Rat bleu"
      p1 chooses "Citrouille verte", "Vampire vert"
      p2 chooses "Faucheuse verte", "Corbeau vert"
      expect p1.tricks == 1
      p1 does not read "Faucheuse verte"
      expect empty(players.hand)

    example "battle_cards = drawn_at_random: nobody is asked for the cards of a battle"
      with choice = secret, battle_cards = drawn_at_random
      given p1.hand holds "Rat vert", "Vampire vert", "Vampire bleu"
      given p2.hand holds "Rat bleu", "Corbeau bleu", "Corbeau vert"
      run trick
      p1 chooses "Rat vert"
      p2 chooses "Rat bleu"
      p1 is not asked
      expect p1.tricks == 1 and empty(players.hand)

    example "M12 Eight cards are set aside, and each player gets 20"
      with preset reserve
      run setup
      expect count(unknown_reserve) == 8 and count(p1.hand) == 20 and count(p2.hand) == 20
      expect count(distinct(unknown_reserve.family)) > 2

    example "M12 With the special cards, each player gets 22"
      with preset reserve, specials = yes
      run setup
      expect count(unknown_reserve) == 8 and count(p1.hand) == 22 and count(p2.hand) == 22

    example "M12 Nobody sees the reserve"
      with preset reserve
      given unknown_reserve holds "Rat vert"
      p1 does not see "Rat vert"
      p2 does not see "Rat vert"

    example "M12 Without guessing, the game ends with the last trick"
      with reserve = yes
      given unknown_reserve holds "Zombie vert"
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Rat vert"
      run play
      play on
      expect winners == p1 and unknown_reserve == ["Zombie vert"]

    example "M12 The reserve is for two players"
      with reserve = yes, players = 3
      refused because "two players"

    example "M13 Each names eight cards in secret, and the player with more tricks takes theirs first"
      with preset reserve
      given unknown_reserve holds "Rat vert", "Rat bleu", "Zombie vert"
      given p2.tricks = 1
      run play
      p1 chooses "Rat vert", "Zombie vert", "Momie verte", "Momie bleue", "Momie orange", "Momie violette"
      p1 chooses "Vampire vert", "Vampire bleu"
      p2 does not read "Zombie vert"
      p2 chooses "Rat vert", "Rat bleu", "Momie verte", "Momie bleue", "Momie orange", "Momie violette"
      p2 chooses "Vampire vert", "Vampire bleu"
      expect p2.recovered_cards == ["Rat vert", "Rat bleu"] and p1.recovered_cards == ["Zombie vert"]
      expect score(p1) == 1 and score(p2) == 3
      p1 reads "Player 2 has priority, with more tricks", "guessed 2 of the eight"

    example "M14 The unguessed cards go to the better guesser, counting a card that the rival took first"
      with preset reserve
      given unknown_reserve holds "Rat vert", "Rat bleu", "Zombie vert"
      given p1.tricks = 1
      given p1.guesses = ["Rat vert"]
      given p2.guesses = ["Rat vert", "Rat bleu"]
      run share_the_reserve
      expect p2.recovered_cards == ["Rat bleu", "Zombie vert"]
      p1 reads "go to Player 2, who guessed better"

    example "M14 right_guesses = no: one card each is level, so the winner on tricks takes the rest"
      with preset reserve, right_guesses = no
      given unknown_reserve holds "Rat vert", "Rat bleu", "Zombie vert"
      given p1.tricks = 1
      given p1.guesses = ["Rat vert"]
      given p2.guesses = ["Rat vert", "Rat bleu"]
      run share_the_reserve
      expect p1.recovered_cards == ["Rat vert", "Zombie vert"]

    example "M14 M15 At equal tricks and equal guesses, whoever won their last trick first has priority"
      with preset reserve, choice = blind
      given unknown_reserve holds "Rat vert", "Zombie vert"
      given p1.hand holds "Faucheuse verte", "Citrouille verte"
      given p2.hand holds "Corbeau vert", "Corbeau bleu"
      given p1.guesses = ["Rat vert"]
      given p2.guesses = ["Rat vert"]
      run match
      play on
      run share_the_reserve
      expect players.tricks == [1, 1] and p2.recovered_cards == ["Rat vert", "Zombie vert"]
      p1 reads "has priority, having won their last trick first", "go to Player 2, who has priority"

    example "M16 The played cards cannot be looked up while guessing"
      with preset reserve
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Corbeau vert"
      run play
      p1 chooses "Vampire vert"
      p2 chooses "Corbeau vert"
      p1 reads "your own notes"
      p1 does not read "Corbeau vert"
      p1 does not see "Corbeau vert"
      expect p1.tricks == 1

    example "guess_score: under card values, cards from the reserve score their values"
      with preset reserve, score = values
      given unknown_reserve holds "Rat bleu", "Faucheuse violette"
      given p1.tricks = 1
      run share_the_reserve
      expect score(p1) == 20

    example "guess_score = tie_break: cards from the reserve only part equal scores"
      with preset reserve, guess_score = tie_break
      given unknown_reserve holds "Rat bleu"
      given p2.guesses = ["Rat bleu"]
      run share_the_reserve
      run end
      expect score(p2) == 0 and winners == p2

    example "guess_score = tie_break: the reserve does not make up for a trick"
      with preset reserve, guess_score = tie_break
      given unknown_reserve holds "Rat bleu", "Rat vert"
      given p1.tricks = 1
      given p2.guesses = ["Rat bleu", "Rat vert"]
      run share_the_reserve
      run end
      expect winners == p1


    # ---- Examples: scoring and formats

    example "M18 Faucheuse violette over Loup-garou violet scores 31, which beats two small tricks"
      with preset avancee, score = values
      given p1.hand holds "Citrouille verte", "Citrouille bleue", "Faucheuse violette"
      given p2.hand holds "Rat vert", "Rat bleu", "Loup-garou violet"
      run play
      play on
      expect score(p1) == 31 and score(p2) == 12 and p2.tricks == 2 and winners == p1
      p2 reads "scores 31"
      p1 sees "Card values: 31"

    example "M18 A special card is worth 10"
      with score = values, specials = yes
      given p1.hand holds "Chasseur"
      given p2.hand holds "Rat bleu"
      run trick
      play on
      expect p2.points == 14

    example "M18 Card values are for two players"
      with preset trois, score = values
      refused because "two players only"

    example "battle_value: after a battle, the pair that settled it counts"
      with score = values
      given p1.hand holds "Corbeau vert", "Citrouille verte", "Fantôme bleu"
      given p2.hand holds "Rat vert", "Citrouille bleue", "Fantôme orange"
      run trick
      play on
      expect p1.points == 4 + 3

    example "battle_value = opening_pair: after a battle, the first two cards count"
      with score = values, battle_value = opening_pair
      given p1.hand holds "Corbeau vert", "Citrouille verte", "Fantôme bleu"
      given p2.hand holds "Rat vert", "Citrouille bleue", "Fantôme orange"
      run trick
      play on
      expect p1.points == 10 + 11

    example "battle_value = every_card: after a battle, all six cards count"
      with score = values, battle_value = every_card
      given p1.hand holds "Corbeau vert", "Citrouille verte", "Fantôme bleu"
      given p2.hand holds "Rat vert", "Citrouille bleue", "Fantôme orange"
      run trick
      play on
      expect p1.points == 4 + 3 + 2 + 3 + 10 + 11

    example "M19 For two players in Avancée, Butin is twice the tricks and the same player wins"
      with preset avancee, score = butin
      run setup
      run play
      play on
      expect score(p1) == 2 * p1.tricks and score(p2) == 2 * p2.tricks and p1.tricks + p2.tricks == 24
      expect winners == best(players by it.tricks)

    example "game_tie: equal scores share the win"
      given p1.hand holds "Faucheuse verte", "Citrouille verte"
      given p2.hand holds "Corbeau vert", "Corbeau bleu"
      run play
      play on
      expect winners == [p1, p2]

    example "game_tie = earlier_last_trick: whoever won their last trick first wins a tie"
      with game_tie = earlier_last_trick
      given p1.hand holds "Faucheuse verte", "Citrouille verte"
      given p2.hand holds "Corbeau vert", "Corbeau bleu"
      run play
      play on
      expect winners == p2

    example "M20 At the bell, the trick is finished and the chosen score decides"
      with preset timed, score = butin
      given p1.hand holds "Faucheuse verte", "Faucheuse bleue", "Citrouille verte"
      given p2.hand holds "Rat vert", "Rat bleu", "Corbeau vert"
      run play
      given clock = 600
      play on
      expect winners == p2 and score(p2) == 2 and count(p1.hand) == 2
      p1 reads "The bell rings"
      p1 sees "Seconds left: 0"

    example "timed_empty: the game ends when the cards run out before the bell"
      with preset timed, confrontation = avancée
      run setup
      run play
      play on
      expect sum(players.tricks) == 24
      p1 reads "run out before the bell"

    example "timed_empty = dealt_again: play goes on to the bell, at ten seconds a trick"
      with preset timed, confrontation = avancée, timed_empty = dealt_again
      run setup
      run play
      play on
      expect sum(players.tricks) == 60

    example "M21 21 to 19 ends the game"
      with preset to_21
      given p1.tricks = 20
      given p2.tricks = 19
      given p1.hand holds "Vampire vert", "Vampire bleu"
      given p2.hand holds "Rat vert", "Rat bleu"
      run play
      play on
      expect winners == p1 and players.tricks == [21, 19]
      p2 reads "reached 21 with a lead of two"

    example "M21 21 to 20 goes on, and 22 to 20 ends the game"
      with preset to_21
      given p1.tricks = 20
      given p2.tricks = 20
      given p1.hand holds "Vampire vert", "Vampire bleu", "Vampire orange"
      given p2.hand holds "Rat vert", "Rat bleu", "Rat orange"
      run play
      play on
      expect winners == p1 and players.tricks == [22, 20]

    example "M21 A game to 21 counts tricks, not Butin"
      with preset to_21, score = butin
      refused because "counts tricks"

    example "redeal: when the cards run out before 21, they are dealt again"
      with preset to_21
      given create whole_deck in spent_cards
      run play
      expect not game_over and count(p1.hand) == 24 and count(p2.hand) == 24
      p1 reads "gathered and dealt again"

    example "redeal = leader_wins: when the cards run out before 21, the leader wins"
      with preset to_21, redeal = leader_wins
      given p1.hand holds "Rat vert"
      given p2.hand holds "Vampire vert"
      run play
      play on
      expect winners == p2 and p2.tricks == 1

    example "M22 The sixth game wins the set, and the second set the match"
      with preset tennis
      given p1.sets = 1
      given p1.games = 4
      given p2.games = 5
      given p1.hand holds "Vampire vert", "Vampire bleu", "Vampire orange"
      given p2.hand holds "Rat vert", "Rat bleu", "Rat orange"
      run play
      play on
      expect winners == p1 and players.sets == [2, 0] and p1.tricks == 2
      p2 reads "Game and set to Player 1"

    example "M22 set_redeal: in a match to three sets, the second leads to a fresh deal"
      with preset tennis, sets_to_win = 3, choice = secret
      given p1.sets = 1
      given p1.games = 5
      given p1.hand holds "Vampire vert", "Vampire bleu"
      given p2.hand holds "Rat vert", "Rat bleu"
      run play
      p1 chooses "Vampire vert"
      p2 chooses "Rat vert"
      expect not game_over and p1.sets == 2 and p1.games == 0 and count(p1.hand) == 2

    example "set_redeal = when_empty: the next set starts with the cards that are left"
      with preset tennis, set_redeal = when_empty, choice = secret
      given p1.games = 5
      given p1.hand holds "Vampire vert", "Vampire bleu"
      given p2.hand holds "Rat vert", "Rat bleu"
      run play
      p1 chooses "Vampire vert"
      p2 chooses "Rat vert"
      expect p1.sets == 1 and p1.hand == ["Vampire bleu"]

    example "set_redeal: the cards still in hand are shuffled in with those that were played"
      with preset tennis
      given create whole_deck in p1.hand
      run deal_again
      expect count(p1.hand) == 24 and count(p2.hand) == 24

    example "M22 Between teams, six games all does not end the set"
      with preset tennis, players = 4
      given for each player: me.games = 6
      expect not any(players where it.has_set)

    example "redeal = leader_wins: at equal sets, the games of the unfinished set decide"
      with preset tennis, redeal = leader_wins
      given p1.hand holds "Rat vert"
      given p2.hand holds "Vampire vert"
      run play
      play on
      expect winners == p2 and players.sets == [0, 0]

    example "game_tie = earlier_last_trick: at equal sets and games, whoever won their last trick first wins"
      with preset tennis, redeal = leader_wins, game_tie = earlier_last_trick
      given p1.hand holds "Faucheuse verte", "Citrouille verte"
      given p2.hand holds "Corbeau vert", "Corbeau bleu"
      run play
      play on
      expect winners == p2


    # ---- Examples: Duo and Trio. Odd seats play against even seats.

    example "M24 In Duo, each player gets 12 cards"
      with preset duo
      run setup
      expect each(players by count(it.hand)) == [12, 12, 12, 12]

    example "M24 A team that wins both duels wins the round"
      with preset duo
      given p1.hand holds "Rat vert"
      given p2.hand holds "Corbeau vert"
      given p3.hand holds "Vampire vert"
      given p4.hand holds "Faucheuse verte"
      run play
      play on
      expect players.tricks == [0, 1, 0, 1] and winners == [p2, p4]
      expect empty(players.played) and count(spent_cards) == 4
      p1 reads "Player 2 wins the duel", "wins the round"

    example "M24 At one duel each, the two winning cards are compared"
      with preset duo
      given p1.hand holds "Corbeau violet"
      given p2.hand holds "Rat vert"
      given p3.hand holds "Zombie vert"
      given p4.hand holds "Momie verte"
      run trick
      play on
      expect players.tricks == [0, 1, 0, 1]
      p1 reads "One duel each"

    example "duo_decider: motifs part two winning cards of one family"
      with preset duo
      given p1.hand holds "Momie verte"
      given p2.hand holds "Rat vert"
      given p3.hand holds "Rat bleu"
      given p4.hand holds "Momie bleue"
      run trick
      play on
      expect players.tricks == [0, 1, 0, 1]
      p1 reads "Momie bleue has the most motifs"

    example "duo_decider = nobody_scores: two winning cards of one family cancel out"
      with preset duo, duo_decider = nobody_scores
      given p1.hand holds "Momie verte"
      given p2.hand holds "Rat vert"
      given p3.hand holds "Rat bleu"
      given p4.hand holds "Momie bleue"
      run trick
      play on
      expect players.tricks == [0, 0, 0, 0]
      p1 reads "Neither team wins the round"

    example "team_pairs: the same players duel in every round"
      with preset duo, team_win = by_duels
      given p1.hand holds "Corbeau vert", "Corbeau bleu"
      given p2.hand holds "Rat vert", "Rat bleu"
      given p3.hand holds "Vampire vert", "Vampire bleu"
      given p4.hand holds "Momie verte", "Momie bleue"
      run play
      play on
      expect players.tricks == [4, 0, 4, 0]

    example "team_pairs = rotating, team_win = by_duels: the pairs change each round, and each duel is a trick"
      with preset duo, team_pairs = rotating, team_win = by_duels
      given p1.hand holds "Corbeau vert", "Corbeau bleu"
      given p2.hand holds "Rat vert", "Rat bleu"
      given p3.hand holds "Vampire vert", "Vampire bleu"
      given p4.hand holds "Momie verte", "Momie bleue"
      run play
      play on
      expect players.tricks == [3, 1, 3, 1]

    example "team_battle: a tied duel is fought in full, and the first empty pile ends the deal"
      with preset duo
      given p1.hand holds "Faucheuse verte", "Zombie vert", "Momie verte"
      given p2.hand holds "Citrouille verte", "Zombie bleu", "Momie bleue"
      given p3.hand holds "Vampire vert", "Vampire bleu", "Rat vert"
      given p4.hand holds "Fantôme vert", "Fantôme bleu", "Corbeau vert"
      run play
      play on
      expect winners == [p1, p3] and count(p3.hand) == 2

    example "team_battle = motifs_at_once: a tied duel takes no more cards"
      with preset duo, team_battle = motifs_at_once
      given p1.hand holds "Faucheuse verte", "Zombie vert", "Momie verte"
      given p2.hand holds "Citrouille verte", "Zombie bleu", "Momie bleue"
      given p3.hand holds "Rat vert"
      given p4.hand holds "Corbeau vert"
      run trick
      play on
      expect p2.tricks == 1 and count(p1.hand) == 2

    example "short_battle = trick_is_void: a void duel counts for neither team, and the other one wins the round"
      with preset duo, short_battle = trick_is_void
      given p1.hand holds "Momie verte"
      given p2.hand holds "Momie bleue"
      given p3.hand holds "Rat vert"
      given p4.hand holds "Corbeau vert"
      run trick
      play on
      expect players.tricks == [0, 1, 0, 1]

    example "M25 In Trio, each player gets 8 cards"
      with preset trio
      run setup
      expect each(players by count(it.hand)) == [8, 8, 8, 8, 8, 8]

    example "M25 Two duels out of three win the round, even against the best card"
      with preset trio
      given p1.hand holds "Faucheuse violette"
      given p2.hand holds "Rat vert"
      given p3.hand holds "Rat bleu"
      given p4.hand holds "Corbeau vert"
      given p5.hand holds "Rat orange"
      given p6.hand holds "Corbeau bleu"
      run trick
      play on
      expect players.tricks == [0, 1, 0, 1, 0, 1]

    example "team_pairs = rotating: in Trio, you first duel the rival on your left, and then the next one along"
      with preset trio, team_pairs = rotating
      expect p1.opponent == p2
      given for each player: create "Rat vert" in me.hand
      run trick
      play on
      expect p1.opponent == p4


    # ---- Examples: Families

    example "M26 A player who has the card gives it, and you go again"
      with preset families
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Vampire violet", "Rat vert"
      run turn as p1
      p1 chooses "Vampire violet", p2
      expect "Vampire violet" in p1.hand and p2.hand == ["Rat vert"]
      p1 is offered only "Vampire bleu", "Vampire orange"
      p2 reads "Do you have Vampire violet?", "reveals Vampire violet", "goes again"

    example "M26 A full family is laid down"
      with preset families
      given p1.hand holds "Vampire vert", "Vampire bleu", "Vampire orange", "Rat bleu"
      given p2.hand holds "Vampire violet", "Rat vert"
      run turn as p1
      p1 chooses "Vampire violet", p2
      expect count(p1.laid_families) == 1 and p1.hand == ["Rat bleu"]
      p2 reads "has all four colours of Vampire"

    example "M26 A family that has been laid down cannot be asked for"
      with preset families, families_ask = no
      given p2.laid_families holds "Rat vert", "Rat bleu", "Rat orange", "Rat violet"
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Zombie vert"
      run turn as p1
      p1 is refused "Rat vert" because "laid down"

    example "M26 A player with no card cannot be asked"
      with preset families, players = 3
      given p1.hand holds "Vampire vert"
      given p3.hand holds "Rat vert"
      run turn as p1
      p1 chooses "Vampire violet"
      p1 is offered only p3

    example "families_deal: six cards each, and a stock"
      with preset families, players = 3
      run setup
      expect count(p1.hand) == 6 and count(stock) == 30
      expect count(distinct(players.hand.family)) > 5

    example "families_deal = all_cards: there is no stock"
      with preset families, players = 3, families_deal = all_cards
      run setup
      expect count(p1.hand) == 16 and empty(stock)

    example "families_ask = no: you may ask for a family that you do not hold"
      with preset families, families_ask = no
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Rat vert"
      run turn as p1
      p1 is offered "Rat vert"
      p1 is not offered "Vampire vert"

    example "families_miss: after a miss you draw, and the turn passes"
      with preset families
      given stock holds "Vampire violet"
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Rat vert"
      run turn as p1
      p1 chooses "Vampire violet", p2
      expect "Vampire violet" in p1.hand
      p1 is not asked
      p2 reads "does not have it"

    example "families_miss = lucky_draw: drawing the card that you asked for lets you go again"
      with preset families, families_miss = lucky_draw
      given stock holds "Vampire violet"
      given p1.hand holds "Vampire vert"
      given p2.hand holds "Rat vert"
      run turn as p1
      p1 chooses "Vampire violet", p2
      p1 is offered only "Vampire bleu", "Vampire orange"
      p2 reads "reveals Vampire violet", "A lucky draw"

    example "families_miss: a miss draws one card, which may complete a family, and the hand stays sorted"
      with preset families
      given stock holds "Zombie vert", "Rat violet"
      given p1.hand holds "Vampire vert", "Rat vert", "Rat bleu", "Rat orange", "Corbeau vert"
      given p2.hand holds "Momie verte"
      run turn as p1
      p1 chooses "Vampire violet", p2
      expect count(p1.laid_families) == 1 and p1.hand == ["Corbeau vert", "Vampire vert"] and stock == ["Zombie vert"]

    example "In Families, an empty hand draws before asking"
      with preset families
      given stock holds "Vampire violet"
      given p2.hand holds "Rat vert"
      run turn as p1
      p1 is offered only "Vampire vert", "Vampire bleu", "Vampire orange"

    example "In Families, a player with no card and no stock is skipped"
      with preset families, families_ask = no
      given p2.hand holds "Rat vert"
      run turn as p1
      p1 is not asked

    example "In Families, a player with nobody to ask draws one card, and the turn passes"
      with preset families
      given stock holds "Zombie vert", "Momie verte"
      given p1.hand holds "Rat vert"
      run turn as p1
      p1 is not asked
      expect p1.hand == ["Rat vert", "Momie verte"] and stock == ["Zombie vert"]

    example "families_win: all twelve families are laid down, and the most wins"
      with preset families
      run setup
      run play
      play on
      expect count(players.laid_families) == 12 and winners == best(players by count(it.laid_families))

    example "families_win = first_to_three: the third family ends the game"
      with preset families, families_win = first_to_three
      given create (every Monster where it.rank <= 3) in p2.hand
      given p1.hand holds "Vampire vert"
      given stock holds "Vampire bleu"
      run play
      expect winners == p2


    # ---- Examples: Poker

    example "M27 Two hidden cards each, then the flop, the turn and the river"
      with preset poker
      run setup
      run play
      expect count(p1.hand) == 2 and count(p2.hand) == 2 and empty(common_cards) and count(stock) == 44
      p1 chooses "Ready"
      p2 chooses "Ready"
      expect count(common_cards) == 3
      p1 chooses "Ready"
      p2 chooses "Ready"
      expect count(common_cards) == 4
      play on
      expect count(common_cards) == 5 and game_over
      expect count(distinct((players.hand + common_cards).family)) > 3 and sum(players.deals_won) >= 1
      p1 reads "Here is the flop"

    example "M27 The best five of seven win: a flush of one colour beats three of a family"
      with preset poker
      given common_cards holds "Rat vert", "Zombie vert", "Vampire vert", "Momie bleue", "Corbeau orange"
      given p1.hand holds "Vampire bleu", "Vampire orange"
      given p2.hand holds "Citrouille verte", "Fantôme vert"
      p1 does not see "Fantôme vert"
      run showdown
      expect p1.best_hand is Three_of_a_kind and p2.best_hand is Flush and players.deals_won == [0, 1]
      p1 reads "reveals Citrouille verte", "has Flush", "wins the deal, with the best kind of hand"
      p1 sees "Best hand: Three of a kind"

    example "M27 Between two pairs, the higher one wins"
      with preset poker, players = 3
      given common_cards holds "Rat vert", "Zombie bleu", "Vampire orange", "Momie bleue", "Corbeau orange"
      given p1.hand holds "Faucheuse verte", "Faucheuse bleue"
      given p2.hand holds "Citrouille verte", "Citrouille bleue"
      given p3.hand holds "Citrouille orange", "Loup-garou vert"
      run showdown
      expect p1.best_hand is Pair and p2.best_hand is Pair and players.deals_won == [1, 0, 0]
      p1 reads "with better cards in the same kind of hand"

    example "M27 All the cards go back into the stock between two deals"
      with preset poker, deals = 2
      run setup
      run play
      play on
      expect count(p1.hand) == 2 and count(common_cards) == 5 and count(stock) == 39

    example "poker_order: a straight flush beats four of a kind, which beats a full house, which beats two pairs"
      with preset poker, players = 4
      given common_cards holds "Rat vert", "Corbeau vert", "Araignée verte", "Vampire bleu", "Vampire orange"
      given p1.hand holds "Squelette vert", "Zombie vert"
      given p2.hand holds "Vampire vert", "Vampire violet"
      given p3.hand holds "Rat bleu", "Rat orange"
      given p4.hand holds "Corbeau bleu", "Momie bleue"
      expect p1.best_hand is Straight_flush and p2.best_hand is Four_of_a_kind
      expect p3.best_hand is Full_house and p4.best_hand is Two_pairs
      expect sorted(players by it.best_hand) == [p4, p3, p2, p1]

    example "M27 Poker leaves out the special cards"
      with preset poker, specials = yes
      refused because "special cards"

    example "M28 Faucheuse tops a straight, but does not start one"
      with preset poker
      given p1.hand holds "Faucheuse verte", "Citrouille bleue", "Rat orange", "Corbeau violet", "Araignée verte"
      given p2.hand holds "Fantôme vert", "Sorcière bleue", "Vampire orange", "Loup-garou violet", "Faucheuse bleue"
      expect p1.best_hand is High_card and p2.best_hand is Straight

    example "poker_order: equal hands share the deal"
      with preset poker
      given common_cards holds "Rat vert", "Zombie bleu", "Vampire orange", "Momie bleue", "Fantôme vert"
      given p1.hand holds "Faucheuse verte", "Faucheuse bleue"
      given p2.hand holds "Faucheuse orange", "Faucheuse violette"
      run showdown
      expect players.deals_won == [1, 1]
      p1 reads "level with another hand"

    example "poker_order = motifs_break_ties: motifs part equal hands"
      with preset poker, poker_order = motifs_break_ties
      given common_cards holds "Rat vert", "Zombie bleu", "Vampire orange", "Momie bleue", "Fantôme vert"
      given p1.hand holds "Faucheuse verte", "Faucheuse bleue"
      given p2.hand holds "Faucheuse orange", "Faucheuse violette"
      run showdown
      expect players.deals_won == [0, 1]


    # ---- Examples: Combat

    example "M29 Each player has 24 cards, five of them in hand, and 16 life"
      with preset combat_simple
      run setup
      expect all(players by count(it.hand) == 5 and count(it.pile) == 19 and it.life == 16)
      expect count(distinct(p1.pile.colour)) > 2

    example "M29 A fourth character cannot be deployed"
      with preset combat_simple
      given p1.field holds "Rat vert", "Rat bleu", "Rat orange"
      given p1.hand holds "Rat violet"
      run take deploy or pass as p1
      p1 is refused deploy because "three places"

    example "M30 A turn: ready, draw, deploy one character, attack, and the rival answers"
      with preset combat_simple
      given p1.field holds "Rat vert" with engaged = yes
      given p1.hand holds "Zombie vert"
      given p1.pile holds "Momie bleue"
      given p2.field holds "Corbeau vert"
      run turn as p1
      expect not "Rat vert".engaged
      p1 chooses deploy, "Momie bleue"
      p1 is offered only "Rat vert", "Momie bleue"
      p1 chooses "Momie bleue"
      p2 is offered only block, take_the_damage
      p2 reads "It is Player 1's turn", "Rat vert is available again", "Momie bleue attacks, and is engaged"
      p2 sees "State: engaged"

    example "M31 An unblocked Araignée orange deals 3"
      with preset combat_simple
      given p1.field holds "Araignée orange"
      run turn as p1
      p1 chooses "Araignée orange"
      p2 chooses take_the_damage
      expect p2.life == 13
      p2 reads "is not blocked, and deals 3 damage"

    example "M32 Sorcière verte blocks Araignée orange: both are discarded, and no life is lost"
      with preset combat_simple
      given p1.field holds "Araignée orange"
      given p2.field holds "Sorcière verte"
      run turn as p1
      p1 chooses "Araignée orange"
      p2 chooses block, "Sorcière verte"
      expect p1.discard == ["Araignée orange"] and p2.discard == ["Sorcière verte"] and p2.life == 16
      p1 reads "Sorcière verte has as many wounds as it can bear"
      p1 does not read "dead heat"

    example "M32 In one family more motifs wins, and the winner keeps its wound"
      with preset combat_simple
      given p1.field holds "Rat orange"
      given p2.field holds "Rat bleu"
      run turn as p1
      p1 chooses "Rat orange"
      p2 chooses block, "Rat bleu"
      expect p1.field == ["Rat orange"] and "Rat orange".wounds == 1 and p2.discard == ["Rat bleu"]

    example "M33 An attacker cannot block in the rival's turn"
      with preset combat_simple
      given p1.field holds "Rat vert"
      given p2.field holds "Zombie vert"
      run turn as p1
      p1 chooses "Rat vert"
      p2 chooses take_the_damage
      run turn as p2
      p2 chooses "Zombie vert"
      p1 is refused block because "engaged"

    example "M33 A player with no life left loses"
      with preset combat_simple, starting_life = 3
      given p1.field holds "Araignée orange"
      run play
      play on
      expect winners == p1 and p2.life == 0

    example "M33 A player with 1 life left plays on"
      with preset combat_simple, starting_life = 4
      given p1.field holds "Araignée orange"
      run turn as p1
      play on
      expect p2.life == 1 and not game_over

    example "must_attack = no: a player may hold back"
      with preset combat_simple, must_attack = no
      given p1.field holds "Rat vert"
      run turn as p1
      p1 is offered only attack, pass

    example "fresh_attack = no: a character cannot attack on arrival"
      with preset combat_simple, fresh_attack = no
      given p1.field holds "Rat vert"
      given p1.hand holds "Momie bleue"
      run turn as p1
      p1 chooses deploy, "Momie bleue"
      p1 is offered only "Rat vert"

    example "empty_deck: nothing is drawn, and after two idle turns more life wins"
      with preset combat_simple
      given p1.life = 5
      run play
      expect winners == p2 and players.life == [5, 16]
      p1 reads "Two turns have passed"

    example "empty_deck = lose_life: an empty pile costs 1 life a turn"
      with preset combat_simple, empty_deck = lose_life
      run turn as p1
      expect p1.life == 15
      p2 reads "has no card to draw"

    example "empty_deck = reshuffle: the discard becomes a new pile"
      with preset combat_simple, empty_deck = reshuffle
      given p1.discard holds "Rat vert", "Rat bleu"
      run turn as p1
      expect count(p1.hand) == 1 and count(p1.pile) == 1 and empty(p1.discard)

    example "empty_deck = lose_life: two idle turns end the game, once each player has lost 1 life"
      with preset combat_simple, empty_deck = lose_life
      run play
      expect game_over and players.life == [15, 15]

    example "empty_deck: a turn with a draw is not idle"
      with preset combat_simple
      given p1.pile holds "Rat vert"
      run turn as p1
      p1 chooses pass
      expect idle_turns == 0

    example "empty_deck = reshuffle: the discard waits until the pile is empty"
      with preset combat_simple, empty_deck = reshuffle
      given p1.pile holds "Zombie vert"
      given p1.discard holds "Rat vert"
      run draw_step as p1
      expect p1.hand == ["Zombie vert"] and p1.discard == ["Rat vert"]

    example "M34 Each player starts with the five items"
      with preset combat_tactique
      run setup
      expect count(p1.kit) == 5 and count(p2.kit) == 5

    example "M34 A character carries at most one item, and Faux adds to its damage"
      with preset combat_tactique
      given p1.field holds "Rat bleu"
      given p1.kit holds "Faux", "Masque"
      run turn as p1
      p1 chooses equip, "Faux", "Rat bleu"
      p1 chooses "Rat bleu"
      p2 chooses take_the_damage
      expect p2.life == 13
      run take equip or pass as p1
      p1 is refused equip because "already carries"

    example "M34 Masque raises its carrier's rank, and Linceul is lost with its carrier"
      with preset combat_tactique
      given p1.field holds "Rat bleu"
      given p2.field holds "Squelette vert"
      given "Rat bleu".gear holds "Masque"
      given "Squelette vert".gear holds "Linceul"
      run turn as p1
      p1 chooses "Rat bleu"
      p2 chooses block, "Squelette vert"
      expect p2.discard == ["Squelette vert"] and lost_items == ["Linceul"] and p1.field == ["Rat bleu"]

    example "M34 When Masque makes rank and motifs equal, the higher printed rank wins"
      with preset combat_tactique
      given p1.field holds "Zombie bleu"
      given p2.field holds "Rat bleu"
      given "Rat bleu".gear holds "Masque"
      run turn as p1
      p1 chooses "Zombie bleu"
      p2 chooses block, "Rat bleu"
      expect p2.discard == ["Rat bleu"] and p1.field == ["Zombie bleu"]
      p2 reads "on its printed rank"

    example "M34 Linceul lets Sorcière verte bear a wound"
      with preset combat_tactique
      given p1.field holds "Sorcière verte"
      given "Sorcière verte".gear holds "Linceul"
      run wound("Sorcière verte")
      expect p1.field == ["Sorcière verte"]

    example "M34 With Balai, an attacker stays available"
      with preset combat_tactique
      given p1.field holds "Rat bleu"
      given "Rat bleu".gear holds "Balai"
      run turn as p1
      play on
      expect p2.life == 14 and not "Rat bleu".engaged
      p2 reads "stays available, thanks to Balai"

    example "M34 With Sucreries, each attack gains 1 life"
      with preset combat_tactique
      given p1.field holds "Rat bleu"
      given "Rat bleu".gear holds "Sucreries"
      run turn as p1
      play on
      expect players.life == [17, 14]

    example "M35 The extension deals the special cards, 26 cards each"
      with preset combat_extension
      run setup
      expect count(p1.hand + p1.pile) == 26 and count((players.hand + players.pile) where it is Special) == 4

    example "M35 Attack triangles work in a block"
      with preset combat_extension
      given p1.field holds "Faucheuse violette"
      given p2.field holds "Citrouille verte"
      run turn as p1
      p1 chooses "Faucheuse violette"
      p2 chooses block, "Citrouille verte"
      expect p1.discard == ["Faucheuse violette"]

    example "M35 Only a small character can block Chat noir"
      with preset combat_extension
      given p1.field holds "Chat noir"
      given p2.field holds "Zombie vert", "Momie verte"
      run turn as p1
      p1 chooses "Chat noir"
      p2 chooses block
      p2 is offered only "Zombie vert"

    example "M35 Lanterne heals on arrival"
      with preset combat_extension
      given p1.hand holds "Lanterne"
      run turn as p1
      p1 chooses deploy, "Lanterne"
      expect p1.life == 18

    example "M35 Chasseur brings down a great monster"
      with preset combat_extension
      given p1.field holds "Chasseur"
      given p2.field holds "Faucheuse violette"
      run turn as p1
      p1 chooses "Chasseur"
      p2 chooses block, "Faucheuse violette"
      expect p2.discard == ["Faucheuse violette"] and p1.field == ["Chasseur"]

    example "M35 Épouvantail is stronger when it blocks"
      with preset combat_extension
      given p1.field holds "Vampire violet"
      given p2.field holds "Épouvantail"
      run turn as p1
      p1 chooses "Vampire violet"
      p2 chooses block, "Épouvantail"
      expect p1.discard == ["Vampire violet"] and p2.field == ["Épouvantail"]

    example "M35 Épouvantail is no stronger when it attacks"
      with preset combat_extension
      given p1.field holds "Épouvantail"
      given p2.field holds "Momie bleue"
      run turn as p1
      p1 chooses "Épouvantail"
      p2 chooses block, "Momie bleue"
      expect p1.discard == ["Épouvantail"]

    example "combat_specials: at equal rank and motifs, the blocker wins"
      with preset combat_extension
      given p1.field holds "Chasseur"
      given p2.field holds "Squelette bleu"
      run turn as p1
      p1 chooses "Chasseur"
      p2 chooses block, "Squelette bleu"
      expect p1.discard == ["Chasseur"] and p2.field == ["Squelette bleu"]
      p1 reads "A dead heat goes to the blocker"
files: {}
opening: [33, 45, 19, 36, 15, 36, 34, 11, 5, 1, 14, 12, 18, 13, 30, 0, 0, 6, 26, 27, 16, 22, 21, 18, 13, 6, 10, 4, 11, 14, 11, 9, 7, 6, 10, 6, 6, 9, 1, 0, 6, 4, 0, 3, 1, 0, 1]
moves:
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Lay one card face down and one face up", key: "option 1"}
- {player: 2, label: "Lay one card face down and one face up", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Lay one card face down and one face up", key: "option 1"}
- {player: 2, label: "Lay one card face down and one face up", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Lay one card face down and one face up", key: "option 1"}
- {player: 2, label: "Lay one card face down and one face up", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
- {player: 1, label: "Turn over the top card", key: "option 1"}
- {player: 2, label: "Turn over the top card", key: "option 1"}
move_count: 42

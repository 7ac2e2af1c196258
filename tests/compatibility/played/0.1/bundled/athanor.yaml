# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random", "random"]
seed: 1
preset: "quick"
options:
  "starting_stones": "3"
  "first_player": "at_random"
  "card_list": "tarot"
  "atouts": "a_family"
  "suite_rule": "one_family"
  "trinite_rule": "three_or_more"
  "wild_limit": "one"
  "card_points": "its_rank"
  "joker_points": "as_the_card"
  "discard_draw": "top_card"
  "interaction_turn": "part_of_laying"
  "steal_swap": "no"
  "bet_order": "clockwise"
  "may_fold": "yes"
  "spare_cards": "face_down"
  "low_ace": "low_only"
  "royal": "any_family"
  "poker_wilds": "jokers_wild"
  "solo_pair": "yes"
  "split_pot": "shared"
  "all_in": "stays_in"
  "nobody_left": "carry_or_draw"
  "after_four": "deal_again"
  "dry_stock": "deal_again"
rulebook:
  name: "athanor.rules"
  text: |2+
    game "Athanor"
      "Lay melds in the open until you are qualified, then force the Four: a poker showdown for Pierres de Clarté."
      "The last player who has any of these stones wins."
    players 2 to 6

    option starting_stones = 9 from 1 to 30
      "The number of stones that each player starts with. The stakes are small, so a full game is long."
      "With 9 stones, random games took on average 11,395 decisions for 2 players, 16,541 for 3, 29,841 for 4,"
      "36,674 for 5 and 64,714 for 6 (five games each, from seed 1)."
    option first_player = at_random or agreed
      "Who starts. If the table agrees on someone, the first seat is asked to name them."

    preset quick: starting_stones = 3
      "A short game, with 3 stones each."

    # Components

    ruling card_list = tarot or five_of_13
      "The text names five families and two Jokers, but no ranks or sizes, so both lists are invented. Which is nearer?"
      "Like a tarot pack, there may be four families of 14 and 22 Atouts. Or there may be five families of 13."

    # The colours and emblems are invented too.
    kind Family
      | name        | tarot_size | colour    | emblem |
      | Discours    | 14         | blue      | 💬     |
      | Pouvoirs    | 14         | red       | 👑     |
      | Psychés     | 14         | purple    | 🔮     |
      | Résistances | 14         | green     | 🏰     |
      | Atouts      | 22         | goldenrod | ⭐     |
      column size = it.tarot_size if card_list == tarot otherwise 13

    ruling atouts = a_family or wild_cards
      "The Atouts are called a playable family, yet they can be stolen like Jokers. Are they wild in melds?"

    cards Numbered: every family of Family, rank from 1 to 22 where it.rank <= it.family.size, named "{family} {rank}"
      column is_wild = it.family == Atouts and atouts == wild_cards
      look corner = "{it.rank}"

    cards Extra
      | name  | is_wild | copies |
      | Joker | yes     | 2      |
      look corner = "J"

    # A Joker has no family until it stands for a card in a meld.
    look colour = it.family.colour if it.family is not none
    look emoji = it.family.emblem if it.family is not none
    look emoji = "🎭"

    zone Four public
    zone stock hidden quiet stacked
    zone discard_pile public
    zone set_aside hidden quiet
    track pot = 0
    track turns_without_a_Four = 0 quiet

    each player
      zone hand private
      zone kept_cards private
      groups melds public
      track stones = starting_stones
      track has_laid = no until end of turn quiet
      track has_meddled = no until end of turn quiet  # Has added to a rival's meld, or stolen from one.
      display "Points": me.points
      display "Lacks": me.lack if not me.qualified
      display "Betting power": me.power if me.qualified

    value hand_limit = 9
    value points_to_qualify = 33

    # Melds

    ruling suite_rule = one_family or any_families
      "A Suite is never defined. It is taken to be three or more ranks in a row. Must they be of one family?"
    ruling trinite_rule = three_or_more or three_or_four
      "Nor is a Trinité. It is taken to be cards of one rank, in different families. Can it hold all five?"
    ruling wild_limit = one or any_number
      "How many wild cards can one meld hold?"

    pattern Suite
      "Three or more cards of one family, with ranks in a row. One of them may be a Joker."
      at least 3, run it.rank
      same it.family if suite_rule == one_family
      wild it.is_wild
      at most 1 wild if wild_limit == one

    pattern Trinité
      "Three or more cards of one rank, each of a different family. One of them may be a Joker."
      at least 3, same it.rank, different it.family
      at most 4 if trinite_rule == three_or_four
      wild it.is_wild
      at most 1 wild if wild_limit == one

    # Qualification

    ruling card_points = its_rank or at_most_10
      "What is a card worth in a meld: its rank, or its rank up to 10?"
    ruling joker_points = as_the_card or zero
      "What is a wild card worth in a meld: as much as the card that it stands for, or nothing?"

    value worth(card)
      "A card in a meld is worth its rank in points, and a Joker is worth the card that it stands for."
      0 if joker_points == zero and printed card.is_wild
      min(card.rank, 10) if card_points == at_most_10
      card.rank

    value points(player) = sum(cards(player.melds) by it.worth)
    value has_a_Suite(player) = any(player.melds where it is Suite)
    value qualified(player) = player.points >= points_to_qualify and player.has_a_Suite
    value power(player) = max(1, count(player.melds where it is Trinité))

    value lack(player)
      let missing = points_to_qualify - player.points
      let shortfall = "1 point" if missing == 1 otherwise "{missing} points"
      "a Suite" if missing <= 0
      shortfall if player.has_a_Suite
      "{shortfall} and a Suite"

    phase count_points(player)
      "You are qualified while your melds are worth at least 33 points and one of them is a Suite."
      if player.qualified: say "{player} has {player.points} points and a Suite, and is qualified."
      otherwise: say "{player} has {player.points} points, and lacks {player.lack} to qualify."

    # Set-up

    setup
      "Each player starts with 9 stones, or as many as the table has chosen. Everyone can see them."
      create every Numbered in stock
      create every Extra in stock
      deal_cards

    phase deal_cards
      "Each player gets 9 secret cards. The Four gets 3 cards face up and 2 face down, and one card opens the discard pile."
      move Four + discard_pile + set_aside to stock
      shuffle stock
      for each player
        move hand_limit - count(me.hand) from stock to me.hand
      move 3 from stock to Four
      move 2 from stock to Four face down
      move 1 from stock to discard_pile
      turns_without_a_Four = 0

    # The turn

    play
      let starter = random(players)
      if first_player == agreed
        as p1
          choose named_player from players "Who has the table agreed should start?"
          starter = named_player
      turns from starter
        turn

    phase turn
      "Draw a card, then either lay or discard. If you are qualified, you may then force the Four. Play goes clockwise."
      draw_card
      lay_or_discard
      turns_without_a_Four += 1
      if me.qualified: call_or_wait
      if stalled: break_the_stall

    ruling discard_draw = top_card or any_card
      "The discard pile is visible. Which of its cards can be drawn?"

    value drawable = top(discard_pile, 1) if discard_draw == top_card otherwise cards(discard_pile)

    phase draw_card
      "Take one card, from the stock or the discard pile. An empty stock is remade from all but the top discard, shuffled."
      tidy_hand
      if empty(stock) and count(discard_pile) > 1
        say "The stock is empty: the discards are shuffled to remake it, all but the top one."
        move discard_pile without top(discard_pile) to stock
        shuffle stock
      choose "Draw from the stock, or take a discard?"
        "The stock" if any(stock): move 1 from stock to me.hand
        card from drawable: move card to me.hand

    # Family by family, and by rank within each.
    event tidy_hand
      sort me.hand by it.rank
      sort me.hand by position(every Family, it.family)

    phase lay_or_discard
      "Either lay as much as you like, or discard one card: never both. You must end with 9 cards at most."
      repeat
        take lay or extend or extend_a_rival or steal_to_lay or steal_to_extend or discard or end_turn "{prompt_to_play}"

    value has_played = me.has_laid or me.has_meddled

    value prompt_to_play
      "Lay a card from your hand: you hold one too many." if not may_discard and count(me.hand) > hand_limit
      "Play on, or end your turn." if has_played
      "Lay or discard: one or the other."

    action lay(cards from me.hand forming Suite or Trinité "Lay which cards?")
      "Put a new Suite or Trinité from your hand on the table."
      move cards to new me.melds
      me.has_laid = yes
      count_points(me)

    action extend(meld from me.melds "Extend which meld?", card from me.hand joining meld "Add which card?")
      "Add a card to one of your own melds."
      move card to meld
      me.has_laid = yes
      count_points(me)

    ruling interaction_turn = part_of_laying or also_before_discard
      "Do adding to a rival's meld and stealing count as laying, or can a player do them and then discard?"

    value may_discard = not me.has_laid and (not me.has_meddled or interaction_turn == also_before_discard)

    action discard(card from me.hand "Discard which card?")
      "Put one card on the discard pile instead of laying."
      require may_discard "You have started to lay, and a turn is for laying or discarding, never both."
      move card to discard_pile
      end lay_or_discard

    action end_turn
      "Stop laying."
      require has_played "You must first lay or discard."
      require count(me.hand) <= hand_limit "You cannot end your turn with more than {hand_limit} cards."
      end lay_or_discard

    # Rivals' melds: adding a card and stealing one are all that is allowed.

    action extend_a_rival(meld from rivals.melds "Extend which meld?", card from me.hand joining meld "Add which card?")
      "Add a card to a rival's meld. It stays there, and counts for them."
      move card to meld
      me.has_meddled = yes
      count_points(meld.owner)

    value stealable(meld: zone) = meld where it is Joker or printed it.family == Atouts

    # The prize is the card that is stolen, and its zone is the rival's meld.
    value remains(prize: card) = prize.zone without prize
    value stands_without(prize: card) = remains(prize) forms prize.zone.pattern
    value fits_after_theft(card, prize: card) = (remains(prize) + card) forms prize.zone.pattern

    ruling steal_swap = no or yes
      "A theft must leave the meld legal. May the thief mend it, by putting a real card in the place of the stolen one?"

    value mends(card, prize: card)
      no if not steal_swap or card.is_wild or card.rank != prize.rank
      fits_after_theft(card, prize)

    value menders(prize: card, used: list of card) = (me.hand without used) where mends(it, prize)
    value stays_legal(prize: card, used: list of card) = stands_without(prize) or any(menders(prize, used))

    action steal_to_lay(
        meld from rivals.melds "Steal from which meld?",
        prize from stealable(meld) "Steal which card?",
        cards from me.hand forming Suite or Trinité with prize "Lay it with which cards?")
      "Take a Joker or an Atout from a rival's meld, and lay it at once in a new meld. The rival's meld must stay legal."
      require stays_legal(prize, cards) "The rival's meld would no longer be legal."
      theft(prize, cards)
      move cards + prize to new me.melds
      count_theft(meld.owner)

    # A thief who holds ten cards may be barred from discarding. So the theft must use a card from the hand, or leave
    # room for one in the rival's meld.
    value can_finish(prize: card, used: list of card)
      yes if count(me.hand without used) <= hand_limit or interaction_turn == also_before_discard
      any(me.hand where fits_after_theft(it, prize))

    action steal_to_extend(
        meld from rivals.melds "Steal from which meld?",
        prize from stealable(meld) "Steal which card?",
        own_meld from me.melds "Add it to which of your melds?",
        up to 2 cards from me.hand joining own_meld with prize "Add any cards from your hand with it?")
      "Take a Joker or an Atout from a rival's meld, and add it at once to one of yours. The rival's meld must stay legal."
      require stays_legal(prize, cards) "The rival's meld would no longer be legal."
      require can_finish(prize, cards) "You would be left with ten cards and no discard: first lay a card from your hand."
      theft(prize, cards)
      move cards + prize to own_meld
      count_theft(meld.owner)

    event theft(prize: card, used: list of card)
      say "{me} steals {prize} from {prize.owner}."
      me.has_meddled = yes
      if not stands_without(prize)
        choose card from menders(prize, used) "Put which card in its place?"
        move card to prize.zone

    phase count_theft(victim: player)
      "A theft changes the points of both players, and can leave its victim unqualified."
      count_points(me)
      count_points(victim)

    # The Four

    phase call_or_wait
      "At the end of their turn, a qualified player may force the Four."
      choose "You are qualified. Do you force the Four?"
        "Force the Four"
          say "{me} forces the Four."
          the_Four(me)
          next_deal
        "Not yet"

    ruling bet_order = clockwise or in_secret
      "How are folds and bets made: openly and clockwise from the caller, or secretly and all at once?"

    value can_take_part(player) = player.qualified and count(player.hand) >= 2

    phase the_Four(caller: player)
      "Only qualified players who can keep two cards may take part. The others, and those who fold, pay one stone each."
      Fours += 1
      for each player from me
        if not me.qualified: pay(1, "for not being qualified")
        otherwise if not me.can_take_part: pay(1, "and is folded, with no two cards to keep")
      knock_out
      betting(caller)
      showdown
      move players.kept_cards to set_aside
      knock_out

    phase betting(caller: player)
      "Folds and bets go clockwise from the caller. A player who folds with their last stone is out before the next speaks."
      if bet_order == in_secret
        together for each player in players where it.can_take_part
          bet_or_fold(caller)
        knock_out
      otherwise
        for each player from me
          if me.can_take_part: bet_or_fold(caller)
          knock_out

    ruling may_fold = yes or no
      "May a qualified player who has two cards choose to fold? The one who forced the Four never may."
    ruling spare_cards = face_down or face_up
      "What becomes of the cards that a player does not keep: set aside face down, or discarded face up?"

    phase bet_or_fold(caller: player)
      "To take part, keep exactly two cards and bet from 1 stone up to your betting power."
      "Your power is your number of Trinités, and at least 1. You cannot bet more stones than you have."
      if may_fold and me != caller
        choose "The Four is forced. Do you take part, or fold and pay 1 stone?"
          "Take part"
          "Fold"
            pay(1, "to fold")
            return
      choose 2 cards from me.hand "Keep which two cards for the showdown?"
      choose bet from 1 to min(me.power, me.stones) "Bet how many stones?"
      move cards to me.kept_cards
      move me.hand to (set_aside if spare_cards == face_down otherwise discard_pile)
      pay(bet, "as a bet")

    value in_stones(number) = "1 stone" if number == 1 otherwise "{number} stones"

    event pay(amount: number, reason: text)
      say "{me} pays {in_stones(amount)} {reason}."
      me.stones -= amount
      pot += amount

    # The showdown

    ruling low_ace = low_only or low_and_high
      "At the showdown, is rank 1 also high: the best rank of all, which can follow its family's top rank in a straight?"

    # A high 1 is stronger than any card, even the 22 of Atouts. In a straight, it follows its own family's top rank.
    value high_ace(face) = face.rank == 1 and low_ace == low_and_high
    value strength(face) = 23 if face.high_ace otherwise face.rank
    value high_rank(face) = face.family.size + 1 if face.high_ace otherwise face.rank

    ruling royal = any_family or atouts_only
      "What makes a straight flush royal: the top five cards of any family, or only those of the Atouts?"

    value is_royal(face)
      no if royal == atouts_only and face.family != Atouts
      let top_rank = face.family.size + 1 if low_ace == low_and_high otherwise face.family.size
      face.high_rank > top_rank - 5

    ruling poker_wilds = jokers_wild or both_blank
      "What are Jokers and Atouts at the showdown? Jokers may be wild and the Atouts a fifth suit, with five cards of"
      "one rank counting as four of a kind. Or both may be blanks, which count for nothing."

    ranking poker of 5 by it.strength
      wild it is Joker
      Royal_flush: same it.family, run it.high_rank, all it.is_royal
      Straight_flush: same it.family, run it.rank or it.high_rank
      Four_of_a_kind: groups 4
      Full_house: groups 3, 2
      Flush: same it.family
      Straight: run it.rank or it.high_rank
      Three_of_a_kind: groups 3
      Two_pairs: groups 2, 2
      Pair: groups 2
      High_card

    value blank(card) = poker_wilds == both_blank and (card is Joker or card.family == Atouts)
    value poker_hand(cards) = poker(cards where not it.blank)
    value best_hand(player) = poker_hand(player.kept_cards + Four)

    ruling solo_pair = yes or no
      "A lone participant needs at least a pair. Does one that lies in the Four alone count?"
      "If not, their hand must be of a higher kind than the Four makes by itself."

    value enough_alone(player)
      player.best_hand >= Pair if solo_pair
      player.best_hand.category > poker_hand(Four).category

    ruling split_pot = shared or carried_over
      "What happens to the pot when the best hands are equal? If it is shared, the odd stones stay for the next Four."

    phase showdown
      "The Four's two hidden cards are turned. The best poker hand, from two kept cards and the Four, takes the pot."
      "A lone participant needs at least a pair. A pot that nobody takes stays for the next Four."
      let participants = players where any(it.kept_cards)
      if empty(participants)
        carry_over("Nobody takes part")
        return
      reveal Four + participants.kept_cards
      say "The Four holds {cards(Four)}."
      for each player in participants: say "{me}'s best hand: {me.best_hand}."
      let leaders = best(participants by it.best_hand)
      if count(participants) == 1 and not enough_alone(first(participants))
        carry_over("Alone at the Four, {participants} needed a pair")
      otherwise if count(leaders) > 1 and split_pot == carried_over
        carry_over("The best hands are equal")
      otherwise
        award_the_pot(leaders)

    event carry_over(reason: text)
      say "{reason}: the pot of {in_stones(pot)} stays for the next Four."
      pots_carried_over += 1

    event award_the_pot(leaders: list of player)
      let share = pot / count(leaders)
      for each player in leaders
        say "{me} has the best hand, and takes {in_stones(share)}."
        me.stones += share
        pot -= share

    # Elimination and the end

    ruling all_in = stays_in or out_at_once
      "A player with no stone is out at once. Is a last stone already lost when it is bet, or only once the pot is paid?"
    ruling nobody_left = carry_or_draw or last_to_pay_wins
      "With no participant, the pot stays for the next Four. But what if that leaves nobody with a stone?"
      "The game may be a draw, or go to the last player round the table from the caller, as the last to have had one."

    value ruined(player) = player.stones == 0 and (empty(player.kept_cards) or all_in == out_at_once)

    phase knock_out
      "A player with no stone left is out. The last player who has any wins the game."
      if all(players by it.ruined)
        if nobody_left == carry_or_draw: players win "Nobody has a stone left."
        me.previous wins "{me.previous} was the last to have a stone."
      for each player in players where it.ruined
        say "{me} has no stone left."
        move me.hand + me.kept_cards + cards(me.melds) to set_aside
        eliminate me
      if count(players) == 1: first(players) wins "{first(players)} is the last player with stones."

    scoring
      "Stones": me.stones

    # Between two Fours

    ruling after_four = deal_again or keep_melds
      "Nothing says what follows a Four. Are all the cards gathered and dealt again, or do the melds stay on the table?"
      "If they stay, the hands and the Four are refilled, for as long as there are enough cards to do so."

    value enough_to_refill
      let loose = count(stock + discard_pile + set_aside + Four + players.hand)
      loose > hand_limit * count(players) + 5 + 1  # The hands, the Four and the first discard.

    phase next_deal
      "After a Four, the cards are dealt again, and play goes on with the next player."
      if after_four == keep_melds and enough_to_refill
        say "The melds stay. The hands and the Four are refilled."
        deal_cards
      otherwise
        gather_and_deal

    phase gather_and_deal
      "All hands and melds go back into the stock for a fresh deal."
      say "All the cards are gathered and dealt again."
      move players.hand + cards(players.melds) to stock
      deal_cards

    ruling dry_stock = deal_again or force_the_Four
      "Nobody has to force the Four, and hands never grow, so play can stall. What happens when there is no card to draw,"
      "or when each player has had 20 turns with no Four? That limit is invented."

    value turn_limit = 20
    value nothing_to_draw = empty(stock + discard_pile)
    value stalled = nothing_to_draw or turns_without_a_Four >= turn_limit * count(players)

    phase break_the_stall
      "When there is no card left to draw, or each player has had 20 turns with no Four, the cards are dealt again."
      stalls += 1
      if nothing_to_draw: say "There is no card left to draw."
      otherwise: say "Each player has had {turn_limit} turns with no Four."
      if dry_stock == force_the_Four
        say "The Four is forced, with no caller."
        the_Four(none)
      gather_and_deal

    # For playtests

    track Fours = 0 quiet
    track pots_carried_over = 0 quiet
    track stalls = 0 quiet

    measure "Fours": Fours
    measure "Fours that nobody won": pots_carried_over
    measure "Deals that stalled": stalls
    always sum(players.stones) + pot == starting_stones * players "Stones are never made or lost."
    hint 100 * me.stones + min(me.points, points_to_qualify) + (20 if me.has_a_Suite otherwise 0)

    # Examples: components and set-up
    # A1 to A22 number the rules that the game's text states.

    example "A1 card_list: five families and two Jokers make 80 cards, enough for six players"
      with players = 6
      run setup
      expect count(stock) == 20
      given move Four + discard_pile + players.hand to stock
      expect count(stock) == 80 and count(stock where it is Joker) == 2
      expect count(stock where it.family == Atouts) == 22 and count(stock where it.family == Discours) == 14

    example "card_list = five_of_13: 67 cards are still enough for six players"
      with card_list = five_of_13, players = 6
      run setup
      expect count(stock) == 7 and max(every Numbered by it.rank) == 13

    example "A2 Each player has 9 cards and 9 stones"
      with players = 3
      run setup
      expect all(players by count(it.hand) == 9 and it.stones == 9)
      expect count(distinct(p2.hand.family)) > 1

    example "A2 A quick game has 3 stones each"
      with preset quick
      run setup
      expect p1.stones == 3 and p2.stones == 3

    example "A2 A player starts with at least one stone"
      with starting_stones = 0
      refused because "1 to 30"

    example "A3 The Four has five cards, and one card opens the discard pile"
      run setup
      expect count(Four) == 5 and count(discard_pile) == 1 and count(stock) == 56

    example "A4 The agreed player starts, and play goes clockwise"
      with players = 3, first_player = agreed
      given stock holds "Discours 1", "Discours 2", "Discours 3"
      run play
      p1 chooses p3
      p3 chooses "The stock", discard, "Discours 3"
      p2 is not asked
      p1 chooses "The stock", discard, "Discours 2"
      p2 is asked

    example "A21 Melds and the Four are public, but hands and the Four's hidden cards are not"
      given p1.hand holds "Discours 1"
      given p1.melds holds "Pouvoirs 4", "Pouvoirs 5", "Pouvoirs 6" forming Suite
      given Four holds "Psychés 1", "Psychés 5", "Psychés 9"
      given Four holds "Résistances 2", "Résistances 7" face down
      p1 sees "Discours 1", "Pouvoirs 4", "Psychés 9"
      p2 sees "Pouvoirs 4", "Psychés 9"
      p2 does not see "Discours 1", "Résistances 2", "Résistances 7"
      p1 does not see "Résistances 2", "Résistances 7"

    # Examples: the turn

    example "A5 A turn starts with a card from the stock or the top of the discard pile"
      given stock holds "Discours 1", "Discours 2"
      given discard_pile holds "Pouvoirs 3", "Pouvoirs 9"
      run turn as p1
      p1 is offered only "The stock", "Pouvoirs 9"
      p1 chooses "Pouvoirs 9"
      expect p1.hand == ["Pouvoirs 9"]
      run turn as p2
      p2 chooses "The stock"
      expect p2.hand == ["Discours 2"]

    example "discard_draw = any_card: any discard may be drawn"
      with discard_draw = any_card
      given stock holds "Discours 1"
      given discard_pile holds "Pouvoirs 3", "Pouvoirs 9"
      run turn as p1
      p1 chooses "Pouvoirs 3"
      expect p1.hand == ["Pouvoirs 3"] and discard_pile == ["Pouvoirs 9"]

    example "A5 A player who draws the only discard and lays leaves the next one only the stock"
      given stock holds "Discours 1"
      given discard_pile holds "Pouvoirs 3"
      given p1.hand holds "Pouvoirs 1", "Pouvoirs 2"
      run turn as p1
      p1 chooses "Pouvoirs 3", lay, "Pouvoirs 1", "Pouvoirs 2", "Pouvoirs 3", done, end_turn
      run turn as p2
      p2 is offered only "The stock"

    example "A19 An empty stock is remade from the discards, less the top one"
      given discard_pile holds "Discours 1", "Pouvoirs 5", "Psychés 9"
      run turn as p1
      expect discard_pile == ["Psychés 9"] and count(stock) == 2
      p1 is offered only "The stock", "Psychés 9"
      p2 reads "The stock is empty"

    example "A19 Two discards are enough to remake the stock, and one is not"
      given discard_pile holds "Psychés 9"
      run draw_card as p1
      p1 is offered only "Psychés 9"
      p1 does not read "The stock is empty"
      given discard_pile holds "Discours 1"
      run draw_card as p1
      expect stock == ["Psychés 9"] and discard_pile == ["Discours 1"]

    example "A19 The remade stock is shuffled"
      given create every Numbered in discard_pile
      run draw_card as p1
      expect count(stock) == 77 and top(stock, 3) != ["Atouts 19", "Atouts 20", "Atouts 21"]

    example "A hand is sorted by family and rank, and the drawn card comes last"
      given stock holds "Discours 1"
      given p1.hand holds "Atouts 3", "Discours 9", "Pouvoirs 2", "Discours 4"
      run draw_card as p1
      p1 chooses "The stock"
      expect p1.hand == ["Discours 4", "Discours 9", "Pouvoirs 2", "Atouts 3", "Discours 1"]

    example "A6 A player may lay several melds and add to them, and then cannot discard"
      given p1.hand holds "Discours 1", "Discours 2", "Discours 3", "Discours 4"
      given p1.hand holds "Pouvoirs 7", "Psychés 7", "Résistances 7", "Atouts 20"
      run lay_or_discard as p1
      p1 chooses lay, "Discours 1", "Discours 2", "Discours 3", done
      p1 is refused discard because "never both"
      p1 chooses lay, "Pouvoirs 7", "Psychés 7", "Résistances 7", done
      p1 chooses extend, "Discours 4", end_turn
      p1 is not asked
      expect count(p1.melds) == 2 and p1.hand == ["Atouts 20"]
      p2 reads "has 6 points"
      p2 reads "has 31 points, and lacks 2 points"

    example "A6 A player who discards cannot go on to lay"
      given p1.hand holds "Discours 1", "Discours 2", "Discours 3", "Pouvoirs 7"
      run lay_or_discard as p1
      p1 is refused end_turn because "first lay or discard"
      p1 chooses discard, "Pouvoirs 7"
      p1 is not asked
      expect discard_pile == ["Pouvoirs 7"] and count(p1.hand) == 3

    example "A6 A7 The prompt says what is left to do"
      given p1.hand holds "Psychés 1", "Psychés 4", "Psychés 7", "Psychés 10", "Psychés 13"
      given p1.hand holds "Résistances 2", "Résistances 5", "Résistances 11", "Résistances 14", "Discours 8"
      expect p1.prompt_to_play == "Lay or discard: one or the other."
      given p1.has_meddled = yes
      expect p1.prompt_to_play == "Lay a card from your hand: you hold one too many."
      given move top(p1.hand) to set_aside
      expect p1.prompt_to_play == "Play on, or end your turn."

    example "A6 A7 With ten cards, stealing a Joker into your own meld is not a whole turn"
      given p1.hand holds "Psychés 1", "Psychés 4", "Psychés 7", "Psychés 10", "Psychés 13"
      given p1.hand holds "Résistances 2", "Résistances 5", "Résistances 11", "Résistances 14", "Atouts 20"
      given p1.melds holds "Pouvoirs 11", "Pouvoirs 12", "Pouvoirs 13" forming Suite
      given p2.melds holds "Discours 5", "Discours 6", "Discours 7", "Joker" forming Suite
      run lay_or_discard as p1
      p1 is offered only discard

    example "A6 A7 With ten cards, the stolen Joker may bring a card from the hand along"
      given p1.hand holds "Psychés 1", "Psychés 4", "Psychés 7", "Psychés 10", "Psychés 13"
      given p1.hand holds "Résistances 2", "Résistances 5", "Résistances 11", "Résistances 14", "Pouvoirs 9"
      given p1.melds holds "Pouvoirs 11", "Pouvoirs 12", "Pouvoirs 13" forming Suite
      given p2.melds holds "Discours 5", "Discours 6", "Discours 7", "Joker" forming Suite
      run lay_or_discard as p1
      p1 chooses steal_to_extend, "Joker"
      p1 is not offered done
      p1 chooses "Pouvoirs 9", done, end_turn
      expect count(p1.hand) == 9 and p1.points == 55

    example "A7 A thief who still has ten cards must lay one before ending the turn"
      given p1.hand holds "Psychés 1", "Psychés 4", "Psychés 7", "Psychés 10", "Psychés 13"
      given p1.hand holds "Résistances 2", "Résistances 5", "Résistances 11", "Résistances 14", "Discours 8"
      given p1.melds holds "Pouvoirs 12", "Pouvoirs 13", "Pouvoirs 14" forming Suite
      given p2.melds holds "Discours 5", "Discours 6", "Discours 7", "Joker" forming Suite
      run lay_or_discard as p1
      p1 chooses steal_to_extend, "Joker", done
      p1 is refused end_turn because "more than 9 cards"
      p1 is offered only extend_a_rival
      p1 chooses extend_a_rival, "Discours 8", end_turn
      expect count(p1.hand) == 9

    # Examples: melds

    example "suite_rule: a Suite is of one family"
      given p1.hand holds "Discours 4", "Pouvoirs 5", "Psychés 6"
      run lay_or_discard as p1
      p1 is not offered lay

    example "suite_rule = any_families: a Suite may mix families"
      with suite_rule = any_families
      given p1.hand holds "Discours 4", "Pouvoirs 5", "Psychés 6"
      run lay_or_discard as p1
      p1 chooses lay, "Discours 4", "Pouvoirs 5", "Psychés 6", done
      expect p1.has_a_Suite

    example "Two cards make no meld"
      given p1.hand holds "Discours 4", "Discours 5", "Pouvoirs 5"
      run lay_or_discard as p1
      p1 is not offered lay

    example "trinite_rule: a Trinité can hold all five families"
      given p1.melds holds "Discours 5", "Pouvoirs 5", "Psychés 5", "Résistances 5" forming Trinité
      given p1.hand holds "Atouts 5"
      run lay_or_discard as p1
      p1 chooses extend, "Atouts 5"
      expect p1.points == 25

    example "trinite_rule = three_or_four: a Trinité of four is full"
      with trinite_rule = three_or_four
      given p1.melds holds "Discours 5", "Pouvoirs 5", "Psychés 5", "Résistances 5" forming Trinité
      given p1.hand holds "Atouts 5"
      run lay_or_discard as p1
      p1 is not offered extend

    example "atouts: the Atouts are a family, and are not wild"
      given p1.hand holds "Atouts 20", "Atouts 21", "Atouts 22", "Discours 4", "Discours 6"
      run lay_or_discard as p1
      p1 chooses lay
      p1 is offered only "Atouts 20", "Atouts 21", "Atouts 22"

    example "atouts = wild_cards: an Atout stands in for any card"
      with atouts = wild_cards
      given p1.hand holds "Discours 4", "Atouts 20", "Discours 6"
      run lay_or_discard as p1
      p1 chooses lay, "Discours 4", "Atouts 20", "Discours 6", done
      expect p1.points == 15

    example "wild_limit: a meld holds one Joker at most"
      given p1.melds holds "Discours 4", "Joker", "Discours 6" forming Suite
      given p1.melds holds "Pouvoirs 9", "Psychés 9", "Joker" forming Trinité
      given p1.hand holds "Joker"
      run lay_or_discard as p1
      p1 is not offered extend

    example "wild_limit = any_number: a meld may hold both Jokers"
      with wild_limit = any_number
      given p1.melds holds "Discours 1", "Joker", "Discours 3" forming Suite
      given p1.hand holds "Joker"
      run lay_or_discard as p1
      p1 chooses extend, "Joker"
      expect p1.points == 10

    example "joker_points: a Joker is worth the card that it stands for"
      given p1.melds holds "Discours 10", "Joker", "Discours 12" forming Suite
      expect p1.points == 33

    example "joker_points = zero: a Joker is worth nothing"
      with joker_points = zero
      given p1.melds holds "Discours 10", "Joker", "Discours 12" forming Suite
      expect p1.points == 22

    example "card_points = at_most_10: no card is worth more than 10"
      with card_points = at_most_10
      given p1.melds holds "Discours 9", "Discours 10", "Discours 11", "Discours 12" forming Suite
      expect p1.points == 39

    # Examples: qualification

    example "A8 A12 The Suite 10-11-12 is worth 33: qualified, with a power of 1"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      expect p1.points == 33 and p1.qualified and p1.power == 1
      p1 sees "Points: 33", "Betting power: 1"
      p1 does not see "Lacks"

    example "A8 The Suite 9-10-11 is worth 30: not qualified"
      given p1.melds holds "Discours 9", "Discours 10", "Discours 11" forming Suite
      expect p1.points == 30 and not p1.qualified
      run count_points(p1)
      p1 reads "lacks 3 points to qualify"
      p1 sees "Points: 30", "Lacks: 3 points"
      p1 does not see "Betting power"

    example "A8 A Trinité of 12s is worth 36, but without a Suite it does not qualify"
      given p1.melds holds "Discours 12", "Pouvoirs 12", "Psychés 12" forming Trinité
      expect p1.points == 36 and not p1.qualified
      run count_points(p1)
      p1 reads "lacks a Suite to qualify"

    example "A8 A Trinité of 11s is worth exactly 33, and lacks only a Suite"
      given p1.melds holds "Discours 11", "Pouvoirs 11", "Psychés 11" forming Trinité
      p1 sees "Lacks: a Suite"

    example "A8 Four 8s are worth 32: one point and a Suite short"
      given p1.melds holds "Discours 8", "Pouvoirs 8", "Psychés 8", "Atouts 8" forming Trinité
      p1 sees "Lacks: 1 point and a Suite"

    example "A8 A12 The Suite 1-2-3 with Trinités of 4s and 5s is worth 33: qualified, with a power of 2"
      given p1.melds holds "Discours 1", "Discours 2", "Discours 3" forming Suite
      given p1.melds holds "Discours 4", "Pouvoirs 4", "Psychés 4" forming Trinité
      given p1.melds holds "Discours 5", "Pouvoirs 5", "Psychés 5" forming Trinité
      expect p1.points == 33 and p1.qualified and p1.power == 2

    # Examples: rivals' melds

    example "A9 A rival adds the 12 to your 9-10-11: you now have 42 and qualify"
      given p1.melds holds "Discours 9", "Discours 10", "Discours 11" forming Suite
      given p2.hand holds "Discours 12", "Pouvoirs 2"
      run lay_or_discard as p2
      p2 chooses extend_a_rival, "Discours 12"
      expect p1.points == 42 and p1.qualified and p2.points == 0
      p2 is refused discard because "never both"
      p1 reads "has 42 points and a Suite, and is qualified"

    example "A9 A card may strengthen a rival's Trinité"
      given p1.melds holds "Discours 9", "Pouvoirs 9", "Psychés 9" forming Trinité
      given p2.hand holds "Résistances 9"
      run lay_or_discard as p2
      p2 chooses extend_a_rival, "Résistances 9"
      expect p1.points == 36

    example "interaction_turn = also_before_discard: a player may add to a rival's meld and then discard"
      with interaction_turn = also_before_discard
      given p1.melds holds "Discours 9", "Discours 10", "Discours 11" forming Suite
      given p2.hand holds "Discours 12", "Pouvoirs 2"
      run lay_or_discard as p2
      p2 chooses extend_a_rival, "Discours 12", discard, "Pouvoirs 2"
      expect discard_pile == ["Pouvoirs 2"]

    example "A10 steal_swap: the Joker of 5-Joker-7 cannot be taken, even by a player who holds the 6"
      given p1.hand holds "Pouvoirs 1", "Pouvoirs 2", "Discours 6"
      given p2.melds holds "Discours 5", "Joker", "Discours 7" forming Suite
      run lay_or_discard as p1
      p1 is refused steal_to_lay because "no longer be legal"

    example "A10 The Joker of 5-6-7-Joker can be taken into a new meld"
      given p1.hand holds "Pouvoirs 1", "Pouvoirs 3"
      given p2.melds holds "Discours 5", "Discours 6", "Discours 7", "Joker" forming Suite
      run lay_or_discard as p1
      p1 chooses steal_to_lay, "Joker", "Pouvoirs 1", "Pouvoirs 3", done
      expect p1.points == 6 and p2.points == 18
      p2 reads "has 6 points"
      p2 reads "has 18 points"
      p2 reads "steals Joker"

    example "A10 A Joker that the thief cannot use at once stays where it is"
      given p1.hand holds "Pouvoirs 1", "Psychés 9"
      given p2.melds holds "Discours 5", "Discours 6", "Discours 7", "Joker" forming Suite
      run lay_or_discard as p1
      p1 is offered only discard

    example "A10 An Atout can be stolen, and a victim left under 33 is no longer qualified"
      given p1.hand holds "Discours 1"
      given p1.melds holds "Discours 10", "Pouvoirs 10", "Psychés 10" forming Trinité
      given p2.melds holds "Atouts 7", "Atouts 8", "Atouts 9", "Atouts 10" forming Suite
      expect p2.qualified
      run lay_or_discard as p1
      p1 chooses steal_to_extend, "Atouts 10", done
      expect p1.points == 40 and p2.points == 24 and not p2.qualified
      p2 reads "has 24 points, and lacks 9 points"

    example "A10 An Atout that holds a Suite together cannot be stolen for a meld of your own"
      given p1.hand holds "Discours 1"
      given p1.melds holds "Discours 8", "Pouvoirs 8", "Psychés 8" forming Trinité
      given p2.melds holds "Atouts 7", "Atouts 8", "Atouts 9", "Atouts 10" forming Suite
      run lay_or_discard as p1
      p1 is refused steal_to_extend because "no longer be legal"

    example "steal_swap = yes: the thief puts the real 6 in the Joker's place"
      with steal_swap = yes
      given p1.hand holds "Pouvoirs 1", "Pouvoirs 3", "Discours 6"
      given p2.melds holds "Discours 5", "Joker", "Discours 7" forming Suite
      run lay_or_discard as p1
      p1 chooses steal_to_lay, "Joker", "Pouvoirs 1", "Pouvoirs 3", done, "Discours 6"
      expect p1.points == 6 and p2.points == 18 and "Discours 6" in cards(p2.melds)

    example "A11 No other card can be taken from a rival's meld, however useful"
      given p1.hand holds "Pouvoirs 8", "Psychés 8"
      given p2.melds holds "Discours 5", "Discours 6", "Discours 7", "Discours 8" forming Suite
      run lay_or_discard as p1
      p1 is offered only discard

    # Examples: the Four

    example "A13 A qualified player may force the Four at the end of their turn"
      given stock holds "Psychés 1", "Psychés 2"
      given p1.hand holds "Pouvoirs 2", "Pouvoirs 5"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      run turn as p1
      p1 chooses "The stock", discard, "Psychés 2"
      p1 is offered only "Force the Four", "Not yet"
      p1 chooses "Force the Four"
      expect p2.stones == 8 and pot == 1
      p2 reads "forces the Four", "pays 1 stone for not being qualified"

    example "A13 A qualified player may also wait"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      run call_or_wait as p1
      p1 chooses "Not yet"
      expect players.stones == [9, 9] and count(p1.melds) == 1

    example "A13 An unqualified player cannot force the Four"
      given stock holds "Psychés 1", "Psychés 2"
      given p1.melds holds "Discours 9", "Discours 10", "Discours 11" forming Suite
      run turn as p1
      p1 chooses "The stock", discard, "Psychés 2"
      p1 is not asked

    example "A14 A participant keeps exactly two cards, and the others are set aside face down"
      given p1.hand holds "Pouvoirs 2", "Pouvoirs 5", "Psychés 8"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      run bet_or_fold(p1) as p1
      p1 chooses "Pouvoirs 2", "Pouvoirs 5", 1
      expect p1.kept_cards == ["Pouvoirs 2", "Pouvoirs 5"] and set_aside == ["Psychés 8"]
      p2 does not see "Pouvoirs 2", "Psychés 8"

    example "spare_cards = face_up: the cards that are not kept are discarded in the open"
      with spare_cards = face_up
      given p1.hand holds "Pouvoirs 2", "Pouvoirs 5", "Psychés 8"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      run bet_or_fold(p1) as p1
      p1 chooses "Pouvoirs 2", "Pouvoirs 5", 1
      p2 sees "Psychés 8"

    example "A14 A15 nobody_left: a qualified player with one card is folded and pays 1, and the pot carries over"
      given p1.hand holds "Pouvoirs 2"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      run the_Four(p1) as p1
      p1 is not asked
      expect p1.stones == 8 and p2.stones == 8 and pot == 2
      expect Fours == 1 and pots_carried_over == 1
      p1 reads "Nobody takes part"

    example "A15 A16 Of four players, one is unqualified, one folds and two bet 1 and 2: the best hand takes 5"
      with players = 4
      given Four holds "Résistances 1", "Résistances 3", "Psychés 8"
      given Four holds "Psychés 13", "Atouts 20" face down
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 13", "Discours 7"
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 6", "Pouvoirs 7"
      given p4.melds holds "Psychés 1", "Psychés 2", "Psychés 3" forming Suite
      given p4.melds holds "Discours 4", "Pouvoirs 4", "Psychés 4" forming Trinité
      given p4.melds holds "Discours 5", "Pouvoirs 5", "Psychés 5" forming Trinité
      given p4.hand holds "Discours 8", "Discours 9"
      run the_Four(p1) as p1
      p1 chooses "Discours 13", "Discours 7", 1
      p2 chooses "Fold"
      p4 chooses "Take part", "Discours 8", "Discours 9"
      p4 is offered only 1, 2
      p3 does not see "Atouts 20"
      p4 chooses 2
      p3 sees "Atouts 20"
      expect p1.stones == 13 and p2.stones == 8 and p3.stones == 8 and p4.stones == 7 and pot == 0
      p3 reads "pays 2 stones as a bet", "The Four holds", "best hand: Pair", "takes 5 stones"

    example "A15 A bet is never more than the player's stones"
      given p1.melds holds "Discours 4", "Pouvoirs 4", "Psychés 4" forming Trinité
      given p1.melds holds "Discours 5", "Pouvoirs 5", "Psychés 5" forming Trinité
      given p1.hand holds "Discours 8", "Discours 9"
      given p1.stones = 1
      run bet_or_fold(p1) as p1
      p1 chooses "Discours 8", "Discours 9"
      p1 is offered only 1

    example "may_fold: the caller cannot fold, but another qualified player can"
      given p1.hand holds "Pouvoirs 2", "Pouvoirs 5"
      given p2.hand holds "Psychés 2", "Psychés 5"
      run bet_or_fold(p1) as p1
      p1 is not offered "Fold"
      run bet_or_fold(p1) as p2
      p2 is offered "Fold"

    example "may_fold = no: a qualified player with two cards must take part"
      with may_fold = no
      given p2.hand holds "Psychés 2", "Psychés 5"
      run bet_or_fold(p1) as p2
      p2 is offered only "Psychés 2", "Psychés 5"

    example "bet_order: bets are made openly, clockwise from the caller"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 2", "Pouvoirs 5"
      run the_Four(p2) as p2
      p1 is not asked
      p2 chooses "Pouvoirs 2", "Pouvoirs 5", 1
      p1 reads "as a bet"
      p1 is asked

    example "bet_order = in_secret: nobody learns of a fold or a bet before all have chosen"
      with bet_order = in_secret
      given Four holds "Résistances 1", "Résistances 3", "Psychés 8", "Psychés 13", "Atouts 2"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 2", "Pouvoirs 5"
      run the_Four(p1) as p1
      p2 chooses "Fold"
      p1 does not read "to fold"
      p1 chooses "Discours 2", "Discours 5", 1
      p1 reads "to fold"
      expect p1.stones == 10 and p2.stones == 8

    # Examples: the showdown

    example "A17 Royal flush (Quinte Flush Royale) ranks above straight flush"
      given p1.hand holds "Discours 10", "Discours 11", "Discours 12", "Discours 13", "Discours 14"
      expect poker(p1.hand) is Royal_flush and poker(p1.hand) > Straight_flush

    example "A17 Straight flush (Quinte Flush) ranks above four of a kind"
      given p1.hand holds "Atouts 10", "Atouts 11", "Atouts 12", "Atouts 13", "Atouts 14"
      expect poker(p1.hand) is Straight_flush and poker(p1.hand) > Four_of_a_kind

    example "A17 Four of a kind (Carré) ranks above full house"
      given p1.hand holds "Discours 2", "Pouvoirs 2", "Psychés 2", "Atouts 2", "Résistances 5"
      expect poker(p1.hand) is Four_of_a_kind and poker(p1.hand) > Full_house

    example "A17 Full house (Full) ranks above flush"
      given p1.hand holds "Discours 3", "Pouvoirs 3", "Psychés 3", "Discours 8", "Résistances 8"
      expect poker(p1.hand) is Full_house and poker(p1.hand) > Flush

    example "A17 Flush (Couleur) ranks above straight"
      given p1.hand holds "Atouts 1", "Atouts 4", "Atouts 9", "Atouts 16", "Atouts 22"
      expect poker(p1.hand) is Flush and poker(p1.hand) > Straight

    example "A17 Straight (Suite) ranks above three of a kind"
      given p1.hand holds "Discours 12", "Pouvoirs 13", "Psychés 14", "Atouts 15", "Atouts 16"
      expect poker(p1.hand) is Straight and poker(p1.hand) > Three_of_a_kind

    example "A17 Three of a kind (Brelan) ranks above two pairs"
      given p1.hand holds "Discours 6", "Pouvoirs 6", "Psychés 6", "Résistances 1", "Résistances 9"
      expect poker(p1.hand) is Three_of_a_kind and poker(p1.hand) > Two_pairs

    example "A17 Two pairs (Double paire) ranks above pair"
      given p1.hand holds "Discours 6", "Pouvoirs 6", "Psychés 9", "Résistances 9", "Résistances 1"
      expect poker(p1.hand) is Two_pairs and poker(p1.hand) > Pair

    example "A17 Pair (Paire) ranks above high card"
      given p1.hand holds "Discours 6", "Pouvoirs 6", "Psychés 9", "Résistances 12", "Résistances 1"
      expect poker(p1.hand) is Pair and poker(p1.hand) > High_card

    example "A17 High card (Carte haute) is what is left"
      given p1.hand holds "Discours 6", "Pouvoirs 7", "Psychés 9", "Résistances 12", "Atouts 22"
      expect poker(p1.hand) is High_card

    example "A16 Between two pairs of one rank, the other cards decide"
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 3"
      given p2.kept_cards holds "Discours 12", "Pouvoirs 11"
      given pot = 2
      run showdown
      expect p1.stones == 11 and p2.stones == 9

    example "poker_wilds: a Joker is wild, and five cards of one rank are four of a kind"
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 9", "Résistances 2", "Psychés 4"
      given p1.kept_cards holds "Joker", "Pouvoirs 13"
      given p2.kept_cards holds "Résistances 9", "Atouts 9"
      expect p1.best_hand is Four_of_a_kind and p2.best_hand is Four_of_a_kind

    example "poker_wilds = both_blank: Jokers and Atouts count for nothing"
      with poker_wilds = both_blank
      given Four holds "Discours 9", "Pouvoirs 9", "Atouts 2", "Atouts 4", "Atouts 6"
      given p1.kept_cards holds "Joker", "Atouts 9"
      expect p1.best_hand is Pair

    example "low_ace: rank 1 is low"
      given p1.hand holds "Discours 11", "Pouvoirs 12", "Psychés 13", "Résistances 14", "Discours 1"
      expect poker(p1.hand) is High_card
      given p2.hand holds "Pouvoirs 1", "Pouvoirs 2", "Psychés 3", "Résistances 4", "Discours 5"
      expect poker(p2.hand) is Straight

    example "low_ace = low_and_high: rank 1 also follows the top rank, and makes the best pair"
      with low_ace = low_and_high
      given p1.hand holds "Discours 11", "Pouvoirs 12", "Psychés 13", "Résistances 14", "Discours 1"
      given p2.hand holds "Pouvoirs 1", "Pouvoirs 2", "Psychés 3", "Résistances 4", "Discours 5"
      expect poker(p1.hand) is Straight and poker(p2.hand) is Straight and poker(p1.hand) > poker(p2.hand)
      given Four holds "Psychés 1", "Atouts 22", "Résistances 3", "Résistances 7", "Pouvoirs 9"
      given p1.kept_cards holds "Résistances 1", "Discours 2"
      given p2.kept_cards holds "Psychés 9", "Discours 13"
      expect p1.best_hand > p2.best_hand

    example "royal = atouts_only: only the top five Atouts are royal"
      with royal = atouts_only
      given p1.hand holds "Discours 10", "Discours 11", "Discours 12", "Discours 13", "Discours 14"
      given p2.hand holds "Atouts 18", "Atouts 19", "Atouts 20", "Atouts 21", "Atouts 22"
      expect poker(p1.hand) is Straight_flush and poker(p2.hand) is Royal_flush

    example "royal: a straight flush that stops one rank short of the top is not royal"
      given p1.hand holds "Discours 9", "Discours 10", "Discours 11", "Discours 12", "Discours 13"
      expect poker(p1.hand) is Straight_flush

    example "royal, low_ace = low_and_high: a royal flush ends with rank 1"
      with low_ace = low_and_high
      given p1.hand holds "Discours 11", "Discours 12", "Discours 13", "Discours 14", "Discours 1"
      given p2.hand holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12", "Pouvoirs 13", "Pouvoirs 14"
      expect poker(p1.hand) is Royal_flush and poker(p2.hand) is Straight_flush

    example "A18 A lone participant without a pair leaves the pot for the next Four, where a pair takes it"
      given Four holds "Discours 9", "Pouvoirs 12", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 3"
      given pot = 2
      run showdown
      expect pot == 2 and p1.stones == 9
      given move p1.kept_cards to set_aside
      given p2.kept_cards holds "Pouvoirs 9", "Pouvoirs 1"
      run showdown
      expect pot == 0 and p2.stones == 11
      p1 reads "needed a pair: the pot of 2 stones stays"

    example "A18 solo_pair: a pair in the Four alone is enough"
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 3"
      given pot = 2
      run showdown
      expect p1.stones == 11

    example "solo_pair = no: a lone participant must improve on the Four"
      with solo_pair = no
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 3"
      given pot = 2
      run showdown
      expect pot == 2
      given move p1.kept_cards to set_aside
      given p1.kept_cards holds "Discours 2", "Pouvoirs 13"
      run showdown
      expect p1.stones == 11

    example "split_pot: equal hands share the pot, and the odd stone carries over"
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 3"
      given p2.kept_cards holds "Pouvoirs 13", "Discours 3"
      given pot = 5
      run showdown
      expect p1.stones == 11 and p2.stones == 11 and pot == 1

    example "split_pot = carried_over: after equal hands, the whole pot carries over"
      with split_pot = carried_over
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 3"
      given p2.kept_cards holds "Pouvoirs 13", "Discours 3"
      given pot = 5
      run showdown
      expect p1.stones == 9 and p2.stones == 9 and pot == 5
      p1 reads "The best hands are equal"

    example "split_pot = carried_over: a single best hand still takes the pot"
      with split_pot = carried_over
      given Four holds "Discours 9", "Pouvoirs 9", "Psychés 2", "Résistances 4", "Psychés 7"
      given p1.kept_cards holds "Discours 13", "Pouvoirs 13"
      given p2.kept_cards holds "Discours 12", "Pouvoirs 11"
      given pot = 5
      run showdown
      expect p1.stones == 14 and pot == 0

    example "A15 A16 Stones in hand and in the pot add up to the starting stones, all through a Four"
      with players = 3
      given Four holds "Résistances 1", "Résistances 3", "Psychés 8", "Psychés 13", "Atouts 2"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 2", "Pouvoirs 5"
      run the_Four(p1) as p1
      p1 chooses "Discours 2", "Discours 5", 1
      expect sum(players by it.stones) == 25 and pot == 2
      p2 chooses "Take part", "Pouvoirs 2", "Pouvoirs 5", 1
      expect sum(players by it.stones) == 26 and pot == 1

    # Examples: elimination and the end

    example "A20 A player who pays their last stone is out at once"
      with players = 3
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.stones = 1
      run the_Four(p1) as p1
      p1 is asked
      expect p2.eliminated and not game_over
      p3 reads "has no stone left"

    example "A20 A player who folds with their last stone is out before the next one bets, and their cards leave play"
      with players = 3
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 2", "Pouvoirs 5"
      given p2.stones = 1
      given p3.melds holds "Psychés 10", "Psychés 11", "Psychés 12" forming Suite
      given p3.hand holds "Psychés 2", "Psychés 5"
      run the_Four(p1) as p1
      p1 chooses "Discours 2", "Discours 5", 1
      p2 chooses "Fold"
      p3 is asked
      expect p2.eliminated and count(set_aside) == 5

    example "A20 A secret fold with the last stone ends a game of two before the showdown"
      with bet_order = in_secret
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 2", "Pouvoirs 5"
      given p2.stones = 1
      run the_Four(p1) as p1
      p1 chooses "Discours 2", "Discours 5", 1
      p2 chooses "Fold"
      expect winners == p1
      p1 does not read "best hand"

    example "A20 A22 Of two players, the unqualified one pays their last stone: the game ends with no showdown"
      given Four holds "Résistances 1", "Résistances 3" face down
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p2.stones = 1
      run the_Four(p1) as p1
      expect winners == p1
      p1 does not read "best hand"

    example "A22 all_in: a last stone that is bet can still win, and the player with all the stones wins the game"
      given Four holds "Résistances 1", "Résistances 3", "Psychés 8", "Psychés 13", "Atouts 2"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p1.stones = 1
      given p2.melds holds "Pouvoirs 10", "Pouvoirs 11", "Pouvoirs 12" forming Suite
      given p2.hand holds "Pouvoirs 4", "Pouvoirs 6"
      given p2.stones = 1
      run the_Four(p1) as p1
      p1 chooses "Discours 2", "Discours 5", 1
      p2 chooses "Take part", "Pouvoirs 4", "Pouvoirs 6", 1
      expect winners == p1 and p1.stones == 2

    example "all_in = out_at_once: a player who bets their last stone is out"
      with all_in = out_at_once
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      given p1.stones = 1
      run the_Four(p1) as p1
      p1 chooses "Discours 2", "Discours 5", 1
      expect winners == p2

    example "nobody_left: when the last stones are all paid at once, the game is a draw"
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.stones = 1
      given p2.stones = 1
      run the_Four(p1) as p1
      expect winners == [p1, p2]

    example "nobody_left = last_to_pay_wins: the last player round the table from the caller wins"
      with nobody_left = last_to_pay_wins
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.stones = 1
      given p2.stones = 1
      run the_Four(p1) as p1
      expect winners == p2

    # Examples: between two Fours

    example "after_four: once the Four is over, all the cards are gathered and dealt again"
      given create every Numbered in stock
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p1.hand holds "Discours 2", "Discours 5"
      run call_or_wait as p1
      p1 chooses "Force the Four", "Discours 2", "Discours 5", 1
      expect empty(p1.melds) and empty(p1.kept_cards) and count(p1.hand) == 9 and count(Four) == 5
      p2 reads "gathered and dealt again"

    example "after_four = keep_melds: the melds stay, and the hands and the Four are refilled"
      with after_four = keep_melds
      given create every Numbered in stock
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      given p2.hand holds "Joker"
      run next_deal
      expect p1.qualified and count(p1.hand) == 9 and count(p2.hand) == 9 and "Joker" in p2.hand and count(Four) == 5
      p2 reads "The melds stay"

    example "after_four = keep_melds: with too few cards to refill the hands, the melds are gathered too"
      with after_four = keep_melds
      given create (every Numbered where it.family == Atouts) in stock
      given p1.melds holds "Discours 10", "Discours 11", "Discours 12" forming Suite
      run next_deal
      expect empty(p1.melds) and count(p1.hand) == 9 and count(p2.hand) == 9

    example "after_four = keep_melds: the melds stay only if a stock is left once 24 cards have been dealt"
      with after_four = keep_melds
      given create top(every Numbered, 24) in stock
      expect not enough_to_refill
      given stock holds "Joker"
      expect enough_to_refill

    example "dry_stock: with no card left to draw, the cards are dealt again"
      given create every Numbered in set_aside
      given discard_pile holds "Pouvoirs 3"
      given p1.hand holds "Pouvoirs 1", "Pouvoirs 2"
      run turn as p1
      p1 chooses "Pouvoirs 3", lay, "Pouvoirs 1", "Pouvoirs 2", "Pouvoirs 3", done, end_turn
      p1 reads "no card left to draw"
      expect empty(p1.melds) and count(p2.hand) == 9 and pot == 0 and stalls == 1

    example "dry_stock = force_the_Four: after 20 turns each, the Four is forced"
      with dry_stock = force_the_Four
      given create every Numbered in stock
      given turns_without_a_Four = 39
      run turn as p1
      p1 chooses "The stock", discard
      play on
      expect pot == 2 and p1.stones == 8 and p2.stones == 8 and count(p2.hand) == 9
      expect turns_without_a_Four == 0
      p2 reads "Each player has had 20 turns with no Four", "The Four is forced, with no caller"

    example "dry_stock: play has not stalled until the last player's 20th turn is over"
      given stock holds "Discours 1", "Discours 2"
      given turns_without_a_Four = 38
      run turn as p1
      p1 chooses "The stock", discard, "Discours 2"
      expect turns_without_a_Four == 39 and not stalled
files: {}
opening: [55, 76, 33, 62, 27, 63, 61, 20, 10, 3, 26, 22, 34, 25, 59, 1, 0, 13, 55, 58, 35, 48, 48, 42, 30, 16, 26, 11, 30, 39, 32, 28, 22, 21, 32, 22, 22, 38, 5, 0, 30, 25, 0, 25, 13, 0, 17, 29, 28, 9, 14, 18, 12, 19, 23, 10, 10, 9, 6, 15, 16, 18, 4, 3, 4, 0, 1, 3, 10, 6, 8, 1, 7, 1, 1, 4, 3, 2, 0, 0]
moves:
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 11", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 4", key: "p2.hand[3]"}
- {player: 1, label: "Discours 4", key: "option 2: discard_pile[3]"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Atouts 8", key: "p1.hand[8]"}
- {player: 1, label: "Atouts 7", key: "p1.hand[7]"}
- {player: 1, label: "Atouts 6", key: "p1.hand[6]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 2", key: "p2.hand[2]"}
- {player: 1, label: "Discours 2", key: "option 2: discard_pile[3]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 21", key: "p1.hand[7]"}
- {player: 2, label: "Atouts 21", key: "option 2: discard_pile[3]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 3", key: "p2.hand[3]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 6", key: "p1.hand[6]"}
- {player: 2, label: "Psychés 6", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 7", key: "p2.hand[6]"}
- {player: 1, label: "Psychés 7", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 2", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 18", key: "p2.hand[10]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 7", key: "p1.hand[6]"}
- {player: 2, label: "Psychés 7", key: "option 2: discard_pile[6]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 1", key: "p2.hand[1]"}
- {player: 1, label: "Discours 1", key: "option 2: discard_pile[6]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 7", key: "p1.hand[3]"}
- {player: 2, label: "Pouvoirs 7", key: "option 2: discard_pile[6]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 14", key: "p2.hand[1]"}
- {player: 1, label: "Discours 14", key: "option 2: discard_pile[6]"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Discours 14", key: "p1.hand[8]"}
- {player: 1, label: "Pouvoirs 14", key: "p1.hand[4]"}
- {player: 1, label: "Résistances 14", key: "p1.hand[7]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 1, label: "Force the Four", key: "option 1"}
- {player: 1, label: "Discours 4", key: "p1.hand[2]"}
- {player: 1, label: "Psychés 3", key: "p1.hand[4]"}
- {player: 1, label: "1", key: "1", chance: [29, 20, 55, 54, 18, 60, 8, 2, 38, 25, 24, 29, 4, 35, 17, 34, 32, 13, 24, 32, 57, 6, 28, 15, 36, 43, 46, 14, 22, 22, 38, 21, 21, 19, 39, 9, 14, 24, 32, 6, 4, 0, 21, 35, 26, 10, 0, 12, 22, 3, 20, 20, 17, 2, 10, 18, 12, 1, 12, 8, 16, 17, 17, 3, 12, 13, 9, 0, 9, 3, 5, 2, 5, 5, 3, 1, 1, 1, 1]}
- {player: 2, label: "Atouts 22", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 10", key: "p2.hand[6]"}
- {player: 1, label: "Psychés 10", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 11", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 11", key: "option 2: discard_pile[1]"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Atouts 11", key: "p2.hand[10]"}
- {player: 2, label: "Atouts 9", key: "p2.hand[6]"}
- {player: 2, label: "Joker", key: "p2.hand[1]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 1", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 3", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 8", key: "p1.hand[10]"}
- {player: 2, label: "Pouvoirs 8", key: "option 2: discard_pile[3]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 8", key: "p2.hand[8]"}
- {player: 1, label: "Pouvoirs 8", key: "option 2: discard_pile[3]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 2", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 10", key: "p2.hand[2]"}
- {player: 1, label: "Pouvoirs 10", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 3", key: "p1.hand[1]"}
- {player: 2, label: "Discours 3", key: "option 2: discard_pile[4]"}
- {player: 2, label: "extend", key: "extend"}
- {player: 2, label: "Player 2's Suite (Atouts 9, Joker, Atouts 11)", key: "p2.melds[1]"}
- {player: 2, label: "Atouts 12", key: "p2.hand[4]"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 2, label: "Not yet", key: "option 2"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Pouvoirs 10", key: "p1.hand[2]"}
- {player: 1, label: "Psychés 10", key: "p1.hand[5]"}
- {player: 1, label: "Atouts 10", key: "p1.hand[9]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "Pouvoirs 2", key: "option 2: discard_pile[3]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 2", key: "p2.hand[8]"}
- {player: 2, label: "Not yet", key: "option 2"}
- {player: 1, label: "Pouvoirs 2", key: "option 2: discard_pile[3]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 9", key: "p1.hand[4]"}
- {player: 2, label: "Résistances 9", key: "option 2: discard_pile[3]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 3", key: "p2.hand[1]"}
- {player: 2, label: "Force the Four", key: "option 1"}
- {player: 2, label: "Résistances 9", key: "p2.hand[7]"}
- {player: 2, label: "Psychés 3", key: "p2.hand[3]"}
- {player: 2, label: "1", key: "1", chance: [34, 67, 16, 67, 51, 39, 16, 30, 39, 61, 48, 1, 37, 11, 34, 12, 10, 39, 11, 0, 29, 16, 47, 5, 4, 45, 12, 26, 39, 15, 44, 14, 43, 3, 13, 20, 24, 6, 21, 30, 23, 20, 17, 8, 34, 27, 1, 10, 27, 15, 22, 0, 26, 1, 1, 5, 11, 17, 12, 16, 3, 3, 13, 9, 15, 6, 10, 0, 0, 4, 4, 5, 1, 2, 3, 3, 3, 0, 1]}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 2", key: "p1.hand[3]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 9", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 22", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 22", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 12", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 20", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 4", key: "p2.hand[2]"}
- {player: 1, label: "Pouvoirs 4", key: "option 2: discard_pile[6]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 8", key: "p1.hand[5]"}
- {player: 2, label: "Psychés 8", key: "option 2: discard_pile[6]"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Psychés 8", key: "p2.hand[10]"}
- {player: 2, label: "Joker", key: "p2.hand[1]"}
- {player: 2, label: "Psychés 6", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 12", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 7", key: "p2.hand[1]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 4", key: "p1.hand[3]"}
- {player: 2, label: "Pouvoirs 4", key: "option 2: discard_pile[8]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 6", key: "p2.hand[4]"}
- {player: 1, label: "Atouts 6", key: "option 2: discard_pile[8]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 21", key: "p1.hand[9]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 13", key: "p2.hand[6]"}
- {player: 1, label: "Atouts 13", key: "option 2: discard_pile[9]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 13", key: "p1.hand[6]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 10", key: "p2.hand[5]"}
- {player: 1, label: "Résistances 10", key: "option 2: discard_pile[10]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 14", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 6", key: "p2.hand[8]"}
- {player: 1, label: "Résistances 6", key: "option 2: discard_pile[11]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 5", key: "p1.hand[5]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 9", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 3", key: "p1.hand[2]"}
- {player: 2, label: "Pouvoirs 3", key: "option 2: discard_pile[13]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 13", key: "p2.hand[4]"}
- {player: 1, label: "Pouvoirs 13", key: "option 2: discard_pile[13]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 10", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 9", key: "p2.hand[2]"}
- {player: 1, label: "Discours 9", key: "option 2: discard_pile[14]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 13", key: "p1.hand[3]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 3", key: "p2.hand[5]"}
- {player: 1, label: "Résistances 3", key: "option 2: discard_pile[15]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 1", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 2", key: "p2.hand[1]"}
- {player: 1, label: "Discours 2", key: "option 2: discard_pile[16]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 13", key: "p1.hand[9]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 4", key: "p2.hand[4]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 6", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 6", key: "option 2: discard_pile[18]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 3", key: "p2.hand[4]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 11", key: "p1.hand[10]"}
- {player: 2, label: "Psychés 11", key: "option 2: discard_pile[19]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 8", key: "p2.hand[3]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 12", key: "p1.hand[10]"}
- {player: 2, label: "Psychés 12", key: "option 2: discard_pile[20]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 8", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 8", key: "p1.hand[4]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Joker", key: "p2.hand[8]"}
- {player: 2, label: "Psychés 11", key: "p2.hand[4]"}
- {player: 2, label: "Pouvoirs 11", key: "p2.hand[3]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 2, label: "Not yet", key: "option 2"}
- {player: 1, label: "Pouvoirs 8", key: "option 2: discard_pile[21]"}
- {player: 1, label: "extend a rival", key: "extend a rival"}
- {player: 1, label: "Player 2's Trinité (Joker, Pouvoirs 11, Psychés 11)", key: "p2.melds[2]"}
- {player: 1, label: "Discours 11", key: "p1.hand[3]"}
- {player: 1, label: "steal to lay", key: "steal to lay"}
- {player: 1, label: "Player 2's Trinité (Joker, Discours 11, Pouvoirs 11, Psychés 11)", key: "p2.melds[2]"}
- {player: 1, label: "Joker", key: "p2.melds[2][1]"}
- {player: 1, label: "Résistances 3", key: "p1.hand[4]"}
- {player: 1, label: "Psychés 3", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "extend a rival", key: "extend a rival"}
- {player: 2, label: "Player 1's Trinité (Joker, Psychés 3, Résistances 3)", key: "p1.melds[1]"}
- {player: 2, label: "Discours 3", key: "p2.hand[1]"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 2, label: "Not yet", key: "option 2", chance: [34, 12, 38, 41, 61, 33, 66, 34, 71, 13, 40, 11, 18, 58, 33, 39, 1, 5, 36, 35, 56, 22, 45, 43, 15, 22, 5, 1, 32, 34, 33, 17, 42, 14, 16, 39, 28, 5, 11, 4, 31, 17, 24, 18, 24, 5, 25, 6, 6, 0, 19, 23, 0, 19, 15, 18, 3, 13, 6, 19, 17, 16, 10, 10, 2, 10, 2, 8, 8, 0, 4, 5, 2, 0, 1, 1, 3, 2, 0]}
- {player: 1, label: "Atouts 22", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 9", key: "p1.hand[9]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 1", key: "p2.hand[1]"}
- {player: 1, label: "Discours 1", key: "option 2: discard_pile[2]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 1", key: "p1.hand[10]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 13", key: "p2.hand[3]"}
- {player: 1, label: "Discours 13", key: "option 2: discard_pile[3]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 7", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 15", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 22", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 22", key: "option 2: discard_pile[5]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 6", key: "p2.hand[2]"}
- {player: 1, label: "Discours 6", key: "option 2: discard_pile[5]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 9", key: "p1.hand[2]"}
- {player: 2, label: "Discours 9", key: "option 2: discard_pile[5]"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Discours 9", key: "p2.hand[10]"}
- {player: 2, label: "Psychés 9", key: "p2.hand[5]"}
- {player: 2, label: "Résistances 9", key: "p2.hand[6]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "Atouts 15", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 7", key: "p1.hand[7]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 7", key: "p2.hand[2]"}
- {player: 1, label: "Pouvoirs 7", key: "option 2: discard_pile[5]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 2", key: "p1.hand[5]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 11", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 12", key: "p1.hand[10]"}
- {player: 2, label: "Atouts 12", key: "option 2: discard_pile[7]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 22", key: "p2.hand[7]"}
- {player: 1, label: "Atouts 22", key: "option 2: discard_pile[7]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 5", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 12", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 13", key: "p1.hand[4]"}
- {player: 2, label: "Discours 13", key: "option 2: discard_pile[9]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 12", key: "p2.hand[6]"}
- {player: 1, label: "Atouts 12", key: "option 2: discard_pile[9]"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Psychés 12", key: "p1.hand[5]"}
- {player: 1, label: "Discours 12", key: "p1.hand[3]"}
- {player: 1, label: "Atouts 12", key: "p1.hand[10]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "Résistances 12", key: "option 2: discard_pile[8]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 12", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 7", key: "p1.hand[3]"}
- {player: 2, label: "Pouvoirs 7", key: "option 2: discard_pile[9]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 13", key: "p2.hand[3]"}
- {player: 1, label: "Discours 13", key: "option 2: discard_pile[9]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 15", key: "p1.hand[6]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 10", key: "p2.hand[2]"}
- {player: 1, label: "Discours 10", key: "option 2: discard_pile[10]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 6", key: "p1.hand[5]"}
- {player: 2, label: "Atouts 6", key: "option 2: discard_pile[10]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 13", key: "p2.hand[4]"}
- {player: 1, label: "Pouvoirs 13", key: "option 2: discard_pile[10]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 2", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 11", key: "p2.hand[4]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 8", key: "p1.hand[5]"}
- {player: 2, label: "Résistances 8", key: "option 2: discard_pile[12]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 8", key: "p2.hand[3]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 13", key: "p1.hand[4]"}
- {player: 2, label: "Pouvoirs 13", key: "option 2: discard_pile[13]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 8", key: "p2.hand[3]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 11", key: "p1.hand[4]"}
- {player: 2, label: "Pouvoirs 11", key: "option 2: discard_pile[14]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 13", key: "p2.hand[3]"}
- {player: 1, label: "Pouvoirs 13", key: "option 2: discard_pile[14]"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Pouvoirs 13", key: "p1.hand[8]"}
- {player: 1, label: "Psychés 13", key: "p1.hand[4]"}
- {player: 1, label: "Discours 13", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 7", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 8", key: "p1.hand[3]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 5", key: "p2.hand[1]", chance: [25, 40, 1, 61, 5, 47, 36, 44, 35, 29, 68, 65, 23, 11, 53, 24, 59, 21, 36, 38, 12, 43, 4, 31, 46, 40, 0, 20, 46, 43, 31, 6, 28, 43, 29, 4, 19, 22, 27, 12, 19, 37, 7, 13, 22, 24, 16, 19, 31, 5, 26, 24, 3, 4, 2, 17, 4, 6, 16, 3, 19, 8, 8, 0, 13, 6, 8, 0, 7, 6, 1, 7, 0, 1, 0, 4, 1, 1, 1]}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 18", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Résistances 13", key: "p2.hand[8]"}
- {player: 2, label: "Discours 13", key: "p2.hand[3]"}
- {player: 2, label: "Atouts 13", key: "p2.hand[9]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "Atouts 18", key: "option 2: discard_pile[2]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 2", key: "p1.hand[5]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 10", key: "p2.hand[8]"}
- {player: 1, label: "Psychés 10", key: "option 2: discard_pile[3]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 14", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 5", key: "p2.hand[8]"}
- {player: 1, label: "Psychés 5", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 10", key: "p1.hand[6]"}
- {player: 2, label: "Atouts 10", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 10", key: "p2.hand[6]"}
- {player: 1, label: "Résistances 10", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 5", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "extend", key: "extend"}
- {player: 2, label: "Player 2's Trinité (Discours 13, Résistances 13, Atouts 13)", key: "p2.melds[1]"}
- {player: 2, label: "Psychés 13", key: "p2.hand[8]"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "Psychés 5", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 5", key: "p1.hand[10]"}
- {player: 2, label: "Psychés 5", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 2", key: "p2.hand[3]"}
- {player: 1, label: "Psychés 2", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 2", key: "p1.hand[10]"}
- {player: 2, label: "Psychés 2", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 1", key: "p2.hand[1]"}
- {player: 1, label: "Discours 1", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 18", key: "p1.hand[8]"}
- {player: 2, label: "Atouts 18", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 18", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 9", key: "p1.hand[10]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 2", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 21", key: "p1.hand[9]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 2", key: "p2.hand[3]"}
- {player: 1, label: "Psychés 2", key: "option 2: discard_pile[8]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 3", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 9", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 1", key: "p1.hand[7]"}
- {player: 2, label: "Atouts 1", key: "option 2: discard_pile[10]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 5", key: "p2.hand[4]"}
- {player: 1, label: "Psychés 5", key: "option 2: discard_pile[10]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 6", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 1", key: "p2.hand[3]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 1", key: "p1.hand[1]"}
- {player: 2, label: "Discours 1", key: "option 2: discard_pile[12]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 14", key: "p2.hand[4]"}
- {player: 1, label: "Psychés 14", key: "option 2: discard_pile[12]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 7", key: "p1.hand[5]"}
- {player: 2, label: "Psychés 7", key: "option 2: discard_pile[12]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 9", key: "p2.hand[4]"}
- {player: 1, label: "Psychés 9", key: "option 2: discard_pile[12]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 14", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 14", key: "option 2: discard_pile[12]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 1", key: "p2.hand[1]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Atouts 5", key: "p1.hand[9]"}
- {player: 1, label: "Résistances 5", key: "p1.hand[10]"}
- {player: 1, label: "Psychés 5", key: "p1.hand[4]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "Discours 1", key: "option 2: discard_pile[12]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 1", key: "p2.hand[4]"}
- {player: 1, label: "Atouts 1", key: "option 2: discard_pile[12]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 10", key: "p1.hand[5]"}
- {player: 2, label: "Psychés 10", key: "option 2: discard_pile[12]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 7", key: "p2.hand[4]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 2", key: "p1.hand[3]"}
- {player: 2, label: "Psychés 2", key: "option 2: discard_pile[13]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 8", key: "p2.hand[2]"}
- {player: 1, label: "Discours 8", key: "option 2: discard_pile[13]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 8", key: "p1.hand[8]"}
- {player: 2, label: "Discours 8", key: "option 2: discard_pile[13]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 12", key: "p2.hand[2]", chance: [44, 50, 2, 43, 25, 47, 73, 55, 52, 21, 38, 11, 60, 57, 3, 38, 30, 5, 56, 18, 19, 50, 48, 5, 50, 21, 42, 9, 37, 0, 36, 38, 31, 17, 21, 29, 6, 32, 37, 34, 1, 14, 17, 34, 4, 11, 32, 15, 17, 13, 14, 12, 23, 1, 9, 23, 0, 6, 16, 5, 9, 13, 15, 2, 4, 14, 12, 8, 0, 10, 9, 6, 6, 0, 5, 4, 3, 0, 0]}
- {player: 1, label: "Discours 2", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 12", key: "p1.hand[1]"}
- {player: 2, label: "Pouvoirs 12", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 9", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 21", key: "p1.hand[9]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 6", key: "p2.hand[5]"}
- {player: 1, label: "Résistances 6", key: "option 2: discard_pile[3]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 13", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 7", key: "p2.hand[7]"}
- {player: 1, label: "Atouts 7", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 14", key: "p1.hand[6]"}
- {player: 2, label: "Résistances 14", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 18", key: "p2.hand[9]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 2", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 8", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 10", key: "p1.hand[8]"}
- {player: 2, label: "Atouts 10", key: "option 2: discard_pile[7]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 16", key: "p2.hand[9]"}
- {player: 1, label: "Atouts 16", key: "option 2: discard_pile[7]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 9", key: "p1.hand[4]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 11", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 16", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 16", key: "option 2: discard_pile[9]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 3", key: "p2.hand[1]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 5", key: "p1.hand[2]"}
- {player: 2, label: "Pouvoirs 5", key: "option 2: discard_pile[10]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 14", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 10", key: "p1.hand[4]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 6", key: "p2.hand[5]"}
- {player: 1, label: "Psychés 6", key: "option 2: discard_pile[12]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 7", key: "p1.hand[3]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 16", key: "p2.hand[9]"}
- {player: 1, label: "Atouts 16", key: "option 2: discard_pile[13]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 2", key: "p1.hand[2]"}
- {player: 2, label: "Pouvoirs 2", key: "option 2: discard_pile[13]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 5", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 12", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 5", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 7", key: "p1.hand[8]"}
- {player: 2, label: "Atouts 7", key: "option 2: discard_pile[16]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 10", key: "p2.hand[9]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 16", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 16", key: "option 2: discard_pile[17]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 4", key: "p2.hand[7]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 5", key: "p1.hand[10]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 7", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 4", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 10", key: "p2.hand[2]"}
- {player: 1, label: "Discours 10", key: "option 2: discard_pile[21]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 8", key: "p1.hand[8]"}
- {player: 2, label: "Atouts 8", key: "option 2: discard_pile[21]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 8", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 3", key: "p1.hand[5]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Pouvoirs 12", key: "p2.hand[3]"}
- {player: 2, label: "Joker", key: "p2.hand[1]"}
- {player: 2, label: "Résistances 12", key: "p2.hand[6]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "Résistances 3", key: "option 2: discard_pile[22]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 6", key: "p1.hand[5]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 2", key: "p2.hand[1]", chance: [26, 35, 33, 65, 66, 53, 7, 51, 16, 30, 46, 21, 22, 39, 40, 27, 60, 20, 22, 53, 6, 40, 46, 36, 54, 42, 37, 31, 7, 19, 17, 34, 7, 2, 26, 4, 14, 4, 37, 27, 5, 26, 28, 14, 23, 24, 14, 6, 29, 20, 14, 12, 3, 4, 9, 7, 11, 3, 12, 10, 5, 0, 12, 16, 6, 9, 0, 5, 2, 5, 8, 8, 0, 3, 1, 0, 3, 1, 1]}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Résistances 14", key: "p1.hand[9]"}
- {player: 1, label: "Résistances 12", key: "p1.hand[8]"}
- {player: 1, label: "Joker", key: "p1.hand[1]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 1, label: "Not yet", key: "option 2"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "extend a rival", key: "extend a rival"}
- {player: 2, label: "Player 1's Suite (Résistances 12, Joker, Résistances 14)", key: "p1.melds[1]"}
- {player: 2, label: "Résistances 11", key: "p2.hand[1]"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 1", key: "p1.hand[2]"}
- {player: 1, label: "Not yet", key: "option 2"}
- {player: 2, label: "Pouvoirs 1", key: "option 2: discard_pile[2]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 6", key: "p2.hand[4]"}
- {player: 1, label: "Atouts 6", key: "option 2: discard_pile[2]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 19", key: "p1.hand[7]"}
- {player: 1, label: "Not yet", key: "option 2"}
- {player: 2, label: "Atouts 19", key: "option 2: discard_pile[2]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 1", key: "p2.hand[3]"}
- {player: 1, label: "Atouts 1", key: "option 2: discard_pile[2]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 7", key: "p1.hand[6]"}
- {player: 1, label: "Not yet", key: "option 2"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 11", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 1", key: "p1.hand[6]"}
- {player: 1, label: "Force the Four", key: "option 1"}
- {player: 1, label: "Atouts 6", key: "p1.hand[6]"}
- {player: 1, label: "Discours 10", key: "p1.hand[1]"}
- {player: 1, label: "1", key: "1", chance: [53, 63, 37, 76, 75, 50, 71, 69, 28, 52, 9, 18, 56, 5, 56, 64, 23, 1, 48, 33, 43, 39, 55, 18, 24, 48, 17, 40, 37, 40, 12, 28, 39, 22, 39, 42, 3, 19, 25, 9, 18, 32, 27, 34, 26, 33, 4, 21, 27, 24, 14, 28, 17, 16, 4, 16, 13, 3, 17, 14, 9, 4, 0, 1, 9, 10, 8, 7, 7, 8, 6, 3, 2, 4, 5, 4, 2, 1, 0]}
- {player: 2, label: "Pouvoirs 5", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 13", key: "p2.hand[7]"}
- {player: 1, label: "Atouts 13", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 3", key: "p1.hand[7]"}
- {player: 2, label: "Atouts 3", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 14", key: "p2.hand[5]"}
- {player: 1, label: "Psychés 14", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 17", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 17", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 5", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 9", key: "p1.hand[2]"}
- {player: 2, label: "Discours 9", key: "option 2: discard_pile[2]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 20", key: "p2.hand[9]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 12", key: "p1.hand[4]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 4", key: "p2.hand[7]"}
- {player: 1, label: "Atouts 4", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 13", key: "p1.hand[8]"}
- {player: 2, label: "Atouts 13", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 15", key: "p2.hand[8]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 12", key: "p1.hand[5]"}
- {player: 2, label: "Résistances 12", key: "option 2: discard_pile[5]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 3", key: "p2.hand[7]"}
- {player: 1, label: "Atouts 3", key: "option 2: discard_pile[5]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 14", key: "p1.hand[6]"}
- {player: 2, label: "Résistances 14", key: "option 2: discard_pile[5]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 6", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 6", key: "p1.hand[2]"}
- {player: 2, label: "Psychés 6", key: "option 2: discard_pile[6]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 4", key: "p2.hand[1]"}
- {player: 1, label: "Discours 4", key: "option 2: discard_pile[6]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 4", key: "p1.hand[5]"}
- {player: 2, label: "Résistances 4", key: "option 2: discard_pile[6]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 12", key: "p2.hand[6]"}
- {player: 1, label: "Résistances 12", key: "option 2: discard_pile[6]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 3", key: "p1.hand[6]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 6", key: "p2.hand[4]"}
- {player: 1, label: "Psychés 6", key: "option 2: discard_pile[7]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 11", key: "p1.hand[4]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 4", key: "p2.hand[5]"}
- {player: 1, label: "Résistances 4", key: "option 2: discard_pile[8]"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Discours 4", key: "p1.hand[1]"}
- {player: 1, label: "Résistances 4", key: "p1.hand[10]"}
- {player: 1, label: "Atouts 4", key: "p1.hand[7]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 10", key: "p2.hand[5]"}
- {player: 1, label: "Psychés 10", key: "option 2: discard_pile[8]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 12", key: "p1.hand[5]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 14", key: "p2.hand[7]"}
- {player: 1, label: "Résistances 14", key: "option 2: discard_pile[9]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 16", key: "p1.hand[7]"}
- {player: 2, label: "Atouts 16", key: "option 2: discard_pile[9]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 19", key: "p2.hand[9]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 10", key: "p1.hand[4]"}
- {player: 2, label: "Psychés 10", key: "option 2: discard_pile[10]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 7", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 7", key: "p1.hand[1]"}
- {player: 2, label: "Discours 7", key: "option 2: discard_pile[11]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 14", key: "p2.hand[5]"}
- {player: 1, label: "Pouvoirs 14", key: "option 2: discard_pile[11]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 14", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 13", key: "p2.hand[10]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Psychés 8", key: "p1.hand[2]"}
- {player: 2, label: "Psychés 8", key: "option 2: discard_pile[13]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 7", key: "p2.hand[1]"}
- {player: 1, label: "Discours 7", key: "option 2: discard_pile[13]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 6", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 9", key: "p2.hand[1]"}
- {player: 1, label: "Discours 9", key: "option 2: discard_pile[14]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 21", key: "p1.hand[7]", chance: [28, 35, 43, 53, 48, 44, 26, 61, 52, 9, 12, 1, 17, 45, 55, 45, 30, 32, 13, 34, 16, 29, 17, 26, 24, 49, 16, 42, 32, 10, 47, 23, 32, 46, 15, 14, 7, 28, 25, 15, 34, 29, 34, 18, 8, 6, 2, 24, 24, 17, 0, 9, 9, 17, 12, 6, 19, 19, 15, 18, 13, 4, 3, 1, 5, 2, 13, 7, 3, 1, 1, 6, 0, 5, 0, 3, 1, 0, 0]}
- {player: 2, label: "Résistances 12", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 3", key: "p2.hand[3]"}
- {player: 1, label: "Psychés 3", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 8", key: "p1.hand[9]"}
- {player: 2, label: "Atouts 8", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 16", key: "p2.hand[8]"}
- {player: 1, label: "Atouts 16", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 16", key: "p1.hand[10]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Atouts 2", key: "p2.hand[7]"}
- {player: 2, label: "Discours 2", key: "p2.hand[1]"}
- {player: 2, label: "Résistances 2", key: "p2.hand[10]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Psychés 7", key: "p1.hand[5]"}
- {player: 1, label: "Psychés 8", key: "p1.hand[6]"}
- {player: 1, label: "Psychés 6", key: "p1.hand[4]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "Atouts 16", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 10", key: "p2.hand[3]"}
- {player: 1, label: "Résistances 10", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 3", key: "p1.hand[3]"}
- {player: 2, label: "Pouvoirs 3", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 12", key: "p2.hand[3]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 14", key: "p1.hand[2]"}
- {player: 2, label: "Discours 14", key: "option 2: discard_pile[2]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 8", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 7", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 3", key: "p2.hand[4]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Résistances 10", key: "p1.hand[6]"}
- {player: 1, label: "Psychés 10", key: "p1.hand[3]"}
- {player: 1, label: "Discours 10", key: "p1.hand[8]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 1, label: "Force the Four", key: "option 1"}
- {player: 1, label: "Psychés 3", key: "p1.hand[2]"}
- {player: 1, label: "Atouts 5", key: "p1.hand[5]"}
- {player: 1, label: "1", key: "1", chance: [67, 51, 66, 43, 45, 21, 58, 53, 4, 44, 10, 29, 51, 65, 31, 4, 29, 39, 52, 25, 49, 45, 36, 23, 52, 54, 44, 23, 48, 14, 24, 13, 39, 29, 28, 34, 9, 3, 26, 3, 27, 31, 3, 20, 26, 26, 25, 2, 25, 0, 7, 27, 6, 11, 6, 10, 19, 22, 13, 9, 18, 12, 3, 1, 14, 10, 11, 1, 0, 1, 9, 5, 3, 1, 2, 4, 2, 1, 0]}
- {player: 2, label: "Psychés 5", key: "option 2: discard_pile[1]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 5", key: "p2.hand[10]"}
- {player: 1, label: "Psychés 5", key: "option 2: discard_pile[1]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 3", key: "p1.hand[2]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 2", key: "p2.hand[7]"}
- {player: 1, label: "Atouts 2", key: "option 2: discard_pile[2]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 3", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Joker", key: "p2.hand[2]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 20", key: "p1.hand[10]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "lay", key: "lay"}
- {player: 2, label: "Joker", key: "p2.hand[1]"}
- {player: 2, label: "Discours 1", key: "p2.hand[10]"}
- {player: 2, label: "Résistances 1", key: "p2.hand[5]"}
- {player: 2, label: "Done", key: "done"}
- {player: 2, label: "end turn", key: "end turn"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "extend a rival", key: "extend a rival"}
- {player: 1, label: "Player 2's Trinité (Discours 1, Joker, Résistances 1)", key: "p2.melds[1]"}
- {player: 1, label: "Atouts 1", key: "p1.hand[7]"}
- {player: 1, label: "steal to lay", key: "steal to lay"}
- {player: 1, label: "Player 2's Trinité (Discours 1, Joker, Résistances 1, Atouts 1)", key: "p2.melds[1]"}
- {player: 1, label: "Joker", key: "p2.melds[1][2]"}
- {player: 1, label: "Psychés 7", key: "p1.hand[3]"}
- {player: 1, label: "Psychés 5", key: "p1.hand[2]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 2, label: "Atouts 20", key: "option 2: discard_pile[4]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 20", key: "p2.hand[8]"}
- {player: 1, label: "Atouts 20", key: "option 2: discard_pile[4]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 2", key: "p1.hand[6]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 4", key: "p2.hand[5]"}
- {player: 1, label: "Atouts 4", key: "option 2: discard_pile[5]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 20", key: "p1.hand[7]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 14", key: "p2.hand[6]"}
- {player: 1, label: "Atouts 14", key: "option 2: discard_pile[6]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 4", key: "p1.hand[6]"}
- {player: 2, label: "Atouts 4", key: "option 2: discard_pile[6]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Pouvoirs 11", key: "p2.hand[1]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 6", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 10", key: "p2.hand[8]"}
- {player: 1, label: "Résistances 10", key: "option 2: discard_pile[8]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 12", key: "p1.hand[6]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 4", key: "p2.hand[5]"}
- {player: 1, label: "Atouts 4", key: "option 2: discard_pile[9]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Discours 11", key: "p1.hand[1]"}
- {player: 2, label: "Discours 11", key: "option 2: discard_pile[9]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 12", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 10", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 13", key: "p2.hand[6]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 4", key: "p1.hand[6]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 6", key: "p2.hand[8]"}
- {player: 1, label: "Atouts 6", key: "option 2: discard_pile[13]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Pouvoirs 7", key: "p1.hand[1]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 3", key: "p2.hand[5]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 11", key: "p1.hand[4]"}
- {player: 2, label: "Résistances 11", key: "option 2: discard_pile[15]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Résistances 11", key: "p2.hand[8]"}
- {player: 1, label: "Résistances 11", key: "option 2: discard_pile[15]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 11", key: "p1.hand[8]"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Psychés 10", key: "p2.hand[6]"}
- {player: 1, label: "Psychés 10", key: "option 2: discard_pile[16]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Atouts 14", key: "p1.hand[6]"}
- {player: 2, label: "Atouts 14", key: "option 2: discard_pile[16]"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Discours 2", key: "p2.hand[1]"}
- {player: 1, label: "The stock", key: "option 1"}
- {player: 1, label: "lay", key: "lay"}
- {player: 1, label: "Résistances 5", key: "p1.hand[2]"}
- {player: 1, label: "Résistances 4", key: "p1.hand[8]"}
- {player: 1, label: "Résistances 6", key: "p1.hand[3]"}
- {player: 1, label: "Done", key: "done"}
- {player: 1, label: "end turn", key: "end turn"}
- {player: 1, label: "Not yet", key: "option 2"}
- {player: 2, label: "The stock", key: "option 1"}
- {player: 2, label: "discard", key: "discard"}
- {player: 2, label: "Atouts 3", key: "p2.hand[5]"}
- {player: 1, label: "Atouts 3", key: "option 2: discard_pile[17]"}
- {player: 1, label: "discard", key: "discard"}
- {player: 1, label: "Résistances 14", key: "p1.hand[3]"}
- {player: 1, label: "Force the Four", key: "option 1"}
move_count: 993

# A saved game. It shows every hidden card, so keep it from the players until the end.
format: cardwright saved game
version: 1
seats: ["random"]
seed: 1
preset: null
options:
  "cards_turned": "1"
  "redeals": "2"
rulebook:
  name: "klondike.rules"
  text: |2+
    game "Klondike"
      "A patience. Build each suit up from Ace to King on the foundations, by way of seven columns in alternating colours."
    players 1

    use standard_deck

    option cards_turned = 1 from 1 to 3
      "How many cards are turned from the stock at a time."
    option redeals = 2 from 0 to 20
      "How often the waste may be turned over to make a new stock."

    cards Place: every number from 1 to 7, named "Column {number}"
      "A marker on the table, which holds a column: its face-down cards, and the run that lies on them."
      zone buried hidden stacked
      zone shown public

    zone stock hidden stacked
    zone waste public stacked
    zone columns public quiet
    groups foundations public stacked
    track redeals_left = redeals

    setup
      "The columns get one to seven cards, the last of each face up."
      create every Place in columns
      create every Card in stock
      shuffle stock
      for each column in columns
        move column.number from stock to column.buried
      uncover

    play
      turns from p1
        take turn_stock or redeal or build or start_foundation or found or give_up "Your move."
        uncover

    phase uncover
      "A column with no face-up card turns its top one."
      for each column in columns where empty(it.shown)
        move up to 1 from column.buried to column.shown

    action turn_stock
      require any(stock) "The stock is empty."
      move up to cards_turned from stock to waste

    action redeal
      require empty(stock) and any(waste) "The waste is turned over only when the stock is empty."
      require redeals_left > 0 "You have no redeal left."
      deal all from waste to stock
      redeals_left -= 1

    value with_those_on_it(card) = top(card.zone, count(card.zone) - position(card.zone, card) + 1)
    value loose_cards = top(waste, 1) + (columns.shown where it == top(it.zone))

    value goes_on(card, column: card)
      card.figure == King if empty(column.shown)
      card.low_rank == top(column.shown).low_rank - 1 and card.suit.red != top(column.shown).suit.red

    action build(card from top(waste, 1) + columns.shown "Move which card?", column from columns "To which column?")
      "Move a card, with all that lies on it, onto one a rank higher of the other colour. Only a King starts a column."
      require card not in column.shown and goes_on(card, column) "{card} does not go on {column}."
      move with_those_on_it(card) to column.shown

    action start_foundation(ace from loose_cards "Which Ace?")
      require ace.figure == Ace "A foundation starts with an Ace."
      move ace to new foundations

    action found(card from loose_cards "Which card?", pile from foundations "To which foundation?")
      "Add the next card of a suit to its foundation."
      require card.suit == top(pile).suit and card.low_rank == count(pile) + 1 "{card} is not the next card there."
      move card to pile
      if count(cards(foundations)) == 52: me wins "Every card is home."

    action give_up
      nobody wins "The patience did not come out."

    scoring
      "Cards on the foundations": count(cards(foundations))

    hint 2 * count(cards(foundations)) - 3 * count(columns.buried) - count(stock + waste)

    example "The columns get one to seven cards, with the last face up"
      run setup
      expect each(columns by count(it.buried)) == [0, 1, 2, 3, 4, 5, 6]
      expect all(columns by count(it.shown) == 1) and count(stock) == 24

    example "A run moves onto the next rank of the other colour, and uncovers a card"
      given columns holds "Column 1", "Column 2", "Column 3"
      given "Column 1".buried holds "2 of Clubs"
      given "Column 1".shown holds "9 of Hearts", "8 of Clubs"
      given "Column 2".shown holds "10 of Spades"
      given "Column 3".shown holds "10 of Diamonds"
      run play
      p1 chooses build, "9 of Hearts"
      p1 is offered only "Column 2"
      p1 chooses "Column 2"
      expect "Column 2".shown == ["10 of Spades", "9 of Hearts", "8 of Clubs"]
      expect "Column 1".shown == ["2 of Clubs"]

    example "Only a King starts a column"
      given columns holds "Column 1", "Column 2"
      given "Column 2".shown holds "Queen of Clubs"
      given waste holds "King of Clubs"
      run take build as p1
      p1 is offered only "King of Clubs"

    example "A foundation is built up in one suit from its Ace"
      given foundations holds "Ace of Clubs"
      given columns holds "Column 1", "Column 2"
      given "Column 1".shown holds "2 of Hearts"
      given "Column 2".shown holds "3 of Clubs"
      given waste holds "2 of Clubs"
      run take found as p1
      p1 is offered only "2 of Clubs"

    example "A redeal turns the waste over, and there are only so many"
      with redeals = 1
      given waste holds "5 of Clubs", "6 of Clubs"
      run play
      p1 chooses redeal, turn_stock
      expect waste == ["5 of Clubs"]
      p1 chooses turn_stock
      p1 is refused redeal because "no redeal left"
files:
  "(bundled)/parts/standard-deck.rules": |2+
    # The 52-card deck. A card is named like "Queen of Spades" or "7 of Clubs".

    kind Suit
      | name     | symbol | red |
      | Clubs    | ♣      | no  |
      | Diamonds | ♦      | yes |
      | Hearts   | ♥      | yes |
      | Spades   | ♠      | no  |

    kind Figure
      "What a card shows beside its suit. The Ace is highest by rank, and lowest by low rank."
      | name  | rank | low_rank | initial |
      | 2     | 2    | 2        | "2"     |
      | 3     | 3    | 3        | "3"     |
      | 4     | 4    | 4        | "4"     |
      | 5     | 5    | 5        | "5"     |
      | 6     | 6    | 6        | "6"     |
      | 7     | 7    | 7        | "7"     |
      | 8     | 8    | 8        | "8"     |
      | 9     | 9    | 9        | "9"     |
      | 10    | 10   | 10       | "10"    |
      | Jack  | 11   | 11       | "J"     |
      | Queen | 12   | 12       | "Q"     |
      | King  | 13   | 13       | "K"     |
      | Ace   | 14   | 1        | "A"     |

    cards Card: every suit of Suit, figure of Figure, named "{figure} of {suit}"
      column rank = it.figure.rank
      column low_rank = it.figure.low_rank

    look colour = "red" if printed it.suit.red
    look emoji = printed it.suit.symbol
    look corner = it.figure.initial
opening: [36, 49, 21, 39, 17, 39, 38, 12, 6, 1, 16, 13, 20, 14, 34, 0, 0, 7, 30, 31, 18, 25, 24, 21, 15, 8, 12, 5, 14, 17, 14, 12, 9, 8, 12, 8, 8, 13, 1, 0, 9, 7, 0, 6, 2, 0, 3, 4, 3, 0, 0]
moves:
- {player: 1, label: "turn stock", key: "turn stock"}
- {player: 1, label: "give up", key: "give up"}
move_count: 2

"""The steps from text to syntax tree: tokens, layout, the LALR machine, slips and nodes."""

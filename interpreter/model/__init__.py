"""What a game is made of: cards, zones, tracks, and what each seat knows of them."""

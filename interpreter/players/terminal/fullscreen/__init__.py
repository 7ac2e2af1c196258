"""The player for a real terminal: panels, coloured cards and the keyboard."""

"""What editors need: a language server, and highlighting."""

"""The bots that think: `greedy` and `search`."""

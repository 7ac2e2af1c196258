"""Runs compiled rules: frames, hooks, choices, samples and standings."""

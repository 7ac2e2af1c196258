"""Compiled rules in, running games out: frames, hooks, choices, samples and standings."""

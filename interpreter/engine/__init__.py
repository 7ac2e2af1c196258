"""Compiled rules in, running games out: frames, choices, together, sampling."""

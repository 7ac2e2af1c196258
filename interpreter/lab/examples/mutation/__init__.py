"""Mutation testing: finds small changes to the rules that no example notices."""

"""Bots: a decision and a way to sample the game in, a choice out. None ever holds the game."""

from interpreter.bots.bot import Bot, Sampler
from interpreter.bots.seating import BOTS, HUMAN, RANDOM, Bots

__all__ = ["BOTS", "HUMAN", "RANDOM", "Bot", "Bots", "Sampler"]

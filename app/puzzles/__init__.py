"""Positions in which one move is clearly best, and which of them a player has solved."""

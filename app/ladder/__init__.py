"""The computer's merchants in order of strength, and how far up a player has come."""

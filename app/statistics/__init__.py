"""A player's figures, history and rivalries, from the results of their matches."""

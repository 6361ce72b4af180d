"""Ratings, from the results of rated matches, and the leaderboards."""

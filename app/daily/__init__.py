"""One deal a day, the same for everyone, with one try at it."""

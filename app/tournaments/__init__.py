"""Tournaments by link: entering, pairing the rounds, and the standings."""

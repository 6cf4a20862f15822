"""Scenarios: short pieces of play with what must be true along the way."""

"""Condition rules: a ruleset, a state and an event give a new state, changes and questions."""

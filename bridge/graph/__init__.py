"""The picture of how a ruleset's conditions act on each other."""

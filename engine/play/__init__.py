"""Resolving one event."""

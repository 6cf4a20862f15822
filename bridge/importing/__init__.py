"""Makes packs of what other modules export."""

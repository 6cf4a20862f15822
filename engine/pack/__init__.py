"""Reading, checking and describing rule packs."""

"""Everything around the rules engine: the daemon, its command line and the practice table."""

class UserError(Exception):
    """Something the user can put right. The command line prints the message alone and exits with 2."""

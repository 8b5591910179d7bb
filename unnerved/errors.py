class CliError(Exception):
    """An error that the user can fix. The program prints its message without a traceback."""

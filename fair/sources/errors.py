class InputError(Exception):
    """Bad input. The message is for the user: it names the cause and says what to do."""

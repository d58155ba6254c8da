class Failure(Exception):
    """A command cannot go on. The message tells its user why, and is shown with no traceback."""

class Failure(Exception):
    """A command cannot go on. The message tells its user why, and is shown with no traceback."""


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())

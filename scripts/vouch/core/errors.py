"""The one error that users see as a message rather than as a traceback."""


class Refusal(Exception):
    """The input or the request cannot be used. The message names the cause and the fix."""

"""The root of every expected "no"."""


class Refusal(Exception):
    """Nothing was changed. The message is plain text for the user, and names the cause."""

"""The one error that dice raise."""

from bot.refusal import Refusal


class DiceError(Refusal):
    """Dice that cannot be read or rolled. `position` is an index into `text`, which is what the user typed."""

    def __init__(self, message: str, text: str = "", position: int | None = None) -> None:
        super().__init__(message)
        self.text = text
        self.position = position


def excerpt(text: str, longest: int = 24) -> str:
    """The user's words, quoted and short enough for a message."""
    return f"“{text}”" if len(text) <= longest else f"“{text[: longest - 1]}…”"

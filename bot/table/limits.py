"""How much a campaign can hold."""

from bot.refusal import Refusal

LIMITS = {
    "actors": (500, "A campaign", "characters and monsters"),
    "items": (5000, "A campaign", "items"),
    "breeds": (2000, "A campaign", "bestiary entries"),
    "macros": (500, "A user", "macros"),
}
MAX_UPLOAD = 8 * 1024 * 1024
MAX_COINS = 1_000_000_000
MAX_FIGURE = 100_000  # set damage
MAX_BLOWS = 100  # waiting for one defender
MAX_ATTACKS = 100  # in one command
MAX_CAMPAIGNS = 25
MAX_STACK = 10_000


def require_room(table: str, total: int) -> None:
    most, holder, things = LIMITS[table]
    if total > most:
        raise Refusal(f"{holder} can have at most {most:,} {things}, and that would make {total:,}.")

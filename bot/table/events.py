"""What happens at a table beyond the rules, and the journal entry that holds it all."""

from typing import Any, Literal

from msgspec import Struct, json

from bot.odds.choices import BlockChoice
from bot.rules import events as rules
from bot.rules.actors import Actor
from bot.rules.events import Event, Who
from bot.rules.items import Item
from bot.store.queries import Audience, Logged, State
from bot.table.actions import Offer

Topic = Literal[
    "gear", "coins", "people", "arrival", "readied", "rested", "smith", "fight",
    "loot", "alarm", "house", "undo", "question"
]  # fmt: skip


class Noted(Event, frozen=True):
    """Anything that needs no card of its own. All its text is plain."""

    topic: Topic
    title: str
    lines: tuple[str, ...] = ()
    items: tuple[Item, ...] = ()
    narration: str = ""


class Aside(Event, frozen=True):
    """Figures for the GM's eyes, beside a public card."""

    title: str
    lines: tuple[str, ...]


class Created(Event, frozen=True):
    actor: Actor
    kit: str
    typed: tuple[str, ...] = ()


class HealthChanged(Event, frozen=True):
    who: Who
    change: int
    working: str = ""


class BlockOptions(Event, frozen=True):
    choices: tuple[BlockChoice, ...]


class Compared(Event, frozen=True):
    """Mean damage of a hit with a find, and with the wielded weapon."""

    found: float
    wielded: float


class Rolled(Event, frozen=True):
    text: str
    headline: str
    breakdown: str  # markdown, already escaped
    comment: str = ""
    notes: tuple[str, ...] = ()
    sealed: bool = False  # only GMs may open it


class Called(Event, frozen=True):
    """Somebody is being waited for."""

    user: int


class GmNamed(Event, frozen=True):
    role: int
    user: int
    removed: bool = False


class Requested(Event, frozen=True):
    """An action that waits for a GM's click."""

    action: str
    args: tuple[Any, ...]
    active: int
    reason: str


class TrackerRow(Struct, frozen=True, omit_defaults=True):
    who: Who
    ad: int
    initiative: int
    current: bool = False
    blows: int = 0
    readied: bool = False
    at_risk: tuple[Item, ...] = ()


class Tracked(Event, frozen=True):
    round: int
    turn: str
    rows: tuple[TrackerRow, ...]
    by_side: bool
    unlisted: int = 0
    numbers: bool = False  # monsters' hit points, for a GM


AnyEvent = (
    rules.Attacked
    | rules.Struck
    | rules.Worn
    | rules.BlowWaits
    | rules.Answered
    | rules.Blocked
    | rules.Parried
    | rules.Wounded
    | rules.Checked
    | rules.Found
    | rules.Repaired
    | Noted
    | Aside
    | Created
    | HealthChanged
    | BlockOptions
    | Compared
    | Rolled
    | Called
    | GmNamed
    | Requested
    | Tracked
)


class Body(Struct, omit_defaults=True):
    at: int = 0
    events: list[AnyEvent] = []
    offers: list[Offer] = []
    faces: list[int] = []
    typed: int = 0  # how many of the faces, from the first, were typed
    left_over: list[int] = []
    approved: bool = False
    by: str = ""  # how the log names the user: as a GM, or by their character


_BODY = json.Decoder(Body)


class Entry(Struct, frozen=True):
    number: int
    user: int
    audience: Audience
    state: State
    body: Body

    @classmethod
    def read(cls, logged: Logged) -> "Entry":
        return cls(logged.number, logged.user, logged.audience, logged.state, _BODY.decode(logged.body))

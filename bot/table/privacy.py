"""What is stored about a user."""

from bot.store import queries
from bot.table.actions import action
from bot.table.rolls import saved_macros
from bot.table.session import Session
from bot.table.views import Listing

FORGETTING = (
    "Forgetting you deletes your macros and plain rolls, and removes your Discord id from every character, journal "
    "and list of GMs, on every server. Your characters stay with their campaigns, with no player. It cannot be undone."
)


@action("slow view")
async def show_privacy(s: Session) -> None:
    servers = {server for server, _ in await s.unit.reader.ask(queries.TRACES, s.user)} - {s.user}
    characters = await s.unit.find_actors(queries.ACTORS_OF_USER, s.user)
    rows = [
        ("Your Discord id", f"stored for {len(servers)} server{'s' * (len(servers) != 1)}"),
        ("Your characters here", ", ".join(actor.name for actor in characters) or "none"),
        ("Your journal entries here", f"{await s.unit.ask(queries.ENTRIES_BY_USER, s.user):,}"),
        ("Your macros", f"{len(await saved_macros(s)):,}"),
    ]
    s.view = Listing(
        "What Splinter stores about you", "It cannot read your messages. /privacy forget removes you.", rows
    )


@action("view")
async def ask_forget(s: Session) -> None:
    s.view = Listing("Forget you?", FORGETTING, [])
    s.offer("Confirm", "forget", look="danger")

"""One person doing one thing: who they are, what they may do, and what comes of it."""

from collections.abc import Callable
from math import ceil
from operator import attrgetter
from typing import Self

from bot.content.catalog.catalog import Catalog
from bot.content.tables.table import RandomTable
from bot.dice.sources import TableFaces
from bot.refusal import Refusal
from bot.rules.actors import Actor
from bot.rules.events import Changes, Event
from bot.rules.fight import Fight
from bot.rules.monsters import Breed
from bot.store import servers
from bot.store.actors import Actors
from bot.store.context import CONTEXT, Context
from bot.store.deeds import Deeds
from bot.store.draft import Address, Draft
from bot.store.items import Items
from bot.store.journal import Audience, Journal
from bot.store.named import BREEDS, MACROS, RANDOM_TABLES, Macro, NamedRecords
from bot.store.parts import OwnContent, Parts, Policy, Scene
from bot.store.servers import Settings
from bot.store.sql import Reader
from bot.table.core.action import Action, Refs
from bot.table.core.caller import Caller, Services
from bot.table.core.catalogs import catalog_of
from bot.table.core.entry import Right
from bot.table.core.events import Reason
from bot.table.core.offers import Look, Offer, button
from bot.table.core.refusals import NeedsGm
from bot.table.core.views import PAGE_ROWS, Paging, View
from bot.text.names import fold

FIRST_CAMPAIGN = "Main"
_NO_SETTINGS = Settings()


class Session:
    def __init__(self, services: Services, caller: Caller, reader: Reader, context: Context | None) -> None:
        """With no `context`, this server has never used the bot, and its first campaign takes the interaction's id."""
        self.services = services
        self.caller = caller
        self.context = context
        self.draft = _draft_for(caller, reader, context)
        self.items = Items(self.draft)
        self.actors = Actors(self.draft, self.items)
        self.parts = Parts(self.draft)
        self.deeds = Deeds(self.draft)

        self.number = 1  # of the entry that this action would make
        if context:
            self.number += context.last_entry or 0
            for row in context.actors:
                self.actors.remember(row)
        stored_settings = context.settings if context else None
        self.settings = self.draft.remember(self._settings_address, stored_settings) or _NO_SETTINGS
        self.policy = self.parts.remember(Policy, context.policy if context else None)
        self.rules = self.policy.rules
        self.in_fight = bool(self.parts.remember(Fight, context.fight if context else None).id)

        # Who acts. Allowing a request changes these to the player who made it.
        self.user = caller.user
        self.is_gm = self._is_gm()
        self.active = self._active_character()  # an id, or 0
        self.approver: int | None = None

        # What comes of it.
        self.faces = TableFaces(fallback=services.faces)
        self.events: list[Event] = []
        self.offers: list[Offer] = []
        self.gm_offers: list[Offer] = []  # go under the events that only the GM sees
        self.view: View | None = None
        self.view_is_public = False
        self.audience: Audience = "all"
        self.secret_options = False  # the command's own options would give something away
        self.undoable = False
        self.rights: set[Right] = set()
        self.needs_approval: Reason | None = None
        self.pins: dict[str, Refs] = {}  # what each field turned out to mean
        self.descriptions: dict[str, str] = {}  # and how a request for this action should word it
        self.quoted: tuple[int, ...] = ()  # entries that a request for this action should quote

    @classmethod
    async def open(
        cls, services: Services, caller: Caller, reader: Reader, *, target: object = None, by: object = None
    ) -> Self:
        """`target` and `by` are loaded in the same read, if they name actors."""
        rows = await reader.all_together(
            CONTEXT,
            server=caller.server,
            channel=caller.channel,
            parent_channel=caller.parent_channel,
            user=caller.user,
            interaction=caller.interaction,
            once=caller.once,
            button_campaign=caller.campaign,
            target_id=target if isinstance(target, int) else None,
            target_key=fold(target[:200]) if isinstance(target, str) else None,
            by_id=by if isinstance(by, int) else None,
            by_key=fold(by[:200]) if isinstance(by, str) else None,
        )
        return cls(services, caller, reader, rows[0] if rows else None)

    def afresh(self) -> "Session":
        """The same moment, with nothing done yet."""
        return Session(self.services, self.caller, self.draft.reader, self.context)

    def _is_gm(self) -> bool:
        if self.caller.manager or not set(self.settings.gm_roles).isdisjoint(self.caller.roles):
            return True
        return self.user in [member.user for member in self.settings.gms if member.user]

    def _active_character(self) -> int:
        own = [actor for actor in self.actors.loaded.values() if actor.user == self.user and actor.chosen]
        return max(own, key=attrgetter("chosen")).id if own and self.user else 0

    # The campaign

    @property
    def journal(self) -> Journal:
        return Journal(self.draft, user=self.user, as_gm=self.is_gm)

    @property
    def breeds(self) -> NamedRecords[Breed]:
        return NamedRecords(self.draft, BREEDS, scope=self.draft.edition)

    @property
    def random_tables(self) -> NamedRecords[RandomTable]:
        return NamedRecords(self.draft, RANDOM_TABLES, scope=self.draft.edition)

    @property
    def macros(self) -> NamedRecords[Macro]:
        return NamedRecords(self.draft, MACROS, scope=self.user)

    async def catalog(self) -> Catalog:
        return await catalog_of((await self.parts.get(OwnContent)).content, server=self.caller.server)

    @property
    def campaign_names(self) -> dict[int, str]:
        home = self.context.home if self.context else self.draft.campaign
        return {home: FIRST_CAMPAIGN} | self.settings.campaigns

    @property
    def _settings_address(self) -> Address:
        return Address("settings", self.caller.server, 0)

    def put_settings(self, settings: Settings) -> None:
        self.draft.put(self._settings_address, settings, "settings")

    def store_user(self, user: int) -> None:
        """Notes that this server now stores that user's id, so that it can be found and erased."""
        self.draft.writes.add(servers.ADD_PERSON, user=user, server=self.caller.server)

    # Permission

    def require_gm(self, to: str) -> None:
        if not self.is_gm:
            raise Refusal(f"Only a GM can {to}. A GM has Manage Server, or was named with /gm role.")
        self.rights.add("gm")

    def controls(self, actor: Actor) -> bool:
        return self.is_gm or (actor.user == self.user and self.user != 0)

    def require_control(self, actor: Actor) -> None:
        if not self.controls(actor):
            who = "their player or a GM" if actor.user or not actor.monster else "a GM"
            raise Refusal(f"{actor.name} is not yours. Only {who} can do that.")
        if actor.user != self.user:
            self.rights.add("gm")

    @property
    def has_gms_leave(self) -> bool:
        return self.is_gm or self.approver is not None

    def trust(self, reason: Reason) -> None:
        """Under strict trust, turns a player's action into a request for a GM's click."""
        if self.policy.trust == "strict" and not self.has_gms_leave:
            self.needs_approval = self.needs_approval or reason

    async def require_town(self, what: str) -> None:
        self.rights.add("town")
        if self.has_gms_leave:
            return
        if self.in_fight:
            raise NeedsGm(f"{what} needs a GM while the party is in a fight.", "town")
        if (await self.parts.peek(Scene)).place != "town":
            raise NeedsGm(f"{what} needs a GM while the party is in the dungeon.", "town")

    def pin(self, field: str, ref: Refs, name: str = "") -> None:
        """Notes what a field meant, so that a request means the same whenever a GM allows it."""
        self.pins[field] = ref
        self.describe(field, name)

    def describe(self, field: str, words: str) -> None:
        self.descriptions[field] = words

    def take_dice(self, dice: str | None) -> None:
        if dice:
            self.faces = TableFaces(dice, fallback=self.services.faces)
            self.trust("typed dice")

    # The answer

    def apply(self, changes: Changes) -> None:
        """Saves everyone whom a rule touched, and tells what happened."""
        for actor in changes.actors:
            self.actors.put(actor)
        self.events += changes.events

    def show(self, view: View, *, public: bool = False) -> None:
        """If the action also has events, they are journaled, and the view is shown in place of their cards."""
        self.view = view
        self.view_is_public = public

    def offer(self, label: str, action: Action, *, once: str = "", look: Look = "plain") -> None:
        """Two steps of one action may arrive at the same offer, which is then made once."""
        offer = button(label, action, once=once, look=look)
        if offer not in self.offers:
            self.offers.append(offer)

    def paginate(self, total: int, page: int, turn_to: Callable[[int], Action]) -> Paging:
        """Offers the pages around this one."""
        pages = max(1, ceil(total / PAGE_ROWS))
        page = max(1, min(page, pages))
        steps = {"◀ Back": page - 1, "Next ▶": page + 1}
        if pages > 10:
            steps = {"◀◀ 10": page - 10} | steps | {"10 ▶▶": page + 10}
        for label, other in steps.items():
            if 1 <= other <= pages:
                self.offers.append(button(label, turn_to(other), in_place=True))
        return Paging(page, pages)


def _draft_for(caller: Caller, reader: Reader, context: Context | None) -> Draft:
    if context and context.campaign and context.edition and context.next_id:
        return Draft(reader, campaign=context.campaign, edition=context.edition, next_id=context.next_id)
    if caller.campaign is not None:
        raise Refusal("That button belongs to a campaign that is not on this server.")
    return Draft(reader, campaign=caller.interaction, edition=caller.interaction, next_id=1)

"""A GM and two players on one server."""

import json
from typing import Self

from tests.loopback.discord_api import Discord
from tests.loopback.payloads import Json, Server
from tests.loopback.person import Person

TOUGH = 100_000  # hit points that outlast any test


async def export_of(gm: Person) -> Json:
    (file,) = (await gm.slash("gm export")).files.values()
    return json.loads(file)


class Table:
    def __init__(self, discord: Discord, server: Server) -> None:
        self.server = server
        self.gm = Person(discord, server, "gm", manager=True)
        self.ada = Person(discord, server, "ada")
        self.bram = Person(discord, server, "bram")

    async def seat(self) -> Self:
        """Ada has a sword and 100 coins, Bram has plate, and the Ogre has no armor."""
        await self.ada.does("character create", name="Ada", strength=13, hp=1000, kit="none")
        await self.bram.does("character create", name="Bram", strength=16, hp=1000, kit="none")
        await self.gm.does("gm give", to="Ada", item="Sword")
        await self.gm.does("gm give", to="Bram", item="Plate")
        await self.gm.does("gm coins", who="Ada", amount="100")
        await self.gm.does("gm monster", name="Ogre", hd=4, ad=0, hp=TOUGH)
        return self

    async def sheet(self, name: str) -> Json:
        return next(each for each in (await export_of(self.gm))["characters"] if each["name"] == name)

    async def wounds(self) -> int:
        """The damage that the Ogre has taken."""
        return TOUGH - (await self.sheet("Ogre"))["hp"]

"""The JSON that Discord sends, cut down to what discord.py reads."""

import itertools
import time
from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

APP = "100"
TOKEN = "loopback.only.not-a-real-token"
JOINED = "2026-01-01T00:00:00+00:00"
MANAGE_SERVER = 1 << 5
BOT_PERMISSIONS = str(1 << 10 | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 38)
DISCORD_EPOCH_MS = 1_420_070_400_000

_increments = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_increments) % (1 << 22)


def user(user_id: int | str, name: str) -> Json:
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT = user(APP, "splinter") | {"bot": True}
APPLICATION = {
    "id": APP,
    "name": "Splinter",
    "description": "",
    "icon": None,
    "owner": user(101, "host"),
    "flags": 0,
    "bot_public": True,
    "bot_require_code_grant": False,
    "verify_key": "",
}


def member(user_id: int, name: str, manager: bool) -> Json:
    permissions = str(MANAGE_SERVER if manager else 0)
    return {"user": user(user_id, name), "roles": [], "joined_at": JOINED, "flags": 0, "permissions": permissions}


@dataclass(frozen=True)
class Server:
    """A server with one channel. Its number is its shard, modulo the number of shards."""

    number: int

    @property
    def id(self) -> int:
        return (120_000_000_000 + self.number) << 22

    @property
    def channel(self) -> Json:
        return {"id": str(self.id + 1), "type": 0, "name": "table", "position": 0}

    def shard(self, count: int) -> int:
        return (self.id >> 22) % count

    def payload(self) -> Json:
        everyone = {"id": str(self.id), "name": "@everyone", "permissions": BOT_PERMISSIONS}
        me = {"user": BOT, "roles": [], "joined_at": JOINED, "flags": 0}
        guild = {"id": str(self.id), "name": f"Server {self.number}", "unavailable": False, "member_count": 4}
        return guild | {"owner_id": "101", "roles": [everyone], "channels": [self.channel], "members": [me]}


@dataclass
class Message:
    """A message from the bot, as it stands after any edits."""

    channel: str
    body: Json
    files: dict[str, bytes] = field(default_factory=dict)
    id: int = field(default_factory=snowflake)

    @property
    def private(self) -> bool:
        return bool(self.body.get("flags", 0) & 64)

    @property
    def text(self) -> str:
        """Every word that a reader sees, without bold marks."""
        parts = [self.body.get("content")]
        for embed in self.body.get("embeds") or []:
            parts += [embed.get("title"), embed.get("description"), embed.get("footer", {}).get("text")]
            parts += [f"{each['name']}: {each['value']}" for each in embed.get("fields", [])]
        return "\n".join(filter(None, parts)).replace("**", "")

    @property
    def components(self) -> list[Json]:
        return [component for row in self.body.get("components") or [] for component in row["components"]]

    def button(self, label: str) -> Json:
        labels = [component.get("label", "") for component in self.components]
        matches = [component for component, text in zip(self.components, labels, strict=True) if label in text]
        assert matches, f"No {label!r} among {labels} on: {self.text}"
        return matches[0]

    def payload(self) -> Json:
        shown = {key: value for key in ("content", "embeds", "components", "flags") if (value := self.body.get(key))}
        frame = {"id": str(self.id), "channel_id": self.channel, "type": 20, "author": BOT, "content": ""}
        return frame | {"timestamp": JOINED, "edited_timestamp": None} | shown

"""A member of a server, who types commands and clicks buttons."""

from typing import Any

from tests.loopback.discord_api import Discord
from tests.loopback.exchange import Exchange
from tests.loopback.payloads import APP, BOT_PERMISSIONS, Json, Message, Server, member, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE = 2, 3, 4
USER_OPTION, ATTACHMENT_OPTION = 6, 11
OPTION_TYPES = {3: str, 4: int, 5: bool, 10: float}


class Person:
    def __init__(self, discord: Discord, server: Server, name: str, *, manager: bool = False) -> None:
        self.discord, self.server, self.name = discord, server, name
        self.id = snowflake()
        self._member = member(self.id, name, manager)

    async def slash(self, command: str, /, **options: Any) -> Message:
        return await (await self.send(self.command(command, **options)))

    async def does(self, command: str, /, **options: Any) -> Message:
        """As `slash`, for a command that must succeed in public."""
        answer = await self.slash(command, **options)
        assert not answer.private, f"/{command} {options}: {answer.text}"
        return answer

    async def click(self, message: Message, label: str) -> Message:
        return await (await self.send(self.press(message, label)))

    async def choose(self, message: Message, label: str) -> Message:
        """Picks the first option, of the message's first menu, that ends with `label`."""
        menu = next(component for component in message.components if "options" in component)
        value = next(option["value"] for option in menu["options"] if option["label"].endswith(label))
        return await (await self.send(self._touch(message, menu, values=[value])))

    async def suggestions(self, command: str, option: str, /, **options: Any) -> list[str]:
        data = self._command_data(command, {option: ""} | options, focused=option)
        answer = await (await self.send(Exchange(self._event(AUTOCOMPLETE, data))))
        return [choice["name"] for choice in answer.body["choices"]]

    async def send(self, exchange: Exchange) -> Exchange:
        await self.discord.deliver(self.server, exchange)
        return exchange

    def command(self, command: str, /, **options: Any) -> Exchange:
        """Not yet sent, so that faults can be set on it. A file is given as (name, bytes)."""
        return Exchange(self._event(COMMAND, self._command_data(command, options)))

    def press(self, message: Message, label: str) -> Exchange:
        return self._touch(message, message.button(label))

    def _touch(self, message: Message, component: Json, **more: Any) -> Exchange:
        data = {"component_type": component["type"], "custom_id": component["custom_id"], **more}
        return Exchange(self._event(COMPONENT, data) | {"message": message.payload()}, message)

    def _event(self, kind: int, data: Json) -> Json:
        key, server = str(snowflake()), str(self.server.id)
        return {
            "id": key,
            "application_id": APP,
            "type": kind,
            "token": f"reply-token-{key}",
            "version": 1,
            "context": 0,
            "authorizing_integration_owners": {"0": server},
            "guild_id": server,
            "channel": self.server.channel,
            "member": self._member,
            "app_permissions": BOT_PERMISSIONS,
            "attachment_size_limit": 10 << 20,
            "data": data,
        }

    def _command_data(self, command: str, values: dict[str, Any], focused: str | None = None) -> Json:
        """Follows the synced schema, so a command or option that the bot does not offer fails here."""
        top, *path = command.split()
        schema = self.discord.commands[top]
        data: Json = {"id": "1", "type": 1, "name": top, "options": [], "resolved": {}}
        options = data["options"]
        for name in path:
            schema = {option["name"]: option for option in schema["options"]}[name]
            options.append({"type": schema["type"], "name": name, "options": []})
            options = options[0]["options"]
        kinds = {option["name"]: option["type"] for option in schema.get("options", [])}
        for name, value in values.items():
            option = {"type": kinds[name], "name": name, "value": self._resolve(kinds[name], value, data["resolved"])}
            options.append(option | {"focused": True} if name == focused else option)
        return data

    def _resolve(self, kind: int, value: Any, resolved: Json) -> Any:
        if kind == ATTACHMENT_OPTION:
            attachment = self.discord.upload(*value)
            resolved.setdefault("attachments", {})[attachment["id"]] = attachment
            return attachment["id"]
        if kind == USER_OPTION:
            resolved.setdefault("users", {})[str(value.id)] = value._member["user"]
            resolved.setdefault("members", {})[str(value.id)] = value._member
            return str(value.id)
        return OPTION_TYPES[kind](value) if value != "" else value  # a number being typed starts as no text

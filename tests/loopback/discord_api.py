"""A Discord on loopback. It carries messages and injects faults; it does not check sizes, as simcord does."""

from collections import deque
from typing import Self
from weakref import WeakValueDictionary

import orjson
from aiohttp import web

from tests.loopback.exchange import Exchange
from tests.loopback.gateway import Gateway
from tests.loopback.payloads import APP, APPLICATION, BOT, TOKEN, Json, Message, Server, snowflake

RECENT = 2000  # exchanges that nobody holds, kept for late follow-ups; no more, so that a long run stays small


def reply(data: object, status: int = 200) -> web.Response:
    # discord.py parses only a bare "application/json" (no charset), and retries a 429 only with Via.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=orjson.dumps(data), status=status, headers=headers)


def error(status: int, code: int, message: str) -> web.Response:
    return reply({"code": code, "message": message, "retry_after": 0.1}, status)


async def read_body(request: web.Request) -> tuple[Json, dict[str, bytes]]:
    if not request.content_type.startswith("multipart/"):
        return orjson.loads(await request.read()), {}
    form = await request.post()
    files = {}
    for part in form.values():
        if isinstance(part, web.FileField):
            with part.file as file:
                files[part.filename] = file.read()
    return orjson.loads(str(form["payload_json"])), files


class Discord:
    def __init__(self, servers: int = 2) -> None:
        self.servers = [Server(number) for number in range(servers)]
        self.gateway = Gateway(list(self.servers))
        self.commands: dict[str, Json] = {}  # as last synced
        self.posts: list[Message] = []  # sent straight to a channel, not in answer to an interaction
        self.channel_faults: list[int] = []  # HTTP statuses for the next of those
        self.unknown_requests: list[str] = []
        self._exchanges: WeakValueDictionary[int, Exchange] = WeakValueDictionary()
        self._recent: deque[Exchange] = deque(maxlen=RECENT)
        self._messages: WeakValueDictionary[int, Message] = WeakValueDictionary()
        self._uploads: dict[str, bytes] = {}

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        api = "/api/v10"
        app.add_routes(
            [
                web.post(api + "/interactions/{id}/{token}/callback", self._callback),
                web.post(api + "/webhooks/{app}/{token}", self._webhook),
                web.route("*", api + "/webhooks/{app}/{token}/messages/{message}", self._webhook),
                web.post(api + "/channels/{channel}/messages", self._post),
                web.patch(api + "/channels/{channel}/messages/{message}", self._edit),
                web.put(api + "/applications/{app}/commands", self._sync),
                web.get("/gateway", self.gateway.handle),
                web.get("/cdn/{id}/{name}", self._download),
                web.route("*", "/{path:.*}", self._lookup),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port: int = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def deliver(self, server: Server, exchange: Exchange) -> None:
        self._exchanges[exchange.id] = exchange
        self._recent.append(exchange)
        await self.gateway.session_of(server).dispatch("INTERACTION_CREATE", exchange.event)

    def upload(self, name: str, data: bytes) -> Json:
        """Returns the attachment, whose address is on this stand-in."""
        key = str(snowflake())
        self._uploads[key] = data
        url = f"http://127.0.0.1:{self.port}/cdn/{key}/{name}"
        return {"id": key, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def _shown(self, message: Message) -> Json:
        self._messages[message.id] = message
        return message.payload()

    async def _callback(self, request: web.Request) -> web.Response:
        try:
            body, files = await read_body(request)
        except ConnectionError:  # the bot was killed as it spoke
            return web.Response(status=400)
        exchange = self._exchanges.get(int(request.match_info["id"]))
        if exchange:
            exchange.callbacks += 1
        if exchange is None or exchange.expired:
            return error(404, 10062, "Unknown interaction")
        if exchange.faults:
            return error(exchange.faults.pop(0), 0, "Injected")
        if exchange.acknowledged_after is not None:
            return error(400, 40060, "Interaction has already been acknowledged.")
        message = exchange.acknowledge(body["type"], body.get("data") or {}, files)
        interaction, resource = {"id": str(exchange.id), "type": exchange.event["type"]}, {"type": body["type"]}
        if message:
            interaction["response_message_id"] = str(message.id)
            resource["message"] = self._shown(message)
        return reply({"interaction": interaction, "resource": resource})

    async def _webhook(self, request: web.Request) -> web.Response:
        exchange = self._exchanges.get(int(request.match_info["token"].removeprefix("reply-token-")))
        if exchange is None or exchange.acknowledged_after is None:
            return error(404, 10015, "Unknown Webhook")
        if request.method == "POST":
            return reply(self._shown(exchange.follow_up(*await read_body(request))))
        if request.method == "DELETE":
            exchange.original = None
            return web.Response(status=204)
        if request.match_info["message"] != "@original":
            return await self._edit(request)
        if exchange.original is None:
            return error(404, 10008, "Unknown Message")
        if request.method == "PATCH":
            exchange.edit(*await read_body(request))
        return reply(self._shown(exchange.original))

    async def _post(self, request: web.Request) -> web.Response:
        if self.channel_faults:
            return error(self.channel_faults.pop(0), 0, "Injected")
        self.posts.append(message := Message(request.match_info["channel"], *await read_body(request)))
        return reply(self._shown(message))

    async def _edit(self, request: web.Request) -> web.Response:
        message = self._messages.get(int(request.match_info["message"]))
        if message is None:
            return error(404, 10008, "Unknown Message")
        message.body |= (await read_body(request))[0]
        return reply(message.payload())

    async def _sync(self, request: web.Request) -> web.Response:
        self.commands = {command["name"]: command for command in await request.json()}
        return reply([{"id": "1", "application_id": APP} | command for command in self.commands.values()])

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self._uploads[request.match_info["id"]])

    async def _lookup(self, request: web.Request) -> web.Response:
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return error(401, 0, "401: Unauthorized")
        match request.path.removeprefix("/api/v10/"):
            case "users/@me":
                return reply(BOT)
            case "oauth2/applications/@me":
                return reply(APPLICATION)
            case "gateway/bot":
                limits = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return reply({"url": f"ws://{request.host}/gateway", "shards": 1, "session_start_limit": limits})
        self.unknown_requests.append(f"{request.method} {request.path}")
        return error(404, 0, "Not part of the stand-in")

"""One interaction, and everything that the bot sent in answer to it."""

import asyncio
import time
from collections.abc import Generator
from typing import Any

from tests.loopback.payloads import Json, Message

REPLY, DEFER_REPLY, DEFER_UPDATE, UPDATE = 4, 5, 6, 7
PLACEHOLDER = "…"  # what the bot turns "thinking" into when its answer needs a message of its own
PATIENCE_SECONDS = 30  # only so that a missing answer fails a test: nothing here asserts on speed


class Exchange:
    """Await it for the answer: the first thing that is more than "thinking"."""

    def __init__(self, event: Json, clicked: Message | None = None) -> None:
        self.event = event
        self.id = int(event["id"])
        self.original = clicked
        self.messages: list[Message] = []  # in the order that they were sent or edited
        self.callbacks = 0  # attempts, whether or not they were accepted
        self.faults: list[int] = []  # HTTP statuses for the next callbacks
        self.expired = False
        self.sent_at = time.perf_counter()
        self.acknowledged_after: float | None = None
        self.answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()

    def __await__(self) -> Generator[Any, None, Message]:
        # A generator, so that whoever waits holds the exchange and the stand-in does not forget it.
        return (yield from asyncio.wait_for(self.answer, PATIENCE_SECONDS).__await__())

    def acknowledge(self, kind: int, body: Json, files: dict[str, bytes]) -> Message | None:
        """Returns the message that the callback made or changed."""
        self.acknowledged_after = time.perf_counter() - self.sent_at
        if kind == UPDATE:
            return self.edit(body, files)
        if kind == DEFER_UPDATE:
            return None
        self.original = Message(self.event["channel"]["id"], body, files)
        if kind != DEFER_REPLY:
            self._show(self.original)  # suggestions and forms too, so that they are awaited the same way
        return self.original if kind in (REPLY, DEFER_REPLY) else None

    def edit(self, body: Json, files: dict[str, bytes]) -> Message:
        assert self.original
        # Whether a message is private was fixed when it was made.
        self.original.body = self.original.body | body | {"flags": self.original.body.get("flags", 0)}
        self.original.files |= files
        return self._show(self.original)

    def follow_up(self, body: Json, files: dict[str, bytes]) -> Message:
        if self.original and not self.original.text and not self.messages:
            return self.edit(body, files)  # the first follow-up takes the place of "thinking"
        return self._show(Message(self.event["channel"]["id"], body, files))

    def _show(self, message: Message) -> Message:
        if message.text == PLACEHOLDER:
            return message
        self.messages.append(message)
        if not self.answer.done():
            self.answer.set_result(message)
        return message

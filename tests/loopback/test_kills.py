import signal
import sqlite3
from contextlib import closing

import pytest

from tests.loopback.kills import Auditor, acted, one_life, survive_kills


async def test_kills_lose_nothing_that_was_answered(discord, bot):
    tally = await survive_kills(discord, bot, kills=3)
    assert tally["answered and saved"]


async def test_a_clean_stop_answers_everything_that_it_saved(bot, table):
    sent = await one_life(bot, [table], signal.SIGTERM)
    assert await bot.exit_code() == 0
    assert not (bot.folder / "splinter.db-wal").exists()
    auditor = Auditor(bot)
    auditor.audit()
    assert all((exchange.id in auditor.interactions) == acted(exchange) for exchange in sent)
    assert "Traceback" not in bot.output

    # The audit is worth something only if it can fail.
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        connection.execute("UPDATE actors SET doc = json_set(doc, '$.actor.coins', 12345)")
    with pytest.raises(AssertionError, match="half done"):
        auditor.audit()

import asyncio
import sqlite3

import pytest

from bot.refusal import Refusal
from bot.store import queries, statements
from bot.store.database import Database
from bot.store.records import Purse
from bot.store.schema import prepare


@pytest.fixture
async def database(tmp_path):
    prepare(tmp_path / "test.db")
    opened = await Database.open(tmp_path / "test.db")
    for server in range(1, 6):
        rows = {statements.ADD_SERVER: [(server, server, False)], statements.SAVE_CAMPAIGN: [(server, server, 1)]}
        await opened.write(server, lambda _, rows=rows: asyncio.sleep(0, (None, rows)))
    yield opened
    await opened.close()


def pay(campaign, coins):
    async def work(reader):
        held = await reader.ask(queries.PART[Purse], campaign, "purse") or Purse()
        if coins == 0:
            raise Refusal("nothing to pay")
        return held.coins + coins, {
            statements.SAVE["parts"]: [(campaign, "purse", b'{"coins":%d}' % (held.coins + coins))]
        }

    return work


async def coins_of(database, campaign):
    return (await database.reader.ask(queries.PART[Purse], campaign, "purse") or Purse()).coins


async def test_waiting_actions_share_commits_and_each_sees_the_one_before(database):
    ran = []
    await database._writer.connection.set_trace_callback(ran.append)
    totals = await asyncio.gather(*(database.write(server, pay(server, 1)) for _ in range(50) for server in (1, 2, 3)))
    assert totals == [total for total in range(1, 51) for _ in range(3)]
    assert ran.count("COMMIT") == 4


async def test_one_actions_fault_or_refusal_leaves_the_others_whole(database):
    jobs = [database.write(server, pay(server, coins)) for server, coins in ((1, 5), (2, -1), (3, 0), (4, 7))]
    paid, broke, refused, also_paid = await asyncio.gather(*jobs, return_exceptions=True)
    assert (paid, type(broke), type(refused), also_paid) == (5, sqlite3.IntegrityError, Refusal, 7)
    assert [await coins_of(database, server) for server in (1, 2, 3, 4)] == [5, 0, 0, 7]


async def test_cancelling_a_caller_does_not_break_the_transaction(database):
    cancelled, kept = database.write(1, pay(1, 1)), database.write(1, pay(1, 1))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await kept == await coins_of(database, 1) == 2


async def test_commits_are_durable_and_keys_are_enforced(database):
    run = database._writer.connection.execute_fetchall
    settings = [(await run(f"PRAGMA {name}"))[0][0] for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert settings == ["wal", 2, 1]
    orphan = b'{"key":"x","holder":9,"item":{"kind":"supply"}}'
    with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
        await database.write(1, lambda _: asyncio.sleep(0, (None, {statements.SAVE["items"]: [(1, 1, orphan)]})))

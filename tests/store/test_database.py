import asyncio
import random
import sqlite3
import time
from collections import defaultdict

import pytest
from msgspec import Raw

from bot.refusal import Refusal
from bot.store import database as database_module
from bot.store import servers
from bot.store.database import Database
from bot.store.draft import TABLES
from bot.store.schema import prepare
from bot.store.sql import LARGE_ROW_BYTES, Query, Statement, Writes
from bot.store.write_queue import LARGEST_LOT

COINS = Query(int, "SELECT json_extract(doc, '$.coins') AS coins FROM parts WHERE scope = :campaign", column="coins")


@pytest.fixture
async def database(tmp_path):
    prepare(tmp_path / "test.db")
    opened = await Database.open(tmp_path / "test.db")
    for server in range(1, 6):
        rows = Writes().add(servers.ADD_CAMPAIGN, id=server, server=server)
        await opened.apply(server, rows.add(servers.ADD_SERVER, id=server, home=server, personal=0, commands_only=0))
    yield opened
    await opened.close()


def pay(campaign, coins):
    async def work(reader):
        total = (await reader.first(COINS, campaign=campaign) or 0) + coins
        if coins == 0:
            raise Refusal("nothing to pay")
        return total, Writes().add(TABLES["parts"].save, scope=campaign, id="purse", doc={"coins": total})

    return work


async def coins_of(database, campaign):
    return await database.reader.first(COINS, campaign=campaign) or 0


async def test_waiting_actions_share_commits_and_each_sees_the_one_before(database, monkeypatch):
    monkeypatch.setattr(database_module, "MAX_COMMIT_SECONDS", 60)
    ran = []
    await database._writer.connection.set_trace_callback(ran.append)
    totals = await asyncio.gather(*(database.write(server, pay(server, 1)) for _ in range(50) for server in (1, 2, 3)))
    assert totals == [total for total in range(1, 51) for _ in range(3)]
    assert ran.count("COMMIT") <= 6


async def test_a_newcomer_is_not_queued_behind_other_servers_floods(database):
    floods = [database.write(server, pay(server, 1)) for _ in range(100) for server in (1, 2, 3, 4)]
    await database.write(5, pay(5, 1))
    assert sum(flood.done() for flood in floods) < LARGEST_LOT
    await asyncio.gather(*floods)


async def test_one_actions_fault_or_refusal_leaves_the_others_whole(database):
    jobs = [database.write(server, pay(server, coins)) for server, coins in ((1, 5), (2, -1), (3, 0), (4, 7))]
    paid, broke, refused, also_paid = await asyncio.gather(*jobs, return_exceptions=True)
    assert (paid, type(broke), type(refused), also_paid) == (5, sqlite3.IntegrityError, Refusal, 7)
    assert [await coins_of(database, server) for server in (1, 2, 3, 4)] == [5, 0, 0, 7]


async def test_an_answer_prepared_during_a_commit_is_given_only_if_that_commit_holds(database):
    jobs = [database.write_then(server, pay(server, coins), str) for server, coins in ((1, 5), (2, -1), (3, 0))]
    paid, broke, refused = await asyncio.gather(*jobs, return_exceptions=True)
    assert (paid, type(broke), type(refused)) == ("5", sqlite3.IntegrityError, Refusal)


async def test_an_answer_that_cannot_be_prepared_fails_alone_and_its_action_is_kept(database):
    jobs = [database.write_then(server, pay(server, server), lambda total: 1 / (total - 1)) for server in (1, 2)]
    broke, answered = await asyncio.gather(*jobs, return_exceptions=True)
    assert (type(broke), answered) == (ZeroDivisionError, 1)
    assert [await coins_of(database, server) for server in (1, 2)] == [1, 2]


@pytest.mark.parametrize("seed", range(5))
async def test_each_servers_actions_are_saved_and_answered_in_the_order_given(database, seed):
    chance, jobs, answered = random.Random(seed), [], defaultdict(list)
    for _ in range(300):
        server = chance.choice((1, 1, 1, 2, 2, 3, 4, 5))
        jobs.append(database.write(server, pay(server, 1)))
        jobs[-1].add_done_callback(lambda job, server=server: answered[server].append(job.result()))
        if chance.random() < 0.1:
            await asyncio.sleep(0)
    await asyncio.gather(*jobs)
    for server, totals in answered.items():
        assert totals == list(range(1, await coins_of(database, server) + 1))


async def test_cancelling_a_caller_does_not_break_the_transaction(database):
    cancelled, kept = database.write(1, pay(1, 1)), database.write(1, pay(1, 1))
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await kept == await coins_of(database, 1) == 2


async def test_commits_are_durable_and_keys_are_enforced(database):
    run = database._writer.connection.execute_fetchall
    settings = [(await run(f"PRAGMA {name}"))[0][0] for name in ("journal_mode", "synchronous", "foreign_keys")]
    assert settings == ["wal", 2, 1]
    orphan = {"key": "x", "holder": 9, "item": {"kind": "supply"}}
    with pytest.raises(sqlite3.IntegrityError, match="FOREIGN KEY"):
        await database.apply(1, Writes().add(TABLES["items"].save, scope=1, id=1, doc=orphan))


async def test_a_commit_that_runs_long_leaves_the_rest_for_the_next(database, monkeypatch):
    monkeypatch.setattr(database_module, "MAX_COMMIT_SECONDS", 0)
    assert await asyncio.gather(*(database.write(1, pay(1, 1)) for _ in range(20))) == list(range(1, 21))


async def test_another_process_cannot_commit_while_this_one_may_be_checkpointing(database, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 0.05)
    other = await Database.open(database.path)
    try:
        async with database._lock.held(wait_seconds=0):
            with pytest.raises(Refusal, match="locked"):
                await other.write(1, pay(1, 1))
        assert await other.write(1, pay(1, 1)) == 1
    finally:
        await other.close()


async def test_a_process_can_start_while_another_is_writing(database):
    async with database._lock.held(wait_seconds=0):
        other = await Database.open(database.path)
    assert await other.write(1, pay(1, 1)) == 1
    await other.close()


async def test_a_write_inside_a_write_fails_and_does_not_hang_the_writer(database):
    async def nested(_):
        return await database.write(1, pay(1, 1)), Writes()

    with pytest.raises(RuntimeError, match="cannot wait for another"):
        await database.write(1, nested)
    assert await database.write(1, pay(1, 1)) == 1


async def test_whoever_waited_for_a_slow_action_does_not_wait_for_that_servers_next(database):
    begun = asyncio.Event()

    async def slow(reader):
        begun.set()
        time.sleep(database_module.MAX_COMMIT_SECONDS)
        return await coins_of(database, 2), Writes()

    slow_ones = [database.write(1, slow) for _ in range(3)]
    await begun.wait()
    await database.write(2, pay(2, 1))
    assert await asyncio.gather(*slow_ones) == [0, 1, 1]


@pytest.mark.parametrize(
    "value", [None, True, 2**62, 1.5, "[it's]", "é\n", [1, "a"], {"a": None}, Raw(b'"x"'), Raw(b"7")]
)
async def test_a_large_row_is_saved_as_a_small_one_is(database, value):
    await database._writer.connection.executescript("CREATE TABLE sample (value, padding)")
    statement = Statement("INSERT INTO sample SELECT value, padding FROM batch")
    rows = Writes().add(statement, value=value, padding="").add(statement, value=value, padding="x" * LARGE_ROW_BYTES)
    await database.apply(1, rows)
    small, large = await database._writer.connection.execute_fetchall("SELECT value, typeof(value) FROM sample")
    assert small == large

import asyncio
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from bot.refusal import Refusal
from bot.store import backups
from bot.store.backups import backup, backup_daily, daily_backups, restore
from bot.store.schema import beside, prepare


def save(connection: sqlite3.Connection, name: str) -> None:
    with connection:
        connection.execute("INSERT INTO macros VALUES (1, ?, '{}')", (name,))


def names(path: Path) -> list[str]:
    with closing(sqlite3.connect(path)) as connection:
        return [name for (name,) in connection.execute("SELECT id FROM macros ORDER BY id")]


@pytest.fixture
def path(tmp_path: Path) -> Path:
    database = tmp_path / "splinter[1].db"
    prepare(database)
    with closing(sqlite3.connect(database)) as connection:
        save(connection, "early")
    return database


@pytest.fixture
def bot(path):
    with closing(sqlite3.connect(path)) as connection:
        save(connection, "late")  # still only in the log
        yield connection


def add_old_dailies(path: Path, days: int) -> list[Path]:
    (path.parent / "backups").mkdir(exist_ok=True)
    files = [path.parent / "backups" / f"{path.stem}-daily-2020-01-{day + 1:02}-000000-0.db" for day in range(days)]
    for file in files:
        file.touch()
    return files


def test_a_backup_is_one_private_file_with_every_commit(path, bot):
    bot.execute("INSERT INTO macros VALUES (1, 'uncommitted', '{}')")
    made = backup(path)
    assert list(made.parent.iterdir()) == [made]
    assert made.stat().st_mode & 0o777 == 0o600
    assert names(made) == ["early", "late"]


def test_backup_to_a_folder_or_a_new_file_but_never_over_one(path, tmp_path):
    assert backup(path, tmp_path).parent == tmp_path
    named = backup(path, tmp_path / "far" / "away.db")
    for taken in (named, path):
        with pytest.raises(Refusal, match="already exists"):
            backup(path, taken)


def test_backup_of_nothing(tmp_path):
    with pytest.raises(Refusal, match="no database"):
        backup(tmp_path / "missing.db")
    assert not list(tmp_path.iterdir())


def test_one_daily_backup_a_day_and_seven_kept(path):
    old, manual = add_old_dailies(path, 9), backup(path)
    today = backup_daily(path)
    assert backup_daily(path) is None
    assert daily_backups(path) == [*old[-6:], today]
    assert manual.exists()


def test_a_damaged_database_does_not_push_out_good_backups(path):
    old = add_old_dailies(path, 7)
    path.write_bytes(path.read_bytes()[:10_000])
    with pytest.raises(Refusal, match="damaged"):
        backup_daily(path)
    assert sorted((path.parent / "backups").iterdir()) == old


async def test_the_daily_task_logs_a_failure_and_tries_again_off_the_loop(path, monkeypatch, caplog):
    blocker, threads = path.parent / "backups", set()
    blocker.touch()
    monkeypatch.setattr(backups, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(backups, "backup_daily", lambda path: threads.add(threading.get_ident()) or backup_daily(path))
    task = asyncio.create_task(backups.keep_daily_backups(path))
    async with asyncio.timeout(30):
        while "daily backup failed" not in caplog.text:
            await asyncio.sleep(0.01)
        blocker.unlink()
        while not daily_backups(path):
            await asyncio.sleep(0.01)
    assert task.cancel()
    assert threading.get_ident() not in threads


def test_restore_keeps_the_file_it_replaces(path):
    made = backup(path)
    with closing(sqlite3.connect(path)) as connection:
        save(connection, "late")
    kept = restore(path, made)
    prepare(path)
    assert (names(path), names(made), names(kept)) == (["early"], ["early"], ["early", "late"])


def test_restore_after_a_crash_does_not_replay_the_old_log(path, tmp_path):
    made, crashed = backup(path), tmp_path / "crashed.db"
    with closing(sqlite3.connect(path)) as connection:
        save(connection, "late")
        for suffix in ("", "-wal"):
            shutil.copy(beside(path, suffix), beside(crashed, suffix))
    kept = restore(crashed, made)
    assert (names(crashed), names(kept)) == (["early"], ["early", "late"])


def test_restore_over_a_corrupt_file(path):
    made = backup(path)
    path.write_bytes(b"rubble" * 1000)
    assert restore(path, made).read_bytes() == b"rubble" * 1000
    assert names(path) == ["early"]


def test_restore_on_a_new_machine(path, tmp_path):
    assert restore(tmp_path / "new" / "splinter.db", backup(path)) is None
    assert names(tmp_path / "new" / "splinter.db") == ["early"]


def test_restore_refuses_while_a_bot_has_the_file_open(path, bot):
    with pytest.raises(Refusal, match="in use"):
        restore(path, backup(path))
    save(bot, "later")
    assert names(path) == ["early", "late", "later"]
    assert not beside(path, ".restoring").exists()


@pytest.mark.parametrize(("content", "words"), [(None, "no backup"), (b"", "empty"), (b"rubble" * 99, "damaged")])
def test_restore_checks_the_backup_first(path, tmp_path, content, words):
    source, before = tmp_path / "source.db", path.read_bytes()
    if content is not None:
        source.write_bytes(content)
    with pytest.raises(Refusal, match=words):
        restore(path, source)
    assert path.read_bytes() == before


def test_restore_refuses_the_live_file(path):
    with pytest.raises(Refusal, match="live database"):
        restore(path, path)

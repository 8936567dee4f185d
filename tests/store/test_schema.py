import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Callable
from contextlib import closing
from importlib import resources
from pathlib import Path

import pytest

from bot.refusal import Refusal
from bot.store import schema
from bot.store.schema import beside, inspect, prepare

CURRENT = len(schema.migrations())


def run(path: Path, sql: str) -> list[tuple]:
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


@pytest.fixture
def path(tmp_path: Path) -> Path:
    database = tmp_path / "a folder? #1 100%" / "splinter.db"
    prepare(database)
    run(database, "INSERT INTO macros VALUES (1, 'smite', '{}')")
    return database


@pytest.fixture
def add_migrations(monkeypatch: pytest.MonkeyPatch) -> Callable[..., None]:
    shipped = schema.migrations()
    return lambda *scripts: monkeypatch.setattr(schema, "migrations", lambda: [*shipped, *scripts])


def test_migrations_are_numbered_without_gaps():
    names = sorted(file.name for file in (resources.files("data") / "migrations").iterdir())
    assert [name[:5] for name in names] == [f"{number:04}_" for number in range(1, CURRENT + 1)]


def test_first_run_makes_a_private_database(path):
    assert path.stat().st_mode & 0o777 == 0o600
    assert path.parent.stat().st_mode & 0o777 == 0o700
    assert run(path, "PRAGMA journal_mode") == [("wal",)]
    assert inspect(path) == CURRENT
    assert not (path.parent / "backups").exists()


def test_a_current_database_is_not_written_to(path):
    before = path.read_bytes()
    prepare(path)
    assert path.read_bytes() == before


def test_each_migration_has_a_backup_from_just_before_it(path, add_migrations):
    add_migrations("CREATE TABLE one (x) -- no semicolon", "CREATE TABLE two (x);")
    prepare(path)
    assert inspect(path) == CURRENT + 2
    kept = sorted((path.parent / "backups").iterdir())
    assert [inspect(file) for file in kept] == [CURRENT, CURRENT + 1]
    assert run(kept[0], "SELECT id FROM macros") == [("smite",)]


@pytest.mark.parametrize("fault", ["SELECT nonsense", "INSERT INTO people VALUES (1, 999)"])
def test_a_failed_migration_leaves_nothing_behind(path, add_migrations, fault):
    add_migrations(f"DELETE FROM macros; {fault};")
    with pytest.raises(Refusal):
        prepare(path)
    assert inspect(path) == CURRENT
    assert run(path, "SELECT id FROM macros") == [("smite",)]


def test_no_migration_under_a_running_bot(path, add_migrations):
    add_migrations("CREATE TABLE one (x);")
    with closing(sqlite3.connect(path)) as bot:
        bot.execute("SELECT * FROM macros").fetchall()
        with pytest.raises(Refusal, match="in use"):
            prepare(path)


def test_processes_that_start_together(tmp_path):
    code = (
        "import sys, pathlib, bot.store.schema as s; print(flush=True); input(); s.prepare(pathlib.Path(sys.argv[1]))"
    )
    command = [sys.executable, "-c", code, str(tmp_path / "new" / "splinter.db")]
    children = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) for _ in range(4)]
    for child in children:
        child.stdout.readline()
    for child in children:
        child.stdin.write(b"\n")
    for child in children:
        child.communicate(timeout=60)
    assert [child.returncode for child in children] == [0] * 4
    assert inspect(tmp_path / "new" / "splinter.db") == CURRENT


def overwrite_a_page(path: Path) -> None:
    ((page, size),) = run(path, "SELECT rootpage, page_size FROM sqlite_master, pragma_page_size WHERE name = 'macros'")
    with path.open("r+b") as file:
        file.seek((page - 1) * size)
        file.write(b"\xff" * size)


def make_foreign(path: Path) -> None:
    path.unlink()
    run(path, "CREATE TABLE recipes (name)")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda path: path.write_text("Dear diary\n" * 500), "damaged.*splinterbot restore"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes().replace(b"CREATE TABLE", b"CR\xffATE TABLE")), "damaged"),
        (overwrite_a_page, "damaged"),
        (make_foreign, "another program"),
        (lambda path: run(path, "PRAGMA user_version = 999"), "newer release.*Upgrade"),
    ],
)
def test_an_unusable_file_is_refused_and_left_untouched(path, spoil, words):
    spoil(path)
    before = {file.name: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(Refusal, match=words):
        prepare(path)
    assert {file.name: file.read_bytes() for file in path.parent.iterdir()} == before


def test_a_crashed_newer_release_keeps_its_log(path, tmp_path):
    crashed = tmp_path / "crashed.db"
    with closing(sqlite3.connect(path)) as newer:
        newer.execute("PRAGMA user_version = 999")
        for suffix in ("", "-wal"):
            shutil.copy(beside(path, suffix), beside(crashed, suffix))
    before = crashed.read_bytes(), beside(crashed, "-wal").read_bytes()
    with pytest.raises(Refusal, match="newer release"):
        prepare(crashed)
    assert (crashed.read_bytes(), beside(crashed, "-wal").read_bytes()) == before


def test_an_impossible_path_is_explained(path):
    with pytest.raises(Refusal, match="Could not use the database"):
        prepare(path / "splinter.db")

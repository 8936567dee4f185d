"""Backups on demand and by the day, and putting one back."""

import asyncio
import glob
import logging
import shutil
from datetime import UTC, datetime
from pathlib import Path

from bot.refusal import Refusal
from bot.store.schema import backup_path, beside, copy, explained, inspect, maintenance, refuse_if_open

log = logging.getLogger(__name__)

DAYS_KEPT = 7
CHECK_SECONDS = 3600  # also how soon a failed backup is tried again


def backup(path: Path, target: Path | None = None) -> Path:
    """Safe while the bot runs. `target` is a new file or an existing folder."""
    with explained(f"back up {path}"):
        if not path.is_file():
            raise Refusal(f"There is no database at {path}. Run the bot once, or set SPLINTER_DB to its file.")
        usual = backup_path(path, "manual")
        target = target or usual
        if target.is_dir():
            target /= usual.name
        if target.exists():
            raise Refusal(f"{target} already exists. Name a new file, or a folder.")
        with maintenance(path):
            copy(path, target)
    return target


def daily_backups(path: Path) -> list[Path]:
    """Oldest first."""
    pattern = backup_path(path, "daily")
    return sorted(pattern.parent.glob(f"{glob.escape(path.stem)}-daily-*.db"))


def backup_daily(path: Path) -> Path | None:
    """Makes today's backup, unless this or another process has. Old ones go only once it is safe."""
    with explained(f"back up {path}"), maintenance(path):
        earlier = daily_backups(path)
        if any(f"-daily-{datetime.now(UTC):%Y-%m-%d}-" in file.name for file in earlier):
            return None
        target = backup_path(path, "daily")
        copy(path, target)
        for stale in earlier[: 1 - DAYS_KEPT]:
            stale.unlink()
    return target


async def keep_daily_backups(path: Path) -> None:
    """Runs until cancelled."""
    while True:
        try:
            if made := await asyncio.to_thread(backup_daily, path):
                log.info("Made the daily backup, %s", made)
        except Exception as error:
            log.error("The daily backup failed: %s", error, exc_info=not isinstance(error, Refusal))
        await asyncio.sleep(CHECK_SECONDS)


def restore(path: Path, source: Path) -> Path | None:
    """Puts a copy of `source` at `path`. Returns where the file that it replaced is kept, if there was one."""
    with explained(f"restore {source}"), maintenance(path):
        if not source.is_file():
            raise Refusal(f"There is no backup file at {source}.")
        if path.exists() and path.samefile(source):
            raise Refusal(f"{source} is the live database. Name a backup of it.")
        try:
            if not inspect(source):
                raise Refusal(f"{source} is empty.")
        except Refusal as fault:
            raise Refusal(f"That backup cannot be used, so nothing was restored. {fault}") from None
        staged = beside(path, ".restoring")
        try:
            copy(source, staged)
            kept = _set_aside(path)
            staged.replace(path)
        finally:
            staged.unlink(missing_ok=True)
    return kept


def _set_aside(path: Path) -> Path | None:
    """Moves it without reading it, since it may be damaged. Its log goes too, or would be replayed over the backup."""
    existed = path.exists()
    if existed:
        refuse_if_open(path)
    kept = backup_path(path, "replaced")
    kept.parent.mkdir(0o700, exist_ok=True)
    for suffix in ("", "-wal", "-shm", "-journal"):
        if beside(path, suffix).exists():
            shutil.move(beside(path, suffix), beside(kept, suffix))
    return kept if existed else None

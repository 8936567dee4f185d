import pytest

from bot.app.demo import set_table
from bot.app.demo.stage import open_stage
from tests.harness import Table


@pytest.fixture
async def empty(tmp_path):
    """A server that has never used the bot."""
    async with open_stage(tmp_path / "test.db") as stage:
        yield Table(stage)


@pytest.fixture
async def table(empty):
    """The demo's table: Ada (STR 13, a sword), Bram (STR 16, plate, a short sword) and a Wretch (AD 2, 18 HP)."""
    await set_table(empty.stage)
    return empty

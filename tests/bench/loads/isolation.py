"""What the heaviest things that one server can do cost another. Each case has a new bot."""

from collections.abc import Awaitable, Callable

from tests.bench.loads import heavy_files, heavy_play
from tests.bench.loads.builds import Run
from tests.bench.loads.rig import (
    heading,
    row,
    running,
    seat,
)
from tests.bench.loads.trial import COLUMNS, SERVERS, Trial

Case = Callable[[Trial], Awaitable[None]]
CASES: list[Case] = [
    heavy_play.bursts,
    heavy_play.typos,
    heavy_play.full_pack,
    heavy_play.heavy_monsters,
    heavy_play.heavy_party,
    heavy_play.bulk_gear,
    heavy_play.waiting_blows,
    heavy_play.deep_undo,
    heavy_play.forgetting,
    heavy_files.transfer,
    heavy_files.largest_transfer,
    heavy_files.resets,
    heavy_files.long_history,
    heavy_files.deep_key,
    heavy_files.padded_name,
    heavy_files.largest_content,
    heavy_files.large_bestiary,
    heavy_files.busy_workers,
    heavy_files.many_servers,
]


async def _try(case: Case, run: Run) -> None:
    for build in run.builds:
        async with running(SERVERS, build=build) as bot:
            trial = Trial(bot, build, run)
            await seat(bot.discord, trial.server)
            await trial.bystander.seat()
            try:
                await case(trial)
            except TimeoutError:
                row(f"{case.__name__}: a step was never answered", build.name)


async def every_case(run: Run) -> None:
    """One server's heaviest work, beside another's ordinary play"""
    heading(*COLUMNS)
    for case in CASES:
        await _try(case, run)


def one_case(case: Case) -> Callable[[Run], Awaitable[None]]:
    async def section(run: Run) -> None:
        """One case of isolation"""
        heading(*COLUMNS)
        await _try(case, run)

    return section

"""Remakes the manual's screenshots: `python -m tests.browser.screenshots [FOLDER]`.

With a folder, it also saves every other kind of card there, to be looked over.
"""

import asyncio
import sys
import tempfile
from pathlib import Path

from bot.app.demo import set_table
from bot.app.demo.script import play_line, replies
from bot.app.demo.stage import open_stage
from tests.browser.page import open_page

IMAGES = Path(__file__).parents[2] / "docs" / "images"
IN_MANUAL = ("splinter", "block", "find", "tracker", "volley", "odds-roll")
SCENES = {
    "splinter": "ada: /attack target:Wretch dice:9 1 4",
    "block": "gm: /attack target:Bram by:Wretch dice:3",
    "blocked": "bram: /block piece:Plate blocks:2",
    "find": "ada: /find item:Short Sword dice:1 1 5",
    "arrival": "gm: /gm monster name:Goblin count:6",
    "newcomer": "cy: /attack target:g1",
    "created": "cy: click Roll a character",
    "ready": "bram: /ready",
    "volley": "gm: /attack by:Goblins target:party dice:9 1 1 2 3 20 17 2 4 14",
    "settle": "gm: /gm settle",
    "tracker": "gm: /fight start dice:5 2",
    "mangled": "ada: /attack target:g2 dice:13 1 1",
    "refusal": "ada: /attack target:g3",
    "field-repair": "ada: /repair item:Sword method:field dice:4",
    "turn": "gm: /fight next",
    "loot": "gm: /fight end",
    "undo": "gm: /undo",
    "loot-again": "gm: /fight end",
    "quote": "ada: /repair item:all",
    "smith": "ada: click Pay",
    "stash": "ada: /armory stash item:Sword",
    "armory": "ada: /armory list",
    "history": "ada: /gear history item:Sword",
    "sheet": "bram: /character sheet",
    "roster": "gm: /character list",
    "shop": "ada: /shop list",
    "hp": "ada: /hp amount:+1d6",
    "check": "ada: /check score:dex edge:advantage",
    "roll": "ada: /roll dice:6x4d6kh3 new scores",
    "roll-marks": "ada: /roll dice:8d6r1!>5 [fire] + @str",
    "roll-error": "ada: /roll dice:2d6x2",
    "log": "ada: /log",
    "odds-attack": "ada: /odds attack target:Bram weapon:Short Sword",
    "odds-roll": "ada: /odds roll dice:4d6kh3 at_least:15",
    "playtest": "gm: /playtest side:party against:6 goblins rules:splinter, classic fights:500",
    "rules": "ada: /rules",
    "panel": "gm: /gm rules",
    "help": "ada: /help",
}


async def main(folder=None):
    with tempfile.TemporaryDirectory() as scratch:
        async with open_stage(Path(scratch) / "shots.db") as stage:
            await set_table(stage)
            for name, line in SCENES.items():
                message = replies(await play_line(stage, line))[0]
                if not folder and name not in IN_MANUAL:
                    continue
                viewers = [stage.member(line.partition(":")[0])]
                async with (
                    stage.env.preview(stage.channel, viewers=viewers, layout="channel") as served,
                    open_page(served.url, {"width": 400, "height": 1900}, scale=2) as seat,
                ):
                    shown = seat.messages.and_(seat.page.locator(f"[data-message-id='{message.id}']"))
                    await shown.scroll_into_view_if_needed()
                    await seat.page.wait_for_timeout(1500 if message.attachments else 300)
                    await shown.screenshot(path=(IMAGES if name in IN_MANUAL else Path(folder)) / f"{name}.png")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

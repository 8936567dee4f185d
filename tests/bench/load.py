"""Speed of a real bot process against the loopback Discord, as ratios from one run.

python -m tests.bench.load [--size FRACTION] [SECTION...]
"""

import argparse
import os
import platform
import sqlite3

import uvloop

from tests.bench.loads import attack, commands, memory, neighbors, scale

SECTIONS = {
    "attack": attack.against_nothing,
    "scale": scale.large_database,
    "limits": scale.campaign_at_limits,
    "memory": memory.over_time,
    "transfer": neighbors.import_and_export,
    "playtest": neighbors.playtest,
    "commands": commands.every_command,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--size", type=float, default=1.0, help="a fraction of the full size, for a quick look")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(SECTIONS):
        parser.error(f"no such section: {', '.join(unknown)}")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, size {arguments.size:g}")
    for name in arguments.sections or SECTIONS:
        print(f"\n### {SECTIONS[name].__doc__}\n", flush=True)
        uvloop.run(SECTIONS[name](arguments.size))


if __name__ == "__main__":
    main()

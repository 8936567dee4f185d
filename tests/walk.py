"""One good use of every command, for the tests that walk them all."""

import json

from discord import app_commands

from bot.app.demo.script import read_command

SETUP = (
    "gm: /gm role member:bram",
    "bram: /gm monster name:Lurker hd:1 ad:1 hidden:true",
    "bram: /gm give to:Lurker item:Fang of Night die:d4",
    "gm: /gm role member:bram remove:true",
    "gm: /gm give to:Ada item:Heirloom die:d6",
    "gm: /gm item item:Heirloom durability:1",
    "gm: /gm give to:armory item:Helmet",
    "gm: /gm monster name:Goblin",
    "gm: /hp by:Goblin amount:=0",
)
FIGHT = "gm: /fight start initiative:individual dice:6 1 1"
BLOW = ("gm: /gm give to:Ada item:Plate", "bram: /attack target:Ada dice:1 2")
# Who may (anyone, Ada's owner, or a GM), its options, and what must happen first.
COMMANDS = {
    "attack": ("owner", "target:Wretch weapon:Heirloom by:Ada"),
    "damage": ("owner", "target:Wretch by:Ada"),
    "block": ("owner", "piece:Plate by:Ada", *BLOW),
    "ready": ("owner", "by:Ada"),
    "find": ("owner", "by:Ada"),
    "loot": ("anyone", "", "gm: /gm loot"),
    "repair": ("owner", "item:Heirloom by:Ada"),
    "check": ("owner", "score:str by:Ada"),
    "rest": ("owner", "who:Ada"),
    "hp": ("owner", "amount:-1 by:Ada"),
    "roll": ("anyone", "dice:d20"),
    "macro save": ("anyone", "name:stab dice:d4"),
    "macro list": ("anyone", ""),
    "macro delete": ("anyone", "name:stab", "ada: /macro save name:stab dice:d4"),
    "character create": ("anyone", "name:Cy"),
    "character sheet": ("anyone", "name:Ada"),
    "character list": ("anyone", ""),
    "character use": ("owner", "name:Ada"),
    "character edit": ("owner", "strength:14 by:Ada"),
    "character assign": ("owner", "name:Ada player:bram"),
    "character retire": ("owner", "name:Ada"),
    "gear add": ("owner", "name:Rope by:Ada"),
    "gear equip": ("owner", "item:Heirloom by:Ada"),
    "gear unequip": ("owner", "item:Sword by:Ada"),
    "gear give": ("owner", "item:Heirloom to:Bram by:Ada"),
    "gear rename": ("owner", "item:Sword name:Edge by:Ada"),
    "gear drop": ("owner", "item:Heirloom by:Ada"),
    "gear history": ("anyone", "item:Heirloom"),
    "armory list": ("anyone", ""),
    "armory stash": ("owner", "item:Heirloom by:Ada"),
    "armory take": ("owner", "item:Helmet by:Ada"),
    "armory coins": ("owner", "amount:1 by:Ada"),
    "shop list": ("anyone", ""),
    "shop buy": ("owner", "item:Dagger by:Ada"),
    "shop sell": ("owner", "item:Heirloom by:Ada"),
    "fight start": ("gm", ""),
    "fight join": ("owner", "who:Ada", FIGHT, "ada: /fight leave"),
    "fight leave": ("owner", "who:Ada", FIGHT),
    "fight next": ("owner", "", FIGHT),
    "fight show": ("anyone", "", FIGHT),
    "fight end": ("gm", "", FIGHT),
    "odds attack": ("owner", "target:Wretch by:Ada"),
    "odds weapon": ("owner", "by:Ada"),
    "odds roll": ("anyone", "dice:d6"),
    "playtest": ("gm", "side:Ada against:Wretch fights:10"),
    "gm monster": ("gm", "name:Ogre"),
    "gm statblock": ("gm", "text:Rat: AC 9, HD 1, bite 1d4"),
    "gm bestiary": ("gm", ""),
    "gm reveal": ("gm", "who:Lurker"),
    "gm remove": ("gm", "who:Ada"),
    "gm loot": ("gm", ""),
    "gm settle": ("gm", "", *BLOW),
    "gm give": ("gm", "to:Ada item:Dagger"),
    "gm item": ("gm", "item:Heirloom durability:2"),
    "gm coins": ("gm", "who:Ada amount:5"),
    "gm alarm": ("gm", ""),
    "gm scene": ("gm", "place:dungeon"),
    "gm rules": ("gm", "preset:classic"),
    "gm content": ("gm", ""),
    "gm role": ("gm", "member:bram"),
    "gm export": ("gm", ""),
    "gm import": ("gm", ""),
    "gm reset": ("gm", ""),
    "undo": ("owner", "entry:18", "ada: /hp amount:-1"),
    "log": ("anyone", "who:Ada"),
    "rules": ("anyone", ""),
    "campaign create": ("gm", "name:Two"),
    "campaign use": ("gm", "name:Main"),
    "campaign list": ("anyone", ""),
    "privacy show": ("anyone", ""),
    "privacy forget": ("anyone", ""),
    "help": ("anyone", ""),
}
FILES = {
    "gm bestiary": lambda _: ("m.csv", b"Name,AC,HD,Damage\nMoss Hound,13,2,1d8\n"),
    "gm content": lambda _: ("c.json", b'{weapons: [{name: "Pick", die: "d6", style: "haft", price: 4}]}'),
    "gm import": lambda export: ("e.json", json.dumps(export).encode()),
}


def commands_of(table):
    return {c.qualified_name: c for c in table.stage.bot.tree.walk_commands() if isinstance(c, app_commands.Command)}


def arguments(table, name, export=None):
    given = read_command(table.stage, f"{name} {COMMANDS[name][1]}")[1]
    return given | {"file": FILES[name](export)} if name in FILES else given

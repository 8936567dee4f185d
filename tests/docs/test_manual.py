import re
from pathlib import Path

import pytest

from bot.app.demo.script import play_script
from tests.docs import commands

ROOT = Path(__file__).parents[2]
PAGES = {page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
EXAMPLES = [
    pytest.param(script, id=f"{page.stem}-{number}")
    for page, text in PAGES.items()
    for number, script in enumerate(re.findall(r"```splinter\n(.*?)```", text, re.DOTALL), 1)
]


async def test_the_commands_page_is_current():
    assert PAGES[commands.PAGE] == await commands.page(), "run python -m tests.docs.commands"


@pytest.mark.parametrize("script", EXAMPLES)
async def test_an_example_plays(table, script):
    shown = []
    await play_script(table.stage, script, shown.append)
    assert "expect " in script and not [reply for reply in shown if "Something went wrong" in reply]


def test_every_link_and_named_file_exists_and_every_page_is_listed():
    for page, text in PAGES.items():
        links = [page.parent / link for link in re.findall(r"(?:\]\(|src=\")(?!https:|#)([^)#\"]+)", text)]
        files = [ROOT / name for name in re.findall(r"`((?:bot|cogs|data|tests|deploy)/[\w/.]+)`", text)]
        assert [path for path in links + files if not path.exists()] == []
        assert page.name == "README.md" or f"docs/{page.name}" in PAGES[ROOT / "README.md"]

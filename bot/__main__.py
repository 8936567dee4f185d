"""`python -m bot` is the `splinterbot` command."""

from bot.app.cli import app

if __name__ == "__main__":
    app(prog_name="splinterbot")

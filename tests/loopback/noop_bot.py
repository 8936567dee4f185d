"""The floor for benchmarks: one command and one embed, on the same event loop as Splinter. Start it by the launcher."""

import logging
import os

import discord
import uvloop

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)


@tree.command(description="Reply with one embed")
async def ping(interaction: discord.Interaction) -> None:
    await interaction.response.send_message(embed=discord.Embed(title="Pong", description="Still here."))


async def main() -> None:
    async with client:
        await client.login(os.environ["DISCORD_TOKEN"])
        await tree.sync()
        await client.connect()


if __name__ == "__main__":
    logging.basicConfig(level=logging.ERROR)
    uvloop.run(main())

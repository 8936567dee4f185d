"""A message as plain text, for a terminal."""

import re

import discord

_MARKDOWN = re.compile(r"\\(.)|\*+|__|~~|`+|\u200b", re.MULTILINE)


def as_text(message: discord.Message) -> str:
    lines = ["(private)"] * message.flags.ephemeral + [message.content]
    for embed in message.embeds:
        lines += [embed.title or "", embed.description or ""]
        lines += [f"{field.name}\n{field.value}" for field in embed.fields]
    text = _MARKDOWN.sub(lambda found: found[1] or "", "\n".join(filter(None, lines)))
    controls = [c for row in message.components if isinstance(row, discord.ActionRow) for c in row.children]
    labels = [f"[{c.label if isinstance(c, discord.Button) else getattr(c, 'placeholder', '')}]" for c in controls]
    extras = [embed.footer.text or "" for embed in message.embeds] + [f"📎 {a.filename}" for a in message.attachments]
    return "\n".join(f"  {line}" for line in [*text.splitlines(), *extras, " ".join(labels)] if line)

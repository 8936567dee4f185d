"""Keeping users' text as text in Discord's markdown."""

import re

_MARKS = re.compile(r"[\\*_~`|\[\]<]|^\s*[>#+-]|(?<=^\d)\.(?= )|(?<=^\d\d)\.(?= )")
# Mentions, bare links and invites have no escape, so a zero-width space breaks them up.
_LIVE = re.compile(
    r"(?<=@)(?=everyone|here|[!&]?\d)|(?<=:)(?=//)|(?<=discord\.)(?=gg|com)|(?<=<)(?=[#/:@]|[at]:)", re.I
)
_HIDING = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\ud800-\udfff]")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9 ',()!?·]*")


def escape(text: str) -> str:
    if _PLAIN.fullmatch(text):
        return text
    text = _LIVE.sub("\u200b", _HIDING.sub(lambda found: " " if found[0].isspace() else "", text))
    return _MARKS.sub(lambda found: f"{found[0][:-1]}\\{found[0][-1]}", text)


def escape_lines(text: str) -> str:
    """For prose, whose line breaks are kept."""
    return "\n".join(escape(line) for line in text.replace("\r", "").split("\n"))

import logging

from bot.app.logs import SecretsFormatter


def test_tokens_are_hidden_even_in_tracebacks():
    error = OSError("Bot a.b.secret timed out at /api/v10/interactions/12/aW50-secret_1/callback, /webhooks/3/secret")
    record = logging.makeLogRecord({"msg": "With %s", "args": ("a.b.secret",), "exc_info": (OSError, error, None)})
    text = SecretsFormatter("a.b.secret").format(record)
    assert "secret" not in text
    assert "/interactions/12/[hidden]/callback" in text

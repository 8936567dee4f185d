"""Events and state as embeds. Escaping and size limits live here."""

"""The rules engine. Pure: no I/O, clock, Discord or randomness of its own."""

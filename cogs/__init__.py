"""The Discord interface: options in, one call to the table, a card out."""

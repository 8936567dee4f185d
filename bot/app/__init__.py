"""The command line, settings, the Discord client and the demo."""

"""What people do at a table: who may, name lookup, the journal and undo."""

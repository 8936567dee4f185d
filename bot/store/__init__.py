"""All SQL: transactions, migrations and backups."""

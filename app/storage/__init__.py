"""Tables, transactions, migrations and backups."""

"""Keeping tables on disk: rows, migrations, backups and export files."""

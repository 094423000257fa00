"""Any other game, tracked from a sheet. `docs/sheets.md` teaches the format."""

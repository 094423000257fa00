"""What every route stands on: access, live streams, static files, bodies and errors."""

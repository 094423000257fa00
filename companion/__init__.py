"""A companion for games played on a real table."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from flask import Flask

__version__ = "0.1.0"


def create_app() -> "Flask":
    """For `flask --app companion run` and any WSGI server. Settings come from the environment."""
    from companion import app

    return app.create_app()

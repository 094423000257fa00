"""The data folder: where it is, and what is in it."""

import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path

from companion.store.errors import Unavailable

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
IN_CHECKOUT = not (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE.parent if IN_CHECKOUT else PACKAGE


@dataclass(frozen=True)
class Folder:
    path: Path

    @classmethod
    def find(cls, given: Path | None) -> "Folder":
        """Flask's default would land in a virtual environment or a tool's cache, and be lost."""
        if given:
            return cls(given.expanduser().resolve())
        if IN_CHECKOUT:
            return cls(ASSETS / "instance")
        from platformdirs import user_data_path

        return cls(user_data_path("companion", appauthor=False))

    @property
    def database(self) -> Path:
        return self.path / "companion.db"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def address(self) -> Path:
        """Holds the running server's address, for a second one to print."""
        return self.path / "server.address"

    def prepare(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError as error:
            raise self.unwritable(error) from None

    def unwritable(self, error: OSError) -> Unavailable:
        cause = "a file has that name" if isinstance(error, FileExistsError) else error.strerror
        return Unavailable(
            f"The data folder {self.path} cannot be written ({cause}). Name another with --data."
        )

    def secret(self) -> str:
        """Made at first start. It signs cookies, and the owner's link is derived from it."""
        path = self.path / "secret"
        try:
            if not path.exists() or not path.stat().st_size:
                flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
                with os.fdopen(os.open(path, flags, 0o600), "w") as file:
                    file.write(secrets.token_hex(32))
                    file.flush()
                    os.fsync(file.fileno())
            return path.read_text(encoding="latin-1")
        except OSError as error:
            raise self.unwritable(error) from None

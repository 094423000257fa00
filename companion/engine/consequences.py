"""What an action did."""

from pydantic import Field

from companion.engine.messages import Message
from companion.engine.values import Model


class Change(Model):
    """One push on a counter. `by` is what was asked; a cap or floor may have let in less."""

    player: str | None
    counter: str
    before: int
    after: int
    by: int
    cause: Message | None = None

    @property
    def swallowed(self) -> int:
        """Above 0 if a cap kept some of it out, and below if a floor did."""
        return self.before + self.by - self.after


class Consequences(Model):
    changes: list[Change] = Field(default_factory=list)
    events: list[Message] = Field(default_factory=list)
    hands: list[Message] = Field(default_factory=list)
    """What to do on the real table, in order."""

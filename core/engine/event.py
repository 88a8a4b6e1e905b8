"""What happened, as data."""

from typing import ClassVar

from msgspec import Struct


class Event(Struct, frozen=True, kw_only=True, tag=True, tag_field="event", omit_defaults=True, gc=False):
    """Subclasses carry the facts and the reasons. They are stored, so their names and fields are a format."""

    # The seats that may know of it. None is everybody, spectators too; () is nobody until the game ends.
    audience: tuple[str, ...] | None = None

    # True for events that show a secret without drawing on chance, which ends free undo.
    reveals: ClassVar[bool] = False

    @property
    def turn_opened(self) -> int | None:
        """The turn that begins with it, if one does."""
        return None

    @property
    def alerts(self) -> tuple[str, ...]:
        """The seats whose players are told of it at once, though they are not awaited."""
        return ()

    def known_to(self, seat: str | None) -> bool:
        return self.audience is None or seat in self.audience

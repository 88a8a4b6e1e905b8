"""Who must decide what, with every legal answer."""

from collections.abc import Sequence

from msgspec import Struct

# What is left of a Telegram button's 64 bytes once it names its game, seat and decision.
MAX_ACTION_BYTES = 44


class Action(Struct, frozen=True, array_like=True, gc=False):
    """One thing that a seat does. It is also the chat command that does it: `/move C2 C3`."""

    verb: str
    args: tuple[str, ...] = ()

    def __str__(self) -> str:
        return " ".join((f"/{self.verb}", *self.args))


class Option(Struct, frozen=True, gc=False):
    """A legal action, and what a player should know before taking it."""

    action: Action
    # The menus that lead to it, outermost first (a unit, then a kind of order). Short words, no spaces.
    path: tuple[str, ...] = ()
    # It rolls, draws, shows a secret or ends the turn: it waits for a tap and cannot be undone.
    commits: bool = False
    # The game's own typed preview, such as the dice of a battle. It holds nothing hidden from the seat.
    preview: object = None


class Decision(Struct, frozen=True):
    """A question that one seat owes an answer to."""

    seat: str
    kind: str
    options: Sequence[Option]
    # Above zero, the options themselves are a secret (cards in hand), and onlookers may know only that
    # there are at most this many. Such options have no path.
    secret_slots: int = 0

    def option(self, action: Action) -> Option | None:
        for option in self.options:
            if option.action == action:
                return option
        return None

    @property
    def foregone(self) -> bool:
        """There is nothing to ask: one answer, no secret in it, and nothing that undo could not mend."""
        return len(self.options) == 1 and not self.secret_slots and not self.options[0].commits

"""Saying no."""

from core.engine.phrase import Phrase


class Refused(Exception):
    """A request that changes nothing. `reason` gives the cause, and what can be done instead.

    `id` tells the cause to a program, whatever the words. A refusal by a game's rules has the rule's id.
    """

    def __init__(self, reason: Phrase, rule: str | None = None, *, id: str = "") -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule
        self.id = id or rule or "refused"

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else str(self.reason)

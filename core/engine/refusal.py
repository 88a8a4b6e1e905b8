"""Saying no."""

from core.engine.phrase import Phrase


class Refused(Exception):
    """A request that changes nothing. `reason` gives the cause, and what can be done instead."""

    def __init__(self, reason: Phrase, rule: str | None = None) -> None:
        super().__init__(reason, rule)
        self.reason = reason
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.reason} ({self.rule})" if self.rule else str(self.reason)

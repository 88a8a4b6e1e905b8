"""How a command has slow work done without holding its transaction open. See `Call.outside`."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from core.engine.phrase import phrase
from core.engine.refusal import Refused

Job = Callable[[], Any]


class JobNeeded(Exception):
    """Rolls the transaction back. The service does the job, and runs the command again."""

    def __init__(self, key: Hashable, job: Job) -> None:
        super().__init__()
        self.key = key
        self.job = job


@dataclass
class Outcomes:
    """What the jobs of one request have given so far: each a result, or a refusal."""

    # Whether the chat may queue another job.
    has_room: Callable[[], bool] = lambda: True
    known: dict[Hashable, Any] = field(default_factory=dict)
    # A part that is already stored has queued messages.
    posted: bool = False

    def of(self, key: Hashable, prepare: Callable[[], Job]) -> Any:
        if key not in self.known:
            if not self.has_room():
                raise Refused(
                    phrase(
                        "I am still working on this chat's earlier requests. Try again when they are done."
                    ),
                    id="chat-busy",
                )
            raise JobNeeded(key, prepare())
        if isinstance(outcome := self.known[key], Refused):
            raise outcome
        return outcome

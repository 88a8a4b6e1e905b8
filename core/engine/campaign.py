"""What a game must offer to be played as a campaign: a chain of games, each opened by the end of the last.

Choices between two games are ordinary decisions at the start of the second, so buttons, undo and the computer
need nothing new.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from core.engine.file_kinds import Find

if TYPE_CHECKING:
    from core.engine.ruleset import Result

CampaignT = TypeVar("CampaignT")
ProgressT = TypeVar("ProgressT")
StateT = TypeVar("StateT")


class CampaignRules(ABC, Generic[CampaignT, ProgressT, StateT]):
    """A campaign never changes, and its progress is all that does. msgspec saves both."""

    campaign_type: type[CampaignT]
    progress_type: type[ProgressT]

    @abstractmethod
    def builtin(self) -> Mapping[str, CampaignT]:
        """Our own by short name (at most 24 of a-z, 0-9 and dashes), the best first one first."""

    @abstractmethod
    def recognises(self, document: Mapping[str, Any]) -> bool:
        """Whether a parsed file looks meant to be a campaign of this game, sound or not."""

    @abstractmethod
    def read(self, data: bytes, name: str, find: Find) -> CampaignT:
        """Load a file with a copy of every file that it names, or raise BadFile."""

    @abstractmethod
    def begin(self, campaign: CampaignT) -> ProgressT: ...

    @abstractmethod
    def scenario(self, campaign: CampaignT, progress: ProgressT) -> Any:
        """The next game, as a value of the ruleset's `scenario_type` that holds all that is carried in."""

    @abstractmethod
    def after(
        self, campaign: CampaignT, progress: ProgressT, state: StateT, result: "Result", *, resigned: bool
    ) -> ProgressT:
        """The progress once that game has ended in `state`. If it was `resigned`, the state has no result."""

    @abstractmethod
    def given_up(self, campaign: CampaignT, progress: ProgressT, winner: str | None) -> ProgressT:
        """The progress once the other side has resigned the whole campaign."""

    @abstractmethod
    def result(self, campaign: CampaignT, progress: ProgressT) -> "Result | None":
        """None while the campaign goes on."""

    @abstractmethod
    def stage(self, campaign: CampaignT, progress: ProgressT) -> int:
        """The number of the battle or mission in hand, from 1. At the end it is that of the last."""

    def scenarios(self, campaign: CampaignT) -> Sequence[Any]:
        """All that it holds, as they are before anything is carried in. Only their titles are used."""
        return ()

    def score(self, campaign: CampaignT, progress: ProgressT) -> Mapping[str, tuple[int, ...]]:
        """Each side's points, then its tie-break, for a campaign that is played again with sides swapped."""
        return {}

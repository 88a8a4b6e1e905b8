"""What a game may add to the board page. It works there without any of this."""

from collections.abc import Mapping, Sequence
from typing import Generic

from bot.narration.language import Say
from core.engine.decision import Option
from core.engine.ruleset import ViewT


class Taps(Generic[ViewT]):
    def hotspots(self, view: ViewT, option: Option) -> Sequence[str]:
        """What an option is about, with its target last. Words that name no hotspot are passed over."""
        return option.action.args

    def contents(self, view: ViewT, say: Say) -> Mapping[str, str]:
        """What is at each hotspot, by its name."""
        return {}

    def prospects(self, view: ViewT, option: Option, say: Say) -> str:
        """What an option's label has no room for, such as the odds."""
        return ""

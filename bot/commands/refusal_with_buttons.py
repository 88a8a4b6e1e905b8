"""A refusal that comes with the way out."""

from bot.chat import Button
from core.engine.phrase import Phrase
from core.engine.refusal import Refused


class RefusedWithButtons(Refused):
    """Its buttons are shown under the reason."""

    def __init__(self, reason: Phrase, *buttons: Button, id: str) -> None:
        super().__init__(reason, id=id)
        self.buttons = buttons

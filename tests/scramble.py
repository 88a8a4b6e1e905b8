"""`pytest --scramble` garbles the bot's own words, to show which tests depend on them.

Facts, numbers, /commands and a game's names for things (cards, units, sides) stay as they are.
"""

import codecs
import re
from functools import cache
from pathlib import Path

from bot.commands.clock import _UNITS
from bot.narration.catalogue import templates_in
from core.engine.phrase import Phrase

BOT = Path(__file__).parents[1] / "bot"
_KEPT_OR_WORD = re.compile(r"(\{[^}]*\}|/(?:deck |undo |seat )?\w+)|[A-Za-z]+")


def frame_files():
    return [path for path in sorted(BOT.rglob("*.py")) if BOT / "games" not in path.parents]


@cache
def scrambled(template):
    """Lengths stay the same, so that the platforms' limits are still tested."""
    return _KEPT_OR_WORD.sub(lambda found: found[1] or codecs.encode(found[0], "rot13"), template)


def scramble_phrases(patch):
    worded = Phrase.worded
    frame = {forms[0] for path in frame_files() for forms in templates_in(path.read_text(encoding="utf-8"))}

    frame -= {unit.template for unit in _UNITS}  # players type these, and never read them

    def is_name(words):
        return not (words.facts or words.template in frame or words.template.endswith((".", "?", ":")))

    def garbled(self, translate):
        # `worded` passes this on to the phrases among the facts, which must be scrambled only once.
        def scrambling(words):
            return translate(words) if is_name(words) else scrambled(translate(words))

        scrambling.scrambles = True
        return worded(self, translate if hasattr(translate, "scrambles") else scrambling)

    patch.setattr(Phrase, "worded", garbled)

"""Importing this does the part of a start that is the same each time: imports, and drawing the counters."""

import httpcore  # noqa: F401

import bot.adapters.discord.client
import bot.adapters.telegram.client
import bot.runner  # noqa: F401
from bot.narration.language import ENGLISH, Say
from bot.presenters.registry import PRESENTERS
from core.engine.chance import KeyedChance
from core.engine.game import Game
from tests.rigs.games import SKIRMISH

_presenter = PRESENTERS["m44"]
_game, _ = Game.start(
    _presenter.rules, _presenter.setup(_presenter.read(SKIRMISH), {}), KeyedChance(bytes(32))
)
for _seat in ("allies", "axis"):
    _presenter.panel(_game.view(_seat), None, [], Say(ENGLISH)).picture.encoded()
    _presenter.hand(_game.view(_seat), Say(ENGLISH)).picture.encoded()

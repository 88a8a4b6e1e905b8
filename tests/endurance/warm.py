"""Importing this does the part of a start that is always the same: importing code and building decoders."""

import gc

import anyio._backends._asyncio  # noqa: F401
import httpcore  # noqa: F401
import sqlalchemy.dialects.sqlite  # noqa: F401
from PIL import Image

import bot.adapters.discord.client
import bot.adapters.telegram.client
import bot.adapters.web.server
import bot.operations.runner  # noqa: F401
from bot.games.registry import PRESENTERS
from bot.narration.language import Say, languages
from bot.store.database import connect
from bot.tables.table import decoder

for presenter in PRESENTERS.values():
    presenter.rules.builtin()
    presenter.rules.agents()
    for kind in (presenter.rules.scenario_type, presenter.rules.state_type, list[presenter.rules.event_type]):
        decoder(kind)
    for language in languages():
        Say(language)(presenter.title)
connect("postgresql://")  # This only loads the driver.
Image.init()
gc.freeze()

"""What an upload may store, and what it may cost to play."""

import io
import json
import random

import pytest
from PIL import Image
from sqlalchemy import func, select

from bot.chat import File
from bot.games.file_costs import require_playable
from bot.games.registry import PRESENTERS
from bot.store.schema import deck_pictures, scenarios
from core.engine.file_kinds import SCENARIO
from core.m44.board import BOARDS, BoardSize
from tests.bot.chat_table import Chat, tells

UNITS = 'units = [{at = "A1", side = "allies"}, {at = "A9", side = "axis"}]\n'
BOARD = BOARDS[BoardSize.STANDARD]
EVERY_HEX = " ".join(BOARD.names[at] for at in BOARD.hexes)


def tiled(width, height):
    """Noise that repeats, which is small as a PNG and large as a JPEG."""
    tile = Image.frombytes("1", (16, 16), random.Random(0).randbytes(32))
    sheet, file = Image.new("1", (width, height)), io.BytesIO()
    for x in range(0, width, 16):
        for y in range(0, height, 16):
            sheet.paste(tile, (x, y))
    sheet.save(file, "PNG")
    return file.getvalue()


def stored(chat, column):
    return chat.database.run(lambda tx: tx.connection.scalar(select(func.sum(func.length(column))))) or 0


def test_a_deck_that_would_be_too_large_is_kept_coarser_or_refused_with_the_limit():
    chat, small, large = Chat(), tiled(900, 900), tiled(1800, 1800)

    assert tells(
        chat.refused("north", "/deck add big rows=9 columns=9", file=large, because="bad-file"), 20, 1
    )
    chat.do("north", "/deck add small rows=3 columns=3", file=small)

    assert 0 < stored(chat, deck_pictures.c.jpeg) < 1_000_000
    exported = chat.do("north", "/deck export small").messages[0].file
    assert Image.open(io.BytesIO(exported.data)).size == (900, 900)


def many(key, entry, times):
    return f"{key} = [{', '.join([entry] * times)}]\n"


@pytest.mark.parametrize(
    ("more", "facts"),
    [
        (many("exits", f'{{at = "{EVERY_HEX}", side = "allies"}}', 20), ("exits", 1000)),
        (many("objectives", '{at = "C3"}', 400), ("objectives", 1000)),
        (many("not_enforced", json.dumps("word " * 1000), 60), (250,)),
    ],
    ids=["exits", "objectives", "texts"],
)
def test_a_scenario_too_costly_to_play_is_refused_with_the_limit(more, facts):
    chat = Chat()

    assert tells(chat.refused("north", "/new", file=UNITS + more, because="bad-file"), *facts)

    assert stored(chat, scenarios.c.scenario) == 0
    chat.do("north", "/new", file=UNITS)


@pytest.mark.parametrize("presenter", PRESENTERS.values(), ids=PRESENTERS)
def test_the_limits_are_far_above_our_own_scenarios(presenter, monkeypatch):
    for name, fifth in (("BYTES", 50_000), ("VALUES", 2000), ("COSTLY_VALUES", 200)):
        monkeypatch.setattr(f"bot.games.file_costs.MOST_{name}", fifth)

    for scenario in presenter.rules.builtin().values():
        require_playable(presenter, SCENARIO, scenario)


@pytest.mark.parametrize(
    "upload",
    [
        File("a.toml", f'name = "Red\\u202e Hill"\n{UNITS}'.encode()),
        File("Red\u202e Hill.toml", UNITS.encode()),
    ],
    ids=["title", "file name"],
)
def test_a_direction_override_is_dropped_from_names_and_titles(upload):
    chat = Chat()

    chat.do("no\u202erth", "/new", upload=upload)

    table = chat.table()
    assert table.record.title["en"] == "Red Hill"
    assert [person.name for person in table.record.holders.values()] == ["north"]

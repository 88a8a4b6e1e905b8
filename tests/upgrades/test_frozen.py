"""What every release stored, this one opens and finishes. If a test here fails, write a migration."""

import lzma
from functools import partial

import msgspec
import pytest
from sqlalchemy import select

from bot.chat import TERMINAL, Place
from bot.store.outbox import Outgoing
from bot.store.schema import outbox, places
from core.engine.selfplay import play_out
from tests.bot.chat_table import Chat
from tests.upgrades.freeze import AGENTS, FROZEN, KINDS

FILES = sorted(FROZEN.glob("*.db.xz"))
every_release = pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)


def thawed(file, folder):
    path = folder / file.stem
    path.write_bytes(lzma.decompress(file.read_bytes()))
    return Chat(path)


def stopped_games(chat):
    """Each stands in a place that is named for its ruleset and decision."""
    names = chat.database.run(lambda tx: tx.connection.scalars(select(places.c.chat)).all())
    return [tuple(name.split()) for name in names if " " in name]


def read_the_past(game_id, work):
    table = work.table(game_id)
    events = table.events(table.history(), None)
    assert events or not table.record.actions
    for number in work.tx.log.turn_starts(game_id):
        assert table.game_at(work.tx.log.checkpoint(game_id, number)).decisions


def test_every_kind_of_decision_is_frozen(tmp_path):
    frozen = {game for file in FILES for game in stopped_games(thawed(file, tmp_path))}

    assert frozen >= {(ruleset, kind) for ruleset, kinds in KINDS.items() for kind in kinds}


@every_release
@pytest.mark.parametrize("ruleset", KINDS)
def test_each_game_goes_on_from_its_decision_to_its_end(file, ruleset, tmp_path):
    chat = thawed(file, tmp_path)
    for kind in (kind for game, kind in stopped_games(chat) if game == ruleset):
        chat.place = Place(TERMINAL, f"{ruleset} {kind}")
        table = chat.table()
        seat = next(decision.seat for decision in table.decisions if decision.kind == kind)
        for command in ("/turn", "/log", "/briefing"):
            assert chat.do(seat, command).messages
        chat.service.transactions.run(partial(read_the_past, table.id))
        chat.do(seat, chat.do(seat, "/options").data["options"][-1])

        game = chat.table().game
        agents = {each.name: AGENTS[ruleset](1) for each in table.record.seats}
        for _ in play_out(game, agents):
            pass
        assert game.result, kind


@every_release
def test_decks_keep_their_hands_and_are_drawn_to_the_end(file, tmp_path):
    chat = thawed(file, tmp_path)

    held = chat.do("south", "/deck hand deck=weather").data["cards"]
    assert len(held) == 2 and set(held) <= {"Fog", "Rain"}
    # What the freezing left: 5 less 3, 2 less 1, and 52 less 3.
    for deck, left in (("weather", 2), ("tiles", 1), ("poker", 49)):
        assert chat.do("north", f"/deck count deck={deck}").data["left"] == left
        assert len(chat.do("north", f"/draw {deck} {left}").data["cards"]) == left
    for deck in ("weather", "tiles", "poker", "m44", "fof-action", "fof-terrain"):
        for verb in ("history", "reset"):
            chat.do("north", f"/deck {verb} deck={deck}", admin=True)


@every_release
def test_waiting_letters_and_an_uploaded_scenario_still_work(file, tmp_path):
    chat = thawed(file, tmp_path)
    rows = chat.database.run(lambda tx: tx.connection.scalars(select(outbox.c.letter)).all())
    pictures = [msgspec.msgpack.decode(row, type=Outgoing).message.picture for row in rows]

    assert len(kinds := {picture.kind: picture for picture in pictures if picture}) >= 4
    assert all(picture.encoded() for picture in kinds.values())
    chat.do("north", "/undo")
    chat.do("north", "/resign")
    chat.do("north", "/new m44 skirmish opponent=south")
    assert len(chat.game["units"]) == 9

"""What every release stored, this one opens and finishes. If a test here fails, write a migration."""

from functools import partial

import msgspec
import pytest
from sqlalchemy import select

from bot.chat import TERMINAL, Place
from bot.store.outbox import Outgoing
from bot.store.schema import outbox
from core.cards.verify import verify
from tests.upgrades.freeze import AGENTS, KINDS
from tests.upgrades.thawing import RELEASES, kinds_in, stopped_games, thawed

every_release = pytest.mark.parametrize("file", RELEASES, ids=lambda file: file.name)


def read_the_past(game_id, work):
    table = work.table(game_id)
    events = table.events(table.history(), None)
    assert events or not table.record.actions
    for number in work.tx.log.turn_starts(game_id):
        assert table.game_at(work.tx.log.checkpoint(game_id, number)).decisions


def play_to_the_end(game_id, work):
    """A seat's actions within a turn make one entry, which keeps this quick."""
    table = work.table(game_id)
    agents = {each.name: AGENTS[table.rules.name](1) for each in table.record.seats}
    while table.decisions:
        game = table.game
        seat, turn = game.decisions[0].seat, game.turn
        with table.step(seat) as step:
            while not game.result and (game.decisions[0].seat, game.turn) == (seat, turn):
                step.take(agents[seat].choose(None, game.decisions[0]))
    work.close()


def test_every_kind_of_decision_is_frozen(tmp_path):
    frozen = kinds_in(RELEASES, tmp_path)

    assert frozen >= {(ruleset, kind) for ruleset, kinds in KINDS.items() for kind in kinds}


@every_release
@pytest.mark.parametrize("ruleset", KINDS)
def test_each_game_goes_on_from_its_decision_to_its_end_and_verifies(file, ruleset, tmp_path, database_url):
    chat = thawed(file, tmp_path, database_url)
    for kind in (kind for game, kind in stopped_games(chat) if game == ruleset):
        chat.place = Place(TERMINAL, f"{ruleset} {kind}")
        table = chat.table()
        seat = next(decision.seat for decision in table.decisions if decision.kind == kind)
        for command in ("/turn", "/log", "/briefing"):
            assert chat.do(seat, command).messages
        chat.service.transactions.run(partial(read_the_past, table.id))
        chat.do(seat, chat.do(seat, "/options").data["options"][-1])

        chat.service.transactions.run(partial(play_to_the_end, table.id))
        assert chat.table().game.result, kind
        chat.do(seat, "/export")
        assert verify(chat.public[-1].file.data).count == chat.table().stored.counter > table.stored.counter
    chat.close()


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

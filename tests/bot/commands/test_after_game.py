import io

import pytest
from PIL import Image
from sqlalchemy import select

from bot.chat import Place
from bot.store.schema import metadata
from tests.bot.chat_table import Chat, tells
from tests.bot.toy_game import play_turn


@pytest.fixture
def finished(toy):
    """North has won 10 to 1 as red."""
    chat = Chat(seed=None)
    chat.do("north", "/new toy sprint opponent=south")
    for name in ("north", "south", "north"):
        play_turn(chat, name)
    return chat


def test_the_last_table_gives_the_result_and_the_luck(finished):
    last = finished.public[-1]
    assert finished.game["winner"] == "red" and tells(last.text, "Red", "north")
    assert "3 dice" in last.text
    assert [person.name for person in last.mentions] == ["south"]


def test_the_replay_has_a_frame_a_turn_and_the_final_position(finished):
    finished.press("south", "/replay")
    animation = Image.open(io.BytesIO(finished.public[-1].picture.encoded()))
    assert (animation.format, animation.n_frames) == ("GIF", 4)


def test_old_turns_keep_only_the_checkpoint_that_the_replay_needs(race):
    for name in ["north", "south"] * 4:
        play_turn(race, name)
    kept = race.database.run(lambda tx: [n for n in range(2, 18) if tx.log.checkpoint(1, n)])
    assert kept == [2, 4, 6, 8, 10, 12, 14, 15, 16, 17]


def test_a_rematch_swaps_sides_and_is_scored_as_a_match(finished):  # M-SET-6
    swap = finished.button("south", "/rematch")
    finished.press("south", swap)
    assert finished.game["players"] == {"red": "south", "blue": "north"}
    finished.refused("north", swap.token, pressed=True, because="already-followed")

    play_turn(finished, "south")
    finished.do("north", "/resign")
    finished.wait()

    assert tells(finished.public[-1].text, 10, 6, "north")
    assert finished.game["series"]["over"] and finished.game["series"]["winner"] is None
    stats = finished.do("east", "/stats")
    assert stats.data["players"] == [
        {"name": name, "won": 1, "lost": 1, "drawn": 0} for name in ("north", "south")
    ]
    assert all(tells(stats.messages[0].text, name, 1, 1, 0) for name in ("north", "south"))


def test_a_match_with_equal_totals_is_drawn(finished):  # M-SET-6
    finished.do("north", "/rematch")
    for name in ("south", "north", "south"):
        play_turn(finished, name)
    (verdict,) = [line for line in finished.public[-1].text.splitlines() if tells(line, 11)]
    assert "north" not in verdict and "south" not in verdict


def test_forget_removes_a_person_everywhere_and_the_game_goes_on(finished):
    finished.do("south", "/remind zone=Rome")
    finished.do("south", "/scenarios", file='[course]\nname = "Mine"\nseats = ["red", "blue"]\n')
    finished.do("north", "/rematch")
    finished.do("south", "/new toy sprint", place=Place("terminal", "den"))
    finished.do("south", "/forget")
    assert finished.game["players"]["red"] == "south"

    finished.press("south", "/forget yes")

    stored = finished.database.run(
        lambda tx: [tx.connection.execute(select(t)).all() for t in metadata.sorted_tables]
    )
    assert "south" not in repr([[tuple(row) for row in rows] for rows in stored])
    finished.do("east", "/join red")
    play_turn(finished, "east")
    assert tells(finished.do("east", "/stats").messages[0].text, "north", 1, 0, 0)


def test_admins_choose_the_channels(toy):
    chat = Chat(place=Place("discord", "1", community="9"))
    elsewhere = Place("discord", "2", community="9")
    chat.refused("north", "/admin here", because="not-admin")
    chat.do("north", "/admin here", admin=True)

    chat.refused("south", "/new toy sprint", place=elsewhere, because="other-channel")
    chat.do("south", "/new toy sprint", place=Place("discord", "1", topic="5", community="9"))
    chat.do("south", "/new toy sprint", place=Place("discord", "3", community="another server"))
    chat.do("north", "/admin everywhere", admin=True, place=elsewhere)
    chat.do("south", "/new toy sprint", place=elsewhere)


def test_forget_removes_the_offer_of_a_seat_to_someone_who_never_sat_there(race):
    race.do("south", "/seat give @heir")
    assert race.table().record.offered and race.do("heir", "/games").data["games"] == []

    race.do("heir", "/forget yes")

    stored = race.database.run(
        lambda tx: [[*map(tuple, tx.connection.execute(select(t)))] for t in metadata.sorted_tables]
    )
    assert "heir" not in repr(stored) and not race.table().record.offered
    assert race.game["players"] == {"red": "north", "blue": "south"} and not race.game["over"]


def test_a_rematch_leaves_a_forgotten_players_seat_free(finished):
    finished.do("south", "/forget yes")
    finished.do("north", "/rematch")
    finished.press("east", "/join")
    assert finished.game["players"] == {"red": "east", "blue": "north"}

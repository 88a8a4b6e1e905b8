"""What the page is given to show, in random games of both titles."""

import random

import pytest
from msgspec.structs import replace
from PIL import ImageChops

from bot.chat import MAX_NAVIGATION, Request
from bot.games.m44.taps import MemoirTaps
from renderers.hotspots import Area, box_around
from renderers.m44.marks import Mark, Marking
from tests.bot.adapters.web.test_guards import duel
from tests.bot.chat_table import Chat, buttons_of
from tests.bot.games.fof.playing import SMALL
from tests.rigs.games import SKIRMISH
from tests.rigs.sheets import sheet_of

OPENINGS = {
    "skirmish": ("/new m44 opponent=south", SKIRMISH),
    "overlord": ("/new m44 green-maze opponent=south", None),
    "mission": ("/new fof", SMALL["offensive"]),
    "company": ("/campaign green-company", None),
}


def on_page(chat, name, token="/present"):
    request = {"person": chat.person(name), "place": chat.place, "pressed": True, "page_size": 2000}
    reply = chat.service.handle(Request(text=token, on_page=True, **request))
    assert reply.ok, reply.messages[0].text
    return reply


def every_menu(chat, name):
    """The replies that he can reach from the present position without making a move."""
    seen, waiting = set(), ["/present"]
    while waiting:
        yield (reply := on_page(chat, name, waiting.pop()))
        menus = {each.token for each in reply.messages[-1].buttons if each.command.startswith("/turn")}
        waiting += sorted(menus - seen)
        seen |= menus


@pytest.mark.parametrize("opening", OPENINGS)
def test_every_legal_option_can_be_reached_with_no_page_to_turn(opening):
    chat, chooser = Chat(), random.Random(opening)
    chat.do("north", OPENINGS[opening][0], file=OPENINGS[opening][1])
    if not chat.game["started"]:
        chat.do("north", "/start_game")
    for step in range(24):
        if chat.game["over"]:
            break
        name = chat.game["waiting_for"][0]
        legal = chat.do(name, "/options").data["options"]
        if step % 4 == 0:
            buttons = [each for reply in every_menu(chat, name) for each in buttons_of(reply.messages[-1])]
            assert set(legal) <= {button.command for button in buttons}
            assert not [button for button in buttons if "page=" in button.command]
        chat.do(name, "/start_game" if "/start_game" in legal and step > 4 else chooser.choice(legal))


def test_every_button_that_names_a_hex_or_plays_a_card_has_its_hotspots():
    chat, chooser, verbs = Chat(), random.Random(2), set()
    chat.do("north", "/new m44 opponent=south", file=SKIRMISH)
    hexes = {each.name for each in chat.do("north", "/map").messages[0].picture.for_page().hotspots}
    while not chat.game["over"] and chat.table().record.actions < 40:
        name = chat.game["waiting_for"][0]
        for reply in every_menu(chat, name):
            hand = {face.card for face in sheet_of(reply.messages[-1].picture).hand}
            for button in reply.messages[-1].buttons:
                verb, *words = button.command.split()
                if named := [word for word in words if word in hexes | hand]:
                    assert set(named) <= set(reply.page.about[button.token]) & reply.page.contents.keys()
                    verbs.add(verb)
        chat.do(name, chooser.choice(chat.do(name, "/options").data["options"]))
    assert {"/play", "/turn", "/move", "/order", "/battle"} <= verbs


@pytest.mark.parametrize("flip", ["off", "on"])
def test_a_hotspot_lies_where_its_hex_is_drawn_whichever_way_the_board_is_turned(flip):
    chat = duel()
    chat.do("south", f"/flip {flip}")
    sheet = sheet_of(on_page(chat, "south").messages[-1].picture)
    assert sheet.view.turned == (flip == "on")
    picture, at = sheet.for_page(), sheet.view.board.by_name["B2"]
    hotspot = next(each for each in picture.hotspots if each.name == "B2")

    marked = replace(sheet, marks=(Mark(at, Marking.REACH),))
    changed = ImageChops.difference(sheet.draw(), marked.draw()).getbbox()

    assert changed == pytest.approx(box_around([hotspot], 0), abs=6)
    assert len([each for each in picture.hotspots if each.area is Area.HAND]) == 3


def test_an_overlord_board_comes_in_one_piece_at_full_size():
    chat = Chat()
    chat.do("north", OPENINGS["overlord"][0])
    picture = chat.do("north", "/map").messages[0].picture.for_page()

    # X-OVL-1: nine rows of 26 and 25 hexes.
    assert len({each.outline for each in picture.hotspots}) == 5 * 26 + 4 * 25
    assert picture.board[2] > 26 * 100


def test_a_tap_in_a_chat_works_out_nothing_for_the_page(monkeypatch):
    chat = duel()
    monkeypatch.setattr(MemoirTaps, "hotspots", None)
    monkeypatch.setattr(MemoirTaps, "contents", None)

    assert chat.do("north", "/play attack-center").page is None


def test_a_counter_opens_its_own_orders_though_the_menu_lists_only_platoons():
    chat = Chat()
    chat.do("north", "/new fof", file='name = "attack"\ntype = "offensive"\n')
    chat.do("north", "/start_game")
    reply = on_page(chat, "north")
    listed = {word for button in reply.messages[-1].buttons for word in button.command.split()}
    unlisted = [
        unit["name"] for unit in chat.game["units"] if unit["name"] in reply.page.menus.keys() - listed
    ]

    orders = on_page(chat, "north", reply.page.menus[unlisted[0]]).messages[-1].buttons
    assert orders and all(unlisted[0] in button.command.split() for button in orders)


@pytest.mark.parametrize("game", ["battle", "mission"])
def test_a_resignation_is_told_once(game):
    chat = duel() if game == "battle" else Chat()
    if game == "mission":
        chat.do("north", "/new fof", file=SMALL["offensive"])

    shown = on_page(chat, "north", "/resign").messages

    told = [line for message in shown for line in message.text.splitlines() if line]
    assert len(told) == len(set(told))
    assert [each.text for each in shown] == [each.text for each in on_page(chat, "north").messages]


def test_word_that_something_was_done_stays_if_the_position_does_not_tell_it():
    chat = Chat()
    chat.do("north", "/new fof", file=SMALL["offensive"])

    done, _ = on_page(chat, "north", "/limit 48h").messages

    assert "48" in done.text


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_page_s_first_screen_fits_a_chat_when_it_is_typed_there(opening):
    chat, (text, file) = Chat(), OPENINGS[opening]
    chat.do("north", text, file=file)

    assert all(len(each.navigation) <= MAX_NAVIGATION for each in chat.do("north", "/present").messages)

import asyncio

from bot.chat import Button, Guard, Place, Request
from tests.bot.chat_table import Chat, buttons_of, commands_of
from tests.bot.toy_game import SECRETS, SQUARES, play_turn

ALL_SECRETS = [card for hand in SECRETS.values() for card in hand]


def tells_a_secret(message):
    whole = repr(message) + (message.picture.sheet.decode() if message.picture else "")
    return any(card in whole for card in ALL_SECRETS)


def next_page(chat):
    return next(button for button in buttons_of(chat.panel("north")) if button.command.endswith("page=2"))


def test_a_turn_posts_one_table_with_one_ping(race):
    before = len(race.sent)
    for label in ("/turn", "ruby", "Pawn A", "A 4", "end"):
        assert race.press("north", label).messages[0].secret

    (table,) = [sent.outgoing.message for sent in race.sent[before:]]
    assert [person.name for person in table.mentions] == ["south"]
    assert "red moved A to 4" in table.text and not tells_a_secret(table)


def test_paging_reaches_every_option(race):
    race.do("north", "/choose ruby")
    race.press("north", "Pawn B")
    offered = {button.command for button in race.panel("north").buttons}
    race.press("north", next_page(race))
    offered |= {button.command for button in race.panel("north").buttons}

    assert offered == {f"/move B {square}" for square in range(1, SQUARES + 1)}
    race.press("north", "◂")
    assert [button.label for button in race.panel("north").buttons] == ["Pawn A", "Pawn B", "end 🎲"]


def test_a_command_asks_for_what_is_left_out(race):
    race.do("north", "/choose RUBY")
    race.do("north", "/move b")
    assert race.game["pawns"] == {}
    race.press("north", next_page(race))
    race.press("north", "B 30")
    assert race.game["pawns"] == {"B": 30}


def test_a_doubled_press_acts_once_and_shows_the_present_step(race):
    race.do("north", "/choose ruby")
    race.press("north", "Pawn A")
    old = race.button("north", "A 2")
    race.press("north", "A 1")

    reply = race.press("north", old)

    assert not reply.ok and reply.refusal == "stale-button"
    assert race.game["pawns"] == {"A": 1}
    assert race.press("north", "end").ok


def test_buttons_work_after_a_restart(race):
    race.do("north", "/turn")
    race.restart()
    assert race.press("north", "rose").ok


def test_a_button_checks_the_seat_and_the_place_whatever_it_claims(race):
    race.do("north", "/turn")
    card = race.button("north", "ruby")
    game = card.guard.game

    for name, token, place in [
        ("south", card.token, None),
        ("east", card.token, None),
        ("south", Button("", "/hand", Guard(game, 0)).token, None),
        ("north", card.token, Place("terminal", "another")),
        ("east", Button("", "/map", Guard(game)).token, Place("terminal", "east", private=True)),
        ("north", Button("", "/turn", Guard(game, 9)).token, None),
        ("north", Button("", "/turn", Guard(game + 1)).token, None),
        ("north", "garbage", None),
    ]:
        assert "ruby" not in race.refused(name, token, pressed=True, place=place)
    assert "ruby" not in race.refused("south", "/hand seat=red")
    assert race.table().record.actions == 0


def test_a_private_chat_addresses_the_game_last_opened_there(race):
    private = Place("terminal", "north", private=True)
    race.refused("north", "/hand", place=private, because="no-game")
    assert [game["awaited"] for game in race.do("north", "/games", place=private).data["games"]] == [True]

    race.press("north", "Marathon", place=private)
    play_turn(race, "north", place=private)

    assert race.sent[-1].place == race.place and race.game["waiting_for"] == ["south"]


def test_a_move_out_of_turn_names_who_is_awaited(race):
    assert "north" in race.refused("south", "/end", because="not-your-move")
    race.refused("east", "/end", because="no-seat")


def test_a_refusal_cites_its_rule_and_is_secret(race):
    assert race.refused("north", "/end").endswith("(TOY-1)")
    assert race.last.messages[0].secret


def test_a_panel_shown_to_the_group_hides_cards_behind_numbers(race):
    panel = race.do("north", "/turn", aloud=True).messages[0]
    assert not panel.secret and not tells_a_secret(panel)
    assert [button.label for button in panel.buttons] == ["1", "2", "3"]  # though only two cards differ

    listed = dict(
        line.split() for line in race.press("north", "/hand", aloud=True).messages[0].alert.splitlines()
    )
    number = next(number for number, card in listed.items() if card == "rose")
    after = race.press("north", panel.buttons[int(number) - 1], aloud=True).messages[0]

    assert race.table().game.state.card == "rose"
    assert not after.secret and not tells_a_secret(after)


def test_spectators_see_no_secret(race):
    play_turn(race, "north")
    race.do("south", "/choose navy")
    for command in (
        "/map",
        "/map text",
        "/status",
        "/log",
        "/log 1",
        "/since",
        "/more",
        "/options",
        "/replay",
    ):
        assert not tells_a_secret(race.do("east", command).messages[0]), command
    assert "red chose ruby" in race.do("north", "/log 1").messages[0].text


def test_the_log_keeps_a_move_that_can_be_undone_from_the_other_side(race):
    race.do("north", "/choose ruby")
    race.do("north", "/move A 5")
    assert "moved" not in race.do("south", "/log").messages[0].text
    race.do("north", "/end")
    assert "moved" in race.do("south", "/log 1").messages[0].text


def test_undo_goes_back_a_step_at_a_time_and_stops_at_a_roll(race):
    for command in ("/choose ruby", "/move A 1", "/move B 2", "/undo"):
        race.do("north", command)
    assert race.game["pawns"] == {"A": 1}
    race.refused("south", "/undo", because="nothing-to-undo")

    race.do("north", "/undo all")
    assert race.do("north", "/options").data["options"] == ["/choose ruby", "/choose rose"]
    play_turn(race, "north")
    assert "/undo" not in commands_of(race.panel("north"))
    assert "/undo roll" in race.refused("north", "/undo", because="nothing-to-undo")
    assert "moved" not in race.public[-1].text


def test_an_opponents_standing_order_disturbs_neither_buttons_nor_undo(race):
    race.do("north", "/choose ruby")
    sent = len(race.sent)
    race.do("south", "/standing six pass")
    assert len(race.sent) == sent
    assert race.press("north", "/undo").ok
    assert race.table().record.standing == {"blue": {"six": "pass"}}


def test_a_question_out_of_turn_pings_and_a_standing_order_answers_it(toy):
    chat = Chat()
    chat.do("north", "/new toy sixes opponent=south")
    play_turn(chat, "north")
    assert (chat.game["turn"], [person.name for person in chat.public[-1].mentions]) == (1, ["south"])

    chat.do("south", "/standing")
    chat.press("south", "/standing six")
    chat.press("south", "/standing six pass")
    assert chat.game["turn"] == 2

    chat.do("north", "/standing on-a-six pass")
    play_turn(chat, "south")
    assert (chat.game["turn"], chat.game["waiting_for"]) == (3, ["north"])


def test_autocomplete_offers_the_legal_options_of_the_asker_alone(race):
    def suggested(name, text, param, typed=""):
        request = Request(person=race.person(name), place=race.place, text=text)
        return [value for _, value in asyncio.run(race.service.suggest(request, param, typed))]

    assert suggested("north", "/choose", "answer", "RU") == ["ruby"]
    assert suggested("south", "/choose", "answer") == []
    race.do("north", "/choose ruby")
    assert suggested("north", "/move", "from") == ["A", "B"]
    assert len(suggested("north", "/move A", "to")) == 25

import pytest

from core.fof.charts.terms import ENEMY, US, Activity, Letter
from core.fof.charts.units import Kind
from core.fof.events import ContactChecked, HitTaken, Who
from core.fof.grid import Place
from core.fof.ruleset import FIELDS_OF_FIRE
from tests.bot.chat_table import Chat, tells

# A veteran HQ at No Contact draws at least 3 commands when activated (F-CMD-2, F-DECK-3).
MISSION = """
name = "drill"
type = "offensive"
map = { columns = 3, rows = 2 }
contacts = [{ row = 1, letters = ["a"] }]
[us]
platoons = 1
hq_experience = "veteran"
units = [{ kind = "co_hq", at = "0.2" }]
"""


@pytest.fixture
def chat():
    chat = Chat()
    chat.do("north", "/new fof", file=MISSION)
    chat.do("south", "/join plt1")
    chat.do("north", "/start_game")
    return chat


def where(chat):
    return {unit["name"]: unit["at"] for unit in chat.game["units"]}


def activate_the_platoon(chat):
    chat.do("north", "/order hq1 activate")
    if chat.game["phase"] == "3.3.1b":
        chat.do("north", "/end")


def pinged(chat, since):
    return [person.name for message in chat.public[since:] for person in message.mentions]


def why_stopped(chat):
    notes = [row.entry.note for row, _ in chat.database.run(lambda tx: tx.log.whole(1)) if row.entry.note]
    assert chat.table().record.queues == {}
    return dict(notes[-1].facts)["why"]


def test_orders_queued_by_buttons_run_without_waiting_for_the_leader(chat):
    for label in ("/turn", "/queue", "/queue at 1/1"):
        assert chat.press("south", label).ok
    if not any(button.command == "/queue move 1/1 1.2" for button in chat.panel("south").buttons):
        chat.press("south", "/queue at 1/1 move")
    chat.press("south", "/queue move 1/1 1.2")
    chat.do("south", "/queue /move 2/1 1.2")
    chat.restart()
    posted = len(chat.public)

    activate_the_platoon(chat)

    assert where(chat)["1/1"] == where(chat)["2/1"] == "1.2"
    assert "south" not in pinged(chat, posted) and chat.table().record.queues == {}


def test_an_order_that_can_no_longer_be_given_stops_the_queue_and_pings(chat):  # F-CMD-6
    for order in ("1/1 1.2", "1/1 1.1", "2/1 1.2"):
        chat.do("south", f"/queue move {order}")

    activate_the_platoon(chat)

    assert (where(chat)["1/1"], where(chat)["2/1"][0]) == ("1.2", "0")
    assert chat.game["waiting_for"] == pinged(chat, -1) == ["south"]
    assert str(why_stopped(chat)) in chat.public[-1].text


def test_only_possible_orders_are_queued_and_only_ahead_of_the_impulse(chat):
    chat.refused("south", "/queue move 1/1 2.2", because="illegal-order")
    chat.refused("north", "/queue move 1/1 1.2", because="cannot-queue")
    chat.do("south", "/queue move 1/1 1.2")
    chat.press("south", "/queue clear")
    activate_the_platoon(chat)
    chat.refused("south", "/queue move 1/1 1.2", because="cannot-queue")


def test_a_contact_or_a_friendly_hit_is_a_surprise_and_little_else():
    surprise, card = FIELDS_OF_FIRE.planning.surprise, Place(1, 2)

    def hit(side):
        return HitTaken(Who("x", Kind.SQUAD, side, card), (), ())

    assert surprise([ContactChecked(card, Letter.A, Activity.CONTACT, contact=False), hit(ENEMY)]) is None
    assert "1.2" in str(surprise([ContactChecked(card, Letter.A, Activity.CONTACT, contact=True)]))
    assert surprise([hit(US)]) not in (
        None,
        surprise([ContactChecked(card, Letter.A, Activity.CONTACT, contact=True)]),
    )


def test_a_contact_since_the_orders_were_queued_stops_them(chat):
    """A marker A is contact with no draw (F-PC-3)."""
    activate_the_platoon(chat)
    for order in ("/move 1/1 1.2", "/end", "/queue move 2/1 1.2"):
        chat.do("south", order)
    while chat.table().record.queues:
        chat.do("north", "/end" if "/end" in chat.do("north", "/options").data["options"] else "/pass")

    assert where(chat)["2/1"][0] == "0" and chat.game["turn"] == 2
    assert tells(str(why_stopped(chat)), "1.2") and str(why_stopped(chat)) in chat.public[-1].text


def test_orders_can_be_queued_while_nobody_has_an_impulse():
    chat = Chat()
    chat.do("north", "/new fof", file=MISSION)
    chat.do("south", "/join plt1")
    chat.do("south", "/queue order hq1 platoon_move 1.2")
    chat.do("north", "/start_game")
    activate_the_platoon(chat)
    assert {where(chat)[tag] for tag in ("hq1", "1/1", "2/1", "3/1")} == {"1.2"}

import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.chat import TERMINAL, Place, Request
from bot.commands.decks import open_deck
from core.cards.designs import Builtin
from tests.bot.chat_table import Chat, tells

# M-CARD-1 to M-CARD-22
M44 = {
    **{
        f"{card} {section}": copies
        for card, by_section in {
            "Recon": (2, 2, 2),
            "Probe": (4, 5, 4),
            "Attack": (3, 4, 3),
            "Assault": (2, 2, 2),
        }.items()
        for section, copies in zip(("Left", "Center", "Right"), by_section, strict=True)
    },
    "Recon in Force": 3,
    **dict.fromkeys(
        ["Direct from HQ", "Move Out!", "Armor Assault", "Infantry Assault", "Counter-Attack"], 2
    ),
    **dict.fromkeys(["Pincer Move", "General Advance", "Artillery Bombard", "Close Assault", "Firefight"], 1),
    **dict.fromkeys(["Dig In", "Behind Enemy Lines", "Medics & Mechanics", "Their Finest Hour"], 1),
    **dict.fromkeys(["Barrage", "Air Power", "Ambush"], 1),
}


@pytest.fixture
def chat():
    return Chat()


def test_a_new_place_gets_a_card_in_one_step(chat):
    data = chat.do("north", "/draw").data

    (posted,) = chat.public
    assert data["left"] == 59 and data["cards"][0] in posted.text
    assert posted.picture.encoded().startswith(b"\xff\xd8") and re.search("[0-9a-f]{64}", posted.text)


def test_sixty_draws_are_the_deck_and_then_the_shuffle_is_offered(chat):  # M-DECK-1
    assert Counter(chat.do("north", "/draw m44").data["cards"][0] for _ in range(60)) == M44

    chat.refused("north", "/draw m44", because="too-few-cards")
    assert chat.panel("north").buttons[0].command.startswith("/deck shuffle")
    assert chat.press("north", "/deck shuffle").data["left"] == 60


@pytest.mark.parametrize("deck", Builtin)
def test_every_deck_has_pictures_and_text(chat, deck):
    cards = chat.do("north", f"/draw {deck} 2").data["cards"]

    assert all(card in chat.public[-1].text and card in chat.public[-1].picture.alt for card in cards)
    assert chat.public[-1].picture.encoded().startswith(b"\xff\xd8")


@pytest.mark.parametrize(
    ("typed", "left"), [("3 poker", 49), ("POKER jokers 2", 52), ("Memoir 44", 59), ("break", 79), ("5", 55)]
)
def test_ways_to_name_a_deck_and_a_number(chat, typed, left):
    assert chat.do("north", f"/draw {typed}").data["left"] == left


@pytest.mark.parametrize(
    ("typed", "because", "facts"),
    [
        ("pokr", "unknown-name", ["poker"]),
        ("poker 0", "out-of-range", [1, 200]),
        ("poker -1", "not-a-number", ["-1"]),
        ("poker 53", "deck-too-small", [52]),
    ],
)
def test_refusals_draw_nothing(chat, typed, because, facts):
    assert tells(chat.refused("north", f"/draw {typed}", because=because), *facts)
    assert chat.do("north", "/deck count poker").data["left"] == 52


def test_each_place_keeps_its_piles_and_its_last_deck_across_a_restart(database_url):
    chat = Chat(database_url)
    first = chat.do("north", "/draw poker 50").data["cards"]
    assert chat.do("north", "/draw poker", place=Place(TERMINAL, "other")).data["left"] == 51

    chat.restart()

    assert len({*first, *chat.do("south", "/draw 2").data["cards"]}) == 52
    chat.close()


def test_the_action_deck_never_runs_out(chat):  # F-DECK-1
    seen, reshuffles = set(), 0
    for _ in range(30):
        data = chat.do("north", "/draw fof-action 7").data
        assert len(set(data["cards"]) - seen - {"Reshuffle"}) == 7 or len(seen) > 43
        seen.update(data["cards"])
        if data["reshuffled"]:
            assert data["left"] == 51
            seen, reshuffles = set(), reshuffles + 1
    assert reshuffles >= 3


@pytest.mark.wording
def test_a_reshuffle_of_the_action_deck_is_announced(chat):  # F-DECK-1
    assert any(chat.do("north", "/draw fof-action 7").data["reshuffled"] for _ in range(8))
    assert "Reshuffle card came up" in chat.public[-1].text


def test_drawing_leaves_a_running_game_alone(chat):
    chat.do("north", "/new m44 First Lesson side=allies")
    chat.do("south", "/join")
    before = chat.table().stored

    for line in ("/draw m44 60", "/deck reset", "/roll 3 armor", "/companion random 6"):
        chat.do("north", line)

    assert before.snapshot and chat.table().stored == before


def test_200_simultaneous_draws_neither_double_nor_lose_a_card(database_url):
    chat, names = Chat(database_url, seed=None), [f"Card {number}" for number in range(200)]
    chat.do("north", "/deck add Big", file="\n".join(names))

    def draw(number):
        return chat.service.handle(
            Request(person=chat.person(f"p{number % 9}"), place=chat.place, text="/draw")
        )

    with ThreadPoolExecutor(12) as threads:
        replies = list(threads.map(draw, range(200)))

    assert sorted(reply.data["cards"][0] for reply in replies) == sorted(names)
    assert sorted(reply.data["left"] for reply in replies) == list(range(200))
    chat.close()


def test_simultaneous_first_draws_set_out_one_deck(database_url):
    chat = Chat(database_url, seed=None)
    request = Request(person=chat.person("north"), place=chat.place, text="/draw poker 4")

    with ThreadPoolExecutor(13) as threads:
        replies = list(threads.map(chat.service.handle, [request] * 13))

    assert len({card for reply in replies for card in reply.data["cards"]}) == 52
    chat.close()


def test_a_repeated_delivery_draws_once(chat):
    for _ in range(2):
        chat.send("north", "/draw poker", id="update 1")

    assert chat.do("north", "/deck count").data["left"] == 51


def test_admins_can_keep_resets_to_themselves(chat):
    chat.do("north", "/admin decks-admins", admin=True)
    chat.do("south", "/draw poker")

    chat.refused("south", "/deck reset yes", because="not-admin")
    assert chat.do("north", "/deck reset", admin=True).data["left"] == 52


def test_history_pages_back_to_the_first_draw(chat):
    cards = [chat.do("north", "/draw poker").data["cards"][0] for _ in range(17)]

    assert tells(
        chat.do("south", "/deck poker history").messages[0].text.splitlines()[-1], 17, "north", cards[16]
    )
    first, second = chat.press("south", "/deck history page=2").messages[0].text.splitlines()
    assert tells(first, 1, "north", cards[0]) and tells(second, 2, "north", cards[1])


def test_a_full_history_asks_for_a_reset(chat, monkeypatch):
    monkeypatch.setattr(open_deck, "MAX_HISTORY", 10)
    chat.do("north", "/draw poker 9")

    chat.refused("north", "/draw 5", because="history-full")
    chat.do("north", "/deck reset")
    assert chat.do("north", "/draw 5").data["left"] == 47


@pytest.mark.parametrize(
    ("typed", "deck", "count"),
    [
        ("a card", "m44", 1),
        ("5 cards", "m44", 5),
        ("two cards from poker", "poker", 2),
        ("tre carte", "m44", 3),
        ("2 playing cards", "poker", 2),
        ("the two towers", "the-two-towers", 1),
        ("2 the two", "the-two-towers", 2),
    ],
)
@pytest.mark.wording
def test_a_draw_is_understood_as_people_say_it(chat, typed, deck, count):
    chat.do("north", "/deck add The Two Towers", file="Ent x9")
    chat.do("north", "/draw m44")

    data = chat.do("north", f"/draw {typed}").data

    assert (data["deck"], len(data["cards"])) == (deck, count)


def test_cards_that_read_alike_share_a_line(chat):
    chat.do("north", "/deck add Weather", file="name,count,text\nStorm,9,Nobody moves")
    chat.do("north", "/draw 8")

    assert "\nStorm ×8: Nobody moves\n" in chat.public[-1].text


@pytest.mark.wording
def test_the_breakthrough_medics_card_has_only_its_own_text(chat):  # X-BRK-15
    exported = chat.do("north", "/deck export m44-breakthrough").messages[0].file.data.decode()
    (medics,) = [row for row in exported.splitlines() if row.startswith('"Medics')]

    assert "4 dice" in medics and "per card" not in medics


def test_asking_for_more_than_the_whole_deck_offers_no_reset(chat):
    chat.refused("north", "/draw poker 53", because="deck-too-small")
    assert not chat.panel("north").buttons


@pytest.mark.wording
def test_an_action_card_is_read_out_under_its_name(chat):
    chat.do("north", "/draw fof-action")
    _, name, commands, *rest = chat.public[-1].text.splitlines()

    assert name.startswith("Action card") and ":" not in name and commands.startswith("Commands:")
    assert any(line.startswith("Random: ") and line.endswith(" of 12.") for line in rest)


@pytest.mark.parametrize("typed", ["a b", "b", "br 2", "deck=t"])
def test_a_stray_letter_picks_no_deck(typed):
    chat = Chat()

    chat.refused("north", f"/draw {typed}", because="unknown-name")
    assert chat.do("north", "/draw").data["left"] == 59
    assert chat.do("north", "/draw bre").data["left"] == 79


def test_a_deck_may_be_named_with_one_letter():
    chat = Chat()
    chat.do("north", "/deck upload b", file="Rain\nSnow\nFog")

    assert chat.do("north", "/draw b").data["left"] == 2

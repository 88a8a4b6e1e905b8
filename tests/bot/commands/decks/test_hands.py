import random

import msgspec
import pytest
from sqlalchemy import select

from bot.chat import Person, Place
from bot.store import schema
from core.cards.verify import verify
from tests.bot.chat_table import Chat, buttons_of, tells

GROUP = Place("telegram", "-100", community="-100")


@pytest.fixture
def chat():
    chat = Chat()
    chat.do("north", "/deck deal poker 3 @north @south")
    return chat


def hand(chat, name):
    reply = chat.do(name, "/deck hand")
    assert reply.messages[0].secret
    return reply.data["cards"]


def test_dealt_cards_go_only_to_their_player(chat):
    (outgoing,) = [sent.outgoing for sent in chat.sent if sent.outgoing.to]

    assert outgoing.to.name == "south" and outgoing.message.secret
    assert all(card in outgoing.message.text for card in hand(chat, "south"))
    assert not any(card in outgoing.message.text for card in hand(chat, "north"))


def test_what_everyone_sees_does_not_depend_on_hidden_cards():
    def seen_by_all(seed):
        chat, answers = Chat(seed=seed), []
        chat.do("north", "/draw poker 5 to=hand")
        first, second, third, *_ = hand(chat, "north")
        lines = [f"/deck discard {first}", f"/deck pass {second} @south", f"/deck put back {third}"]
        lines += ["/deck peek 3", "/deck deal 2 all", "/deck play nonsense", "/deck play", "/deck history"]
        for line in lines:
            answers += [message for message in chat.send("north", line).messages if not message.secret]
        return msgspec.json.encode([answers, chat.public[1:], chat.public[0].picture, chat.public[0].buttons])

    assert seen_by_all(1) == seen_by_all(2)


@pytest.mark.parametrize(
    ("verb", "held", "left", "discarded", "named"),
    [
        ("show", 3, 46, 0, True),
        ("play", 2, 46, 1, True),
        ("discard", 2, 46, 1, False),
        ("return", 2, 47, 0, False),
    ],
)
def test_using_a_card(chat, verb, held, left, discarded, named):
    card = hand(chat, "north")[1]

    chat.do("north", f"/deck {verb} poker {card.upper()}")

    assert (card in chat.public[-1].text) is named
    counts = chat.do("south", "/deck count").data
    assert (counts["hands"]["north"], counts["left"], counts["discarded"]) == (held, left, discarded)


def test_passing_by_buttons(chat):
    card = hand(chat, "north")[0]

    for label in ("/deck pass", card, "south"):
        assert chat.press("north", label).ok

    assert card in hand(chat, "south") and card not in hand(chat, "north")


def test_dealing_by_buttons(chat):
    chat.do("east", "/deck")
    chat.press("east", "/deck join")
    chat.do("north", "/deck")

    for label in ("/deck deal", "2", "/deck deal 2 all"):
        assert chat.press("north", label).ok

    assert chat.do("north", "/deck count").data["hands"] == {"north": 5, "south": 5, "east": 2}


def test_the_menu_stays_for_the_next_who_wants_to_be_dealt_in(chat):
    menu = chat.do("east", "/deck").messages[0]
    (after,) = chat.press("east", "/deck join").messages

    assert after.buttons == menu.buttons and "east" in after.text


def test_nobody_can_use_a_card_that_he_does_not_hold(chat):
    mine = hand(chat, "north")

    for typed in (hand(chat, "south")[0], f"{mine[0]}, {mine[0]}", "#9999", "#0"):
        chat.refused("north", f"/deck play {typed}", because="card-not-in-hand")
    assert hand(chat, "north") == mine


def test_several_cards_at_once(chat):
    first, second, third = hand(chat, "north")

    chat.do("north", f"/deck play {first}, {third[0] if third[0] != '1' else 10}{third.split()[-1][0]}")

    assert hand(chat, "north") == [second]


def test_a_peek_is_announced_and_tells_the_truth(chat):
    peeked = chat.do("south", "/deck peek 2")

    assert peeked.messages[0].secret and tells(chat.public[-1].text, "south", 2)
    assert chat.do("north", "/draw 2").data["cards"] == peeked.data["cards"]


def test_a_face_up_card_can_be_put_back_and_a_face_down_one_cannot_be_found(chat):
    (drawn,) = chat.do("east", "/draw").data["cards"]
    hidden = chat.do("north", "/deck discard all").data["cards"][0]

    chat.refused("east", f"/deck return {hidden}")
    assert chat.do("east", f"/deck return {drawn}").data["left"] == 46


def test_a_shuffle_leaves_hands_alone(chat):
    held = hand(chat, "south")
    chat.do("north", "/deck play all")

    assert chat.do("north", "/deck shuffle").data["left"] == 49
    assert hand(chat, "south") == held


def test_the_key_is_shown_only_once_no_hand_remains(chat):
    assert "key" not in chat.do("north", "/deck reset").data
    assert len(chat.public) == 1

    key = chat.press("north", "/deck reset yes").data["key"]

    record = verify(chat.public[-1].file.data)
    assert record.key == key and record.hash in chat.public[0].text and record.seal in chat.public[-1].text
    assert hand(chat, "south") == []
    assert chat.do("north", "/deck reset").data["key"] != key


def test_a_hand_is_played_from_the_private_chat_to_which_it_was_sent():
    chat = Chat(place=GROUP)
    chat.do("south", "/deck join poker")
    chat.do("north", "/deck deal 2 @south")
    play = next(sent.outgoing for sent in chat.sent if sent.outgoing.to).message.buttons[0]
    private = Place("telegram", "south", private=True)

    card = chat.press("south", play, place=private).messages[0].buttons[0]
    assert chat.press("south", card, place=private).ok

    assert chat.sent[-1].place.chat == GROUP.chat and card.label in chat.public[-1].text
    deck = play.command.split()[-1]
    chat.refused("south", f"/deck reset yes {deck}", place=private, admin=True, because="deck-elsewhere")
    chat.refused(
        "east", f"/deck take {deck}", place=Place("telegram", "east", private=True), because="deck-gone"
    )
    chat.refused("south", f"/deck take {deck}", place=Place("telegram", "-200"), because="deck-gone")


def test_a_mention_reaches_someone_who_has_never_spoken():
    chat, west = Chat(place=GROUP), Person("telegram", "77", "West")

    assert "/deck join" in chat.refused("north", "/deck deal poker 2 @77", because="unknown-person")
    chat.do("north", "/deck deal poker 2 @77", mentioned=(west,))

    assert chat.sent[-1].outgoing.to == west


def test_being_forgotten_returns_the_hand_and_leaves_no_name(database_url):
    chat = Chat(database_url)
    chat.do("south", "/deck add Events", file="5x Rain")
    chat.do("north", "/deck deal 2 @south")

    chat.do("south", "/forget yes")

    tables = schema.metadata.sorted_tables
    assert "south" not in chat.database.run(
        lambda tx: str([[*map(tuple, tx.connection.execute(select(t)))] for t in tables])
    )
    assert chat.do("north", "/deck count").data["left"] == 5
    history = chat.do("north", "/deck history").messages[0].text
    assert tells(history, "north", 2) and "south" not in history
    chat.refused("south", "/deck delete Events", because="not-owner")
    chat.do("north", "/deck reset")
    assert verify(chat.public[-1].file.data).count == 2
    chat.close()


def test_pressing_and_typing_at_random_breaks_nothing():
    chat, choose = Chat(), random.Random(1)
    chat.do("north", "/deck add A deck with a very long name indeed", file="3x Rain\n" + "é" * 100)
    starts = ["/deck", "/deck list", "/deck hand", "/deck take 2", "/roll", "/companion", "/sequence"]
    verbs = ["/draw", "/roll", "/sequence", "/companion enemy", "/companion combat"]
    verbs += [f"/deck {verb}" for verb in ("", "deal", "pass", "play", "return", "peek", "delete", "history")]
    words = [
        "poker",
        "2",
        "0",
        "²",
        "-1",
        "#1",
        "#٣",
        "@",
        "@#1",
        "@#99",
        "@south",
        "all",
        ",",
        "?",
        "d6",
        "=",
        "page=9",
    ]
    for _ in range(350):
        name = choose.choice(["north", "south"])
        buttons = buttons_of(chat.last.messages[0]) if chat.last.messages else []
        if buttons and choose.random() < 0.85:
            chat.press(name, choose.choice(buttons))
        elif choose.random() < 0.5:
            chat.send(name, choose.choice(starts))
        else:
            chat.send(name, " ".join([choose.choice(verbs), *choose.sample(words, choose.randrange(3))]))

    assert len(chat.public) > 40
    counts = chat.do("north", "/deck count m44").data
    assert counts["left"] + counts["discarded"] + sum(counts["hands"].values()) == 60


@pytest.mark.wording
def test_to_and_and_before_a_player_name_no_card_and_no_deck(chat):
    chat.do("north", "/deck deal 2 cards each to @north and @south")
    card = hand(chat, "north")[0]
    chat.do("north", f"/deck give {card} to @south")

    assert len(hand(chat, "north")) == 4 and len(hand(chat, "south")) == 6 and card in hand(chat, "south")


@pytest.mark.wording
def test_a_verb_may_be_typed_as_its_italian_button_reads(chat):
    chat.do("north", "/deck scarta all")

    assert hand(chat, "north") == []

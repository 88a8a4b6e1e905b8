from hypothesis import given, settings
from hypothesis import strategies as st

from bot.adapters.discord import markup as discord_markup
from bot.adapters.telegram import markup as telegram_markup
from bot.chat import Button, File, Message, Person, Place
from bot.delivery.pacing import Pacer, Rate
from bot.delivery.parts import Attachment, clip, lay_out, parts_of
from bot.narration.language import Say
from tests.rigs import limits
from tests.rigs.sheets import note

PIECES = [
    "word ",
    "\n",
    "🎲",
    "*_`",
    "<b>&",
    "@everyone",
    "\n# ",
    "x" * 700,
    "*" * 900,
    "🎲" * 400,
    "line\n" * 90,
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
PICTURE = Attachment("map.jpg", b"", is_picture=True)


def messages(platform):
    people = st.builds(
        Person, st.sampled_from([platform, "other"]), st.just("1" * 19), TEXTS.filter(str.strip)
    )
    return st.builds(
        Message, title=TEXTS, text=TEXTS.filter(str.strip), mentions=st.lists(people, max_size=8).map(tuple)
    )


def letters_of(*texts):
    return "".join("".join(texts).split())


@settings(max_examples=60)
@given(messages("discord"), st.booleans())
def test_any_message_fits_discord_and_loses_nothing(message, pictured):  # D-8
    parts = lay_out(message, [PICTURE] * pictured, discord_markup.LIMITS)

    for part in parts:
        limits.discord_message({"content": discord_markup.content(part)}, [])
    assert letters_of(*(part.title + part.text for part in parts)) == letters_of(message.title, message.text)


@settings(max_examples=60)
@given(messages("telegram"), st.booleans())
def test_any_message_fits_telegram_and_loses_nothing(message, pictured):  # TG-5, TG-20
    parts = lay_out(message, [PICTURE] * pictured, telegram_markup.LIMITS)

    for part in parts:
        _, pings = limits.telegram_text(
            telegram_markup.formatted(part, pings=False), caption=bool(part.attachment)
        )
        assert pings == []
    assert letters_of(*(part.title + part.text for part in parts)) == letters_of(message.title, message.text)


def test_the_question_stays_with_the_picture_and_the_buttons():
    message = Message(title="Turn 3", text="x" * 1500 + "\nWhich unit?", buttons=(Button("A", "/a"),))

    report, last = lay_out(message, [PICTURE], telegram_markup.LIMITS)

    assert (report.title, report.text, report.buttons) == ("Turn 3", "x" * 1500, ())
    assert (last.text, last.attachment, last.buttons) == ("Which unit?", PICTURE, message.buttons)


async def test_a_file_and_a_picture_both_go_out():
    async def draw(picture):
        return b"drawn"

    message = Message(text="Both", picture=note(), file=File("game.json", b"{}"))
    parts = await parts_of(message, telegram_markup.LIMITS, draw, Say())

    assert [part.attachment.data for part in parts] == [b"{}", b"drawn"]


def test_clipping_counts_as_telegram_does():  # TG-5
    assert clip("🎲" * 150, 200) == "🎲" * 99 + "…"


def test_a_burst_passes_at_once_and_no_span_holds_more_than_its_share():  # D-19, TG-13
    now = 100
    pacer = Pacer(overall=Rate(30, 1), group=Rate(20, 60), clock=lambda: now)
    busy, quiet = Place("telegram", "-1"), Place("telegram", "-2")

    assert [pacer.book(busy) for _ in range(5)] == [0] * 5
    now = 130
    assert [pacer.book(busy) for _ in range(15)] == [0] * 15
    assert [pacer.seconds_until_room(busy, spare) for spare in (0, 4, 5)] == [30, 30, 60]
    assert pacer.seconds_until_room(quiet) == 0
    assert [pacer.book(None) for _ in range(50)] == [0] * 15 + [1] * 30 + [2] * 5

    pacer.hold(quiet, 12)
    assert pacer.seconds_until_room(quiet) == 12

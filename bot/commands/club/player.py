"""A player's page: his rating, and his record by side, scenario and opponent."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from bot.chat import Button, Message, Picture
from bot.commands.call import Call
from bot.commands.club.lists import (
    back_to_club,
    member_named,
    record_line,
    short_id,
)
from bot.commands.club.ratings import rating_text
from bot.commands.club.titles import translated
from bot.games.registry import PRESENTERS
from bot.narration.layout import lines, paragraphs
from bot.store.results import Outcome
from bot.tables.levels import LEVELS
from core.engine.phrase import Phrase, counted, phrase
from renderers.club.player import Line, PlayerSheet, Section

_LINES_A_SECTION = 5
_PLOTTED = 60


def player_page(call: Call, typed: list[str]) -> None:
    say, here = call.say, call.here.place
    members = call.tx.clubs.members(here.club)
    person = member_named(call, " ".join(typed), members)
    record, rating = call.tx.history.record(here, person), call.tx.ratings.of(here.club, person)
    if not record.sides and not record.levels:
        return call.note(phrase("{name} has no result that counts in this club yet.", name=person.name))
    names = {each.key: each.name for each in members}

    def section(heading: Phrase, counts: Iterable[tuple[str, Counter[str]]]) -> Section:
        listed = (Line(label, n[Outcome.WON], n[Outcome.DRAWN], n[Outcome.LOST]) for label, n in counts)
        return Section(say(heading), tuple(islice(listed, _LINES_A_SECTION)))

    sides = ((say(PRESENTERS[game].side_name(side)), n) for (game, side), n in record.sides.items())
    sections = (
        section(phrase("By side"), sides),
        section(
            phrase("By scenario"), ((translated(title, say), n) for title, n in record.scenarios.items())
        ),
        section(
            phrase("By opponent"), ((names[key], n) for key, n in record.opponents.items() if key in names)
        ),
        section(
            phrase("Against the computer"),
            ((say(LEVELS[level].title), n) for level, n in record.levels.items()),
        ),
    )
    summary = phrase("Not rated yet")
    if rating.results:
        summary = counted(
            "Rating {rating}, from {n} result",
            "Rating {rating}, from {n} results",
            rating.results,
            rating=rating_text(rating),
        )
    sheet = PlayerSheet(
        person.name,
        say(summary),
        tuple(call.tx.ratings.course(here.club, person, _PLOTTED)),
        tuple(each for each in sections if each.lines),
        (say(phrase("won")), say(phrase("drawn")), say(phrase("lost"))),
    )
    in_words = [
        lines(
            each.heading,
            *(say(record_line(line.label, line.won, line.lost, line.drawn)) for line in each.lines),
        )
        for each in sheet.sections
    ]
    games = Button(say(phrase("Finished games")), f"/club history {short_id(person)}")
    return call.answer(
        Message(
            title=person.name,
            text=paragraphs(sheet.subtitle, *in_words),
            picture=Picture.of(sheet, say(phrase("The rating as a plot, and the record as bars."))),
            navigation=(games, back_to_club(call)),
        )
    )

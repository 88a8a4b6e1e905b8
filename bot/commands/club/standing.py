"""Who has won what: the statistics, the leaderboard and a player's page."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypeVar

from bot.chat import Button, Message, Person, Picture, Place
from bot.commands.call import Call
from bot.commands.club.titles import translated
from bot.games.presenter import Scene
from bot.games.registry import PRESENTERS
from bot.store.clubs import NO_COMPUTER, Tally
from bot.store.ratings import IDLE_DAYS, PROVISIONAL_RESULTS, Rating
from bot.store.results import Outcome
from bot.tables.levels import LEVELS
from bot.tables.wording import lines, paragraphs
from core.engine.names import find
from core.engine.phrase import Phrase, counted, phrase
from renderers.club.player import Line, PlayerSheet, Section
from renderers.club.table import Row, TableSheet

T = TypeVar("T")

_PLAYERS_A_PAGE = 20
_AGAINST_EACH_LEVEL = 5
_LINES_A_SECTION = 5
_PLOTTED = 60


def club_of(call: Call) -> Place:
    """On Telegram a game's menu opens in private, and its buttons mean the chat that he plays from."""
    home = call.table.record.homes.get(call.person.key) if call.guard else None
    return call.tx.places.get(home).place if home else call.here.place


def turning(call: Call, found: Sequence[T], size: int, command: str) -> tuple[Sequence[T], list[Button]]:
    """For a list that is never counted. `found` holds one more than a page if there is another page."""
    turns = [(phrase("◂ Back"), call.page - 1)] if call.page > 1 else []
    turns += [(phrase("More ▸"), call.page + 1)] if len(found) > size else []
    return found[:size], [call.button(label, f"{command} page={page}") for label, page in turns]


def skipped(call: Call, size: int) -> int:
    return (max(call.page, 1) - 1) * size


def _record(name: Phrase | str, won: int, lost: int, drawn: int) -> Phrase:
    return phrase("{name}: {won} won, {lost} lost, {drawn} drawn", name=name, won=won, lost=lost, drawn=drawn)


def _tally_data(tally: Tally) -> dict[str, Any]:
    return {"name": tally.player.name, "won": tally.won, "lost": tally.lost, "drawn": tally.drawn}


def stats(call: Call) -> None:
    say, club, clubs = call.say, club_of(call).club, call.tx.clubs
    totals = clubs.totals(club)
    found = clubs.best(club, NO_COMPUTER, _PLAYERS_A_PAGE + 1, skipped(call, _PLAYERS_A_PAGE))
    players, turns = turning(call, found, _PLAYERS_A_PAGE, "/stats")
    by_level = {level: clubs.best(club, level, _AGAINST_EACH_LEVEL) for level in reversed(LEVELS)}
    call.data["players"] = list(map(_tally_data, players))
    call.data["computer"] = [
        {**_tally_data(each), "level": level} for level, tallies in by_level.items() for each in tallies
    ]
    if not totals.games:
        return call.note(phrase("No game has been finished here yet. Start one with /new."))
    counts = [
        counted("{game}: {n} game", "{game}: {n} games", games, game=PRESENTERS[ruleset].title)
        for ruleset, games in totals.games.items()
    ]
    if totals.friendly:
        counts.append(
            counted(
                "{n} was a friendly game, and does not count.",
                "{n} were friendly games, and do not count.",
                totals.friendly,
            )
        )

    def listed(tallies: Iterable[Tally]) -> str:
        return lines(*(say(_record(each.player.name, each.won, each.lost, each.drawn)) for each in tallies))

    apart = [
        lines(say(phrase("Against the computer ({level})", level=LEVELS[level].title)), listed(tallies))
        for level, tallies in by_level.items()
        if tallies
    ]
    text = paragraphs(lines(*map(say, counts)), listed(players), *apart)
    more = [Button(say(phrase("The club")), "/club")] if club == call.here.place.club else []
    return call.show(
        Scene(title=say(phrase("Games finished in this club")), text=text), navigation=[*turns, *more]
    )


def rating_text(rating: Rating) -> str:
    return f"{rating.shown}{'?' if rating.provisional else ''}"


def ratings_shown(call: Call, ratings: Sequence[Rating], first: int = 1) -> Picture | None:
    """Gives the leaderboard's picture, and puts its twin into the reply's data."""
    say = call.say
    call.data["ratings"] = [
        {"name": each.player.name, "rating": each.shown, "provisional": each.provisional} for each in ratings
    ]
    if not ratings:
        return None
    rows = tuple(
        Row(rank, each.player.name, (rating_text(each), str(each.results)))
        for rank, each in enumerate(ratings, first)
    )
    note = phrase("? marks a rating that rests on fewer than {n} results.", n=PROVISIONAL_RESULTS)
    sheet = TableSheet(
        say(phrase("Leaderboard")),
        say(phrase("Those with a rated result in the last {n} days", n=IDLE_DAYS)),
        (say(phrase("Rating")), say(phrase("Results"))),
        rows,
        say(note) if any(each.provisional for each in ratings) else "",
        medals=True,
    )
    return Picture.of(sheet, say(phrase("The leaderboard. /club ratings gives it in words.")))


def rating_lines(call: Call, ratings: Sequence[Rating], first: int = 1) -> str:
    listed = (f"{rank}. {each.player.name}: {rating_text(each)}" for rank, each in enumerate(ratings, first))
    return lines(*listed) or call.say(phrase("Nobody is rated yet. /challenge offers a rated game."))


def best_rated(call: Call, skip: int = 0, most: int = _PLAYERS_A_PAGE) -> list[Rating]:
    return call.tx.ratings.best(call.here.place.club, call.now, most, skip)


def leaderboard(call: Call, typed: list[str]) -> None:
    skip = skipped(call, _PLAYERS_A_PAGE)
    ratings, turns = turning(
        call, best_rated(call, skip, _PLAYERS_A_PAGE + 1), _PLAYERS_A_PAGE, "/club ratings"
    )
    call.answer(
        Message(
            title=call.say(phrase("Leaderboard")),
            text=rating_lines(call, ratings, skip + 1),
            picture=ratings_shown(call, ratings, skip + 1),
            buttons=tuple(_page_button(each.player) for each in ratings),
            navigation=(*turns, back_to_club(call)),
        )
    )


def back_to_club(call: Call) -> Button:
    return Button(call.say(phrase("The club")), "/club")


def _page_button(person: Person) -> Button:
    """A terminal's id is a name, which may be too long for a button. Its beginning finds him too."""
    return Button(person.name, f"/club player {person.id.encode()[:48].decode(errors='ignore')}")


def member_named(call: Call, typed: str, members: Sequence[Person]) -> Person:
    if not typed:
        return call.person
    if by_id := next((each for each in members if each.id == typed.removeprefix("@")), None):
        return by_id
    if typed.startswith("@"):
        return call.person_named(typed)
    return find(typed, [(each.name, each) for each in members or [call.person]], phrase("player"))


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
            each.heading, *(say(_record(line.label, line.won, line.lost, line.drawn)) for line in each.lines)
        )
        for each in sheet.sections
    ]
    games = Button(
        say(phrase("Finished games")), _page_button(person).command.replace("player", "history", 1)
    )
    return call.answer(
        Message(
            title=person.name,
            text=paragraphs(sheet.subtitle, *in_words),
            picture=Picture.of(sheet, say(phrase("The rating as a plot, and the record as bars."))),
            navigation=(games, back_to_club(call)),
        )
    )

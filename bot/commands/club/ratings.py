"""The leaderboard."""

from collections.abc import Sequence

from bot.chat import Button, Message, Picture
from bot.commands.call import Call
from bot.commands.club.lists import PLAYERS_A_PAGE, back_to_club, short_id, skipped, turning
from bot.narration.layout import lines
from bot.store.ratings import IDLE_DAYS, PROVISIONAL_RESULTS, Rating
from core.engine.phrase import phrase
from renderers.club.table import Row, TableSheet


def leaderboard(call: Call, typed: list[str]) -> None:
    skip = skipped(call, PLAYERS_A_PAGE)
    ratings, turns = turning(
        call, best_rated(call, skip, PLAYERS_A_PAGE + 1), PLAYERS_A_PAGE, "/club ratings"
    )
    call.answer(
        Message(
            title=call.say(phrase("Leaderboard")),
            text=rating_lines(call, ratings, skip + 1),
            picture=ratings_shown(call, ratings, skip + 1),
            buttons=tuple(
                Button(each.player.name, f"/club player {short_id(each.player)}") for each in ratings
            ),
            navigation=(*turns, back_to_club(call)),
        )
    )


def best_rated(call: Call, skip: int = 0, most: int = PLAYERS_A_PAGE) -> list[Rating]:
    return call.tx.ratings.best(call.here.place.club, call.now, most, skip)


def rating_text(rating: Rating) -> str:
    return f"{rating.shown}{'?' if rating.provisional else ''}"


def rating_lines(call: Call, ratings: Sequence[Rating], first: int = 1) -> str:
    listed = (f"{rank}. {each.player.name}: {rating_text(each)}" for rank, each in enumerate(ratings, first))
    return lines(*listed) or call.say(phrase("Nobody is rated yet. /challenge offers a rated game."))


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

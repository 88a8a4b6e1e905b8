"""`/stats`: who has won and lost."""

from collections.abc import Iterable
from typing import Any

from bot.chat import Place
from bot.commands.call import Call
from bot.commands.club.lists import PLAYERS_A_PAGE, back_to_club, record_line, skipped, turning
from bot.games.presenter import Scene
from bot.games.registry import PRESENTERS
from bot.narration.layout import lines, paragraphs
from bot.store.clubs import NO_COMPUTER, Tally
from bot.tables.levels import LEVELS
from core.engine.phrase import counted, phrase

_AGAINST_EACH_LEVEL = 5


def stats(call: Call) -> None:
    say, club, clubs = call.say, _club_of(call).club, call.tx.clubs
    totals = clubs.totals(club)
    found = clubs.best(club, NO_COMPUTER, PLAYERS_A_PAGE + 1, skipped(call, PLAYERS_A_PAGE))
    players, turns = turning(call, found, PLAYERS_A_PAGE, "/stats")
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
        return lines(
            *(say(record_line(each.player.name, each.won, each.lost, each.drawn)) for each in tallies)
        )

    apart = [
        lines(say(phrase("Against the computer ({level})", level=LEVELS[level].title)), listed(tallies))
        for level, tallies in by_level.items()
        if tallies
    ]
    text = paragraphs(lines(*map(say, counts)), listed(players), *apart)
    more = [back_to_club(call)] if club == call.here.place.club else []
    return call.show(
        Scene(title=say(phrase("Games finished in this club")), text=text), navigation=[*turns, *more]
    )


def _club_of(call: Call) -> Place:
    """On Telegram a game's menu opens in private, and its buttons mean the chat that he plays from."""
    home = call.table.record.homes.get(call.person.key) if call.guard else None
    return call.tx.places.get(home).place if home else call.here.place


def _tally_data(tally: Tally) -> dict[str, Any]:
    return {"name": tally.player.name, "won": tally.won, "lost": tally.lost, "drawn": tally.drawn}

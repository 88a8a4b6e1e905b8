"""A tournament's standings as a message, with a picture of the table or the bracket."""

import math
from collections.abc import Sequence

from bot.chat import Button, Message, Picture
from bot.narration.language import Say
from bot.narration.layout import lines, paragraphs
from bot.series.tournament import words
from bot.series.tournament.pairing import goes_through, round_count, takes_late_entries
from bot.series.tournament.ranking import Standing, standings
from bot.series.tournament.state import LOSS, SIZES, WIN, Format, Pairing, Settled, Tournament
from core.engine.phrase import Phrase, counted, phrase
from renderers.club.bracket import MOST_ROUNDS, BracketSheet, Slot, Stage
from renderers.club.table import Row, TableSheet

ROWS_A_PAGE = 16
# The message that is kept up to date stays within a picture's caption, so that it is always one message.
_LINES_IN_NOTICE = 8
_LAST_ROUNDS = (phrase("Final"), phrase("Semi-finals"), phrase("Quarter-finals"))


def pages(tournament: Tournament) -> int:
    rows = len(standings(tournament))
    if tournament.format is Format.KNOCK_OUT and tournament.rounds:
        rows = 2 ** round_count(tournament)
    return max(1, math.ceil(rows / ROWS_A_PAGE))


def standings_message(tournament: Tournament, say: Say, page: int | None = None) -> Message:
    """Without a page, it is the message that is kept up to date."""
    shown = _page_of(tournament, page or 1)
    listed = [_line(tournament, line, say) for line in (shown if page else shown[:_LINES_IN_NOTICE])]
    text = (
        words.subtitle(tournament, say),
        lines(*listed),
        " ".join(map(say, _terms(tournament, say))),
    )
    navigation: tuple[Button, ...] = ()
    if (count := pages(tournament)) > 1:
        label = phrase("More ({page}/{pages}) ▸", page=page or 1, pages=count)
        navigation = (words.button(tournament, say, label, f"standings page={(page or 1) % count + 1}"),)
    return Message(
        title=tournament.title,
        text=paragraphs(*text),
        picture=picture(tournament, say, page or 1),
        buttons=_buttons(tournament, say),
        navigation=navigation,
    )


def picture(tournament: Tournament, say: Say, page: int = 1) -> Picture:
    alt = say(phrase("The standings. /tournament standings gives them in words."))
    if tournament.format is Format.KNOCK_OUT and tournament.rounds:
        return Picture.of(_bracket(tournament, say, page), alt)
    return Picture.of(_table(tournament, say, page), alt)


def _page_of(tournament: Tournament, page: int) -> list[Standing]:
    return standings(tournament)[(page - 1) * ROWS_A_PAGE : page * ROWS_A_PAGE]


def _line(tournament: Tournament, line: Standing, say: Say) -> str:
    name = words.name(tournament, line.entrant, say)
    if not tournament.rounds:
        return f"• {name}"
    if tournament.entrants[line.entrant].left:
        name = say(phrase("{name} (withdrawn)", name=name))
    if tournament.format is Format.SAME_MISSION:
        return f"{line.rank}. {name}: {say(_mission_result(line))} ({line.medals})"
    medals = say(counted("{n} medal", "{n} medals", line.medals))
    return f"{line.rank}. {name}: {words.points(line.points)} ({medals})"


def _mission_result(line: Standing) -> Phrase:
    if line.won or line.lost:
        return phrase("won") if line.won else phrase("lost")
    return phrase("drawn") if line.drawn else phrase("playing")


def _terms(tournament: Tournament, say: Say) -> list[Phrase]:
    if tournament.over or tournament.called_off:
        return []
    if tournament.rounds:
        current = tournament.rounds[-1]
        return [
            phrase(
                "This round is on {scenario}, until {deadline}.",
                scenario=say.pick(current.title),
                deadline=words.moment(current.deadline, say),
            )
        ]
    terms = [phrase("It starts when it is full, or on {time}.", time=words.moment(tournament.starts, say))]
    if tournament.scenario:
        terms.append(phrase("It is played on {title}.", title=say.pick(tournament.scenario_title)))
    else:
        terms.append(phrase("Each round's scenario is drawn by lot as the round opens."))
    terms.append(
        counted("A round lasts {n} day at most.", "A round lasts {n} days at most.", tournament.round_days)
    )
    if tournament.format is Format.SAME_MISSION:
        return terms
    clock = counted(
        "A turn may take {n} hour, with {reserve} more in reserve for each game.",
        "A turn may take {n} hours, with {reserve} more in reserve for each game.",
        tournament.turn_limit_hours,
        reserve=tournament.reserve_hours,
    )
    if tournament.is_rated:
        return [*terms, clock, phrase("Each pairing is a rated two-way match.")]
    if tournament.two_way:
        return [*terms, clock, phrase("Each pairing is a two-way match, and is not rated.")]
    return [*terms, clock, phrase("Each pairing is one game, and is not rated.")]


def _buttons(tournament: Tournament, say: Say) -> tuple[Button, ...]:
    running = not (tournament.over or tournament.called_off)
    open_to_all = not tournament.started or takes_late_entries(tournament)
    offered = (
        (running and open_to_all, phrase("Enter"), "join"),
        (running and not tournament.started, phrase("Start now"), "start"),
        (bool(tournament.rounds), phrase("Pairings"), "pairings"),
        (running, phrase("Leave it"), "leave ask"),
        (running, phrase("Organise"), "organise"),
    )
    return tuple(
        words.button(tournament, say, label, verb, primary=verb == "join")
        for shown, label, verb in offered
        if shown
    )


def _table(tournament: Tournament, say: Say, page: int) -> TableSheet:
    columns: Sequence[Phrase] = (phrase("Points"), phrase("W–D–L"), phrase("Medals"), phrase("Figures"))
    note = say(phrase("Ranked by points, medals, figures, then Sonneborn-Berger."))
    if not tournament.rounds:
        columns, note = (phrase("Rating"),), ""
    elif tournament.format is Format.SAME_MISSION:
        columns, note = (phrase("Result"), phrase("Points")), ""

    def row(line: Standing) -> Row:
        entrant, name = tournament.entrants[line.entrant], words.name(tournament, line.entrant, say)
        if not tournament.rounds:
            return Row(0, name, (str(round(entrant.rating)),))
        if tournament.format is Format.SAME_MISSION:
            return Row(line.rank, name, (say(_mission_result(line)), str(line.medals)), entrant.left)
        cells = words.points(line.points), f"{line.won}–{line.drawn}–{line.lost}", line.medals, line.figures
        return Row(line.rank, name, tuple(map(str, cells)), entrant.left)

    won = tournament.over and not tournament.called_off
    rows = tuple(map(row, _page_of(tournament, page)))
    if not tournament.rounds:
        # An empty row for each entrant who is still needed.
        rows += (Row(0, "", ("",)),) * (SIZES[tournament.format][0] - len(tournament.active))
    return TableSheet(
        tournament.title, words.subtitle(tournament, say), tuple(map(say, columns)), rows, note, won, won
    )


def _bracket(tournament: Tournament, say: Say, page: int) -> BracketSheet:
    """The last four rounds. While more than 16 are left, each page has one part of the draw."""
    total, played = round_count(tournament), tournament.rounds
    first = max(0, min(len(played) - 1, total - MOST_ROUNDS))
    last = min(total, first + MOST_ROUNDS)
    parts = 2 ** (total - last)
    part = (page - 1) % parts
    stages = []
    for index in range(first, last):
        size = 2 ** (last - 1 - index)
        ties = tuple(_tie(tournament, index, number, say) for number in range(part * size, (part + 1) * size))
        to_go = total - 1 - index
        name = _LAST_ROUNDS[to_go] if to_go < len(_LAST_ROUNDS) else phrase("Round {n}", n=index + 1)
        stages.append(Stage(say(name), ties))
    note = say(phrase("Part {part} of {parts} of the draw.", part=part + 1, parts=parts)) if parts > 1 else ""
    won = tournament.over and not tournament.called_off
    return BracketSheet(tournament.title, words.subtitle(tournament, say), tuple(stages), note, won)


def _tie(tournament: Tournament, index: int, number: int, say: Say) -> tuple[Slot | None, Slot | None]:
    """Each slot stands level with the tie that its player comes from."""
    rounds = tournament.rounds
    if index > len(rounds):
        return None, None
    if index:
        before = rounds[index - 1].pairings[2 * number : 2 * number + 2]
        players = [goes_through(tournament, each) if each.settled else None for each in before]
    else:
        players = [*sorted(rounds[0].pairings[number].players, key=tournament.seeds.index), None][:2]
    pairing = rounds[index].pairings[number] if index < len(rounds) else Pairing([])

    def slot(player: int | None) -> Slot | None:
        if player is None:
            return None if index else Slot(say(words.BYE), faded=True)
        name = words.name(tournament, player, say)
        if not pairing.settled:
            return Slot(name)
        score = pairing.scores[pairing.players.index(player)]
        medals = str(score.medals) if pairing.settled is Settled.PLAYED else ""
        return Slot(name, medals, score.points == WIN, score.points == LOSS)

    return slot(players[0]), slot(players[1])

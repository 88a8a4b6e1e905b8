"""The club's running and finished games."""

from datetime import UTC, datetime

from babel.dates import format_date

from bot.chat import Button, Message
from bot.commands.after_game import replay
from bot.commands.call import Call, whole_number
from bot.commands.club.lists import back_to_club, member_named, short_id, skipped, turning
from bot.commands.club.titles import translated
from bot.commands.decks.export import export
from bot.commands.review import show_review
from bot.games.registry import PRESENTERS
from bot.narration.language import Say
from bot.narration.layout import lines
from bot.narration.people import names
from bot.series.kind import GameResult
from bot.store.history import RunningGame
from bot.store.results import Outcome
from bot.tables.club import void as void_result
from bot.tables.table import Table
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

_GAMES_A_PAGE = 10


def running_line(game: RunningGame, say: Say) -> str:
    record = game.record
    title = say.pick(record.title)
    name = phrase("{title} in {place}", title=title, place=game.place) if game.place else title
    players = names({person.key: person for person in record.holders.values()}.values())
    if not game.started:
        return say(phrase("• {game}: {names}, waiting for players", game=name, names=players))
    return say(phrase("• {game}: {names}", game=name, names=players))


def _verdict(game: GameResult) -> Phrase:
    sides = {seat.side: seat for seat in sorted(game, key=lambda seat: seat.outcome != Outcome.WON)}
    first, *others = sides.values()
    teams = [
        names({seat.person: seat.player for seat in game if seat.side == side}.values()) for side in sides
    ]
    if not others:
        outcome = {Outcome.WON.value: phrase("won"), Outcome.LOST.value: phrase("lost")}
        return phrase(
            "{names}, {outcome}", names=teams[0], outcome=outcome.get(str(first.outcome), phrase("drawn"))
        )
    score = f"{first.points}–{others[0].points}"
    if first.outcome == Outcome.WON:
        return phrase("{names} beat {others} {score}", names=teams[0], others=teams[1], score=score)
    return phrase("{names} drew with {others} {score}", names=teams[0], others=teams[1], score=score)


def finished_line(game: GameResult, say: Say) -> str:
    first = game[0]
    day = format_date(datetime.fromtimestamp(first.finished, UTC), "medium", say.language)
    kind = "" if first.counts else f" ({say(phrase('friendly'))})"
    return f"#{first.game_id} {translated(first.title, say)}, {day}: {say(_verdict(game))}{kind}"


def running(call: Call, typed: list[str]) -> None:
    found = call.tx.history.running(call.here.place, _GAMES_A_PAGE + 1, skipped(call, _GAMES_A_PAGE))
    games, turns = turning(call, found, _GAMES_A_PAGE, "/club games")
    text = lines(*(running_line(each, call.say) for each in games)) or call.say(phrase("No game is running."))
    call.answer(
        Message(title=call.say(phrase("Running games")), text=text, navigation=(*turns, back_to_club(call)))
    )


def history(call: Call, typed: list[str]) -> None:
    here, say = call.here.place, call.say
    player = member_named(call, " ".join(typed), call.tx.clubs.members(here.club)) if typed else None
    found = call.tx.history.finished(here, _GAMES_A_PAGE + 1, skipped(call, _GAMES_A_PAGE), player)
    again = f"/club history {short_id(player)}" if player else "/club history"
    games, turns = turning(call, found, _GAMES_A_PAGE, again)
    call.data["finished"] = [{"id": game[0].game_id, "title": game[0].title} for game in games]
    call.answer(
        Message(
            title=say(phrase("Finished games")),
            text=lines(*(finished_line(game, say) for game in games))
            or say(phrase("No game has been finished here yet. Start one with /new.")),
            buttons=tuple(
                Button(
                    f"#{game[0].game_id} {translated(game[0].title, say)}", f"/club game {game[0].game_id}"
                )
                for game in games
            ),
            navigation=(*turns, back_to_club(call)),
        )
    )


def _finished(call: Call, typed: list[str]) -> GameResult:
    number = whole_number(typed[0].removeprefix("#")) if typed else 0
    if not call.tx.history.has_finished(call.here.place, number):
        raise Refused(
            phrase("This club has no finished game of that number. /club history lists them."),
            id="no-such-game",
        )
    return call.tx.results.of_games([number])[number]


def _table(call: Call, typed: list[str]) -> Table:
    if (table := call.work.table(_finished(call, typed)[0].game_id)) is None:
        raise Refused(phrase("That game is so old that only its result is kept."), id="game-removed")
    return call.look_back(table)


def one_game(call: Call, typed: list[str]) -> None:
    if not typed:
        return history(call, typed)
    game = _finished(call, typed)
    review = [(phrase("Review"), "review")] if PRESENTERS[game[0].ruleset].rules.reviewer else []
    forms = [(phrase("Replay"), "replay"), *review, (phrase("Export"), "export")]
    if call.request.admin and game[0].counts and game[0].community == call.here.place.club:
        forms.append((phrase("Void"), "void"))
    buttons = tuple(Button(call.say(label), f"/club {form} {game[0].game_id}") for label, form in forms)
    back = Button(call.say(phrase("Finished games")), "/club history")
    return call.answer(Message(text=finished_line(game, call.say), buttons=buttons, navigation=(back,)))


def replay_game(call: Call, typed: list[str]) -> None:
    return replay(call, _table(call, typed)) if typed else history(call, typed)


def review_game(call: Call, typed: list[str]) -> None:
    if not typed:
        return history(call, typed)
    table = _table(call, typed)
    return show_review(call, table, " ".join(typed[1:]), f"/club review {table.id}", None)


def export_game(call: Call, typed: list[str]) -> None:
    if not typed:
        return history(call, typed)
    _table(call, typed)
    return export(call)


def void(call: Call, typed: list[str]) -> None:
    if not call.request.admin:
        raise Refused(phrase("Only an admin can void a result."), id="not-admin")
    if not typed:
        return history(call, typed)
    game = _finished(call, typed)
    if game[0].community != call.here.place.club:
        raise Refused(phrase("Only an admin of the club that opened a game can void it."), id="not-admin")
    game_id, line = game[0].game_id, finished_line(game, call.say)
    if typed[1:] != ["yes"]:
        question = phrase("{game}. Take it out of the statistics and the ratings, for good?", game=line)
        return call.note(question, Button(call.say(phrase("Void")), f"/club void {game_id} yes"))
    void_result(call.tx, call.here.place.club, game_id)
    call.post(
        Message(text=call.say(phrase("{name} has voided a result. {game}", name=call.person.name, game=line)))
    )
    return call.note(phrase("Done."))

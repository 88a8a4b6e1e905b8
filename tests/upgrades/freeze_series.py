"""A club's unfinished business, for a frozen database: campaigns, a match, a tournament and a challenge."""

from bot.chat import TERMINAL, Place
from bot.games.registry import PRESENTERS
from tests.bot.club import STANDOFF

MATCH, TOURNAMENT, CHALLENGE = (Place(TERMINAL, name) for name in ("match", "tournament", "challenge"))
ENTRANTS = ("anna", "bruno", "carla")


def campaign_place(ruleset):
    return Place(TERMINAL, f"campaign-{ruleset}")


def give_up_a_game(chat, place):
    """The first player who is awaited resigns."""
    chat.do(chat.service.public_state(place)["waiting_for"][0], "/resign", place=place)
    chat.wait()


def store_series(chat):
    """Each series has one game behind it. In the match, Anna has lost it."""
    for ruleset, presenter in PRESENTERS.items():
        if campaigns := presenter.rules.campaigns:
            place, rival = campaign_place(ruleset), "" if presenter.rules.bot_side else "opponent=bruno"
            chat.do("anna", f"/campaign {next(iter(campaigns.builtin()))} {rival}", place=place)
            if rival:
                chat.do("bruno", "/agree yes", place=place)
            give_up_a_game(chat, place)

    for place in (MATCH, TOURNAMENT, CHALLENGE):
        chat.do("anna", "/scenarios", file=STANDOFF, place=place)
    chat.do("anna", "/club approve standoff", admin=True, place=MATCH)
    chat.do("anna", "/challenge bruno standoff match=yes rated=yes", place=MATCH)
    chat.do("bruno", "/agree yes", place=MATCH)
    chat.do("anna", "/resign", place=MATCH)
    chat.wait()

    chat.do("anna", "/tournament new round-robin standoff players=3", place=TOURNAMENT)
    for name in ENTRANTS:
        chat.do(name, "/tournament join", place=TOURNAMENT)
    chat.wait()
    for name in ENTRANTS:
        if tables := tournament_tables(chat, name):
            chat.do(name, "/resign", place=tables[0])
            break
    chat.wait()

    chat.do("carla", "/challenge dario standoff side=axis limit=48h", place=CHALLENGE)


def tournament_tables(chat, name):
    games = chat.do(name, "/games", place=TOURNAMENT).data["games"]
    return [Place(TERMINAL, each["table"]) for each in games if each["table"].startswith(TOURNAMENT.chat)]

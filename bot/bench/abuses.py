"""The costliest things that one chat can ask for."""

import io
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count

from PIL import Image

from bot.bench.players import Players
from bot.bench.taps import Count, Group, whole_games
from bot.chat import File, Person, Place, Request
from bot.service import Service
from core.m44.board import BOARDS, BoardSize
from core.m44.scenarios import whole_battles

_UNITS = 'units = [{at = "A1 C1 E1 G1", side = "allies"}, {at = "A9 C9 E9 G9", side = "axis"}]\n'
_FORGOTTEN_GAMES = 40


@dataclass(frozen=True)
class Abuse:
    name: str
    # Sets the chat up for one round, and gives the request that it then repeats.
    prepare: Callable[[], Request]
    # The refusal that it is meant to get, if any.
    refusal: str = ""
    # Asking again would find nothing to do.
    once: bool = False


def abuses(service: Service) -> Iterator[Abuse]:
    """Each is set up only when its turn comes."""
    scenario = next(iter(whole_battles()))
    chat = Players(service, "abuser")

    def asking(text: str, upload: File | None = None) -> Callable[[], Request]:
        return lambda: chat.request(text, upload=upload)

    add = "/deck add {} rows=40 columns=50"
    yield Abuse("a deck too large to keep", asking(add.format("huge"), _cards(100, striped=True)), "bad-file")
    chat.require(chat.send(add.format("large"), upload=_cards(40, striped=False), draw=False))
    yield Abuse("/deck export of 2,000 pictures", asking("/deck export large"))
    yield Abuse("a scenario with 1,000 exit lists", asking("/new", _exits(1000)), "bad-file")
    chats = (Players(service, f"exits-{number}") for number in count())
    yield Abuse(
        "/new with the most exits allowed",
        lambda: next(chats).request("/new opponent=computer side=axis replace=yes", upload=_exits(8)),
    )

    for (ruleset, names, seats, agent), commands in zip(
        whole_games(), (("/replay", "/export"), ("/mission_log download",)), strict=True
    ):
        Group(service, ruleset, Count()).play(f"{ruleset} {names[0]}", seats, agent)
        for text in commands:
            request = Request(
                person=Person("bench", seats[0], seats[0]), place=Place("bench", ruleset), text=text
            )
            yield Abuse(f"{text} of a whole game", lambda request=request: request)  # type: ignore[misc]
    yield Abuse("/stats", lambda: Request(person=chat.person, place=Place("bench", "m44"), text="/stats"))

    def forgetting() -> Request:
        leaver = Players(service, "leaver")
        for _ in range(_FORGOTTEN_GAMES):
            for text in (f"/new m44 {scenario} opponent=@leaver", "/cancel"):
                leaver.require(leaver.send(text, draw=False))
        return leaver.request("/forget yes")

    yield Abuse(f"/forget after {_FORGOTTEN_GAMES} games", forgetting, once=True)


def _cards(side: int, *, striped: bool) -> File:
    """40 by 50 cards of noise. A `striped` PNG is far smaller than its cards."""
    size, file = (side * 50, side * 40), io.BytesIO()
    line, chance = size[0] // 8, random.Random(0)
    pixels = chance.randbytes(line) * size[1] if striped else chance.randbytes(line * size[1])
    Image.frombytes("1", size, pixels).save(file, "PNG")
    return File("cards.png", file.getvalue())


def _exits(lists: int) -> File:
    board = BOARDS[BoardSize.STANDARD]
    hexes = ", ".join(f'"{board.names[at]}"' for at in board.hexes)
    exits = f'[[exits]]\nside = "allies"\nat = [{hexes}]\n'
    return File("exits.toml", (_UNITS + exits * lists).encode())

"""What `/companion` asks to draw an enemy package, and the direction of one of its units."""

from bot.commands.decks.forms import Answers, Form, one_of, switches
from core.cards import companion as read
from core.cards.companion import Draw, Reading
from core.engine.phrase import phrase
from core.fof.charts.packages import PACKAGE_TABLE, PACKAGE_TABLE_AGAINST_TANKS, PACKAGES, package_title
from core.fof.charts.terms import Letter, Tactic
from core.fof.grid import Direction

_IMPOSSIBLE = {f"cannot-{name.replace('_', '-')}": name for name in PACKAGES}
_CLOSED = {
    Direction.N: phrase("Not straight ahead"),
    Direction.NW: phrase("Not to the left"),
    Direction.NE: phrase("Not to the right"),
}


def package(draw: Draw, answers: Answers) -> Reading:
    table = PACKAGE_TABLE_AGAINST_TANKS if "tanks" in answers else PACKAGE_TABLE
    own = answers.the(Tactic)
    column = table.column(answers.the(Letter), Tactic.ASSAULT if "counterattack" in answers else own, own)
    return read.package(draw, column, [name for word, name in _IMPOSSIBLE.items() if word in answers])


PACKAGE = Form(
    "/companion package",
    phrase("Enemy package"),
    [
        one_of(Letter, phrase("Which marker?")),
        one_of(Tactic, phrase("What is the enemy's tactic?")),
        *switches({"counterattack": phrase("During a counterattack"), "tanks": phrase("The US has tanks")}),
        *switches(
            {word: phrase("Not: {name}", name=package_title(name)) for word, name in _IMPOSSIBLE.items()}
        ),
    ],
    idle=lambda _: _IMPOSSIBLE,
    hint=phrase(
        "Tap all that apply, then draw from our Normandy table. For your mission's own table, use "
        "/companion random 10."
    ),
)


def direction(draw: Draw, answers: Answers) -> Reading:
    return read.direction(draw, [way for way in _CLOSED if f"cannot-{way}" in answers])


DIRECTION = Form(
    "/companion direction",
    phrase("Direction of an enemy unit"),
    switches({f"cannot-{way}": label for way, label in _CLOSED.items()}),
)

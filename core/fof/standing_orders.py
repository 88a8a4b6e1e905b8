"""Questions that a player answers in advance."""

from collections.abc import Mapping

from core.engine.phrase import phrase
from core.engine.ruleset import StandingOrder

ASK = "ask"
_ASK = {ASK: phrase("Ask me")}
_SHOTS = {"fire": phrase("Always fire"), "hold": phrase("Hold fire")} | _ASK

GUARDS = StandingOrder(
    "guards",
    phrase("Who guards prisoners"),
    {"spare": phrase("The unit that is easiest to spare")} | _ASK,
    "spare",
)
REACTION_SHOTS = StandingOrder("reaction_shots", phrase("Reaction shots at vehicles"), _SHOTS, "fire")
QUICK_SHOTS = StandingOrder("quick_shots", phrase("Quick second shots at vehicles"), _SHOTS, "fire")
EXHORT = StandingOrder(
    "exhort",
    phrase("Exhort after a failed attempt"),
    _ASK | {"always": phrase("Always"), "never": phrase("Never")},
    ASK,
)
STAFF = StandingOrder(
    "staff", phrase("Staff initiative"), _ASK | {"save": phrase("Save their commands")}, ASK
)


def setting(order: StandingOrder, orders: Mapping[str, str]) -> str:
    return orders.get(order.name, order.default)

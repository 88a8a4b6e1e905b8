"""The weights that `python -m bot.training` has fitted by self-play."""

from importlib.resources import files

import msgspec

from core.m44.opponent.styles import COMPUTER


class Learnt(msgspec.Struct, frozen=True):
    # Where the expert differs from `computer`.
    style: dict[str, float]
    # By the fields of `chances.Assets`.
    chances: dict[str, float]


LEARNT = msgspec.json.decode((files(__package__) / "learnt.json").read_bytes(), type=Learnt)
EXPERT = COMPUTER.with_weights(LEARNT.style)

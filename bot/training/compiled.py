"""The practice games and the expert's own code, compiled by Numba."""

from collections.abc import Callable
from inspect import getmembers, isfunction
from typing import Any

import numpy as np
from numba import njit
from numba.extending import overload, register_jitable

from bot.training import practice, practice_battles, practice_menu
from bot.training.arenas import Arena
from bot.training.records import IN_SECTION, IN_TOP, MENU, MOST_TURNS, SAMPLE, Record
from core.m44.opponent.expert import facts, search, value
from core.m44.opponent.expert.network import CODE, HIDDEN
from core.m44.opponent.expert.sketch import NONE, SECTIONS

# Nothing here allocates, and counting references would take most of the time.
_OPTIONS: Any = {"_nrt": False, "error_model": "numpy"}
# In its caller a loop has a known length, and is done eight numbers at a time.
_INLINED: Any = {**_OPTIONS, "fastmath": True, "forceinline": True}

for module in (facts, value, search, practice_menu, practice_battles, practice):
    for _, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__ and function is not value.ask_network:
            register_jitable(**_OPTIONS)(function)


@register_jitable(**_INLINED)
def _dot(weights: Record, inputs: Record) -> Any:
    total = np.float32(0)
    for n in range(len(inputs)):
        total += weights[n] * inputs[n]
    return total


@register_jitable(**_INLINED)
def _apply(layer: Record, inputs: Record, outputs: Record) -> None:
    for n in range(len(outputs)):
        outputs[n] = max(np.float32(0), _dot(layer[n], inputs))


@register_jitable(**_INLINED)
def _add(numbers: Record, sums: Record, first: int) -> None:
    for n in range(len(numbers)):
        sums[first + n] += numbers[n]


@overload(value.ask_network, jit_options=_OPTIONS | {"fastmath": True})
def _ask_network(sketch: Record) -> Callable[[Record], Any]:
    def ask_network(sketch: Record) -> Any:
        network, top, total = sketch.network, sketch.top_inputs, 0.0
        top[:] = sketch.section_inputs[:] = 0
        for unit in range(sketch.count):
            at, role, code = sketch.seen_at[unit], sketch.side[unit] ^ sketch.judge, sketch.codes[unit]
            if at == NONE:
                continue
            if sketch.stale[unit]:
                sketch.stale[unit] = 0
                facts.describe(sketch, unit)
                _apply(network.unit[role], sketch.unit_inputs[unit], sketch.hidden)
                _apply(network.code[role], sketch.hidden, code)
                sketch.directs[unit] = _dot(network.from_units[role], sketch.unit_inputs[unit])
            total += sketch.directs[unit]
            _add(code, top, HIDDEN + role * CODE)
            for section in range(SECTIONS):
                if sketch.sections[at] >> section & 1:
                    _add(code, sketch.section_inputs[section], role * CODE)
        for section in range(SECTIONS):
            _add(sketch.section_facts[section], sketch.section_inputs[section], IN_SECTION)
            _apply(network.section, sketch.section_inputs[section], sketch.hidden)
            _add(sketch.hidden, top, 0)
        _add(sketch.top_facts, top, IN_TOP)
        _apply(network.top, top, sketch.hidden)
        return total + _dot(network.from_inputs, top) + _dot(network.from_top, sketch.hidden)

    return ask_network


_play_game = njit(nogil=True, **_OPTIONS)(practice.play_game)


def play(arena: Arena, weights: Record, seeds: range) -> Record:
    """The samples of a game for each seed."""
    menu, samples, count = np.zeros(1, MENU), np.zeros(len(seeds) * MOST_TURNS, SAMPLE), 0
    menu["overrun"] = search.OVERRUN
    for seed in seeds:
        sketch, battle = arena.sketch.copy(), arena.battle.copy()
        sketch["network"] = weights
        count += _play_game(sketch[0], menu[0], battle[0], samples[count:], seed)
    return samples[:count].copy()

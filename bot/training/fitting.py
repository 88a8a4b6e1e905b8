"""Fitting the network to the samples of practice games, by gradient descent."""

from collections.abc import Callable

import numpy as np

from bot.training.records import IN_SECTION, IN_TOP, NETWORK, Record
from core.m44.opponent.expert.network import CODE, HIDDEN, ONE, Weights
from core.m44.opponent.expert.sketch import SECTIONS
from core.m44.opponent.expert.value import HAND

Arrays = dict[str, np.ndarray]

_BATCH = 256
# How much of a position's goal comes from further on than its side's next turn.
_FORESIGHT = 0.5
# A side overrates the plan that it picks. Some of the enemy's view keeps that from adding up over a game.
_ENEMY_VIEW = 0.25
# The share of samples that are shown without the hand, as a review and a retreat see them.
_WITHOUT_HAND = 0.12
# Weights that no evidence upholds fade, or the search would find and trust their quirks.
_DECAY = 0.04
_AT_FIRST = 0.7
# The weights that play are a running mean of those that are fitted, which is steadier.
_STEADINESS = 0.995
# These keep each layer's inputs at about 1.
_SECTION_SHARE, _BOARD_SHARE, _SUM_SHARE, _FACT, _DIRECT = 0.5, 0.5, 0.5, 0.5, 0.1


class Fit:
    def __init__(self, seed: int) -> None:
        self.chance = np.random.default_rng(seed)
        self.weights = {
            name: (
                self.chance.normal(size=shape) / np.sqrt(shape[-1]) * _AT_FIRST * ("from" not in name)
            ).astype(np.float32)
            for name in NETWORK.names or ()
            for shape in [NETWORK[name].shape]
        }
        self.steady = {name: each.copy() for name, each in self.weights.items()}
        self._means = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self._squares = {name: np.zeros_like(each) for name, each in self.weights.items()}
        self.steps = 0
        size = self.weights["unit"].shape[-1]
        self.middle, self.spread = np.zeros(size, np.float32), np.ones(size, np.float32)

    def learn(self, samples: Record, rate: float) -> None:
        """From whole games. The method is AdamW."""
        if not self.steps:
            inputs = samples["unit_inputs"][samples["places"].any(axis=1)]
            self.middle[1:], self.spread[1:] = inputs.mean(0)[1:], np.maximum(0.5, inputs.std(0)[1:])
        self.set_goals(samples)
        chosen = self.chance.permutation(np.flatnonzero(samples["left"]))
        for numbers in np.array_split(chosen, 1 + len(chosen) // _BATCH):
            batch = samples.take(numbers)
            blind = self.chance.random(len(batch)) < _WITHOUT_HAND
            batch["section_facts"][blind, :, 1:] = batch["top_facts"][blind, HAND:] = 0
            guesses, gradient = self.forward(self.weights, batch)
            slopes = gradient((guesses - batch["goal"]) / len(batch))
            self.steps += 1
            for name, weights in self.weights.items():
                mean, square = self._means[name], self._squares[name]
                mean += 0.1 * (slopes[name] - mean)
                square += 0.005 * (slopes[name] ** 2 - square)
                size = np.sqrt(square / (1 - 0.995**self.steps)) + 1e-8
                weights -= rate * (mean / size + _DECAY * weights * (name != "from_units"))
                self.steady[name] += (1 - _STEADINESS) * (weights - self.steady[name])

    def set_goals(self, samples: Record) -> None:
        """Temporal differences: a position is worth what its side's later ones are, less the luck."""
        guesses = [
            self.forward(self.steady, samples[n : n + _BATCH])[0] for n in range(0, len(samples), _BATCH)
        ]
        left, lead, luck = (samples[name].copy() for name in ("left", "lead", "luck"))
        values = np.where(left, lead + np.concatenate(guesses), samples["value"])
        n = np.flatnonzero(left)
        values[n] += _ENEMY_VIEW * (luck[n + 1] - values[n + 1] - values[n])
        goals = values.copy()
        for turns in range(1, left.max() + 1):
            n = np.flatnonzero(left == turns)
            if turns == 1:
                goals[n] = luck[n + 1] - values[n + 1]
            else:
                goals[n] = (
                    luck[n + 1] - luck[n + 2] + _FORESIGHT * goals[n + 2] + (1 - _FORESIGHT) * values[n + 2]
                )
        samples["goal"] = goals - lead

    def forward(self, w: Arrays, batch: Record) -> tuple[np.ndarray, Callable[[np.ndarray], Arrays]]:
        """What `value.ask_network` would say of each sample, and the gradient of a weighted sum of that."""
        size = len(batch)
        sections = np.empty((size, SECTIONS, w["section"].shape[1]), np.float32)
        top = np.empty((size, w["top"].shape[1]), np.float32)
        sections[:, :, IN_SECTION:] = _FACT * batch["section_facts"]
        top[:, IN_TOP:] = _FACT * batch["top_facts"]
        roles, direct = [], np.zeros(size)
        for role in range(2):
            places = batch["places"][:, role]
            present = np.nonzero(places)
            inputs = (batch["unit_inputs"][present] - self.middle) / self.spread
            hidden = np.maximum(0, inputs @ w["unit"][role].T)
            codes = np.zeros((*places.shape, CODE), np.float32)
            codes[present] = own = np.maximum(0, hidden @ w["code"][role].T)
            shares = np.stack(
                [_SECTION_SHARE * (places >> n & 1) for n in range(SECTIONS)] + [_BOARD_SHARE * (places > 0)],
                1,
            )
            shares = shares.astype(np.float32)
            pooled = shares @ codes
            sections[:, :, _part(role)], top[:, _part(role, HIDDEN)] = (
                pooled[:, :SECTIONS],
                pooled[:, SECTIONS],
            )
            direct += _DIRECT * np.bincount(present[0], inputs @ w["from_units"][role], size)
            roles.append((present, inputs, hidden, own, shares))
        flat = sections.reshape(size * SECTIONS, -1)
        by_section = np.maximum(0, flat @ w["section"].T)
        top[:, :HIDDEN] = _SUM_SHARE * by_section.reshape(size, SECTIONS, -1).sum(1)
        last = np.maximum(0, top @ w["top"].T)

        def gradient(back: np.ndarray) -> Arrays:
            to_last = np.outer(back, w["from_top"]) * (last > 0)
            to_top = np.outer(back, w["from_inputs"]) + to_last @ w["top"]
            to_section = _SUM_SHARE * np.repeat(to_top[:, :HIDDEN], SECTIONS, 0) * (by_section > 0)
            to_sections = (to_section @ w["section"]).reshape(sections.shape)
            to_units, to_codes, to_direct = [], [], []
            for role, (present, inputs, hidden, own, shares) in enumerate(roles):
                to_pooled = np.concatenate(
                    [to_sections[:, :, _part(role)], to_top[:, None, _part(role, HIDDEN)]], 1
                )
                to_code = (shares.transpose(0, 2, 1) @ to_pooled)[present] * (own > 0)
                to_direct.append(_DIRECT * back[present[0]] @ inputs)
                to_codes.append(to_code.T @ hidden)
                to_units.append((to_code @ w["code"][role] * (hidden > 0)).T @ inputs)
            return {
                "unit": np.stack(to_units),
                "code": np.stack(to_codes),
                "section": to_section.T @ flat,
                "top": to_last.T @ top,
                "from_units": np.stack(to_direct),
                "from_inputs": back @ top,
                "from_top": back @ last,
            }

        return direct.astype(np.float32) + top @ w["from_inputs"] + last @ w["from_top"], gradient

    def for_play(self) -> Record:
        """The network as `value.value` wants it: for raw inputs, and with outputs in which `ONE` is one."""
        w, network = self.steady, np.zeros(1, NETWORK)[0]
        for name, scale in (("unit", ONE), ("from_units", _DIRECT)):
            network[name] = scale * w[name] / self.spread
            network[name][..., 0] -= network[name] @ self.middle
        network["code"] = w["code"]
        in_sections, in_top = (np.full(w[name].shape[1], _FACT * ONE) for name in ("section", "top"))
        in_sections[:IN_SECTION], in_top[:HIDDEN], in_top[HIDDEN:IN_TOP] = (
            _SECTION_SHARE,
            _SUM_SHARE,
            _BOARD_SHARE,
        )
        network["section"], network["top"] = w["section"] * in_sections, w["top"] * in_top
        network["from_inputs"], network["from_top"] = w["from_inputs"] * in_top / ONE, w["from_top"] / ONE
        return network

    def learnt(self, samples: Record) -> Weights:
        network, rounded = self.for_play(), np.vectorize(lambda weight: float(f"{weight:.4g}"))
        return Weights(
            **{name: rounded(network[name]).tolist() for name in self.weights}, odds=_odds(samples)
        )


def _part(role: int, first: int = 0) -> slice:
    return slice(first + role * CODE, first + (role + 1) * CODE)


def _odds(samples: Record) -> float:
    """Logistic regression of the result on the value, by Newton's method."""
    values, odds = samples["value"].astype(float), 0.0
    for _ in range(10):
        chances = 1 / (1 + np.exp(-odds * values))
        odds += (values @ (samples["won"] - chances) - odds) / (values**2 @ (chances * (1 - chances)) + 1)
    return round(float(odds), 3)

"""Programs that play Memoir '44. docs/computer.md says how they think and how well they play."""

from core.m44.opponent.agent import AGENTS

__all__ = ["AGENTS"]

"""What `fieldpost doctor` finds. It is for operators, so it is in English only."""

from dataclasses import dataclass
from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    # Worth knowing, but the bot works.
    NOTE = "note"
    PROBLEM = "PROBLEM"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    fact: str
    remedy: str = ""


def ok(fact: str) -> Finding:
    return Finding(Verdict.OK, fact)


def note(fact: str, remedy: str) -> Finding:
    return Finding(Verdict.NOTE, fact, remedy)


def problem(fact: str, remedy: str) -> Finding:
    return Finding(Verdict.PROBLEM, fact, remedy)

"""Fuzzing our parsers: python -m tests.endurance.fuzz [TARGET...] [--inputs 100000] [--seed 1]

Each input must be accepted, or refused in words, within the caps. Anything else is printed with its input.
"""

import json
import random
import resource
import signal
import time
import traceback
from typing import Annotated

import typer

from bot.narration.language import Say, languages
from core.engine.files import BadFile
from core.engine.refusal import Refused
from tests.endurance import fuzz_chat, fuzz_decks, fuzz_files, fuzz_page, fuzz_times

TARGETS = {
    "commands": fuzz_chat.Commands,
    "buttons": fuzz_chat.Buttons,
    "page": fuzz_page.Requests,
    "toml": fuzz_files.TomlScenarios,
    "m44": fuzz_files.EditorScenarios,
    "missions": fuzz_files.Missions,
    "decks": fuzz_files.Decks,
    "deck-answers": fuzz_decks.Answered,
    "deck-json": fuzz_decks.JsonLists,
    "workbooks": fuzz_decks.Workbooks,
    "times": fuzz_times.Times,
    "dice": fuzz_files.Dice,
}
MEMORY_CAP = 1024 * 2**20
# Of processor time for one input, so that a busy machine fails none.
SECONDS_CAP = 2.0
_LONGEST_REFUSAL = 1500


class TooSlow(BaseException):
    """No handler of ordinary errors can swallow it."""


def _interrupt(*_):
    raise TooSlow


def accepts(target, given, say):
    signal.setitimer(signal.ITIMER_PROF, SECONDS_CAP)
    try:
        target.feed(given)
    except Refused as refusal:
        for reason in refusal.problems if isinstance(refusal, BadFile) else [refusal.reason]:
            words = say(reason)
            assert any(map(str.isalpha, words)) and len(words) <= _LONGEST_REFUSAL, words
        return False
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return True


def fuzz(target, inputs, seed):
    """Gives the number accepted, and the first input that fails at each place in the code."""
    signal.signal(signal.SIGPROF, _interrupt)
    chance, accepted, failures = random.Random(seed), 0, {}
    voices = [Say(language) for language in languages()]
    for number in range(inputs):
        given = target.make(chance)
        try:
            accepted += accepts(target, given, voices[number % len(voices)])
        except (Exception, TooSlow) as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            if (last.filename, last.lineno) not in failures:
                failures[last.filename, last.lineno] = given
                print(
                    f"Input {number}: {given!a}\n{traceback.format_exc(-4)!a}".replace("\\n", "\n"),
                    flush=True,
                )
    if hasattr(target, "close"):
        target.close()
    return accepted, list(failures.values())


def main(targets: Annotated[list[str] | None, typer.Argument()] = None, inputs: int = 100_000, seed: int = 1):
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
    sound = True
    for name in targets or TARGETS:
        began = time.process_time()
        accepted, failures = fuzz(TARGETS[name](), inputs, seed)
        sound &= not failures
        figures = {"target": name, "inputs": inputs, "accepted": accepted, "failures": len(failures)}
        print(json.dumps(figures | {"cpu_seconds": round(time.process_time() - began)}), flush=True)
    raise typer.Exit(0 if sound else 1)


if __name__ == "__main__":
    typer.run(main)

"""Every setting of the garbage collector and the memory allocator. No other module touches either."""

import ctypes
import gc
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_THREAD_TURN_SECONDS = 0.0005
_OBJECTS_BETWEEN_COLLECTIONS = 5000
_M_MMAP_THRESHOLD = -3
_LARGE_BLOCK = 128 * 1024
_LARGEST_MAP = 12 * 1024 * 1024


def keep_what_is_loaded() -> None:
    """Modules and their data last as long as the process, so searching them for garbage only takes time."""
    gc.freeze()


@contextmanager
def loading() -> Iterator[None]:
    """For imports at the start of a short-lived program."""
    gc.disable()
    try:
        yield
    finally:
        keep_what_is_loaded()
        gc.enable()


def tune_for_serving() -> None:
    """For the bot's own process, which passes pictures on for weeks. Call it once everything is loaded."""
    keep_what_is_loaded()
    # Python 3.11 would search several times in each press.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The drawing process idles until our thread that feeds it gets its turn at the interpreter.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # Left to itself it moves pictures into the heap, where their holes grow by megabytes a minute.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)


def tune_for_drawing() -> None:
    keep_what_is_loaded()
    # Having freed so large a block, glibc keeps spare room instead of asking the system anew for each map.
    bytes(_LARGEST_MAP)

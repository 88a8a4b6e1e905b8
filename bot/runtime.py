"""Settings of the interpreter for a process that passes pictures on for weeks."""

import ctypes
import gc
import platform
import sys

_THREAD_TURN_SECONDS = 0.0005
_OBJECTS_BETWEEN_COLLECTIONS = 5000
_M_MMAP_THRESHOLD = -3
_LARGE_BLOCK = 128 * 1024


def tune() -> None:
    """Call once everything is loaded."""
    # All that is loaded by now lasts, and a search of it for garbage would hold up every chat.
    gc.freeze()
    # Python 3.11 would search several times in each press.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # The drawing process idles until our thread that feeds it gets its turn at the interpreter.
    sys.setswitchinterval(_THREAD_TURN_SECONDS)
    if platform.libc_ver()[0] == "glibc":
        # Left to itself it moves pictures into the heap, where their holes grow by megabytes a minute.
        ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK)

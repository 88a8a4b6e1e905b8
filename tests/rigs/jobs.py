"""Jobs for a worker process, in a module that is quick to import."""

import gc
import os
from multiprocessing.connection import Connection


def die_in_mid_answer():
    (pipe,) = (each for each in gc.get_objects() if isinstance(each, Connection))
    os.write(pipe.fileno(), (400_000).to_bytes(4, "big") + b"half")
    os._exit(3)

"""A PostgreSQL server of the run's own, in a temporary folder, which it may crash at will."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.rigs.ports import free_port


def programs():
    """The folder of the server's programs, or None. Debian keeps them off the path."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Cluster:
    def __enter__(self):
        self._folder = Path(tempfile.mkdtemp(prefix="fieldpost-cluster-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        port = free_port()
        self.url = f"postgresql://fieldpost@127.0.0.1:{port}/postgres"
        self._options = f"-p {port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("initdb", "--username=fieldpost", "--auth=trust", "--no-sync", "--no-locale", "-E", "UTF8")
        self.start()
        return self

    def __exit__(self, *_):
        if (self._folder / "data" / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log=server.log", "-o", self._options)

    def crash(self):
        """Stop with no checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program, *arguments):
        done = subprocess.run(
            [programs() / program, "-D", self._folder / "data", *arguments],
            cwd=self._folder,
            user=self._user,
            env={"LC_ALL": "C"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr

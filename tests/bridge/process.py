"""The real command, run as a user runs it."""

import contextlib
import http.client
import json
import os
import queue
import re
import subprocess
import sys
import threading

from websockets.sync.client import connect

from tests.bridge.rig import FOUNDRY, hello, pair

BOONBANE = (sys.executable, "-m", "bridge")
CODE = r"Pairing code: (\S+)"
PATIENCE = 60


def run(*arguments, program=BOONBANE, env=None, **options):
    return subprocess.run(
        [*program, *map(str, arguments)],
        capture_output=True,
        stdin=subprocess.DEVNULL,
        encoding="utf-8",
        errors="replace",
        timeout=5 * PATIENCE,
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
        **options,
    )


def ask(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return heard(socket)


def heard(socket):
    return json.loads(socket.recv(PATIENCE))


class Running:
    """`serve` or `demo` on a free port."""

    def __init__(self, *arguments, program=BOONBANE, **options):
        self.output, self._lines, self._sockets = [], queue.Queue(), contextlib.ExitStack()
        self.process = subprocess.Popen(
            [*program, *map(str, arguments), "--port", "0"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            errors="replace",
            **options,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        self.port = int(self.expect(r"://[\w.]+:(\d+)"))

    def _read(self):
        for line in self.process.stdout:
            self.output.append(line)
            self._lines.put(line)
        self._lines.put(None)

    def expect(self, pattern):
        while (line := self._lines.get(timeout=PATIENCE)) is not None:
            if found := re.search(pattern, line):
                return found[found.re.groups]
        raise AssertionError(f"It ended without printing {pattern}:\n{''.join(self.output)}")

    def press_enter(self):
        self.process.stdin.write("\n")
        self.process.stdin.flush()

    def socket(self, origin=FOUNDRY, path="/", scheme="ws", **options):
        url = f"{scheme}://127.0.0.1:{self.port}{path}"
        return self._sockets.enter_context(connect(url, origin=origin, proxy=None, max_size=None, **options))

    def token(self, world="saga", **options):
        with self.socket(**options) as socket:
            return ask(socket, pair(self.expect(CODE), world))["token"]

    def member(self, world="saga", token=None, **options):
        token = token or self.token(world, **options)
        socket = self.socket(**options)
        assert ask(socket, hello(token, world))["type"] == "welcome"
        return socket

    def get(self, path, headers=None):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE)) as connection:
            connection.request("GET", path, headers=headers or {})
            response = connection.getresponse()
            return response.status, response.headers, response.read()

    def stop(self):
        self.process.kill()
        self.process.wait()
        self._reader.join(PATIENCE)
        self._sockets.close()
        self.process.stdin.close()
        self.process.stdout.close()

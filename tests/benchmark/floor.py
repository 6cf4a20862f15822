"""The least that any daemon could do: decode a message, make one commit as the journal does, and reply."""

import asyncio
import sqlite3
import sys

import msgspec
from websockets.asyncio.server import serve


async def main(path):
    db = sqlite3.connect(path, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; CREATE TABLE steps (body BLOB)")

    async def converse(socket):
        async for frame in socket:
            message = msgspec.json.decode(frame)
            db.execute("INSERT INTO steps VALUES (?)", (frame,))
            await socket.send(msgspec.json.encode({"type": "result", "id": message["id"]}), text=True)

    async with serve(converse, "127.0.0.1", 0, compression=None, max_size=None) as server:
        print(f"Listening on ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))

"""HTTP by hand: far cheaper than a full client, and free to break the rules."""

import asyncio
import json
from typing import NamedTuple


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    def json(self):
        return json.loads(self.body)


def request(method, path, body=None, token=None, headers=None):
    content = b"" if body is None else body if isinstance(body, bytes) else json.dumps(body).encode()
    fields = {"Host": "127.0.0.1", "Content-Type": "application/json", "Content-Length": len(content)}
    fields |= ({"Authorization": f"Bearer {token}"} if token else {}) | (headers or {})
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items() if value)]
    return "\r\n".join([*lines, "", ""]).encode() + content


async def read_answer(reader):
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in lines)}
    return Answer(
        int(first.split()[1]), headers, await reader.readexactly(int(headers.get("content-length", 0)))
    )


class Connection:
    """Kept alive, and opened again after a failure, which raises `OSError` or `EOFError`."""

    def __init__(self, port):
        self._port, self._reader, self._writer = port, None, None

    async def ask(self, *arguments, **options):
        try:
            if not self._writer:
                self._reader, self._writer = await asyncio.open_connection("127.0.0.1", self._port)
            self._writer.write(request(*arguments, **options))
            answer = await read_answer(self._reader)
        except BaseException:
            self.close()
            raise
        if answer.headers.get("connection") == "close":
            self.close()
        return answer

    def close(self):
        if self._writer:
            self._writer.transport.abort()
            self._writer = None

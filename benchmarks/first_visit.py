"""What a first visit costs: bytes on the wire, and the time until a card answers a tap.

    python -m benchmarks.first_visit

Chromium, with an empty cache, reaches a real server through a relay that delays and counts every byte of
every connection, headers and sockets included. A new connection costs one more round trip, as TCP's does.
"""

import asyncio
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from typing import Any, Final

from tests.browser.chromium import chromium
from tests.support.server import Server

BYTES_A_SECOND: Final = 1_600_000 / 8
ROUND_TRIP: Final = 0.150
RUNS: Final = 7

_NOTE_WHEN_USABLE: Final = """
(function look() {
  const card = document.querySelector("button.place");
  if (!card?.querySelector("use").getBBox().width) return requestAnimationFrame(look);
  card.click();
  if (card.ariaPressed === "true") window.usableAt = performance.now();
})();
"""


class SlowLine:
    """A relay on loopback. All connections share its bandwidth."""

    def __init__(self, target: int) -> None:
        self.received = self.requests = 0
        self._target, self._free_at = target, [0.0, 0.0]
        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        server = asyncio.run_coroutine_threadsafe(
            asyncio.start_server(self._relay, "127.0.0.1", 0), loop
        ).result()
        self.url = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"

    async def _relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        await asyncio.sleep(ROUND_TRIP)
        answers, server = await asyncio.open_connection("127.0.0.1", self._target)
        await asyncio.gather(self._carry(reader, server, False), self._carry(answers, writer, True))

    async def _carry(self, source: asyncio.StreamReader, sink: asyncio.StreamWriter, down: bool) -> None:
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await source.read(1400):
                self.received += len(packet) * down
                self.requests += packet.startswith((b"GET /", b"POST /")) and not down
                self._free_at[down] = max(self._free_at[down], loop.time()) + len(packet) / BYTES_A_SECOND
                loop.call_at(self._free_at[down] + ROUND_TRIP / 2, _deliver, sink, packet)
        loop.call_at(max(self._free_at[down], loop.time()) + ROUND_TRIP, sink.close)

    def settle(self) -> str:
        """Wait until nothing more comes, and say what came since the last call."""
        before = -1
        while before != self.received:
            before = self.received
            time.sleep(1.5)
        said = f"{self.received / 1000:.1f} kB in {self.requests} requests"
        self.received = self.requests = 0
        return said


def _deliver(sink: asyncio.StreamWriter, packet: bytes) -> None:
    if not sink.is_closing():
        sink.write(packet)


def _usable_after(page: Any, address: str) -> float:
    page.goto(address, wait_until="commit")
    return float(page.wait_for_function("() => window.usableAt").json_value()) / 1000


def measure(browser: Any, server: Any, line: SlowLine) -> None:
    host, _, room = server.match()
    first, again = [], []
    for _ in range(RUNS):
        with browser.new_context(viewport={"width": 390, "height": 664}) as context:
            context.add_cookies([{"name": "jaipur", "value": host.token, "url": line.url}])
            context.add_init_script(_NOTE_WHEN_USABLE)
            page = context.new_page()
            first.append(_usable_after(page, f"{line.url}/r/{room}"))
            first_bytes = line.settle()
            again.append(_usable_after(page, f"{line.url}/r/{room}"))
            repeat_bytes = line.settle()
    for name, times, weight in (("first visit", first, first_bytes), ("repeat visit", again, repeat_bytes)):
        spread = f"{min(times):.2f} to {max(times):.2f}"
        print(f"{name} to a table: {weight}; usable after {statistics.median(times):.2f} s ({spread})")

    with browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{line.url}/r/{host.open_room()}")
        page.get_by_role("button", name="Join").click()
        page.locator(".tools button").first.wait_for(state="attached")
        print(f"invitation, joining and the table: {line.settle()}")

    with browser.new_context() as context:
        context.new_page().goto(line.url)
        print(f"first visit to the home page: {line.settle()}")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        line = SlowLine(server.port)
        with chromium() as browser:
            measure(browser, server, line)


if __name__ == "__main__":
    main()

"""Running the application under uvicorn, with the bounds that its defaults lack."""

import os
import socket
import tempfile
from typing import Final

import uvicorn
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from uvicorn.supervisors import Multiprocess

from app import limits
from app.logs import log_config
from app.settings import Settings

APPLICATION: Final = "app.web.application:create_app"
_SLICE_BYTES: Final = 4096
_MOST_QUEUED_FRAMES: Final = 2500


class BoundedSocket(WebSocketsSansIOProtocol):
    def data_received(self, data: bytes) -> None:
        # One read can inflate to thousands of frames, and pings are answered whether or not the peer reads.
        for start in range(0, len(data), _SLICE_BYTES):
            if self.transport.is_closing():
                return
            queued = self.queue.qsize() + len(self.frames)
            if queued > _MOST_QUEUED_FRAMES or self.transport.get_write_buffer_size() > limits.UNREAD_BYTES:
                self.transport.abort()
                return
            super().data_received(data[start : start + _SLICE_BYTES])

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self.transport.abort()  # closing would wait for a peer that is not reading


def run(settings: Settings, listener: socket.socket, workers: int, application: str = APPLICATION) -> None:
    """Serve until a signal ends it."""
    config = uvicorn.Config(
        application,
        factory=True,
        workers=workers,
        lifespan="on",
        ws=BoundedSocket,
        ws_max_size=limits.FRAME_BYTES,
        forwarded_allow_ips=settings.trusted_proxies,
        server_header=False,
        access_log=False,
        log_config=log_config(settings.log_level),
        log_level="warning",
        timeout_keep_alive=30,
        timeout_graceful_shutdown=2,
        timeout_worker_healthcheck=20,
    )
    if workers == 1:
        uvicorn.Server(config).run([listener])
        return
    with tempfile.TemporaryDirectory(prefix="jaipur-metrics-") as shared:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared
        Multiprocess(config, [listener]).run()

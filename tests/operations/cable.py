"""A loopback proxy between a server and PostgreSQL, which a test can cut."""

import socket
import threading
from contextlib import suppress

_READY_AND_IDLE = b"Z\0\0\0\5I"
"""How PostgreSQL ends its answer to a statement that leaves no transaction open."""


class Cable:
    """Use it in a `with`."""

    def __init__(self, port):
        self._target, self._peers = port, set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.plugged = True
        self.lose_answer_to = None
        """The next transaction with these bytes in it commits, and its connection is cut before the answer."""

    def __enter__(self):
        self._start(self._accept)
        return self

    def __exit__(self, *_):
        self.unplug()
        _hang_up(self._listener)
        self._listener.close()

    def unplug(self):
        self.plugged = False
        for peer in list(self._peers):
            _hang_up(peer)

    def _start(self, work, *arguments):
        threading.Thread(target=work, args=arguments, daemon=True).start()

    def _accept(self):
        with suppress(OSError):
            while True:
                self._start(self._connect, self._listener.accept()[0])

    def _connect(self, client):
        with suppress(OSError), client, socket.create_connection(("127.0.0.1", self._target)) as database:
            self._peers.add(client)
            doomed = threading.Event()
            self._start(self._answers, database, client, doomed)
            try:
                while self.plugged and (data := client.recv(65_536)):
                    if self.lose_answer_to and self.lose_answer_to in data:
                        self.lose_answer_to = None
                        doomed.set()
                    database.sendall(data)
            finally:
                self._peers.discard(client)
                _hang_up(database)

    def _answers(self, database, client, doomed):
        with suppress(OSError):
            while (data := database.recv(65_536)) and not (doomed.is_set() and _READY_AND_IDLE in data):
                client.sendall(data)
        _hang_up(client)


def _hang_up(peer):
    with suppress(OSError):
        peer.shutdown(socket.SHUT_RDWR)

"""The host's port: private or shared, and who gets as far as a WebSocket."""

import asyncio
import logging
import os
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress

from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.http11 import Request, Response

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.net import guard
from luckyqt.bingo.net.addresses import network_addresses
from luckyqt.bingo.net.protocol import VERSION, VERSION_HEADER
from luckyqt.language import tr

LOOPBACK, EVERY_INTERFACE = "127.0.0.1", "0.0.0.0"
_SECONDS_TO_CLOSE = 1
_CALLERS_WAITING, _CALLERS_AT_A_TIME = 4_096, 8
# A stranger's broken handshake is no news to the host.
_QUIET = logging.Logger("bingo", logging.CRITICAL)


class Port:
    def __init__(
        self,
        admit: Callable[[ServerConnection, Request], Response | None],
        attend: Callable[[ServerConnection], Awaitable[None]],
    ) -> None:
        self._admit, self._attend = admit, attend
        self.servers: list[Server] = []
        """The last one listens. Those before it still have their connections."""
        self.number = 0
        self.addresses = [LOOPBACK]

    async def open(self, number: int, share: bool) -> None:
        if self.servers:
            self.servers[-1].server.close()
        try:
            await _check_is_free(LOOPBACK if share else EVERY_INTERFACE, number)
            listener = socket.create_server((EVERY_INTERFACE if share else LOOPBACK, number))
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno else error
            raise BingoError(
                tr(
                    "Cannot host on port {port}: {cause}. Is a game already open?",
                    port=number,
                    cause=cause,
                )
            ) from error
        self.servers.append(await self._serve_on(listener))
        # asyncio has one number for both. Taking a crowd in all at once would hold a ball up.
        listener.listen(_CALLERS_WAITING)
        self.number = listener.getsockname()[1]
        self.addresses = (network_addresses() if share else []) or [LOOPBACK]

    async def _serve_on(self, listener: socket.socket) -> Server:
        return await serve(
            self._attend,
            sock=listener,
            backlog=_CALLERS_AT_A_TIME,
            create_connection=guard.GuardedConnection,
            process_request=self._admit,
            process_response=_name_the_version,
            server_header=None,
            compression=None,
            max_size=guard.LARGEST_MESSAGE_BYTES,
            open_timeout=guard.SECONDS_TO_SAY_HELLO,
            ping_interval=guard.SECONDS_BETWEEN_PINGS,
            ping_timeout=guard.SECONDS_TO_ANSWER_A_PING,
            close_timeout=_SECONDS_TO_CLOSE,
            logger=_QUIET,
        )

    async def close(self) -> None:
        for server in self.servers:
            server.close()
        # A connection that never finishes its handshake must not hold the program open.
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * _SECONDS_TO_CLOSE):
                await asyncio.gather(*(server.wait_closed() for server in self.servers))


def _name_the_version(connection: ServerConnection, request: Request, response: Response) -> None:
    response.headers[VERSION_HEADER] = str(VERSION)


async def _check_is_free(address: str, port: int) -> None:
    """Windows and macOS let a shared host and a private one have the same port."""
    if port:
        # It is bound and never listens, so nobody can connect.
        loop = asyncio.get_running_loop()
        (await loop.create_server(asyncio.Protocol, address, port, start_serving=False)).close()

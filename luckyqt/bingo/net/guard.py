"""The limits that keep one connection from spoiling the game for the rest."""

import time
from ipaddress import ip_address
from typing import Any

from websockets.asyncio.server import ServerConnection

LARGEST_MESSAGE_BYTES = 2_048
SECONDS_TO_SAY_HELLO = 10.0
SECONDS_BETWEEN_PINGS = 10.0
SECONDS_TO_ANSWER_A_PING = 10.0
MAX_UNREAD_BYTES = 256 * 1_024
SPARE_CONNECTIONS = 100
MESSAGE_BURST, MESSAGES_A_SECOND = 20, 5
BYTE_BURST, BYTES_A_SECOND = 64 * 1_024, 8 * 1_024


class Allowance:
    """A token bucket."""

    def __init__(self, burst: int, each_second: int) -> None:
        self._burst, self._each_second = burst, each_second
        self._left, self._counted_at = float(burst), time.perf_counter()

    def spend(self, amount: int) -> bool:
        now = time.perf_counter()
        earned = (now - self._counted_at) * self._each_second
        self._left, self._counted_at = min(self._burst, self._left + earned) - amount, now
        return self._left >= 0


class GuardedConnection(ServerConnection):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.messages = Allowance(MESSAGE_BURST, MESSAGES_A_SECOND)
        self._bytes = Allowance(BYTE_BURST, BYTES_A_SECOND)
        self.version = 1

    @property
    def outside_address(self) -> str:
        """Empty for a client on this computer."""
        address = self.remote_address[0] if self.remote_address else "0.0.0.0"
        return "" if ip_address(address).is_loopback else address

    def data_received(self, data: bytes) -> None:
        # Counted here, as a flood of pings or of empty fragments never makes a message.
        if self._bytes.spend(len(data)):
            super().data_received(data)
            self.drop_if_not_reading()
        else:
            self.transport.abort()

    def drop_if_not_reading(self) -> None:
        if self.transport.get_write_buffer_size() > MAX_UNREAD_BYTES:
            self.transport.abort()

"""The host as a browser meets it: which web pages may connect, and the page for phones."""

from collections.abc import Collection
from http import HTTPStatus
from ipaddress import ip_address

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from luckyqt.bingo.web.site import CONTENT_SECURITY_POLICY, file_at, guests_language
from luckyqt.language import speaking, tr


def answer_a_browser(
    connection: ServerConnection, request: Request, origins: Collection[str]
) -> Response | None:
    """None lets the WebSocket's handshake go on."""
    wants_a_socket, given = "Upgrade" in request.headers, set(request.headers.get_all("Origin"))
    if wants_a_socket and given <= set(origins):
        return None  # Not a browser, which may know the host by any name, or a trusted site.
    # From the socket, as another site can point its own name at this computer.
    own = _own_names(*connection.local_address[:2])
    if not given <= {*(f"http://{name}" for name in own), *origins}:
        return connection.respond(HTTPStatus.FORBIDDEN, "Other web pages may not connect.\n")
    hosts = request.headers.get_all("Host")
    if len(hosts) != 1 or hosts[0] not in own | {o.partition("://")[2] for o in origins}:
        with speaking(_language_of(request)):
            advice = tr("Use the address on the host’s screen.")
        return connection.respond(HTTPStatus.FORBIDDEN, advice + "\n")
    return None if wants_a_socket else _file(connection, request, hosts[0])


def _language_of(request: Request) -> str:
    return guests_language(",".join(request.headers.get_all("Accept-Language")))


def _own_names(address: str, port: int) -> set[str]:
    names = {address, "localhost"} if ip_address(address).is_loopback else {address}
    return {f"{name}:{port}" for name in names} | (names if port == 80 else set())


def _file(connection: ServerConnection, request: Request, host: str) -> Response:
    file = file_at(request.path.partition("?")[0], _language_of(request))
    if file is None:
        return connection.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
    headers = {
        "Content-Type": file.content_type,
        "Content-Length": str(len(file.body)),
        "Content-Security-Policy": CONTENT_SECURITY_POLICY.replace("{host}", host),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Vary": "Accept-Language",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), file.body)

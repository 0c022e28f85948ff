"""Checking the Host and Origin headers, so that other websites cannot reach the server."""

from __future__ import annotations

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

_LOCAL_NAMES = ("localhost", "127.0.0.1")
_LOOPBACK_FOR_WILDCARD = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
"""The loopback address to use for each wildcard (all interfaces) address."""
_DEFAULT_PORTS = {"http": 80, "https": 443}


def host_and_port(url: str) -> tuple[str, int] | None:
    """Return the host and port of an HTTP or HTTPS URL, or None if it is not a valid one."""
    try:
        parts = urlsplit(url)
        return (parts.hostname, parts.port or _DEFAULT_PORTS[parts.scheme]) if parts.hostname else None
    except (ValueError, KeyError):
        return None


@dataclass(frozen=True)
class AccessPolicy:
    """The host names and page origins that the server accepts."""

    host: str
    public_url: str | None = None

    @property
    def loopback(self) -> bool:
        """Return True if the server listens only on a loopback address."""
        try:
            return self.host == "localhost" or ip_address(self.host).is_loopback
        except ValueError:
            return False

    @property
    def open_to_others(self) -> bool:
        """Return True if other machines can reach the server, directly or through a public URL."""
        return not self.loopback or self.public_url is not None

    @property
    def listens_everywhere(self) -> bool:
        """Return True if the server listens on all interfaces."""
        return self.host in _LOOPBACK_FOR_WILDCARD

    def address(self, port: int) -> str:
        """Return the URL at which the server can be reached from this machine."""
        host = _LOOPBACK_FOR_WILDCARD.get(self.host, self.host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def admits_host(self, header: str) -> bool:
        """Return True if a request with this Host header is allowed.

        A loopback server accepts only its own names. Otherwise another site could reach it by pointing its
        own domain name at the loopback address (DNS rebinding).
        """
        site = host_and_port(f"http://{header}")
        public = host_and_port(self.public_url or "")
        names = {*_LOCAL_NAMES, self.host, public[0] if public else self.host}
        return not self.loopback or (site is not None and site[0] in names)

    def admits_origin(self, origin: str | None, host_header: str, port: int) -> bool:
        """Return True if a WebSocket with this Origin header is allowed.

        Browsers always send the origin of the page, so a request without one does not come from a web page.
        """
        if origin is None:
            return True
        allowed = {host_and_port(f"http://{host_header}"), host_and_port(self.public_url or "")}
        allowed |= {(name, port) for name in _LOCAL_NAMES}
        return host_and_port(origin) in allowed - {None}

"""Who gets in: the server's own names, and the requests that come from elsewhere."""

from __future__ import annotations

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

_LOCAL_NAMES = ("localhost", "127.0.0.1")
_LOOPBACK_OF_ALL = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}
_USUAL_PORTS = {"http": 80, "https": 443}


def site_of(url: str) -> tuple[str, int] | None:
    """The host and port of a web address. None if it is no such thing."""
    try:
        parts = urlsplit(url)
        return (parts.hostname, parts.port or _USUAL_PORTS[parts.scheme]) if parts.hostname else None
    except (ValueError, KeyError):
        return None


@dataclass(frozen=True)
class AccessPolicy:
    """The host names and page origins that the server accepts."""

    host: str
    public_url: str | None = None

    @property
    def loopback(self) -> bool:
        try:
            return self.host == "localhost" or ip_address(self.host).is_loopback
        except ValueError:
            return False

    @property
    def open_to_others(self) -> bool:
        return not self.loopback or self.public_url is not None

    @property
    def listens_everywhere(self) -> bool:
        return self.host in _LOOPBACK_OF_ALL

    def address(self, port: int) -> str:
        """Return the address at which this machine reaches the server."""
        host = _LOOPBACK_OF_ALL.get(self.host, self.host)
        return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"

    def admits_host(self, header: str) -> bool:
        """A foreign name that leads to loopback is another site's way into this machine."""
        site = site_of(f"http://{header}")
        public = site_of(self.public_url or "")
        names = {*_LOCAL_NAMES, self.host, public[0] if public else self.host}
        return not self.loopback or (site is not None and site[0] in names)

    def admits_origin(self, origin: str | None, host_header: str, port: int) -> bool:
        """A browser names the page that opens a socket. Without a name, it is no page at all."""
        if origin is None:
            return True
        own = {site_of(f"http://{host_header}"), site_of(self.public_url or "")}
        own |= {(name, port) for name in _LOCAL_NAMES}
        return site_of(origin) in own - {None}

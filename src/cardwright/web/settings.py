"""How this server was started."""

from dataclasses import dataclass
from ipaddress import ip_address
from pathlib import Path

from cardwright.remedies import How
from cardwright.web.keys import HostKey


@dataclass(frozen=True)
class Settings:
    data: Path
    how: How  # to apply a remedy that no page can, in the terms of whatever started the server
    host_key: HostKey
    host: str = "127.0.0.1"
    port: int = 0
    url: str = ""  # where players reach the server, if something stands in front of it; ends in "/"

    @property
    def private(self) -> bool:
        """Whether only this computer can reach the server."""
        return is_loopback(self.host) and not self.url

    @property
    def everywhere(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    @property
    def own_url(self) -> str:
        """The address for a browser on this computer."""
        return url_of("127.0.0.1" if self.everywhere else self.host, self.port)

    def with_key(self, url: str) -> str:
        return f"{url}#host={self.host_key.secret}"


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"

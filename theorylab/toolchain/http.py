"""The one way in which theorylab itself downloads anything. npm and pip fetch their own."""

import time
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from theorylab.model.frozen import frozen
from theorylab.toolchain.packages import PATIENCE_SECONDS

if TYPE_CHECKING:
    from urllib3 import PoolManager

TRIES = 3
# How long an unreachable server is skipped, so that not every lesson waits for it to time out.
SECONDS_BEFORE_RETRY = 30
_unreachable: dict[str, tuple[float, str]] = {}


class DownloadError(Exception):
    """A download failed. The message gives only the reason, without the URL."""


@frozen
class Download:
    content: bytes
    media_type: str


def download(address: str, largest: int) -> Download:
    # Slow to import, and not needed when the cache is warm.
    from urllib3.exceptions import HTTPError, ProtocolError, ReadTimeoutError, ResponseError

    server = "/".join(address.split("/")[:3])
    since, reason = _unreachable.get(server, (-SECONDS_BEFORE_RETRY, ""))
    if time.monotonic() - since < SECONDS_BEFORE_RETRY:
        raise DownloadError(reason)
    for _ in range(TRIES):
        try:
            return _get(address, largest)
        except (ProtocolError, ReadTimeoutError):  # urllib3 retries only until a body begins.
            reason = "the connection broke off"
        except (HTTPError, ValueError) as error:
            reason = str(getattr(error, "reason", None) or error).rpartition(">: ")[2]
            # A server that redirects one address in a circle may well serve the others.
            if not isinstance(getattr(error, "reason", None), ResponseError):
                _unreachable[server] = time.monotonic(), reason
            break
    raise DownloadError(reason)


def _get(address: str, largest: int) -> Download:
    from urllib.request import getproxies, proxy_bypass

    parts = urlsplit(address)
    proxy = "" if proxy_bypass(parts.netloc) else getproxies().get(parts.scheme, "")
    with _pool(proxy).request("GET", address, preload_content=False) as response:
        if response.status != 200:
            raise DownloadError(f"HTTP status {response.status}")
        content = bytearray()
        while piece := response.read(2**20):
            content += piece
            if len(content) > largest:
                raise DownloadError(f"it is larger than the limit of {largest // 10**6} MB")
        return Download(bytes(content), response.headers.get("Content-Type", ""))


@cache
def _pool(proxy: str) -> "PoolManager":
    import ssl
    from urllib.parse import unquote

    import truststore
    import urllib3

    busy = (429, 500, 502, 503, 504)
    retries = urllib3.Retry(
        total=None,
        connect=1,
        read=1,
        other=0,
        redirect=10,
        status=TRIES - 1,
        status_forcelist=busy,
        backoff_factor=0.5,
        raise_on_status=False,
        respect_retry_after_header=False,
    )
    manager: Callable[..., PoolManager] = urllib3.PoolManager
    if proxy:
        address = urllib3.util.parse_url(proxy if "://" in proxy else f"http://{proxy}")
        login = urllib3.make_headers(proxy_basic_auth=address.auth and unquote(address.auth))
        manager = partial(urllib3.ProxyManager, address.url, proxy_headers=login)
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return manager(timeout=PATIENCE_SECONDS, retries=retries, ssl_context=certificates)

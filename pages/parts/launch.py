"""Starting the app, and refusing to serve others without sign-in."""

import socket
import threading
import time
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

from core import settings
from core.assets import ASSETS
from core.files.content import decode
from core.text import InputError

USUAL_PORT = 8501
_LOOPBACK = "127.0.0.1"


def serve(port: int | None, opens_browser: bool, host: str | None = None) -> None:
    from streamlit.web import cli as streamlit

    options = ["--server.address", host] if host else []
    secrets = settings.home() / "secrets.toml"
    if secrets.exists():
        options += ["--secrets.files", str(secrets)]
        for name in filter(None, (_LOOPBACK, "localhost", _public_host(secrets))):
            options += ["--server.allowedHosts", name]
    else:
        _refuse_open_door(host or _LOOPBACK)
    if port is None:
        port = next((p for p in range(USUAL_PORT, USUAL_PORT + 100) if not _answers(p)), USUAL_PORT)
    if not 0 < port < 65536 or _answers(port):
        raise InputError(f"port {port} is not available; choose another with --port")
    if opens_browser:
        threading.Thread(target=_open_browser, args=(port,), daemon=True).start()
    # The same path as `streamlit run app.py`, so .streamlit/config.toml governs both.
    command = ["run", str(ASSETS.parent / "app.py"), "--server.port", str(port), *options]
    streamlit.main(command, prog_name="streamlit", standalone_mode=False)


@asynccontextmanager
async def lifespan(_app: object) -> AsyncIterator[None]:
    """Runs however the app was started."""
    import streamlit as st

    from .sign_in import is_configured

    if not is_configured():
        _refuse_open_door(st.get_option("server.address") or "every address")
    yield


def _refuse_open_door(address: str) -> None:
    if address not in (_LOOPBACK, "localhost", "::1"):
        raise InputError(
            f"serving on {address} needs sign-in: put [auth] in {settings.home() / 'secrets.toml'}"
        )


def _public_host(secrets: Path) -> str | None:
    try:
        address = tomllib.loads(decode(secrets.read_bytes()))["auth"]["redirect_uri"]
    except (ValueError, KeyError) as error:
        raise InputError(f"{secrets} needs an [auth] section with redirect_uri: {error}") from error
    return urlsplit(str(address)).hostname


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0


def _open_browser(port: int) -> None:
    while not _answers(port):
        time.sleep(0.1)
    webbrowser.open(f"http://{_LOOPBACK}:{port}")

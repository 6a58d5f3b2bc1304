"""Starting the app from the command."""

import socket
import threading
import time
import webbrowser

from core.assets import ASSETS
from core.text import InputError

USUAL_PORT = 8501
_LOOPBACK = "127.0.0.1"


def serve(port: int | None, opens_browser: bool) -> None:
    from streamlit.web import cli as streamlit

    if port is None:
        port = next((p for p in range(USUAL_PORT, USUAL_PORT + 100) if not _answers(p)), USUAL_PORT)
    if not 0 < port < 65536 or _answers(port):
        raise InputError(f"port {port} is not available; choose another with --port")
    if opens_browser:
        threading.Thread(target=_open_browser, args=(port,), daemon=True).start()
    # The same path as `streamlit run app.py`, so .streamlit/config.toml governs both.
    command = ["run", str(ASSETS.parent / "app.py"), "--server.port", str(port)]
    streamlit.main(command, prog_name="streamlit", standalone_mode=False)


def _answers(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((_LOOPBACK, port)) == 0


def _open_browser(port: int) -> None:
    while not _answers(port):
        time.sleep(0.1)
    webbrowser.open(f"http://{_LOOPBACK}:{port}")

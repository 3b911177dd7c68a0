"""Neither the browser nor the server contacts an outside host."""

import sys
from urllib.parse import urlsplit

import psutil

from occamlab.pages import COURSE
from tests.browser.driving import free_port, running

# Runs the command under a hook that notes every lookup and connection, and stops those that leave loopback.
WATCHED = """
import runpy, sys
log = open(sys.argv.pop(1), "w", buffering=1)

def watch(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.bind"):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    print(host, file=log)
    if host not in ("127.0.0.1", "::1", "localhost"):
        raise OSError("outside host")

sys.addaudithook(watch)
runpy.run_path("cli.py", run_name="__main__")
"""


def test_ordinary_use_stays_on_loopback(new_tab, tmp_path):
    port, log = free_port(), tmp_path / "hosts"
    url = f"http://127.0.0.1:{port}/"
    with running([sys.executable, "-c", WATCHED, log, "--no-browser", f"--port={port}"], url) as server:
        tab, asked = new_tab(url), []
        tab.context.on("request", lambda request: asked.append(request.url))
        tab.page.on("websocket", lambda socket: asked.append(socket.url))
        tab.open("")
        for page in reversed(COURSE.pages):
            tab.go(page)
        tab.go("fit").type("noise", 0.5).control("lang").click()
        tab.shows("lang=zh")
        listening = [c.laddr.ip for c in psutil.Process(server.pid).net_connections() if c.status == "LISTEN"]
    assert listening == ["127.0.0.1"]
    fetched = [urlsplit(each) for each in asked if not each.startswith(("data:", "blob:"))]
    assert {each.netloc for each in fetched} == {f"127.0.0.1:{port}"}, fetched
    assert {"127.0.0.1"} <= set(log.read_text().split()) <= {"127.0.0.1", "::1", "localhost"}

"""Two replicas behind real nginx, with the configuration of docs/nginx.conf."""

import json
import shutil
import subprocess
import sys
from contextlib import ExitStack
from urllib.request import ProxyHandler, build_opener

import numpy as np
import psutil
import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from occamlab.ui.hosts.streamlit.rooms import code_of
from occamlab.ui.lab.text import texts
from occamlab.ui.tables.limits import LIMITS
from tests.browser.driving import PATIENCE_MS, ROOT, free_port, running

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

# One process, so that stopping it leaves no worker behind, and every file in the test's folder.
MAIN = """
daemon off; master_process off; pid nginx.pid; events {}
http {
    access_log off; include occamlab.conf;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
}
"""
LINE = b"x,y\n" + b"".join(b"%d,%d\n" % (x, 2 * x + x % 3) for x in range(40))


class Site:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.replicas = {}
        ports, front = [free_port(), free_port()], free_port()
        for port in ports:
            self.start(port)
        shipped = (ROOT / "docs" / "nginx.conf").read_text(encoding="utf-8")
        for old, port in zip(
            ("listen 80;", "server 127.0.0.1:8501;", "server 127.0.0.1:8502;"), (front, *ports), strict=True
        ):
            assert shipped.count(old) == 1
            shipped = shipped.replace(old, f"{old.split()[0]} 127.0.0.1:{port};")
        (folder / "occamlab.conf").write_text(shipped, encoding="utf-8")
        (folder / "nginx.conf").write_text(MAIN)
        self.url = f"http://127.0.0.1:{front}/"
        command = [NGINX, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
        stack.enter_context(running(command, f"{self.url}_stcore/health"))

    def start(self, port):
        command = [sys.executable, "cli.py", "--no-browser", "--port", str(port)]
        health = f"http://127.0.0.1:{port}/_stcore/health"
        self.replicas[port] = self.stack.enter_context(running(command, health, stderr=subprocess.DEVNULL))

    def in_use(self):
        """The ports of the replicas that hold a connection."""
        return [
            port
            for port, process in self.replicas.items()
            if any(
                each.status == psutil.CONN_ESTABLISHED
                for each in psutil.Process(process.pid).net_connections()
            )
        ]

    def stop(self, port):
        process = self.replicas.pop(port)
        process.kill()
        process.wait()


@pytest.fixture
def site(tmp_path):
    with ExitStack() as stack:
        yield Site(tmp_path, stack)


def upload(tab, folder, content):
    (file := folder / "line.csv").write_bytes(content)
    tab.page.locator(".sheet [data-upload]").set_input_files(file)


def wait_for_rows(tab, rows):
    expect(tab.page.locator("[data-readout=rows]")).to_have_attribute(
        "data-value", str(rows), timeout=PATIENCE_MS
    )


def wait_for_live_channel(tab, other_than=None):
    """Returns the visitor's token. Only the replica that gave it answers it on the live channel."""
    tab.page.wait_for_function(
        """old => { const { host } = document.querySelector('.occam').stage;
                    return host.token !== old && host.channel.live }""",
        arg=other_than,
    )
    return tab.stage("stage => stage.host.token")


def test_a_visitor_whose_replica_stops_goes_on_with_the_other(site, new_tab):
    tab = new_tab(site.url).open("fit?n=40&seed=3")
    tab.type("degree", 7)
    tab.page.wait_for_url("**degree=7*")
    error, token = tab.readout("train_mse"), wait_for_live_channel(tab)
    [first] = site.in_use()

    x, y = tab.grip(tab.control("noise"))
    site.stop(first)
    tab.page.mouse.move(x + 30, y, steps=3)
    noise = tab.control("noise").input_value()
    tab.page.mouse.up()

    wait_for_live_channel(tab, other_than=token)
    tab.page.wait_for_url(f"**noise={noise}*")
    assert noise != "0.3"
    assert tab.shows(f"noise={noise}").page.url.endswith(f"degree=7&n=40&noise={noise}&seed=3&lang=en")
    assert tab.type("noise", 0.3).readout("train_mse") == error
    assert site.in_use() == list(site.replicas)


def test_an_uploaded_file_is_asked_for_again_and_the_settings_stay(site, new_tab):
    tab = new_tab(site.url).open("fit?degree=1")
    upload(tab, site.folder, LINE)
    wait_for_rows(tab, 40)
    tab.page.wait_for_url("**dataset=own*")
    [first] = site.in_use()

    site.stop(first)
    expect(tab.page.locator(".occam .refusal")).to_have_text(
        texts("en", "fit")("refusal.no_table"), timeout=PATIENCE_MS
    )

    upload(tab, site.folder, LINE)
    wait_for_rows(tab, 40)
    x, y = np.loadtxt(LINE.splitlines()[1:], delimiter=",").T
    assert tab.readout("train_mse") == pytest.approx(np.polyfit(x, y, 1, full=True)[1][0] / 40)


def test_cookies_spread_visitors_and_keep_each_on_one_replica(site):
    def new_cookie():
        with build_opener(ProxyHandler({})).open(site.url) as response:
            return response.headers["Set-Cookie"].partition(";")[0]

    def replicas_reached(cookies):
        live = f"{site.url.replace('http', 'ws')}_occam/live"
        with ExitStack() as sockets:
            for cookie in cookies:
                sockets.enter_context(connect(live, proxy=None, additional_headers={"Cookie": cookie}))
            return len(site.in_use())

    assert replicas_reached([new_cookie()] * 30) == 1
    assert replicas_reached([new_cookie() for _ in range(30)]) == 2


def test_every_visitor_finds_a_room_whichever_replica_they_are_on(site):
    secret = "the lecturer's secret"

    def say(**message):
        """With no cookie, so as a new visitor each time."""
        body = json.dumps({"lang": "en", **message}).encode()
        with build_opener(ProxyHandler({})).open(f"{site.url}_occam/room/{code_of(secret)}", body) as reply:
            return json.load(reply)

    epoch = say(do="show", secret=secret, showing=None, held={})["epoch"]
    assert {say(do="watch", voter=str(n), seen=None)["version"][0] for n in range(30)} == {epoch}


def test_nginx_lets_through_a_file_of_the_largest_size(site, new_tab):
    tab = new_tab(site.url).open("fit")
    # Except on Windows, Streamlit's uploader counts a megabyte as a million bytes.
    with tab.page.expect_response(lambda response: response.request.method == "PUT") as sent:
        upload(tab, site.folder, b"\n" * LIMITS["megabytes"] * 10**6)
    assert sent.value.ok

"""Firefox and WebKit as Debian builds them, behind one small interface."""

import json
import os
import shutil
import subprocess
import tempfile
from base64 import b64decode
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.webkitgtk.options import Options
from websockets.sync.client import connect

from tests.browser.driving import LAPTOP, PATIENCE_MS, free_port, running

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


# Debian has no geckodriver, and Firefox speaks WebDriver BiDi by itself.
class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]
        self._ask(
            "browsingContext.setViewport",
            context=self._tab,
            viewport={"width": LAPTOP[0], "height": LAPTOP[1]},
        )

    def _ask(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._socket.recv(3 * PATIENCE_MS / 1000))
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="interactive")

    def reload(self):
        self._ask("browsingContext.reload", context=self._tab, wait="interactive")

    def run(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        found = self._ask(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False
        )
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    def drag(self, x, y, dx):
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerMove", "x": x + dx, "y": y, "duration": 50},
            {"type": "pointerUp", "button": 0},
        ]
        self._ask(
            "input.performActions",
            context=self._tab,
            actions=[{"type": "pointer", "id": "hand", "actions": steps}],
        )

    def screenshot(self, path):
        Path(path).write_bytes(
            b64decode(self._ask("browsingContext.captureScreenshot", context=self._tab)["data"])
        )


class WebKit:
    def __init__(self, driver):
        self.open, self.screenshot, self._driver = driver.get, driver.save_screenshot, driver
        self.reload = driver.refresh

    def run(self, expression):
        return self._driver.execute_script(f"return {expression}")

    def drag(self, x, y, dx):
        actions = webdriver.ActionChains(self._driver, duration=50)
        actions.w3c_actions.pointer_action.move_to_location(x, y).pointer_down().move_by(dx, 0).pointer_up()
        actions.perform()


@contextmanager
def firefox():
    address = f"127.0.0.1:{(port := free_port())}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        # With no DNS it can call none of its own services.
        Path(profile, "user.js").write_text('user_pref("network.dns.disabled", true);')
        command = [
            FIREFOX,
            "--headless",
            "--no-remote",
            "--profile",
            profile,
            f"--remote-debugging-port={port}",
        ]
        with (
            running(command, f"http://{address}/", stderr=subprocess.DEVNULL),
            connect(f"ws://{address}/session", proxy=None, max_size=None, open_timeout=60) as socket,
        ):
            yield Firefox(socket)


@contextmanager
def _screen():
    """WebKitGTK has no headless mode."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    url = f"http://127.0.0.1:{(port := free_port())}"
    command = [WEBKIT, "--host=127.0.0.1", f"--port={port}"]
    with (
        _screen() as display,
        running(command, f"{url}/status", env=os.environ | {"DISPLAY": display}, stderr=subprocess.DEVNULL),
        webdriver.Remote(url, options=Options()) as driver,
    ):
        driver.set_window_size(LAPTOP[0], LAPTOP[1] + 40)
        yield WebKit(driver)

"""WebKitGTK, the engine of every iPhone's browsers, on an X screen of its own.

Its driver can hang, so every call has a time limit, and nothing waits for it at the end.
"""

import os
import socket
import subprocess
import time
from contextlib import ExitStack, suppress

import psutil
from PIL import ImageGrab
from selenium.common.exceptions import JavascriptException, NoSuchFrameException, TimeoutException
from selenium.webdriver import Remote, WebKitGTKOptions
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.support.in_page import IDLE
from tests.support.relay import Relay
from tests.support.server import free_port

PATIENCE = 60
SIZE = (360, 640)
GTK = {
    # Or the toolbar would keep the window wider than a phone.
    "gtk.css": "* { min-width: 0; padding-left: 0; padding-right: 0; }",
    "settings.ini": "[Settings]\ngtk-enable-animations = false\n",
}
# The driver reads no console. A script that fails as it loads leaves a page that no tap works on.
WATCH = """window.onerror = window.onunhandledrejection = (fault) => {
  sessionStorage.faults = `${sessionStorage.faults ?? ""}${fault.reason ?? fault}; `;
};"""
AIM = """(what) => {
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const name = (each) => (each.getAttribute("aria-label") ?? each.textContent).trim();
  const found = "#.[".includes(what[0]) ? [...document.querySelectorAll(what)]
    : [...scope.querySelectorAll("a, button, [role=button]")].filter((e) => name(e) === what);
  const target = found.find((each) => each.getBoundingClientRect().width);
  if (!target || target.matches("[aria-disabled], :disabled")) return null;
  // A play screen must have it in view by itself.
  if (!target.closest(".frame main")) target.scrollIntoView({ block: "nearest" });
  const box = target.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  const last = JSON.parse(sessionStorage["last tap"] ?? "{}");
  const guarded = Date.now() - last.time < 420 && last.x !== undefined && (
    Math.hypot(x - last.x, y - last.y) < 30
    || target.contains(document.elementFromPoint(last.x, last.y)));
  // This hears of a tap only if the guard has let it through.
  window.missed = true;
  document.addEventListener("click", (window.heard ??= () => (window.missed = false)), true);
  return !guarded && target.contains(document.elementFromPoint(x, y)) && [x, y];
}"""


def until(answer, otherwise):
    """The first answer that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (found := answer()):
        assert time.monotonic() < deadline, otherwise()
        time.sleep(0.02)
    return found


class Socks(Relay):
    """A proxy that leads every name to the server. So `table.test` is found, and nothing else."""

    def _pump(self, source, sink):
        with suppress(OSError, IndexError):
            if source.getpeername() != self._target:
                source.recv(source.recv(2, socket.MSG_WAITALL)[1], socket.MSG_WAITALL)
                source.sendall(b"\x05\x00")
                source.recv(512)
                source.sendall(b"\x05\x00\x00\x01" + bytes(6))
            super()._pump(source, sink)


def end(process):
    """With all that it has started."""
    with suppress(psutil.NoSuchProcess):
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                child.kill()
    # Xvfb clears its socket away only if it is asked to go.
    process.terminate()
    with suppress(subprocess.TimeoutExpired):
        process.wait(5)
    process.kill()
    process.wait()


class WebKit:
    def __init__(self, path, server, folder):
        self.server, self._path, self._folder = server, path, folder
        self._log = folder / "webkit.log"

    def __enter__(self):
        with ExitStack() as self._ending:
            self._start_screen()
            self._start_browser(self._start_driver())
            self._ending = self._ending.pop_all()
        return self

    def __exit__(self, *_):
        self._ending.close()

    def _spawn(self, *command, **more):
        with self._log.open("ab") as log:
            process = subprocess.Popen(command, stdout=log, stderr=log, **more)
        self._ending.callback(end, process)

    def _start_screen(self):
        number = self._folder / "display"
        with number.open("w") as file:
            told = ["-displayfd", str(file.fileno()), "-nolisten", "tcp", "-noreset"]
            self._spawn("Xvfb", *told, "-screen", "0", "900x900x24", pass_fds=[file.fileno()])
        until(lambda: number.read_text().endswith("\n"), self._log.read_text)
        self._display = f":{number.read_text().strip()}"

    def _start_driver(self):
        (self._folder / "gtk-3.0").mkdir()
        for name, text in GTK.items():
            (self._folder / "gtk-3.0" / name).write_text(text)
        settings = {
            **dict.fromkeys(("HOME", "XDG_CONFIG_HOME"), str(self._folder)),
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "DISPLAY": self._display,
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        port = free_port()
        self._spawn("WebKitWebDriver", f"--port={port}", "--host=127.0.0.1", env=settings)

        def listens():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        until(listens, self._log.read_text)
        return f"http://127.0.0.1:{port}"

    def _start_browser(self, address):
        proxy = Socks(self.server)
        self._ending.callback(proxy.close)
        options = WebKitGTKOptions()
        options.binary_location = str(self._path)
        options.add_argument("--automation")
        options.add_argument(proxy.url.replace("http://table.test", "--proxy=socks5://127.0.0.1"))
        # The driver's own wait for a page can miss one that is restored or reloads itself.
        options.page_load_strategy = "none"
        direct = Proxy({"proxyType": ProxyType.DIRECT})
        config = ClientConfig(address, proxy=direct, timeout=PATIENCE)
        self.driver = Remote(RemoteConnection(client_config=config), options=options)
        self.resize(*SIZE)

    def resize(self, width, height):
        toolbar = self.until("() => innerHeight && outerHeight - innerHeight")
        self.driver.set_window_size(width, height + toolbar)
        self.until("(...size) => `${[innerWidth, innerHeight]}` === `${size}`", width, height)

    def run(self, function, *arguments):
        return self.driver.execute_script(f"{WATCH} return ({function})(...arguments)", *arguments)

    def until(self, function, *arguments):
        def answer():
            # A page that is being left answers with an error.
            with suppress(JavascriptException, NoSuchFrameException, TimeoutException):
                return self.run(function, *arguments)

        def shown():
            self.photograph().save(picture := self._folder / f"failure-{time.time_ns()}.png")
            return f"Waited in vain for {arguments or function}. See {picture}."

        return until(answer, shown)

    def photograph(self):
        """The driver's own screenshots hang."""
        return ImageGrab.grab(xdisplay=self._display)

    def open(self, path):
        return self._leave("(address) => location.assign(address)", self.server.url + path)

    def back(self):
        return self._leave("() => history.back()")

    def _leave(self, how, *arguments):
        """And wait for a page that is newly loaded: one that was tapped on or left will not do."""
        go = f"(...all) => {{ window.missed = false; setTimeout({how}, 0, ...all) }}"
        self.run(go, *arguments)
        self.until("() => !('missed' in window) && document.readyState === 'complete'")
        return self

    def join(self, code):
        """With no seat, so that it records for everyone."""
        return self.open(f"/t/{code}").tap("No seat: watch, or record for everyone")

    def tap(self, *controls):
        """Each by a selector that begins with `#`, `.` or `[`, or else by its name."""
        for what in controls:
            # On a busy machine a tap that was well aimed may not count. A player taps again.
            assert any(self._counts(what) for _ in range(3)), f"No tap on {what} counts."
        self.until(IDLE)
        return self

    def _counts(self, what):
        spot = self.until(f"(what) => ({IDLE})() && ({AIM})(what)", what)
        finger = ActionBuilder(self.driver, duration=0)
        finger.pointer_action.move_to_location(*spot).click()
        finger.perform()
        return self.until("() => [!window.missed]")[0]

    def type(self, text):
        """Into the field that was tapped."""
        self.driver.switch_to.active_element.send_keys(text)
        return self

    def sees(self, text, within="body"):
        has = "(text, within) => document.querySelector(within)?.innerText.includes(text)"
        self.until(has, text, within)
        return self

    def faults(self):
        """The errors that scripts have thrown since this was last asked."""
        return self.until("() => [sessionStorage.faults, delete sessionStorage.faults]")[0]

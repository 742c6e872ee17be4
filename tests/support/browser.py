"""Drives headless Chromium through its DevTools pipe, with only the standard library."""
import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

FLAGS = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--disable-extensions", "--host-resolver-rules=MAP * ~NOTFOUND",
         "--enable-unsafe-swiftshader"]  # WebGL without a GPU


def find_chromium() -> str | None:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Browser:
    """One tab. `problems` gathers console messages and exceptions, and `requests` every URL."""

    def __init__(self, program: str) -> None:
        self.problems: list[str] = []
        self.requests: list[str] = []
        self._events: list[str] = []
        self._unread = b""
        self._count = 0
        self._session: dict[str, str] = {}
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        commands, self._commands = os.pipe()
        self._replies, replies = os.pipe()

        def use_descriptors_3_and_4() -> None:
            for target, source in enumerate([fcntl.fcntl(end, fcntl.F_DUPFD, 5) for end in (commands, replies)], 3):
                os.dup2(source, target)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self._process = subprocess.Popen(
            [program, *FLAGS, *as_root, f"--user-data-dir={self._profile.name}", "about:blank"],
            preexec_fn=use_descriptors_3_and_4, close_fds=False,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(commands)
        os.close(replies)
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.send(f"{domain}.enable")

    def close(self) -> None:
        os.close(self._commands)  # Chromium exits when its pipe closes
        try:
            self._process.wait(60)
        except subprocess.TimeoutExpired:
            self._process.kill()
        os.close(self._replies)
        self._profile.cleanup()

    def send(self, method: str, **params: object) -> dict[str, Any]:
        self._count += 1
        command = {"id": self._count, "method": method, "params": params, **self._session}
        os.write(self._commands, json.dumps(command).encode() + b"\0")
        while (reply := self._receive()).get("id") != self._count:
            pass
        assert "error" not in reply, f"{method}: {reply['error']}"
        return reply["result"]

    def _receive(self) -> dict[str, Any]:
        while b"\0" not in self._unread:
            assert select.select([self._replies], [], [], 300)[0], "Chromium does not answer"
            more = os.read(self._replies, 1 << 20)
            assert more, "Chromium has exited"
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        event = message.get("method", "")
        self._events.append(event)
        is_advice = b"GPU stall due to ReadPixels" in text  # without a GPU, any copy of a WebGL canvas draws it
        if event in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded") and not is_advice:
            self.problems.append(json.dumps(message["params"]))
        if event == "Network.requestWillBeSent":
            self.requests.append(message["params"]["request"]["url"])
        return message

    def open(self, path: Path, width: int = 900, height: int = 700, mobile: bool = False, fragment: str = "") -> None:
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=2 if mobile else 1, mobile=mobile)
        self._events.clear()
        self.requests.clear()
        self.send("Page.navigate", url=path.resolve().as_uri() + fragment)
        while "Page.loadEventFired" not in self._events:
            self._receive()

    def go_back(self) -> None:
        history = self.send("Page.getNavigationHistory")
        self._events.clear()
        self.requests.clear()
        self.send("Page.navigateToHistoryEntry", entryId=history["entries"][history["currentIndex"] - 1]["id"])
        while "Page.frameStoppedLoading" not in self._events:
            self._receive()
        self.wait_for("true")

    def evaluate(self, expression: str) -> Any:
        reply = self.send("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in reply, f"{expression}: {reply['exceptionDetails']}"
        return reply["result"].get("value")

    def wait_for(self, condition: str) -> None:
        """Waits for at least one whole frame."""
        self.evaluate(f"""(async () => {{
            const frame = () => new Promise(requestAnimationFrame);
            await frame();
            do await frame(); while (!({condition}));
        }})()""")

    def drag(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        for kind, (x, y) in (("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)):
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1,
                      buttons=int(kind != "mouseReleased"))
        self.wait_for("true")

    def click(self, selector: str, along: float = 0.5) -> None:
        box = self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()")
        point = (box["x"] + along * box["width"], box["y"] + box["height"] / 2)
        self.drag(point, point)

    def press(self, key: str) -> None:
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, key=key)
        self.wait_for("true")

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.send("Page.captureScreenshot")["data"]))

    def touch(self, *moments: list[tuple[float, float]]) -> None:
        """Puts fingers down at the first places, moves them through the rest, and lifts them."""
        kinds = ["touchStart"] + ["touchMove"] * (len(moments) - 1) + ["touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []]):
            self.send("Input.dispatchTouchEvent", type=kind,
                      touchPoints=[{"x": x, "y": y, "id": i} for i, (x, y) in enumerate(fingers)])
        self.wait_for("true")

    def text(self, selector: str) -> str:
        return self.evaluate(f"document.querySelector({json.dumps(selector)}).textContent")

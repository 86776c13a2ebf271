"""Headless Chromium and Firefox, with the same methods. All input goes through the browser, as a user's would."""
import base64
import fcntl
import json
import os
import shutil
import subprocess
import time

from program import skip_without

# Each key's code in Windows, which Chromium wants, and its character in WebDriver, which Firefox wants.
KEYS = {"Enter": (13, "\ue007"), "Tab": (9, "\ue004"), "Delete": (46, "\ue017"), "End": (35, "\ue010"),
        "Home": (36, "\ue011"), "ArrowLeft": (37, "\ue012"), "ArrowUp": (38, "\ue013"), "ArrowRight": (39, "\ue014"),
        "ArrowDown": (40, "\ue015")}


class Browser:
    """What both share. `folder` gets the profile and the downloads."""

    def __init__(self, folder):
        self.profile, self.downloads = folder / "profile", folder / "downloads"
        for made in (self.profile, self.downloads):
            made.mkdir(parents=True)
        self.events, self.phone = [], False

    def heard(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, address, width=1366, height=768, phone=False):
        """Returns once the page has loaded, which is before it has computed anything."""
        self.phone = phone
        self.go("about:blank")
        self.resize(width, height)
        self.go(address if isinstance(address, str) else address.as_uri())

    def downloaded(self, name):
        path = self.downloads / name
        for _ in range(600):
            if path.exists() and path.stat().st_size > 0 and not list(self.downloads.glob("*.part")):
                return path
            time.sleep(0.1)
        raise AssertionError(f"{name} was not downloaded: {list(self.downloads.iterdir())}")


class Chromium(Browser):
    """Driven through the pipes of its debugging protocol."""

    QUIET = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
             "--disable-component-update", "--disable-sync", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]

    def __init__(self, folder):
        skip_without(shutil.which("chromium"), "chromium")
        super().__init__(folder)
        (theirs_in, self.out), (self.back, theirs_out) = os.pipe(), os.pipe()

        def as_three_and_four():
            for number, end in zip((3, 4), [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (theirs_in, theirs_out)]):
                os.dup2(end, number)

        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        self.process = subprocess.Popen(
            ["chromium", *self.QUIET, *as_root, "--remote-debugging-pipe", f"--user-data-dir={self.profile}"],
            preexec_fn=as_three_and_four, close_fds=False, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(theirs_in)
        os.close(theirs_out)
        self.unread, self.session = b"", {}
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
        target = self.send("Target.createTarget", url="about:blank")
        self.session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Runtime", "Log"):
            self.send(domain + ".enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = os.read(self.back, 1 << 20)
            assert more, "Chromium has ended"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(message))
        return self.events[-1]

    def send(self, method, **params):
        os.write(self.out, json.dumps({"id": 1, "method": method, "params": params, **self.session}).encode() + b"\0")
        while "id" not in (message := self.receive()):
            pass
        assert "result" in message, message
        return self.events.pop()["result"]

    def load(self, method, **params):
        loads = len(self.heard("Page.loadEventFired"))
        self.send(method, **params)
        while len(self.heard("Page.loadEventFired")) == loads:
            self.receive()

    def go(self, address):
        self.load("Page.navigate", url=address)

    def reload(self):
        self.load("Page.reload")

    def resize(self, width, height):
        self.send("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1,
                  mobile=self.phone)
        self.send("Emulation.setTouchEmulationEnabled", enabled=self.phone)

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]["exception"]["description"]
        return answer["result"].get("value")

    def hover(self, point):
        self.send("Input.dispatchMouseEvent", type="mouseMoved", **point)

    def stroke(self, *points, times=1):
        """Presses at the first point and lets go at the last: with a finger on a phone, else with the mouse."""
        for _ in range(times):
            if self.phone:
                for kind, touches in [("touchStart", points[:1]), *(("touchMove", [at]) for at in points[1:]),
                                      ("touchEnd", [])]:
                    self.send("Input.dispatchTouchEvent", type=kind, touchPoints=touches)
                continue
            self.hover(points[0])
            for kind, at in [("mousePressed", points[0]), *(("mouseMoved", at) for at in points[1:]),
                             ("mouseReleased", points[-1])]:
                self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **at)

    def press(self, *keys):
        for key in keys:
            named = {"windowsVirtualKeyCode": KEYS[key][0]} if key in KEYS else {}
            text = "\r" if key == "Enter" else "" if named else key
            self.send("Input.dispatchKeyEvent", type="keyDown", key=key, text=text, **named)
            self.send("Input.dispatchKeyEvent", type="keyUp", key=key, **named)

    def choose_file(self, selector, path):
        found = self.send("Runtime.evaluate", expression=f"document.querySelector({selector!r})")["result"]
        self.send("DOM.setFileInputFiles", objectId=found["objectId"], files=[str(path)])

    def drop_file(self, point, path):
        for kind in ("dragEnter", "dragOver", "drop"):
            self.send("Input.dispatchDragEvent", type=kind, **point,
                      data={"items": [], "files": [str(path)], "dragOperationsMask": 1})

    def screenshot(self):
        return base64.b64decode(self.send("Page.captureScreenshot")["data"])

    def errors(self):
        return self.heard("Log.entryAdded") + self.heard("Runtime.exceptionThrown")

    def requests(self):
        return [request["request"]["url"] for request in self.heard("Network.requestWillBeSent")]

    def close(self):
        os.close(self.out)
        self.process.wait(60)
        os.close(self.back)


class Firefox(Browser):
    """Driven by WebDriver BiDi, through a port that it opens on this machine."""

    def __init__(self, folder):
        skip_without(shutil.which("firefox-esr"), "firefox-esr")
        import websocket
        super().__init__(folder)
        choices = {"browser.download.folderList": 2, "browser.download.dir": str(self.downloads),
                   "browser.download.alwaysOpenPanel": False, "browser.download.viewableInternally.enabledTypes": "",
                   "network.dns.disabled": True, "network.proxy.type": 0, "ui.useOverlayScrollbars": 1}
        (self.profile / "user.js").write_text("".join(f"user_pref({json.dumps(key)}, {json.dumps(value)});\n"
                                                      for key, value in choices.items()))
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--no-remote", "--profile", self.profile, "--remote-debugging-port", "0"],
            env={**os.environ, "HOME": str(self.profile)}, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        server = self.profile / "WebDriverBiDiServer.json"
        while not (server.exists() and server.read_text().rstrip().endswith("}")):
            assert self.process.poll() is None, "Firefox has ended"
            time.sleep(0.05)
        self.socket = websocket.create_connection(f"ws://127.0.0.1:{json.loads(server.read_text())['ws_port']}/session",
                                                  suppress_origin=True, http_no_proxy=["127.0.0.1"],
                                                  skip_utf8_validation=True)
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self.tab = {"context": self.send("browsingContext.create", type="tab")["context"]}

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (message := json.loads(self.socket.recv())):
            self.events.append(message)
        assert "result" in message, message
        return message["result"]

    def go(self, address):
        self.send("browsingContext.navigate", url=address, wait="complete", **self.tab)

    def reload(self):
        self.send("browsingContext.reload", wait="complete", **self.tab)

    def resize(self, width, height):
        self.send("browsingContext.setViewport", viewport={"width": width, "height": height}, **self.tab)

    def evaluate(self, expression):
        answer = self.send("script.evaluate", expression=expression, target=self.tab, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return answer["result"]

    def value(self, expression):
        return json.loads(self.evaluate(f"Promise.resolve({expression}).then(v => JSON.stringify(v ?? null))")["value"])

    def act(self, kind, actions):
        source = {"type": "key"} if kind == "key" else {"type": "pointer", "parameters": {"pointerType": kind}}
        self.send("input.performActions", actions=[{"id": kind, "actions": actions, **source}], **self.tab)
        # Touches reach the page a little later.
        time.sleep(0.2 if kind == "touch" else 0)

    @staticmethod
    def move_to(point):
        return {"type": "pointerMove", "x": round(point["x"]), "y": round(point["y"])}

    def hover(self, point):
        self.act("mouse", [self.move_to(point)])

    def stroke(self, *points, times=1):
        first, *others = map(self.move_to, points)
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("touch" if self.phone else "mouse", [first, down, *others, up] * times)

    def press(self, *keys):
        self.act("key", [{"type": kind, "value": KEYS[key][1] if key in KEYS else key}
                         for key in keys for kind in ("keyDown", "keyUp")])

    def choose_file(self, selector, path):
        found = self.evaluate(f"document.querySelector({selector!r})")
        self.send("input.setFiles", element={"sharedId": found["sharedId"]}, files=[str(path)], **self.tab)

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot", **self.tab)["data"])

    def errors(self):
        return self.heard("log.entryAdded")

    def requests(self):
        return [request["request"]["url"] for request in self.heard("network.beforeRequestSent")]

    def close(self):
        self.send("browser.close")
        self.socket.close()
        self.process.wait(60)

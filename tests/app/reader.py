"""A reader of an exported web page, who uses its controls and waits for what follows."""
import base64
import json
import re
import zlib
from pathlib import Path

from browser import Chromium
from program import PROGRAM, ProgramTest, skip_without


def skip_without_engine():
    skip_without((Path(PROGRAM).parents[2] / "engine" / "web-engine.html").exists(), "the engine (./dev web engine)")


def source_of(page):
    """The page's text with all that it holds packed, apart from the engine."""
    text = page.read_text()
    packed = re.findall(r"<script type='text/plain' [^>]*>([^<]*)<", text)
    return text.encode() + b"".join(zlib.decompress(base64.b64decode(part)) for part in packed)


class Reader:
    """A control is named by its id, and a picture is "plot" or "fit"."""

    def __init__(self, browser):
        self.browser, self.value = browser, browser.value

    def open(self, *address, **screen):
        self.browser.open(*address, **screen)
        self.wait()

    def wait(self):
        self.value("descentLab.idle()")

    @staticmethod
    def selector(name):
        if name in ("plot", "fit"):
            return f'.current [data-picture="{name}"]'
        return name if name[0] in "#." else f':is(header, .current) [data-id="{name}"]'

    def element(self, name, within=""):
        return f"document.querySelector({json.dumps(f'{self.selector(name)} {within}')})"

    def sees(self, name):
        return bool(self.value(f"{self.element(name)}?.checkVisibility()"))

    def text(self, name):
        return self.value(f"{self.element(name)}.textContent")

    def shown(self, name):
        """What a field, a list or a slider's field holds."""
        return self.value(f"{self.element(name, ':is([type=text], select)')}.value")

    def drawing(self, name):
        return self.value(f"{self.element(name)}.innerHTML")

    def controls(self, kind):
        return self.value(f"[...document.querySelectorAll('.current [data-area=controls] .{kind}')]"
                          ".filter(row => !row.querySelector(':disabled')).map(row => row.dataset.id)")

    def points(self, name, *shares, within=""):
        """Scrolls to the element. Each share is a pair, across and down."""
        self.value(f"{self.element(name, within)}.scrollIntoView({{block: 'nearest'}})")
        box = self.value(f"{self.element(name, within)}.getBoundingClientRect().toJSON()")
        return [{"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in shares]

    def stroke(self, name, *shares, within="", times=1):
        self.browser.stroke(*self.points(name, *shares, within=within), times=times)
        self.wait()

    def click(self, name):
        self.stroke(name, (0.5, 0.5))

    def slide(self, name, share):
        self.stroke(name, (share, 0.5), within="[type=range]")

    def press(self, name, *keys, within=""):
        self.value(f"{self.element(name, within)}.focus()")
        self.browser.press(*keys)
        self.wait()

    def type(self, name, text):
        self.value(f"{self.element(name, '[type=text]')}.select()")
        self.press(name, *text, "Enter", within="[type=text]")

    def choose(self, name, key):
        """Goes to the entry with the arrow keys, since a headless browser does not show an open list."""
        find = f"(list => [list.selectedIndex, [...list.options].findIndex(entry => entry.value == {key!r})])"
        for _ in range(60):
            now, wanted = self.value(f"{find}({self.element(name, 'select')})")
            assert wanted >= 0, f"{name} does not offer {key}"
            if now == wanted:
                return
            self.press(name, "ArrowDown" if wanted > now else "ArrowUp", within="select")
        raise AssertionError(f"{name} does not stay at {key}")

    def download(self, what, name):
        self.click("download." + what)
        path = self.browser.downloaded(name)
        return path.replace(path.parents[1] / name)

    def link(self):
        return self.value("location.href")

    def warnings(self):
        return self.value("[...document.querySelectorAll('#failure, .current .warning')]"
                          ".filter(found => found.checkVisibility()).map(found => found.textContent).join('')")

    def overflows(self):
        return self.value("document.documentElement.scrollWidth") > self.value("document.documentElement.clientWidth")


class PageTest(ProgramTest):
    """After each test, the page must have reported no error and asked for nothing but itself."""

    BROWSER = Chromium

    def setUp(self):
        super().setUp()
        skip_without_engine()
        self.browser = self.BROWSER(self.dir / "browser")
        self.addCleanup(self.browser.close)
        self.reader = Reader(self.browser)

    def tearDown(self):
        self.assertEqual(self.browser.errors(), [])
        for address in self.browser.requests():
            self.assertRegex(address, r"^(blob:|data:|about:|.*\.html)")

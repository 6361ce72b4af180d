"""A player's window in Firefox or WebKit. Clicks and keys are the browser's own, not a script's."""

import time

from tests.browser.person import PATIENCE_MS, steps
from tests.engines.programs import DriverError

_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id
_FIND = """
const [selector, name, place] = arguments;
const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
const named = (each) => [each.ariaLabel, each.innerText.trim()].includes(name);
return [...top.querySelectorAll(selector)].filter((each) => !name || named(each))[place];
"""
_ALL = "return [...document.querySelectorAll(arguments[0])]"
_NOTE_ERRORS = """
const note = (text) => { sessionStorage.errors = `${sessionStorage.errors ?? ""}${text}\\n`; };
console.error = note;
addEventListener("error", (event) => note(event.message));
addEventListener("unhandledrejection", (event) => note(event.reason));
addEventListener("securitypolicyviolation", (event) => note(event.violatedDirective));
"""


class Window:
    def __init__(self, send):
        self.send = send

    def run(self, script, *arguments):
        return self.send("ExecuteScript", script=script, args=arguments, sandbox=None)

    def visit(self, address):
        self.send("Navigate", url=address)

    def back(self):
        self.send("Back")

    def note_errors(self):
        """From now until this page is left. Neither driver reports the console."""
        self.run(_NOTE_ERRORS)

    @property
    def errors(self):
        return self.run("return sessionStorage.errors")

    def has(self, selector):
        self._until(lambda: self.run(f"{_ALL}.length", selector), selector)

    def text(self, selector):
        texts = f"{_ALL}.map((each) => each.textContent).join()"
        return self._until(lambda: self.run(texts, selector), selector)

    def sees(self, text, within="body"):
        texts = f"{_ALL}.map((each) => each.innerText).join()"
        self._until(lambda: text in (self.run(texts, within) or ""), f"{text!r} in {within}")

    def click(self, selector, name=None, place=0):
        self._act("ElementClick", selector, name, place)

    def press(self, *names):
        for name in names:
            self.click("button, a", name)

    def type(self, selector, text):
        self._act("ElementSendKeys", selector, None, 0, text=text)

    def play(self, move):
        cards = f"{_ALL}.map((card) => card.dataset.card)"
        market, hand = (self.run(cards, f".{where} .place .card") for where in ("market", "hand"))
        for where, place in steps(move, market, hand):
            self.press("Sell one fewer") if where == "fewer" else self.click(f".{where} .place", place=place)
        self.click(".go.ready")

    def _act(self, command, selector, name, place, **arguments):
        def done():
            if found := self.run(_FIND, selector, name, place):
                self.send(command, id=found[_ELEMENT], **arguments)
            return found

        self._until(done, name or selector)

    def _until(self, condition, what):
        """A command fails or gives None while a page is being replaced, and fails while its element is covered."""
        deadline, failure = time.monotonic() + PATIENCE_MS / 1000, None
        while time.monotonic() < deadline:
            try:
                if found := condition():
                    return found
            except DriverError as error:
                failure = error
            time.sleep(0.05)
        shown = self.run("return `${location} ${JSON.stringify(document.body.innerText.slice(0, 600))}`")
        raise AssertionError(f"gave up waiting for {what} at {shown}") from failure

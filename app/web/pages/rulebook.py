"""The rules in words and pictures. They are laid out here, and not in the client, to be read without JavaScript."""

from collections.abc import Mapping
from html import escape
from typing import Final, TypedDict

from app.rules.cards import BONUS_PILES, CAMEL_TOKEN, COPIES, GOODS, TOKENS

_SIGNS: Final = {
    "swap": "M4 8h15l-4-4M20 16H5l4 4",
    "gives": "M4 12h15l-6-6m6 6-6 6",
    "plus": "M5 12h14M12 5v14",
}
_MARKET: Final = ("camel", "gold", "spice", "camel", "leather")
_UNSPOKEN: Final = {"aria-hidden": "true"}


class Sketch(TypedDict):
    """An element, in the form that static/ui/dom.js draws."""

    selector: str
    props: Mapping[str, str]
    children: list["Sketch | str"]


def h(selector: str, *children: Sketch | str, props: Mapping[str, str] | None = None) -> Sketch:
    return {"selector": selector, "props": props or {}, "children": [*children]}


def as_html(sketch: Sketch | str) -> str:
    if isinstance(sketch, str):
        return escape(sketch)
    tag, *classes = sketch["selector"].split(".")
    props = {**({"class": " ".join(classes)} if classes else {}), **sketch["props"]}
    attributes = "".join(f' {name}="{escape(value)}"' for name, value in props.items())
    return f"<{tag}{attributes}>{''.join(map(as_html, sketch['children']))}</{tag}>"


class Rulebook:
    def __init__(self, words: Mapping[str, str], sprite: str) -> None:
        self._words, self._sprite = words, sprite

    def rules(self) -> Sketch:
        say, card, token, plus = self._say, self._card, self._token, _sign("plus")
        paid = h("span.paid", *(token("cloth", value) for value in TOKENS["cloth"][:3]), token("bonus", "?"))
        moves = {
            "take": self._market("gold"),
            "camels": self._market("camel"),
            "exchange": _picture(
                card("leather"), card("camel"), _sign("swap"), card("diamond"), card("gold")
            ),
            "sell": _picture(*[card("cloth")] * 3, _sign("gives"), paid),
        }
        ways = (h("div.way", picture, say(f"{key}.title", "h3"), say(key)) for key, picture in moves.items())
        rupees = token("gold", 6), plus, token("bonus", 9), plus, token("camel", CAMEL_TOKEN)
        return h(
            "div.rules",
            *(_picture(*map(card, COPIES)), say("goal"), say("setup")),
            *(say("turn.title", "h2"), h("div.ways", *ways)),
            *(say("prices.title", "h2"), say("prices"), self._prices()),
            *(say("end.title", "h2"), say("end"), say("end.deck"), self._house("stalled")),
            *(say("score.title", "h2"), _picture(*rupees, _sign("gives"), self._symbol("art", "seal"))),
            *(say("score"), say("score.seal"), self._house("dead_heat"), self._house("one_seal")),
            *(say("secrets.title", "h2"), say("secrets")),
        )

    def page(self, languages: Mapping[str, str]) -> Sketch:
        """What stands on the page's sheet. `languages` are names by code."""
        links = (
            h("a", name, props={"href": f"/rules/{code}", "lang": code, "hreflang": code})
            for code, name in languages.items()
        )
        return h(
            "div.sheet",
            self._say("title", "h1"),
            h("a.button", self._words["home.lesson"], props={"href": "/learn"}),
            self.rules(),
            h("a.button.primary.large", self._words["rules.play"], props={"href": "/"}),
            h("nav.languages", *links, props={"aria-label": self._words["settings.language"]}),
        )

    def _say(self, key: str, tag: str = "p") -> Sketch:
        return h(tag, self._words[f"rules.{key}"])

    def _house(self, key: str) -> Sketch:
        return h("p.house", self._say("house", "b"), " ", self._words[f"rules.house.{key}"])

    def _symbol(self, kind: str, name: str, *over: Sketch) -> Sketch:
        box = {"viewBox": f"0 0 100 {140 if kind == 'card' else 100}"}
        return h(
            f"svg.{kind}", h("use", props={"href": f"{self._sprite}#{name}"}), *over, props=box | _UNSPOKEN
        )

    def _card(self, name: str) -> Sketch:
        label = h("text", self._words[f"card.{name}"], props={"x": "50", "y": "131"})
        return self._symbol("card", f"card-{name}", label)

    def _token(self, kind: str, value: int | str) -> Sketch:
        label = h("text.long" if len(str(value)) > 1 else "text", str(value), props={"x": "50", "y": "66"})
        return self._symbol("token", f"token-{kind}", label)

    def _market(self, chosen: str) -> Sketch:
        return _picture(
            *(h("span.lifted" if name == chosen else "span.passed", self._card(name)) for name in _MARKET)
        )

    def _prices(self) -> Sketch:
        goods = (
            _price(
                h(
                    "span",
                    self._symbol("art", good),
                    self._words[f"card.{good}"],
                    h("small", f" ×{COPIES[good]}"),
                ),
                ", ".join(map(str, TOKENS[good])),
                *(self._token(good, value) for value in TOKENS[good]),
            )
            for good in GOODS
        )
        bonuses = (
            _price(
                self._say(f"bonus.{cards}", "span"),
                f"{min(pile)}–{max(pile)}",
                *(self._token("bonus", min(pile)), "–", self._token("bonus", max(pile))),
            )
            for cards, pile in enumerate(BONUS_PILES, 3)
        )
        return h("ul.prices", *goods, *bonuses)


def _picture(*pieces: Sketch) -> Sketch:
    """The text beside each picture says the same."""
    return h("div.picture", *pieces, props=_UNSPOKEN)


def _sign(name: str) -> Sketch:
    return h("svg.icon", h("path", props={"d": _SIGNS[name]}), props={"viewBox": "0 0 24 24"})


def _price(name: Sketch, label: str, *pieces: Sketch | str) -> Sketch:
    return h("li", name, h("span.values", *pieces, props={"role": "img", "aria-label": label}))

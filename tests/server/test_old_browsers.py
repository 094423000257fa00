"""Nothing that iOS 15.4 or Chrome 105 lacks, by MDN's compatibility data."""

import hashlib
import re

import pytest

from companion.web.serving.assets import STATIC

# Each pattern, and something that it must catch.
TOO_NEW = {
    "**/*.css": {
        r"container-type|@container|\dcq[a-z]+": "width: 5cqw",
        r"color-mix|light-dark|\b(ok)?l(ch|ab)\(|\(from ": "color: rgb(from red r g b)",
        r"\d([dsl]v[hw]|r?lh)\b": "height: 100dvh",
        r"overflow(-[xy])?: clip|safe center|subgrid|[{;]\s+zoom:": "a { zoom: 2 }",
        r"align-\w+: (self-|last )|align-content: (start|end)": "align-content: end",
        r"text-decoration: [\w-]+ [\w#]": "text-decoration: underline dotted",
        r"text-wrap|field-sizing|anchor-name|scrollbar-gutter|[{;]\s+mask": "text-wrap: balance",
        r"(?<!-webkit-)(backdrop-filter|line-clamp|hyphens)": "line-clamp: 2",
        r"@(property|scope|starting-style)|:(user-|popover-|modal|dir\()": "dialog:modal",
        r"&|\((width|height) [<>]": "@media (width > 5px)",
        r":nth-[\w-]+\([^)]* of ": ":nth-child(2 of .card)",
        r"(?<![\w-])(round|mod|rem|abs|sign|pow|sqrt|sin|cos)\(": "width: round(5px, 2px)",
    },
    "[gj]*/*.js": {
        r"requestSubmit|checkVisibility|show(Picker|Popover)|scrollend": "form.requestSubmit()",
        r"AbortSignal\.\w+\(|URL\.(canP|p)arse|Response\.json": "AbortSignal.timeout(5)",
        r"randomUUID\(|requestIdleCallback|adoptedStyleSheets|startViewT": "crypto.randomUUID()",
        r"\.(toSorted|toReversed|toSpliced|with|union|intersection|difference)\(": "a.with(0, 1)",
        r"\.(groupBy|withResolvers|fromAsync)|RegExp\.escape": "Object.groupBy(a, b)",
        r"\.(values|entries)\(\)\.\w": "fingers.values().some(b)",
        r"\(\?<[=!]|static \{": "/(?<=a)b/",
        r"new FormData\(\w+,|[pP]arams\.size": "new FormData(form, button)",
    },
    "../templates/**/*.html": {
        r'type="number"(?!,)|\spopover|<search|importmap|\scommandfor|\sclosedby': "<p popover>",
    },
}


@pytest.mark.parametrize("files", TOO_NEW)
def test_the_pages_use_nothing_too_new(files):
    sources = {path.name: path.read_text("utf-8") for path in STATIC.glob(files)}
    assert len(sources) > 10
    for pattern, example in TOO_NEW[files].items():
        assert re.search(pattern, example)
        assert not [name for name, text in sources.items() if re.search(pattern, text)], pattern


def test_htmx_is_the_one_that_was_checked_and_makes_no_style_sheet(client):
    """Check another against that data too. This one's only unguarded novelty is that sheet."""
    htmx = (STATIC / "vendor/htmx.min.js").read_bytes()
    assert hashlib.sha256(htmx).hexdigest()[:12] == "a0abb04f2f45"
    assert '"includeIndicatorCSS":false' in client.get("/").text


def test_what_tells_an_old_browser_so_has_no_new_syntax():
    code = re.sub(r"//.*", "", (STATIC / "js/too-old.js").read_text("utf-8"))
    assert not re.search(r"\b(const|let|import|export)\b|=>|`|\?[.?]|catch \{|,\s*\)", code)

"""Browsers that go from one test to the next, wiped. A new one costs as much as two pages."""

from collections import defaultdict

from tests.support.phone import Phone

# A page that leaves by itself keeps its process, and the blank one has its origin.
LEAVE = "() => { location.href = 'about:blank' }"


class UsedPhones:
    def __init__(self, chromium):
        self._chromium, self._idle, self._kinds = chromium, defaultdict(list), {}

    def take(self, server, size=Phone.SIZE, theme="dark", motion="reduce", **kind):
        """`kind` is what only a new browser can be given, such as its locale."""
        if idle := self._idle[repr(kind)]:
            phone = idle.pop()
            phone.server, phone.taps = server, 0
            phone.page.set_viewport_size({"width": size[0], "height": size[1]})
            phone.page.emulate_media(media="null", color_scheme=theme, reduced_motion=motion)
        else:
            phone = Phone(self._chromium, server, size, theme, motion, **kind)
        self._kinds[phone] = repr(kind)
        return phone

    def give_back(self, phone):
        kind, page, context = self._kinds.pop(phone), phone.page, phone.context
        if phone.is_altered or phone.faults or context.pages != [page] or len(phone.origins) != 1:
            context.close()
            return
        with page.expect_navigation(url="about:blank"):
            page.evaluate(LEAVE)
        page.evaluate("sessionStorage.clear()")
        page.unroute_all()
        context.set_offline(False)
        context.clear_cookies()
        tools = context.new_cdp_session(page)
        stored = {"origin": phone.origins.pop(), "storageTypes": "local_storage,indexeddb"}
        tools.send("Storage.clearDataForOrigin", stored)
        tools.send("Page.resetNavigationHistory")
        tools.detach()
        self._idle[kind].append(phone)

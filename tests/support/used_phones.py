"""Browsers that go from one test to the next, wiped. A new one costs as much as two pages."""

from collections import defaultdict

from tests.support import in_page
from tests.support.phone import Phone

# A page that leaves by itself keeps its process, and the blank one has its origin.
LEAVE = "() => { location.href = 'about:blank' }"


class UsedPhones:
    def __init__(self, chromium):
        self._chromium, self._idle = chromium, defaultdict(list)
        self._kinds, self._tools = {}, {}

    def take(self, server, spare, size=Phone.SIZE, theme="dark", motion="reduce", **more):
        """Only with `spare` does it keep a spare copy, which is a tenth of what a page costs."""
        # Only a new browser can be given these.
        kind = repr((spare, more))
        if self._idle[kind]:
            phone = self._idle[kind].pop()
            phone.server, phone.taps = server, 0
            phone.page.set_viewport_size({"width": size[0], "height": size[1]})
            phone.page.emulate_media(media="null", color_scheme=theme, reduced_motion=motion)
        else:
            phone = Phone(self._chromium, server, size, theme, motion, **more)
            if not spare:
                phone.context.add_init_script(in_page.NO_WORKER)
            self._kinds[phone] = kind
            self._tools[phone] = phone.context.new_cdp_session(phone.page)
        return phone

    def give_back(self, phone):
        """One that might keep any trace of its test is closed instead."""
        page, context, tools = phone.page, phone.context, self._tools[phone]
        if phone.is_altered or phone.faults or context.pages != [page] or len(phone.origins) != 1:
            context.close()
            return
        with page.expect_navigation(url="about:blank"):
            page.evaluate(LEAVE)
        page.evaluate("sessionStorage.clear()")
        page.unroute_all()
        context.set_offline(False)
        context.clear_cookies()
        stored = {"origin": phone.origins.pop(), "storageTypes": "local_storage,indexeddb"}
        tools.send("Storage.clearDataForOrigin", stored)
        tools.send("Page.resetNavigationHistory")
        self._idle[self._kinds[phone]].append(phone)

"""No test may pass on what an earlier one has left in its browser."""

STORED = """async () => [localStorage.length, sessionStorage.length, await indexedDB.databases()]"""


def test_a_browser_is_handed_on_with_nothing_left_in_it(used_phones, server):
    first = used_phones.take(server, True, size=(360, 640), timezone_id="Asia/Tokyo")
    first.join(server.fade(), "Ann").tap("Menu").page.evaluate("localStorage.left = 1")
    first.page.evaluate("new Promise((go) => (indexedDB.open('left').onsuccess = () => go()))")
    first.context.set_offline(True)
    used_phones.give_back(first)

    again = used_phones.take(server, True, timezone_id="Asia/Tokyo")
    assert again is first
    assert (again.context.cookies(), again.taps) == ([], 0)
    assert again.open("/api/tables").page.evaluate(STORED) == [0, 0, []]
    assert again.page.evaluate("[innerHeight > 640, history.length]") == [True, 2]

    again.altered.clock.install()
    used_phones.give_back(again)
    assert again.page.is_closed()

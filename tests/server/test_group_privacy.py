"""Every route, against those who are not in a group; and what not even a member's answers hold."""

import html
import io
import re
import zipfile
from itertools import product

import pytest

from tests.support.play_files import logs, upload, xml_page, xml_play

DIALOGS = ("menu", "settings", "invite", "who", "players", "fix", "latest", "note")
SECRET_WORDS = ("Quentin", "Wanda", "Hideaway", "Clandestine", "Backroom", "Yolanda", "Unlisted")
# These are at the one table whose code the guest has.
SHARED_WORDS = ("Zelda", "Openhanded")


class Group:
    """Two evenings' worth of things to keep from outsiders."""

    def __init__(self, browser):
        self.founder = founder = browser()
        hidden = founder.finishes(founder.opens(me="Quentin", others="Wanda"))
        founder.post(f"{hidden}/name", data={"name": "Backroom"})
        founder.post(f"{founder.group}/name", data={"name": "Hideaway"})
        self.sheet = founder.saves("Clandestine", founder.saves("As it was played"))
        logs(founder, "Unlisted", "Yolanda*")
        upload(founder, xml_page(xml_play(1, "2024-01-01", "Unlisted", 1, {"name": "Yolanda"})))
        self.exile = browser()
        self.exile.scans(founder.invitation())
        self.exile.post(f"{founder.group}/me", data={"name": "Exile"})
        self.exile.get(hidden)
        self.old_invitation, self.old_code = founder.invitation()[3:], hidden[3:]
        founder.post(founder.browser_of("Exile") + "/put-out")

        shared = founder.opens()
        founder.post(f"{shared}/seats/1/remove")
        founder.post(f"{shared}/seats", data={"name": ["Zelda", "Openhanded"]})
        self.guest, self.shared = browser(), shared[3:]
        self.guest.get(founder.finishes(shared))
        self.next = founder.opens("fade", after=self.shared)[3:]
        self.url, self.invitation = founder.group, founder.invitation()[3:]
        codes = re.findall(r'href="/t/(\w+)"', founder.get("/tables").text)
        self.secrets = {*SECRET_WORDS, self.invitation, *codes} - {self.shared}
        assert len(self.secrets) == len(SECRET_WORDS) + 3


def every_request(app, group, codes, invitations):
    """Each route, with whatever its visitor could know or guess, and with and without a group."""
    known = {
        "code": codes,
        "invitation": invitations,
        "group_id": [group.url[3:]],
        "game_id": ["score_pad", group.sheet],
        "sheet_id": ["score_pad", group.sheet],
        "name": DIALOGS,
    }
    aimed = {"group": group.url[3:], "into": group.url[3:], "after": codes[0], "table": codes[0]}
    for rule in app.url_map.iter_rules():
        names = sorted(rule.arguments)
        for values in product(*(known.get(each, ["1", "2"]) for each in names)):
            given = dict(zip(names, values, strict=True))
            path = re.sub(
                r"<(?:[^>]*:)?(\w+)>", lambda part, given=given: given[part[1]], rule.rule
            )
            for method in rule.methods - {"HEAD", "OPTIONS"}:
                for query in ({}, *({key: value} for key, value in aimed.items())):
                    if not query or not path.startswith(("/t/", "/api/tables/", "/static")):
                        yield method, path, query


def text_of(answer):
    data = answer.data
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = b"".join(map(archive.read, archive.namelist()))
    # A code is shown with dashes.
    return html.unescape(f"{answer.headers} {data.decode(errors='replace')}").replace("-", "")


@pytest.mark.parametrize("who", ["stranger", "guest", "neighbour", "exile"])
def test_no_route_tells_an_outsider_anything_of_a_group(app, browser, who):
    group = Group(browser)
    visitor, secrets = getattr(group, who, None) or browser(), {*group.secrets}
    if who == "neighbour":
        visitor.finishes(visitor.opens(me="Nora"))
    if who != "guest":
        secrets |= {*SHARED_WORDS, group.shared}
    codes = {"guest": [group.shared], "exile": [group.old_code]}.get(who, ["22222222"])
    invitations = [group.old_invitation if who == "exile" else "2" * 12]
    before, statuses = group.founder.rows("player", "group"), set()
    requests = sorted(every_request(app, group, codes, invitations), key=lambda each: each[0])
    for method, path, query in requests:
        app.extensions["companion"].gate.wrong_codes._times.clear()
        answer = visitor.client.open(path, method=method, query_string=query, data=query)
        statuses.add(answer.status_code)
        assert not [each for each in secrets if each in text_of(answer)], (method, path, query)
    assert {200, 404} <= statuses and 500 not in statuses
    assert group.founder.rows("player", "group") == before
    assert group.founder.invitation()[3:] == group.invitation
    assert group.founder.reads(f"{group.url}/settings").count("No name given") == 0


def test_only_the_pages_that_show_the_invitation_hold_it_and_no_panel_has_the_next_game(
    app, browser
):
    group, holding = Group(browser), set()
    for method, path, query in every_request(app, group, [group.shared], ["2" * 12]):
        if method == "GET" and not query:
            app.extensions["companion"].gate.wrong_codes._times.clear()
            text = text_of(group.founder.get(path))
            holding |= {path} if group.invitation in text else set()
            if path.endswith(("/panel", "/live")) or path.startswith("/api/tables"):
                assert not [each for each in (*group.secrets, "Next game", "Fade") if each in text]
    assert holding == {
        *(f"/t/{group.shared}{page}" for page in ("/invite", "/dialogs/invite", "/display")),
        *(f"{group.url}{page}" for page in ("", "/invite", "/display")),
        "/",
    }


def test_a_lobby_holds_the_invitation_for_a_member_and_not_for_a_guest(browser):
    member, guest = browser(), browser()
    lobby = member.opens(me="Ann")
    invitation = member.invitation()[3:]
    assert invitation in member.get(lobby).text
    assert 'class="address"' in (page := guest.get(lobby).text) and invitation not in page


def test_the_play_screen_loads_nothing_of_the_group(browser):
    host = browser()
    code = host.table("fade", "Ann Bo")
    host.post(f"{host.group}/name", data={"name": "Hideaway"})
    page = host.get(f"/t/{code}").text
    assert not re.search("Hideaway|Next game|/g/|/i/|/onward|invite.css|tonight.css", page)


def test_a_sheets_id_starts_a_table_for_an_outsider_only_until_the_group_edits_it(browser):
    member, outsider = browser(), browser()
    sheet = member.saves("As it was played")
    wanted = {"game": sheet, "players": ["Ann", "Bo"]}
    assert outsider.post("/api/tables", json=wanted).json["name"] == "As it was played"
    member.saves("Clandestine", sheet)
    assert outsider.post("/api/tables", json=wanted).status_code == 404
    assert outsider.get(f"/sheets/new?from={sheet}").status_code == 404
    assert member.post("/api/tables", json=wanted).json["name"] == "Clandestine"

"""A browser that plays whole games through the API, and reads the record's pages."""

import csv
import html
import io
import json
import re
from urllib.parse import unquote


class Browser:
    def __init__(self, app):
        self.client = app.test_client()
        self.get, self.post = self.client.get, self.client.post

    def table(self, game, names, name=None):
        made = {"game": game, "players": names.split(), "name": name}
        return self.post("/api/tables", json=made).json["code"]

    def do(self, code, kind, **fields):
        answer = self.post(f"/api/tables/{code}/actions", json={"type": kind, **fields})
        assert answer.status_code == 200, answer.text

    def play(self, scores, game="score_pad", name=None, retires=None):
        """`scores` is like "Ann 7 Bo 5"."""
        words = scores.split()
        code = self.table(game, " ".join(words[::2]), name)
        for seat, points in enumerate(map(int, words[1::2]), 1):
            if points:
                self.do(code, "adjust", player=f"p{seat}", counter="points", by=points)
        if retires:
            self.do(code, "retire", player=retires)
        self.do(code, "finish")
        return code

    def reads(self, path, heading=None):
        """A page's words, or those of one section."""
        answer = self.get(path)
        assert answer.status_code == 200
        text = answer.text.partition("<main")[2].partition("</main>")[0]
        if heading:
            text = text.partition(f"<h2>{heading}</h2>")[2].partition("</section>")[0]
        text = re.sub("</?(b|bdi)>", "", text.replace("<bdi>", " "))
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())

    def rows(self, *columns):
        text = self.get("/record/results.csv").data.decode("utf-8-sig")
        return [tuple(map(row.get, columns)) for row in csv.DictReader(io.StringIO(text))]

    def links(self, code):
        found = re.findall(r'href="(https:[^"]*)"', self.get(f"/t/{code}/recap").text)
        start = "https://app.bgstatsapp.com/createPlay.html?data="
        assert all(re.fullmatch(re.escape(start) + r"[\w%.~-]+", each, re.A) for each in found)
        return [json.loads(unquote(each.removeprefix(start))) for each in found]

    def lobby(self):
        return self.post("/new/score_pad").location

    def regulars(self):
        page = self.get(self.lobby()).text
        chips = re.findall(r"data-names.*?piece l(\d+).*?<bdi>(.*?)</bdi>", page)
        return {name: int(look) for look, name in chips}

"""A result as the link that the BG Stats app takes. Only a player's tap ever follows it."""

import json
from datetime import UTC
from urllib.parse import quote

from companion.engine import Json, fold
from companion.reports.record import Played

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="
BOARD_GAME_GEEK = {
    "catan": 13,
    "forbidden_island": 65244,
    "king_of_tokyo": 70323,
    "munchkin": 1927,
    "pandemic": 30549,
    "terraforming_mars": 167791,
    "wingspan": 266192,
}


def link(played: Played) -> str:
    text = json.dumps(_play(played), separators=(",", ":"), ensure_ascii=False)
    return ADDRESS + quote(text, safe="")


def _play(played: Played) -> Json:
    result, kept = played.result, played.result.kept
    game: Json = {
        "name": played.title,
        "sourceGameId": f"{result.game} {fold(played.named)}".strip(),
        "highestWins": not kept.fewest_wins,
        "noPoints": all(standing.score is None for _, standing in played.players),
    }
    if result.game in BOARD_GAME_GEEK:
        game["bggId"] = BOARD_GAME_GEEK[result.game]
    # The same after a mend, and on a host that the table is carried to.
    table = round(kept.started.timestamp() * 1000)
    return {
        "sourceName": "Companion",
        "sourcePlayId": f"{table}-{kept.ended}" if kept.chapter else str(table),
        "playDate": f"{kept.finished.astimezone(UTC):%Y-%m-%d %H:%M:%S}",
        "durationMin": result.minutes,
        "game": game,
        "players": [
            {
                "name": person.name,
                "sourcePlayerId": person.key,
                **({} if standing.score is None else {"score": standing.score}),
                **({} if standing.place is None else {"rank": standing.place}),
                # Android is reported to refuse a play without these two.
                "winner": standing.won,
                "startPlayer": standing.player == kept.first,
            }
            for person, standing in played.players
        ],
    }

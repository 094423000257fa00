"""What the sheet's reader finds wrong, for someone who sees the form and not its keys."""

import re
from collections.abc import Mapping

NAME = r"(?<=“)[^“”]+(?=”)|\w+(?= →)|(?<=→ )\w+"
"""A key in quotes, or in a circle of them."""
IN_TURNS = "under “Turns and rounds”"
WORDS = {
    r"A sheet needs a counter.*": "A sheet needs a counter. Add one.",
    r"It is above max_players, which is": "This is above the most players, which is",
    r"lower max_players": "lower the most players",
    r"It needs turns = true or rounds = true": f"Choose turns or rounds first, {IN_TURNS}",
    r"It needs rounds = true": f"Tick “Count the rounds”, {IN_TURNS}",
    r"It needs turns = true": f"Choose turns first, {IN_TURNS}",
    r"It needs map = true": "Switch the map on first, under “The map”",
    r"It needs teams, .*": "There are no teams yet. Name them under “Players and teams”.",
    r"It needs a when": "For this, add a condition to the ending",
    r"It needs two or more, .*": "Give two or more, with commas between.",
    r"It does nothing.*": "This does nothing yet. Add a change.",
    r"It cannot go with any_time.*": "A button that may be pressed out of turn cannot end one.",
    r"It cannot go with turns.*": "A row for each round cannot go with turns. Choose one of them.",
    r"It cannot go with a formula.*": "A counter that is worked out cannot have this.",
    r"Only a button with amount = true has one": "Tick “It asks for a number” for the button",
    r"Last standing needs.*": "Nothing puts anyone out yet. Add a status that does.",
    r"A counter with labels runs from 0.*": "With words for its values, it cannot go below 0.",
    r"Labels need (.*) to have min = 0": r"For words, the lowest of \1 must be 0",
    r"is above its cap of (\S+)\. .*": r"is above the highest that it can be, which is \1.",
    r"is below its min of 0\. .*": "is below zero. Tick “It can go below zero” for this counter.",
    r"is below its min of (\S+)\. .*": r"is below the lowest that it can be, which is \1.",
    r"These caps depend": "These limits depend",
    r' or "none"': "",
    r"a shared counter": "one for the whole table",
    r"has a formula, so": "is worked out, so",
    r"follows its own when.*": "follows its own conditions. Choose a switch.",
    r"Use a counter that has no “for”": "Choose one that each player has",
    r"Use change\.": "Make it a change instead.",
    r"A round has (\d+) fields at most": r"A round has \1 things to write at most",
    r"^At character \d+: (?=“\w+” cannot be used here)": "",
}


def reworded(fault: str, labels: Mapping[str, str]) -> str:
    """`labels` has the form's name for each key."""
    for theirs, ours in WORDS.items():
        fault = re.sub(theirs, ours, fault)
    fault = re.sub(NAME, lambda key: labels.get(key[0], key[0]), fault)
    return f"This {fault.rstrip('.')}." if fault[:1].islower() else fault

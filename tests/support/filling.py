"""The sheet form's answers, filled in without a browser."""

from itertools import count

from companion.sheets.format import toml
from companion.web.editor.form import SheetForm


class Filling:
    def __init__(self, text):
        self.form = SheetForm(text)
        self.answers = dict(self.form.answers.all)
        self._ids = count(1)

    def set(self, answers):
        self.answers |= answers
        return self

    def add(self, name, **answers):
        """Gives the new row's name."""
        row = f"n{next(self._ids)}"
        self.answers[name] = f"{self.answers.get(name, '')} {row}"
        self.answers |= {f"{name}.{row}.{key}": answer for key, answer in answers.items()}
        return f"{name}.{row}"

    def counter(self, label, **answers):
        """Gives what points at it."""
        usual = {"kind": "plain", "for": "player"}
        return "@" + self.add("counters", label=label, **usual | answers)

    @property
    def text(self):
        return self.form.written(self.answers)

    @property
    def data(self):
        return toml.loads(self.text)

    @property
    def post(self):
        return {**self.answers, "opened": self.form.text}

"""One entry in the making: the verbs with which rules change a state and say what they did."""

from collections.abc import Collection, Sequence
from typing import Any, Generic

from companion.engine import limits
from companion.engine.effects import Change, Effects, Message, Value, message
from companion.engine.errors import Refusal
from companion.engine.game import Game, O, S
from companion.engine.state import ACTIVE, Player


class Play(Generic[O, S]):
    """Works on `state` in place. After a refusal that state is thrown away."""

    def __init__(
        self,
        game: Game[O, S],
        state: S,
        *,
        waive: Collection[str] | bool = False,
        stale: bool = False,
    ) -> None:
        self.game = game
        self.options = game.options
        self.state = state
        self.effects = Effects()
        self.waived: list[str] = []
        self.answered = False
        self.revived: Player | None = None
        self._waive = waive
        self._stale = stale

    # Saying what happened.

    def say(self, key: str, /, **values: Value) -> None:
        self.effects.events.append(message(key, **values))

    def tell_hands(self, key: str, /, **values: Value) -> None:
        self.effects.hands.append(message(key, **values))

    def insist(self, rule: str, text: str, /, **values: object) -> None:
        """Refuse, unless the table has said to do it anyway. A replay waives what the entry did."""
        if not (self._waive if isinstance(self._waive, bool) else rule in self._waive):
            refusal = Refusal(rule, text, **values)
            refusal.overridable = True
            raise refusal
        if rule not in self.waived:
            self.waived.append(rule)

    # Counters and statuses.

    def change(
        self, player: Player | None, counter_id: str, by: int, cause: Message | None = None
    ) -> None:
        """Push a counter as far as its floor and cap allow, and pull down any that it caps."""
        counter = self.game.counter(counter_id)
        holder = None if counter.shared else player
        values = holder.counters if holder else self.state.counters
        before = values[counter.id]
        cap = self.state.cap(holder, counter)
        after = min(before + by, limits.NUMBER if cap is None else cap)
        after = values[counter.id] = max(
            after, -limits.NUMBER if counter.min is None else counter.min
        )
        self.effects.changes.append(
            Change(
                player=holder.id if holder else None,
                counter=counter.id,
                before=before,
                after=after,
                by=by,
                cause=cause,
            )
        )
        for capped in self.game.counters:
            if capped.max == counter.id:
                for each in [holder] if holder or capped.shared else self.state.players:
                    if (excess := self.state.value(each, capped.id) - after) > 0:
                        self.change(each, capped.id, -excess, message("lower_cap"))

    def spend(self, player: Player, counter_ids: Sequence[str], cause: Message) -> bool:
        """Take 1 from the first of these counters that has any. False if none has."""
        for counter_id in counter_ids:
            floor = self.game.counter(counter_id).min
            if self.state.value(player, counter_id) > (floor or 0):
                self.change(player, counter_id, -1, cause)
                return True
        return False

    def set_status(self, player: Player, status: str) -> None:
        if status == player.status:
            return
        played = self.game.plays(player)
        player.status = status
        if self.game.plays(player) and not played:
            self.revived = player
        self.effects.events.append(status_message(player))

    # Turns and questions.

    def take_turn(self, player_id: str) -> Player:
        """The check before anything that a player does in turn."""
        player = self.state.player(player_id)
        self.refuse_if_stale()
        if self.state.setting_out:
            raise Refusal("turn", "Play has not begun: the pieces are still being set out.")
        if not self.game.plays(player):
            raise Refusal(
                "turn",
                "{player:name} is {status:status}, and cannot play.",
                player=player.id,
                status=player.status,
            )
        if self.state.turn != player.id:
            self.insist("turn", "It is {turn:name}’s turn.", turn=self.state.turn)
            self.begin_turn(player)
        elif self.state.question:
            raise Refusal(
                "turn", "A question comes first. {prompt}", prompt=self.game.prompt(self.state)
            )
        return player

    def ask(self, question: str) -> None:
        self.state.question = question

    def answer(self, player_id: str, question: str) -> Player:
        """Close the open question, which must be this one, put to this player."""
        player = self.state.player(player_id)
        self.refuse_if_stale()
        if (self.state.turn, self.state.question) != (player.id, question):
            prompt = self.game.prompt(self.state)
            raise Refusal("turn", "That is not asked now. {prompt}", prompt=prompt)
        self.state.question = None
        self.answered = True
        return player

    def refuse_if_stale(self) -> None:
        if self._stale:
            raise Refusal("stale", "The table had already moved on, so that tap was not counted.")

    def begin_turn(self, player: Player) -> None:
        self.state.turn = self.state.last_turn = player.id
        self.state.turns += 1
        self.state.question = None
        self.game.begin_turn(self, player)

    def end_turn(self) -> None:
        """Close the turn. The next begins once statuses and the outcome are settled."""
        self.state.turn = self.state.question = None

    def start_from_first(self) -> None:
        """Let the next turn go to `first`, as at the start of a game."""
        self.end_turn()
        self.state.last_turn = None

    def resume_setting_out(self) -> None:
        """Before the first move, as someone new has a piece to place."""
        self.start_from_first()
        self.state.setting_out, self.state.turns = True, 0

    def next_in_seating_order(self) -> None:
        order = self.state.seated_from(self.state.last_turn or self.state.first)
        if self.state.last_turn:
            order = order[1:] + order[:1]
        if player := next(filter(self.game.plays, order), None):
            self.begin_turn(player)

    def settle(self) -> None:
        """Bring statuses, the outcome and the turn into line with what has just changed."""
        game, state = self.game, self.state
        was_over = state.outcome is not None
        while True:
            game.settle(self)
            state.outcome = game.outcome(state)
            if state.outcome or state.setting_out or not game.takes_turns:
                self.end_turn()
                return
            if state.turn and game.plays(state.player(state.turn)):
                return
            self.end_turn()
            if not any(map(game.plays, state.players)):
                return
            if was_over and state.last_turn:
                # A reopened game goes on with whoever was revived, or else where it stopped.
                was_over = False
                self.begin_turn(self.revived or state.player(state.last_turn))
            else:
                game.pass_turn(self)


AnyPlay = Play[Any, Any]


def status_message(player: Player) -> Message:
    if player.status == ACTIVE.id:
        return message("back_in_play", player=player.id)
    return message("status", player=player.id, status=player.status)

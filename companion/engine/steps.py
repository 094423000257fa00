"""Performing an action: the only way in which a state ever changes."""

from pydantic import AliasChoices, Field

from companion.engine.actions import Action, Correction, PlayerAction, read_action
from companion.engine.consequences import Consequences
from companion.engine.definition import O, S
from companion.engine.errors import Malformed, Refusal
from companion.engine.game import Game
from companion.engine.messages import Message, message
from companion.engine.phrases import Phrase, phrase
from companion.engine.play import Does, Play, Spare
from companion.engine.renames import Successors
from companion.engine.state import Player
from companion.engine.values import FigureId, Json, Key, Model, Seq, StoredName, copy


class Step(Model):
    """An action as it was resolved, with all that it did."""

    action: Json
    """In the words of the JSON interface."""
    places: dict[str, Key] = Field(default_factory=dict)
    """The id of each place that the action calls by a name, for a replay to go by."""
    figures: dict[FigureId, StoredName] = Field(default_factory=dict)
    """The id and name of each figure that it added, likewise."""
    key: StoredName | None = None
    """What opened a lock, if a mend has since given that another name than the lock asks for."""
    holder: Key | None = None
    """Who held the item that it used, if a mend has since put that in another's hand."""
    remnant: bool = False
    """It is one effect of an entry that a mend has left out."""
    headline: Message
    consequences: Consequences = Field(
        default_factory=Consequences,
        validation_alias=AliasChoices("effects", "consequences"),
        serialization_alias="effects",
    )
    waived: list[str] = Field(default_factory=list)
    answers: bool = False
    """It answers a question that an earlier step raised."""
    turn: str | None = None
    turns: Seq = 0
    """With `turn`: the turn in which it happened."""

    def typed(self, field: str) -> list[str]:
        """What its action, and each effect listed under that, has in a field of text."""
        listed = self.action.get("then")
        actions = [self.action, *(listed if isinstance(listed, list) else ())]
        values = (each.get(field) for each in actions if isinstance(each, dict))
        return [each for each in values if isinstance(each, str)]


def begin(game: Game[O, S], count: int, *, override: bool = False) -> tuple[S, Step]:
    """Set a game up for that many players."""
    ids = [f"p{number}" for number in range(1, count + 1)]
    unusual_count = _unusual_count(game, count)
    if game.options.first not in ids:
        raise Malformed(f"“first” must be one of {', '.join(ids)}, not {game.options.first!r}.")
    players = [Player(id=each, counters=game.starting_counters(shared=False)) for each in ids]
    state = game.set_up(players)
    play = Play(game, state, waive=override)
    if unusual_count:
        play.insist("players", unusual_count)
    state.counters = game.starting_counters(shared=True) | state.counters
    state.first = game.options.first
    game.carry_on(play)
    return state, Step(
        action={"type": "set_up"},
        headline=message("table_begins", players=ids),
        consequences=play.consequences,
        waived=play.waived,
    )


def _unusual_count(game: Game[O, S], count: int) -> Phrase | None:
    """What a table must overrule to play with that many. A number past that is refused."""
    fewest, most = game.players
    if fewest <= count <= most:
        return None
    text = phrase("{title} is for {fewest} to {most} players, not {count}.")
    if fewest == most:
        text = phrase("{title} is for exactly {most}, not {count}.")
    text = text.filled(title=game.title, fewest=fewest, most=most, count=count)
    least, greatest = game.players_if_insisted or game.players
    if not least <= count <= greatest:
        raise Refusal("players", text)
    return text


def perform(
    game: Game[O, S],
    state: S,
    action: Action,
    *,
    waive: bool = False,
    stale: bool = False,
    entry: int = 0,
    spare: Spare | None = None,
) -> Step:
    """Both `state` and `action` change in place. After a refusal they are unfit for use."""
    play = Play(game, state, waive=waive, stale=stale, entry=entry, spare=spare)
    return _step(game, play, action)


def replay(
    game: Game[O, S],
    state: S,
    step: Step,
    *,
    insist: bool = False,
    successors: Successors | None = None,
) -> Step:
    """As `perform`, with what that step waived and the places and figures that it meant."""
    spare = Spare(step.figures, successors=successors or {}, key=step.key, holder=step.holder)
    play = Play(game, state, waive=insist or step.waived, meant=step.places, spare=spare)
    done = _step(game, play, read_action(game.actions, step.action))
    done.remnant = step.remnant
    return done


def _step(game: Game[O, S], play: Play[O, S], action: Action) -> Step:
    state = play.state
    turn, turns, was = state.turn, state.turns, state.outcome
    if was and not action.after_end:
        text = phrase("The game is over. Undo, or fix the table, to go on.")
        if game.chapters and any(each.type == "next_chapter" for each in game.offers(state)):
            text = phrase(
                "{chapter} is over. Begin the next, or undo.", chapter=game.chapter(state)
            )
        if not (play.replaying and game.outlasts_end(state, action)):
            raise Refusal("over", text)
        play.insist("over", text)
    play.corrects = isinstance(action, Correction)
    headline = _rule_for(game, play, action)(play, action) or action.said()
    if not action.aside:
        if state.latecomers and _goes_on(game, play):
            state.latecomers = []
        game.carry_on(play)
    if state.outcome and state.outcome != was:
        play.consequences.events.append(game.end_event(state))
    return Step(
        action=action.as_json(),
        places=play.places,
        figures=play.figures,
        key=play.key,
        holder=play.holder,
        headline=headline,
        consequences=play.consequences,
        waived=play.waived,
        answers=play.answered,
        turn=turn,
        turns=turns,
    )


def _goes_on(game: Game[O, S], play: Play[O, S]) -> bool:
    """Whether this entry reopens the game. Latecomers do so only if everyone else has left."""
    trial = Play(game, copy(play.state))
    trial.corrects = play.corrects
    trial.revived = play.revived and trial.state.player(play.revived.id)
    if not trial.state.present:
        trial.state.latecomers = []
    game.carry_on(trial)
    return trial.state.outcome is None


def _rule_for(game: Game[O, S], play: Play[O, S], action: Action) -> Does[O, S]:
    """An answer to the open question closes it."""
    state, kind = play.state, type(action)
    player = action.player if isinstance(action, PlayerAction) else ""
    if state.question and player == state.turn and kind in (open_ := game.waiting(state)).answers:
        play.answer(player, state.question)
        return open_.answers[kind]
    if kind not in game.unasked:
        play.refuse_answer(player)
    return game.unasked[kind]

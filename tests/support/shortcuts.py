"""Work that hundreds of tests would each repeat, or do for nothing."""

from types import SimpleNamespace

from werkzeug.routing import Rule

from companion.store import database
from companion.tables import results, writing
from tests.support.sitting import Unhurried


def compile_routes_once(patch):
    """Werkzeug compiles two functions for each route, which is most of what a new app costs."""
    compile_builder, compiled = Rule._compile_builder, {}

    def once(rule, *how):
        key = (rule.rule, *how)
        return compiled.get(key) or compiled.setdefault(key, compile_builder(rule, *how))

    patch.setattr(Rule, "_compile_builder", once)


def compile_statements_once(patch):
    """SQLAlchemy keeps them for each engine and dialect, and every database has its own."""
    create_engine, compiled = database.create_engine, {}
    first = create_engine("sqlite://")
    first.connect().close()

    def sharing(*arguments, **more):
        engine = create_engine(*arguments, **more, execution_options={"compiled_cache": compiled})
        engine.dialect = first.dialect
        return engine

    patch.setattr(database, "create_engine", sharing)


def leave_results_due(patch):
    """Tests of the rules end and mend games all the time. Whatever reads a result works it out."""

    def catch_up(stored_in, table):
        if not isinstance(stored_in, Unhurried):
            results.catch_up(stored_in, table)

    patch.setattr(writing, "results", SimpleNamespace(catch_up=catch_up))

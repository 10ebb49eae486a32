"""Searches the task graph. It sees only which fields a row has, so its answers can be cached."""

from dataclasses import dataclass, replace
from functools import lru_cache

from arettic.server.sheets.graph import FILLED_BY, GRAPH, givers

SHAPES_CACHED = 4096
_ORDER = list(GRAPH)


@dataclass(frozen=True, slots=True)
class Shape:
    """A target is a field, or the name of a task whose whole result is wanted."""

    # The targets that the row has.
    have: frozenset[str]
    # The tasks that have been tried, or that may not be bought.
    closed: frozenset[str]
    # Without any one of these, nothing more is bought for the row.
    required: tuple[str, ...]
    wanted: tuple[str, ...]

    def has(self, target: str) -> bool:
        return target in self.have or any(one <= self.have for one in FILLED_BY.get(target, ()))

    def after(self, task: str, gained: tuple[str, ...] = ()) -> "Shape":
        return replace(self, have=self.have.union(gained), closed=self.closed | {task})


@lru_cache(SHAPES_CACHED)
def next_task(shape: Shape) -> str | None:
    """What is required comes first, and of that, what a whole company shares."""
    required = [route(shape, target) for target in shape.required if not shape.has(target)]
    wanted = [route(shape, target) for target in shape.wanted if not shape.has(target)]
    has_some = not shape.wanted or len(wanted) < len(shape.wanted)
    if not all(required) or not (has_some or any(wanted)):
        return None
    if required:
        return min(required, key=lambda tasks: _ORDER.index(tasks[-1]))[0]
    return next((tasks[0] for tasks in wanted if tasks), None)


def route(shape: Shape, target: str, *, on_the_way: bool = False) -> tuple[str, ...]:
    """The fewest tasks that lead to a target which the row lacks. Empty if none do."""
    routes = []
    for task in givers(target):
        if task in shape.closed or (on_the_way and not GRAPH[task].leads_on):
            continue
        for needs in GRAPH[task].needs:
            lacking = (name for name in needs if name not in shape.have)
            before = [route(shape.after(task), name, on_the_way=True) for name in lacking]
            if all(before):
                routes.append((*dict.fromkeys(step for one in before for step in one), task))
    return min(routes, key=len, default=())


@lru_cache(SHAPES_CACHED)
def likely_tasks(shape: Shape) -> tuple[str, ...]:
    """What is bought, in order, if everything is found."""
    task = next_task(shape)
    return (task, *likely_tasks(shape.after(task, (task, *GRAPH[task].gives)))) if task else ()


@lru_cache(SHAPES_CACHED)
def possible_tasks(shape: Shape) -> frozenset[str]:
    """Every task that may be bought, whether a result has all fields, the fewest, or is a miss."""
    task = next_task(shape)
    if task is None:
        return frozenset()
    node = GRAPH[task]
    outcomes = ((task, *node.gives), (task, *node.always_gives), ())
    return frozenset({task}).union(*(possible_tasks(shape.after(task, one)) for one in outcomes))

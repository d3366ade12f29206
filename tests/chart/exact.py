"""Plain references for the layout: a crossing counter and an exact solver."""

from itertools import combinations, pairwise

import numpy as np
from scipy.optimize import LinearConstraint, milp
from scipy.sparse import lil_array


def alive(columns):
    """For each column, the names whose lines run through it."""
    present = [{name for group in groups for name in group} for groups in columns]
    return [
        sorted(set().union(*present[: index + 1]) & set().union(*present[index:]))
        for index in range(len(columns))
    ]


def crossings(columns, orders):
    """Count the crossings of a layout, having checked that it is one."""
    assert [sorted(order) for order in orders] == alive(columns)
    for groups, order in zip(columns, orders, strict=True):
        for ranks in ([order.index(name) for name in group] for group in groups if group):
            assert max(ranks) - min(ranks) == len(ranks) - 1
    return sum(
        after.index(one) > after.index(other)
        for before, after in pairwise(orders)
        for one, other in combinations([name for name in before if name in after], 2)
    )


def fewest_crossings(columns):
    """The optimum, by an integer program with a variable for each pair in each column."""
    names = alive(columns)
    pairs = [(t, a, b) for t, each in enumerate(names) for a, b in combinations(each, 2)]
    above = {pair: index for index, pair in enumerate(pairs)}
    links = [(above[t, a, b], above[t + 1, a, b]) for t, a, b in pairs if (t + 1, a, b) in above]
    if not links:
        return 0

    rows = []  # Each is ({variable: factor}, lowest, highest).
    for t, each in enumerate(names):
        for a, b, c in combinations(each, 3):
            ab, bc, ac = above[t, a, b], above[t, b, c], above[t, a, c]
            together = [{a, b, c} & set(group) for group in columns[t]]
            rows.append(({ab: 1, bc: 1, ac: -1}, 0, 1))
            if {a, b} in together:
                rows.append(({ac: 1, bc: -1}, 0, 0))
            if {b, c} in together:
                rows.append(({ab: 1, ac: -1}, 0, 0))
            if {a, c} in together:
                rows.append(({ab: 1, bc: 1}, 1, 1))
    for crossing, (before, after) in enumerate(links, len(pairs)):
        rows += [({crossing: 1, before: sign, after: -sign}, 0, 2) for sign in (1, -1)]

    matrix = lil_array((len(rows), len(pairs) + len(links)))
    for row, (factors, _, _) in enumerate(rows):
        for variable, factor in factors.items():
            matrix[row, variable] = factor
    limits = LinearConstraint(matrix, [row[1] for row in rows], [row[2] for row in rows])
    cost = np.repeat([0, 1], [len(pairs), len(links)])
    return round(milp(cost, constraints=limits, integrality=1, bounds=(0, 1)).fun)

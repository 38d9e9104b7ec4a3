"""Read, grow, search and score: a job small enough to run on an emulated processor."""

import ramita

for search in "greedy", "lookahead", "optimal":
    study = ramita.learn(
        "src/ramita/examples/heart.csv",
        "sick",
        search=search,
        max_depth=3,
        prune="none",
        folds=2,
        repeats=1,
    )
    assert study.validation.verdict.code == "generalises"
print("The kernel runs.")

"""Write the made-up tables of src/ramita/examples. They say nothing about real patients.

heart.csv and corazon.csv have the counts of a classroom exercise, which gives each column's counts
among the sick and the healthy, and no rows: the columns are shuffled apart within each class.
screening.csv has the truth about 200 people, and what two imaginary models said of them.
customers.csv and clientes.csv have the customers of an imaginary gym, and who of them left.
"""

import csv

import numpy as np

from ramita.examples import EXAMPLES

# For chest pain, good circulation and blocked arteries: how many say yes, no and nothing.
SICK = [(105, 34, 0), (37, 100, 2), (92, 45, 2)]
HEALTHY = [(39, 125, 0), (127, 33, 4), (31, 129, 4)]
YES, NO, MISSING = range(3)


def patients(words):
    random = np.random.default_rng(0)
    rows = []
    for answer, counts in (YES, SICK), (NO, HEALTHY):
        columns = [random.permutation(np.repeat([YES, NO, MISSING], each)) for each in counts]
        rows += [(*cells, answer) for cells in zip(*columns, strict=True)]
    return [[words[cell] for cell in row] for row in random.permutation(rows)]


def screened():
    random = np.random.default_rng(0)
    for sick in random.random(200) < 0.2:
        odds = np.exp(random.normal(np.array([3, 1.5]) * sick - 2.5, 1.5))
        risk, old_risk = (odds / (1 + odds)).round(3)
        yield "sick" if sick else "healthy", "sick" if risk >= 0.5 else "healthy", risk, old_risk


def customers(plans, ways, answers):
    random, rows = np.random.default_rng(3), 2000
    plan = random.choice(3, rows, p=[0.55, 0.3, 0.15])
    months = np.minimum(random.geometric(1 / (14 + 8 * plan)), 72)
    visits = random.poisson(random.gamma(2.5, 2.8, rows))
    fee = (random.normal(42 - 5 * plan, 8)).round(2)
    age = random.triangular(18, 30, 75, rows).astype(int)
    distance = random.lognormal(1, 0.7, rows).round(1)
    way = random.choice(3, rows, p=[0.5, 0.35, 0.15])
    monthly = np.where(visits <= 4, 0.8 - 0.45 * (months > 18), 0.08 + 0.5 * (distance > 6))
    left = random.random(rows) < np.where(plan == 0, monthly, 0.03 + 0.2 * (visits <= 2))
    known = np.where(random.random(rows) < 0.04, "", distance)
    cells = np.take(plans, plan), months, visits, fee, age, known, np.take(ways, way)
    return zip(*cells, np.take(answers, left), strict=True)


def write(name, header, rows):
    with (EXAMPLES / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


if __name__ == "__main__":
    english = "chest_pain good_circulation blocked_arteries sick"
    spanish = "dolor_pecho buena_circulación arterias_bloqueadas enfermo"
    write("heart.csv", english, patients(["yes", "no", ""]))
    write("corazon.csv", spanish, patients(["sí", "no", ""]))
    write("screening.csv", "actual predicted risk old_risk", screened())
    write(
        "customers.csv",
        "plan months visits_a_month fee age distance_km pays_by left",
        customers(["monthly", "yearly", "family"], ["card", "transfer", "cash"], ["no", "yes"]),
    )
    write(
        "clientes.csv",
        "plan meses visitas_al_mes cuota edad distancia_km paga_con baja",
        customers(["mensual", "anual", "familiar"], ["tarjeta", "banco", "efectivo"], ["no", "sí"]),
    )

"""Write the made-up tables of src/ramita/examples. They say nothing about real patients.

heart.csv and corazon.csv have the counts of a classroom exercise, which gives each column's counts
among the sick and the healthy, and no rows: the columns are shuffled apart within each class.
screening.csv and cribado.csv have the truth about 200 people, and what two imaginary models said.
customers.csv and clientes.csv have the customers of an imaginary gym, and who of them left.
exams.csv and examenes.csv have imaginary students, who mostly pass if they both study and sleep.
Their seed is one whose single held-out share shows overfitting clearly.
scores.csv and puntuaciones.csv have twelve patients' scores: a ROC curve to draw by hand.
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


def screened(sick_label, healthy_label):
    random = np.random.default_rng(0)
    for sick in random.random(200) < 0.2:
        odds = np.exp(random.normal(np.array([3, 1.5]) * sick - 2.5, 1.5))
        risk, old_risk = (odds / (1 + odds)).round(3)
        actual, said = (sick_label if is_so else healthy_label for is_so in (sick, risk >= 0.5))
        yield actual, said, risk, old_risk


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


def students(answers):
    random, rows = np.random.default_rng(4), 450
    study, sleep = random.uniform(0, 12, rows).round(1), random.uniform(3, 10, rows).round(1)
    is_ready = (study > 7.5) & (sleep > 4.5) | (study > 3.5) & (sleep > 6.5)
    passed = is_ready ^ (random.random(rows) < 0.15)
    return zip(study, sleep, np.take(answers, passed), strict=True)


def scored(answers):
    scores = [0.95, 0.9, 0.8, 0.75, 0.7, 0.6, 0.5, 0.5, 0.4, 0.3, 0.2, 0.1]
    return zip(scores, np.take(answers, [1, 1, 0, 1, 1, 0, 1, 0, 0, 1, 0, 0]), strict=True)


def write(name, header, rows):
    with (EXAMPLES / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


if __name__ == "__main__":
    english = "chest_pain good_circulation blocked_arteries sick"
    spanish = "dolor_pecho buena_circulación arterias_bloqueadas enfermo"
    write("heart.csv", english, patients(["yes", "no", ""]))
    write("corazon.csv", spanish, patients(["sí", "no", ""]))
    write("screening.csv", "actual predicted risk old_risk", screened("sick", "healthy"))
    write("cribado.csv", "real predicho riesgo riesgo_antiguo", screened("enfermo", "sano"))
    write(
        "customers.csv",
        "plan months visits_a_month fee age distance_km pays_by churn",
        customers(["monthly", "yearly", "family"], ["card", "transfer", "cash"], ["no", "yes"]),
    )
    write(
        "clientes.csv",
        "plan meses visitas_al_mes cuota edad distancia_km paga_con baja",
        customers(["mensual", "anual", "familiar"], ["tarjeta", "banco", "efectivo"], ["no", "sí"]),
    )
    write("exams.csv", "hours_of_study hours_of_sleep passed", students(["no", "yes"]))
    write("examenes.csv", "horas_de_estudio horas_de_sueño aprobó", students(["no", "sí"]))
    write("scores.csv", "score sick", scored(["no", "yes"]))
    write("puntuaciones.csv", "puntuación enfermo", scored(["no", "sí"]))

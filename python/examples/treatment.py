"""Treatment under a budget: a drug keeps a patient well for longer, but there is not money to give it always."""

import howard

#        state, action, next_state, probability, qaly, spend
rows = [
    ("well", "wait", "well", 0.8, 1.0, 0),
    ("well", "wait", "ill", 0.2, 1.0, 0),
    ("well", "treat", "well", 0.95, 1.0, 2000),
    ("well", "treat", "ill", 0.05, 1.0, 2000),
    ("ill", "wait", "ill", 1.0, 0.4, 0),
]
titles = ["state", "action", "next_state", "probability", "qaly", "spend"]
mdp = howard.Mdp.from_table(dict(zip(titles, zip(*rows, strict=True), strict=True)), rewards="qaly")

best = howard.solve(mdp, discount=0.97, start="well", subject_to="spend<=10000")
efficient = howard.frontier(mdp, "spend", discount=0.97, start="well")

if __name__ == "__main__":
    print(best.policy["well"], best.start.value, best.constraints[0].price)
    print(efficient)

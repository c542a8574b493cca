"use strict";
// What the slider runs over. Each step has a policy, maybe values, the titles of both, and a caption.
const differences = (one, other) => one.map((action, state) => action !== other[state]);

function stepsOfIteration() {
  const steps = [];
  data.replay.forEach((frame, k) => {
    const titles = { policy: `Policy ${k}`, values: `Values of policy ${k}` };
    const next = data.replay[k + 1];
    if (k === 0) steps.push({ action: frame.action, ...titles, values: "Values: not yet known", caption: "The first policy." });
    steps.push({ ...frame, ...titles, caption: `Round ${k + 1}, evaluation: find what policy ${k} is worth in every state.` });
    const improvement = `Round ${k + 1}, improvement: every state takes its best action for these values.`;
    if (next) {
      const caption = `${improvement} States that change, outlined: ${frame.changes}.`;
      steps.push({ ...titles, action: next.action, value: frame.value, changed: differences(next.action, frame.action), policy: `Policy ${k + 1}`, caption });
    } else if (frame.changes === 0) {
      steps.push({ ...frame, ...titles, caption: `${improvement} None changes, so the policy is stable.` });
    }
  });
  const last = data.replay.at(-1);
  const tied = last?.changes === 0 ? differences(data.answer.action, last.action).filter(Boolean).length : 0;
  const ties = ` It is a stable policy too: where it differs from policy ${data.replay.length - 1}, in ${tied} of the states, the two actions tie.`;
  const policy = data.comparison ? `Today's policy: ${data.comparison.name}` : "Policy";
  const caption = `The answer.${tied ? ties : ""} Play, or move the slider, to see evaluation and improvement take turns.`;
  return [...steps, { ...data.answer, bias: data.bias, policy, values: data.comparison ? "Its values" : "Values", caption }];
}

function stepsOfHorizon() {
  const left = (step) => `Steps to go: ${data.horizon - step}.`;
  const first = `First of ${data.horizon} steps${data.comparison ? `, by ${data.comparison.name}` : ""}`;
  const values = "Values at the first step";
  const later = data.schedule.map(({ step, action }, k) => ({
    action,
    value: data.answer.value,
    changed: differences(action, (data.schedule[k - 1] ?? data.answer).action),
    policy: `Step ${step + 1} of ${data.horizon}`,
    values,
    caption: `${left(step)} Outlined states have changed their action.`,
  }));
  return [{ ...data.answer, policy: first, values, caption: `${left(0)} Move the slider to see the later steps.` }, ...later];
}

const steps = data.horizon > 1 ? stepsOfHorizon() : stepsOfIteration();

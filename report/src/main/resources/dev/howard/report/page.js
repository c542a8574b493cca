"use strict";
// The controls: a slider over the steps of policy iteration, and one for each variable beyond the two of the map.
const steps = [];
data.replay.forEach((frame, k) => {
  const policy = `Policy ${k}`;
  const values = `Values of policy ${k}`;
  const next = data.replay[k + 1];
  if (k === 0) {
    steps.push({ action: frame.action, policy, values: "Values: not yet known", caption: "The first policy." });
  }
  steps.push({ ...frame, policy, values, caption: `Round ${k + 1}, evaluation: find what policy ${k} is worth in every state.` });
  const improvement = `Round ${k + 1}, improvement: every state takes its best action for these values.`;
  if (next) {
    steps.push({
      action: next.action,
      value: frame.value,
      changed: next.action.map((action, state) => action !== frame.action[state]),
      policy: `Policy ${k + 1}`,
      values,
      caption: `${improvement} States that change, outlined: ${frame.changes}.`,
    });
  } else if (frame.changes === 0) {
    steps.push({ ...frame, policy, values, caption: `${improvement} None changes, so the policy is stable.` });
  }
});
steps.push({ ...data.answer, policy: "Policy", values: "Values", caption: "The answer. Play, or move the slider, to see evaluation and improvement take turns." });

const slices = data.axes.slice(2).map((axis) => {
  const input = Object.assign(element("input", ""), { type: "range", max: axis.levels.length - 1, value: axis.at[0], oninput: show });
  const [label, output] = [element("label", axis.name), element("output", "")];
  label.append(input, output);
  byId("slices").append(label);
  return { axis, input, output };
});

const hasSurface = Boolean(up) && [across, up].every((axis) => axis.isNumeric && axis.levels.length >= 5);
const slider = Object.assign(byId("step"), { max: steps.length - 1, value: steps.length - 1, oninput: show });

function show() {
  const step = steps[slider.valueAsNumber];
  const inSlice = (state) => slices.every(({ axis, input }) => axis.at[state] === input.valueAsNumber);
  const view = { ...step, states: [...across.at.keys()].filter(inSlice) };
  slices.forEach(({ axis, input, output }) => (output.textContent = axis.levels[input.valueAsNumber]));
  byId("caption").textContent = step.caption;
  byId("policy-title").textContent = step.policy + (step.action.includes(MIXED) ? ", which mixes its actions" : "");
  byId("value-title").textContent = step.values + (data.areCosts && step.value ? ", as costs" : "");
  byId("surface-title").textContent = step.value ? `${step.values}, as a surface` : step.values;
  drawMaps(view);
  if (hasSurface) drawSurface(view);
}

let timer = null;
function togglePlay() {
  const advance = () => {
    slider.value = (slider.valueAsNumber + 1) % steps.length;
    show();
    if (slider.valueAsNumber === steps.length - 1) togglePlay();
  };
  timer = timer ? clearInterval(timer) : setInterval(advance, 1200);
  byId("play").textContent = timer ? "Pause" : "Play";
  if (timer) advance();
}

function drawAll() {
  drawRounds();
  byId("rounds-panel").parentElement.hidden = !hasSurface && byId("rounds-panel").hidden;
  show();
}

byId("replay").hidden = steps.length === 1;
byId("surface-panel").hidden = !hasSurface;
if (!hasSurface) byId("tables").after(byId("rounds-panel").parentElement);
byId("play").onclick = togglePlay;
JSON.parse(byId("table-data").textContent).forEach(addTable);
drawAll();
addEventListener("resize", drawAll);

"use strict";
// The controls: a slider over the steps, and one for each variable beyond the two of the map.
const slices = data.axes.slice(2).filter((axis) => axis.levels.length > 1).map((axis) => {
  const value = axis.at[data.starts[0] ?? 0];
  const input = Object.assign(element("input", ""), { type: "range", autocomplete: "off", max: axis.levels.length - 1, value, oninput: show });
  const [label, output] = [element("label", axis.name), element("output", "")];
  label.append(input, output);
  byId("slices").append(label);
  return { axis, input, output };
});

const hasSurface = Boolean(up) && [across, up].every((axis) => axis.isNumeric && axis.levels.length >= 5);
const slider = Object.assign(byId("step"), { max: steps.length - 1, value: data.horizon > 1 ? 0 : steps.length - 1, oninput: show });
const fillDrawn = addTable(byId("drawn"), [...data.axes.map((axis) => axis.name), "action", "value"], [...data.axes.map(() => false), false, true]);

// One value for all states is said in words. The bias, if there is one, then shows how the states differ.
function measured(view) {
  const costs = data.areCosts && view.value ? ", as costs" : "";
  const acting = [...across.at.keys()].filter((state) => !isOver(view, state));
  const range = valuesOf({ ...view, states: acting });
  const isOne = acting.length > 1 && isFlat(range) && acting.every((state) => Number.isFinite(valueOf(view, state)));
  if (!isOne) return [view, view.values + costs];
  const title = `${view.values}${costs}: ${brief(range[0], 6)} in every state`;
  return view.bias ? [{ ...view, value: view.bias, quantity: "bias" }, `${title}. Shown is the bias`] : [view, title];
}

function drawComparison(view) {
  const best = { ...data.comparison.best, states: view.states };
  drawPolicy("best", best, data.comparison.isSolved ? "The best policy" : "The best policy found so far");
  const loss = view.value.map((value, state) => Math.abs(best.value[state] - value));
  if (data.comparison.isSolved) drawValues("loss", { ...view, value: loss, quantity: "loss" }, "What it loses against the best");
}

function show() {
  const inSlice = (state) => slices.every(({ axis, input }) => axis.at[state] === input.valueAsNumber);
  const view = { ...steps[slider.valueAsNumber], states: [...across.at.keys()].filter(inSlice) };
  for (const { axis, input, output } of slices) {
    output.textContent = axis.levels[input.valueAsNumber];
    input.setAttribute("aria-valuetext", output.textContent);
  }
  slider.setAttribute("aria-valuetext", view.policy);
  byId("caption").textContent = view.caption;
  byId("readout").textContent = view.states.length ? "" : "No state has these values.";
  const [values, title] = measured(view);
  drawPolicy("policy", view, view.policy);
  drawValues("value", values, title);
  if (data.comparison) drawComparison(view);
  byId("surface-title").textContent = values.quantity ? "The bias, as a surface" : view.value ? `${view.values}, as a surface` : view.values;
  if (hasSurface) drawSurface(values);
  const row = (state) => [...data.axes.map((axis) => axis.levels[axis.at[state]]), nameIn(view, state), brief(view.value?.[state], 7)];
  fillDrawn(byId("drawn").open ? view.states.map(row) : []);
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
byId("replay-title").textContent = data.horizon > 1 ? "The policy, step by step" : "How policy iteration gets there";
byId("best-panel").hidden = !data.comparison;
byId("loss-panel").hidden = !data.comparison?.isSolved;
byId("surface-panel").hidden = !hasSurface;
if (!hasSurface) byId("tables").after(byId("rounds-panel").parentElement);
byId("play").onclick = togglePlay;
byId("drawn").ontoggle = show;
drawAll();
// Coming back to the page, a browser may put the controls where they were.
addEventListener("pageshow", () => setTimeout(show));
addEventListener("resize", drawAll);
["(prefers-color-scheme: dark)", "print"].forEach((query) => matchMedia(query).addEventListener("change", drawAll));

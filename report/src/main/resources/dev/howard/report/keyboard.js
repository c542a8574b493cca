"use strict";
// A chart takes the focus, and the arrow keys then walk over its states. Each is told in words, for a screen reader too.
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
let cursor = null;

function describe(view, state) {
  const lines = data.axes.map((axis) => `${axis.name}: ${axis.levels[axis.at[state]]}`);
  lines.push(`action: ${nameIn(view, state)}`);
  if (view.value) lines.push(`${view.quantity ?? "value"}: ${brief(view.value[state], 7)}`);
  return lines;
}

// The nearest state in a direction, or else the same.
function neighbour(view, from, [right, rise]) {
  const [along, fixed] = right ? [across, up] : [up, across];
  if (!along) return from;
  const distance = (state) => (along.at[state] - along.at[from]) * (right || (along.runsDown ? -rise : rise));
  const ahead = view.states.filter((state) => fixed?.at[state] === fixed?.at[from] && distance(state) > 0);
  return ahead.reduce((best, state) => (distance(state) < distance(best) ? state : best), ahead[0] ?? from);
}

function point(id, state) {
  const chart = echarts.getInstanceByDom(byId(id));
  chart.getOption().series.forEach((series, seriesIndex) => {
    const dataIndex = series.data.findIndex((item) => item.state === state);
    if (dataIndex >= 0) chart.dispatchAction({ type: "showTip", seriesIndex, dataIndex });
  });
}

function allowKeys(id, view) {
  const chart = Object.assign(byId(id), { tabIndex: 0 });
  chart.setAttribute("role", "application");
  chart.setAttribute("aria-label", `${byId(`${id}-title`).textContent}. The arrow keys move between the states.`);
  chart.onkeydown = (event) => {
    if (!(event.key in ARROWS) || view.states.length === 0) return;
    event.preventDefault();
    cursor = view.states.includes(cursor) ? neighbour(view, cursor, ARROWS[event.key]) : view.states[0];
    byId("readout").textContent = describe(view, cursor).join(", ");
    point(id, cursor);
  };
}

"use strict";
// The policy and the values: heat maps over two variables, or plots over one.
// A view holds the states to draw, and by state an action, a value, and whether the action has just changed.
const ACTION_COLOURS = ["#8ab8e6", "#f6b26b", "#93cf93", "#e68a8a", "#c3a6e0", "#f1dc78", "#86d4d0", "#f0aed0", "#c2a98c", "#b9cf6a"];
const actionColour = (action) => (action < 0 ? GREY : ACTION_COLOURS[action % ACTION_COLOURS.length]);
const actionName = (action) => (action === NONE ? "terminal" : action === MIXED ? "mixed" : data.actions[action]);
const amount = (action) => (action < 0 ? null : Number(data.actions[action]));
const amounts = extent(data.actions.map(Number));
// A terminal state's 0 is a convention, and would only distort the scale.
const valueOf = (view, state) => (view.action[state] === NONE ? null : view.value?.[state] ?? null);
const onChange = (view, state) => (view.changed?.[state] ? { borderColor: "#1d2733", borderWidth: 1 } : {});

function tooltip(view) {
  return {
    confine: true,
    formatter: ({ data: { state } }) => {
      const box = element("div", "");
      data.axes.forEach((axis) => box.append(element("div", `${axis.name}: ${axis.levels[axis.at[state]]}`)));
      box.append(element("div", `action: ${actionName(view.action[state])}`));
      if (view.value) box.append(element("div", `value: ${brief(view.value[state], 6)}`));
      return box;
    },
  };
}

function categories(axis, more) {
  return {
    type: "category",
    name: axis.name,
    data: axis.levels,
    nameLocation: "middle",
    nameGap: 28,
    axisTick: { show: false },
    axisLabel: { width: 110, overflow: "truncate", hideOverlap: true },
    ...more,
  };
}

// The room that the names on a vertical axis take.
const widthOf = (names) => Math.min(110, 7.5 * names.reduce((most, name) => Math.max(most, name.length), 0));

function scale([min, max], colours) {
  const text = [brief(max), brief(min)];
  return { type: "continuous", min, max, text, inRange: { color: colours }, itemWidth: 12, itemHeight: 220 };
}

// A cell whose number is null is drawn grey.
function heatMap(id, view, numberOf, labelOf, colours) {
  const left = widthOf(up.levels) + 34;
  const width = (byId(id).clientWidth - left) / across.levels.length;
  const height = (byId(id).clientHeight - 90) / up.levels.length;
  const cell = (state) => ({
    state,
    value: [across.at[state], up.at[state], numberOf(state) ?? 0],
    itemStyle: onChange(view, state),
  });
  const series = (isGrey) => {
    const states = view.states.filter((state) => (numberOf(state) === null) === isGrey);
    const longest = states.reduce((most, state) => Math.max(most, labelOf(state).length), 1);
    const fontSize = Math.min(longest > 1 ? 15 : 28, 0.7 * height, (1.35 * width) / longest);
    // Outlined cells come last, so that no neighbour paints over them.
    if (view.changed) states.sort((a, b) => view.changed[a] - view.changed[b]);
    return {
      type: "heatmap",
      progressive: 0,
      data: states.map(cell),
      label: { show: fontSize >= 10, fontSize, formatter: (item) => labelOf(item.data.state) },
      itemStyle: { borderColor: "#fff", borderWidth: Math.min(width, height) > 12 ? 0.5 : 0 },
    };
  };
  draw(id, {
    grid: { left, right: 8, top: 6, bottom: 84 },
    tooltip: tooltip(view),
    xAxis: categories(across),
    yAxis: categories(up, { inverse: up.runsDown, nameGap: left - 16 }),
    visualMap: [
      { seriesIndex: 0, orient: "horizontal", left: "center", bottom: 0, ...colours },
      { seriesIndex: 1, show: false, inRange: { color: [GREY, GREY] } },
    ],
    series: [series(false), series(true)],
  });
}

function policyMap(view) {
  const action = (state) => view.action[state];
  const label = (state) => (action(state) === NONE ? data.endings[state] ?? "end" : action(state) === MIXED ? "∗" : data.symbols[action(state)]);
  if (data.actionsAreNumbers) {
    const [low, high] = amounts;
    const most = Math.max(-low, high);
    const colours = low < 0 && high > 0
      ? scale([-most, most], ["#2166ac", "#92c5de", "#f3f3f3", "#f4a582", "#b2182b"])
      : scale(amounts, ["#eef4fb", "#6baed6", "#08306b"]);
    heatMap("policy", view, (state) => amount(action(state)), label, colours);
  } else {
    const pieces = data.actions.map((name, value) => ({ value, label: name, color: actionColour(value) }));
    const show = pieces.length <= ACTION_COLOURS.length && data.actions.join("").length <= 60;
    const colours = { type: "piecewise", pieces, show, selectedMode: false };
    heatMap("policy", view, (state) => (action(state) < 0 ? null : action(state)), label, colours);
  }
}

function valueMap(view) {
  const number = (state) => (Number.isFinite(valueOf(view, state)) ? valueOf(view, state) : null);
  const colours = { ...scale(extent(view.states.map(number)), VALUE_COLOURS), show: Boolean(view.value) };
  heatMap("value", { ...view, changed: null }, number, (state) => brief(valueOf(view, state), 3), colours);
}

// Over numbers, states stand at their true distances. A few named states get bars.
function plot(id, view, yAxis, heightOf, series) {
  const x = (state) => (across.isNumeric ? Number(across.levels[across.at[state]]) : across.at[state]);
  const line = { type: "value", min: "dataMin", max: "dataMax", splitLine: { show: false }, axisLine: { onZero: false } };
  const crowded = across.levels.length <= 30 && widthOf(across.levels) * across.levels.length > 380;
  const xAxis = categories(across, across.isNumeric ? { ...line, data: undefined } : {});
  if (crowded && !across.isNumeric) Object.assign(xAxis, { name: "", axisLabel: { ...xAxis.axisLabel, rotate: 35, interval: 0 } });
  const points = view.states
    .filter((state) => Number.isFinite(heightOf(state)))
    .sort((a, b) => x(a) - x(b))
    .map((state) => ({
      state,
      value: [x(state), heightOf(state)],
      itemStyle: { color: data.actionsAreNumbers ? "#2563a8" : actionColour(view.action[state]), opacity: 1, ...onChange(view, state) },
    }));
  const symbolSize = Math.max(3, Math.min(18, 500 / view.states.length));
  draw(id, {
    grid: { left: 14, right: 34, top: 30, bottom: 30, containLabel: true },
    tooltip: tooltip(view),
    xAxis,
    yAxis,
    series: [{ data: points, symbol: "circle", symbolSize, progressive: 0, lineStyle: { color: "#2563a8" }, ...series }],
  });
}

function policyPlot(view) {
  const height = (state) => (view.action[state] < 0 ? null : data.actionsAreNumbers ? amount(view.action[state]) : view.action[state]);
  const yAxis = data.actionsAreNumbers
    ? { type: "value", name: "action", axisLine: { onZero: false } }
    : categories({ name: "", levels: data.actions }, { splitLine: { show: true }, axisLine: { onZero: false } });
  plot("policy", view, yAxis, height, { type: "scatter" });
}

function valuePlot(view) {
  const bars = !across.isNumeric && view.states.length <= 60;
  const type = bars ? "bar" : across.isNumeric && view.states.length <= 500 ? "line" : "scatter";
  const yAxis = { type: "value", scale: !bars, axisLine: { onZero: false }, axisLabel: { formatter: (value) => brief(value) } };
  plot("value", view, yAxis, (state) => valueOf(view, state), { type, showAllSymbol: true });
}

function drawMaps(view) {
  (up ? [policyMap, valueMap] : [policyPlot, valuePlot]).forEach((part) => part(view));
}

"use strict";
// Policies and values: heat maps over two variables, or plots over one.
// A view holds the states to draw, and by state an action, a value, and whether the action has just changed.
const amount = (action) => (action < 0 ? null : Number(data.actions[action]));
// The 0 of a state in which all is over is a convention, and would only distort the scale.
const valueOf = (view, state) => (isOver(view, state) ? null : view.value?.[state] ?? null);
const valuesOf = (view) => extent(view.states.map((state) => valueOf(view, state)));

function outline(view, state) {
  return view.changed?.[state] ? { borderColor: theme("ink"), borderWidth: 1 } : data.starts.includes(state) ? START_OUTLINE : null;
}

function tooltip(view) {
  return {
    confine: true,
    formatter: ({ data: { state } }) => {
      const box = element("div", "");
      box.append(...describe(view, state).map((line) => element("div", line)));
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

// A cell whose number is null has the colour of its action or its ending.
function heatMap(id, view, numberOf, labelOf, range, colours) {
  const left = widthOf(up.levels) + 34;
  const width = (byId(id).clientWidth - left) / across.levels.length;
  const height = (byId(id).clientHeight - 56) / up.levels.length;
  const share = (number) => (isFlat(range) ? 0.5 : (number - range[0]) / (range[1] - range[0]));
  const cell = (state) => {
    const color = numberOf(state) === null ? colourIn(view, state) : echarts.color.lerp(share(numberOf(state)), colours);
    const label = { color: echarts.color.lum(color, 1) > 0.55 ? "#111" : "#fff" };
    return { state, value: [across.at[state], up.at[state], 0], label, itemStyle: { color, ...outline(view, state) } };
  };
  // Outlined cells come last, so that no neighbour paints over them.
  const inOrder = view.states.toSorted((a, b) => Boolean(outline(view, a)) - Boolean(outline(view, b)));
  const series = (over) => {
    const states = inOrder.filter((state) => isOver(view, state) === over);
    const longest = states.reduce((most, state) => Math.max(most, labelOf(state).length), 1);
    const fontSize = Math.min(longest > 1 ? 15 : 28, 0.7 * height, (1.35 * width) / longest);
    return {
      type: "heatmap",
      progressive: 0,
      data: states.map(cell),
      label: { show: fontSize >= 10, fontSize, formatter: (item) => labelOf(item.data.state) },
      itemStyle: { borderColor: theme("card"), borderWidth: Math.min(width, height) > 12 ? 0.5 : 0 },
    };
  };
  draw(id, {
    grid: { left, right: 8, top: 6, bottom: 50 },
    tooltip: tooltip(view),
    xAxis: categories(across),
    yAxis: categories(up, { inverse: up.runsDown, nameGap: left - 16 }),
    // A heat map asks for one, though each cell has its own colour.
    visualMap: { show: false, inRange: { opacity: 1 } },
    series: [series(true), series(false)],
  });
  const others = view.states.filter((state) => numberOf(state) === null);
  const scale = others.length < view.states.length && !isFlat(range) ? [scaleItem(range, colours)] : [];
  setLegend(id, [...scale, ...actionItems(view, others)]);
}

function policyMap(id, view) {
  const label = (state) => (actionOf(view, state) >= 0 ? shortName(view.action[state]) : isOver(view, state) ? nameIn(view, state) : "∗");
  const number = (state) => (data.actionsAreNumbers ? amount(actionOf(view, state)) : null);
  const [low, high] = extent(view.action.map(amount));
  const most = Math.max(-low, high);
  if (low < 0 && high > 0) heatMap(id, view, number, label, [-most, most], ["#2166ac", "#92c5de", "#f3f3f3", "#f4a582", "#b2182b"]);
  else heatMap(id, view, number, label, [low, high], ["#eef4fb", "#6baed6", "#08306b"]);
}

function valueMap(id, view) {
  const number = (state) => (Number.isFinite(valueOf(view, state)) ? valueOf(view, state) : null);
  const range = valuesOf(view);
  const label = (state) => (isOver(view, state) ? nameIn(view, state) : brief(valueOf(view, state), digitsOf(range)));
  const states = view.states.filter((state) => isOver(view, state) || number(state) !== null);
  heatMap(id, { ...view, changed: null, states }, number, label, range, VALUE_COLOURS);
}

// Over numbers, states stand at their true distances. A few named states get bars.
function plot(id, view, yAxis, heightOf, series) {
  const x = (state) => (across.isNumeric ? Number(across.levels[across.at[state]]) : across.at[state]);
  const line = { type: "value", min: "dataMin", max: "dataMax", splitLine: { show: false } };
  const crowded = across.levels.length <= 30 && widthOf(across.levels) * across.levels.length > byId(id).clientWidth - 150;
  const xAxis = categories(across, across.isNumeric ? { ...line, data: undefined } : {});
  if (crowded && !across.isNumeric) Object.assign(xAxis, { name: "", axisLabel: { ...xAxis.axisLabel, rotate: 35, interval: 0 } });
  const states = view.states.filter((state) => Number.isFinite(heightOf(state))).sort((a, b) => x(a) - x(b));
  const points = states.map((state) => ({
    state,
    value: [x(state), heightOf(state)],
    itemStyle: { color: colourIn(view, state), opacity: 1, ...outline(view, state) },
  }));
  const symbolSize = Math.max(3, Math.min(18, 500 / view.states.length));
  draw(id, {
    grid: { left: 14, right: 34, top: 30, bottom: 30, containLabel: true },
    tooltip: tooltip(view),
    xAxis,
    yAxis: { ...yAxis, axisLabel: { ...yAxis.axisLabel, margin: 16 } },
    series: [{ data: points, symbol: "circle", symbolSize, progressive: 0, lineStyle: { color: theme("accent") }, ...series }],
  });
  setLegend(id, actionItems(view, data.actionsAreNumbers ? states.filter((state) => view.action[state] === MIXED) : states));
}

function policyPlot(id, view) {
  const taken = [...new Set(view.states.map((state) => actionOf(view, state)))].filter((action) => action !== NONE).sort((a, b) => a - b);
  if (data.actionsAreNumbers && !taken.includes(MIXED)) {
    plot(id, view, { type: "value", name: "action" }, (state) => amount(actionOf(view, state)), { type: "scatter" });
  } else {
    const levels = taken.map((action) => (action === MIXED ? "mixed" : areNumbered ? shortName(action) : data.actions[action]));
    const height = (state) => (isOver(view, state) ? null : taken.indexOf(view.action[state]));
    plot(id, view, categories({ name: "", levels }, { splitLine: { show: true } }), height, { type: "scatter" });
  }
}

function valuePlot(id, view) {
  const bars = !across.isNumeric && view.states.length <= 60;
  const type = bars ? "bar" : across.isNumeric && view.states.length <= 500 ? "line" : "scatter";
  const range = valuesOf(view);
  const yAxis = { type: "value", scale: !bars && !isFlat(range), axisLabel: { formatter: (value) => brief(value, 1 + digitsOf(range)) } };
  plot(id, view, yAxis, (state) => valueOf(view, state), { type, showAllSymbol: true });
}

function drawPolicy(id, view, title) {
  byId(`${id}-title`).textContent = title + (view.action.includes(MIXED) ? ", which mixes its actions" : "");
  (up ? policyMap : policyPlot)(id, view);
  allowKeys(id, view);
}

function drawValues(id, view, title) {
  byId(`${id}-title`).textContent = title;
  (up ? valueMap : valuePlot)(id, view);
  allowKeys(id, view);
}

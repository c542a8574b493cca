"use strict";
// What the scripts of the charts share.
const data = JSON.parse(document.getElementById("chart-data").textContent);
const [across, up] = data.axes;

// In a frame, an action is its place in data.actions, or one of these.
const NONE = -1;
const MIXED = -2;

const GREY = "#aab2bd";
const VALUE_COLOURS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"];

// A colour of the theme, which is light or dark.
const theme = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

// Infinite values arrive as "inf" and "-inf".
function brief(value, digits = 4) {
  if (typeof value !== "number") return value?.replace("inf", "∞") ?? "";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e9)) return Number(value.toPrecision(digits)).toExponential();
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

// The least and the greatest of the finite numbers.
function extent(values) {
  const numbers = values.filter(Number.isFinite);
  const low = numbers.reduce((a, b) => Math.min(a, b), numbers[0] ?? 0);
  return [low, numbers.reduce((a, b) => Math.max(a, b), low)];
}

// Whether they differ by no more than the tolerance explains.
const isFlat = ([low, high]) => high - low <= 2e-6 * Math.max(-low, high);

// The digits that tell the numbers of an extent apart.
const digitsOf = ([low, high]) => (isFlat([low, high]) ? 4 : Math.max(3, 2 + Math.ceil(Math.log10(Math.max(-low, high) / (high - low)))));

function draw(id, option) {
  const chart = echarts.getInstanceByDom(byId(id)) ?? echarts.init(byId(id));
  const themed = (axis) => axis && {
    ...axis,
    axisLabel: { color: theme("faint"), ...axis.axisLabel },
    axisLine: { onZero: false, lineStyle: { color: theme("faint") } },
    splitLine: { lineStyle: { color: theme("line") }, ...axis.splitLine },
  };
  const textStyle = { fontFamily: "system-ui, sans-serif", color: theme("faint") };
  chart.resize();
  chart.setOption({ animation: false, textStyle, ...option, xAxis: themed(option.xAxis), yAxis: themed(option.yAxis) }, true);
}

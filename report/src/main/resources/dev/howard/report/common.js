"use strict";
// What the other scripts share. Names from the model reach the page as text nodes or on a canvas, never as markup.
const data = JSON.parse(document.getElementById("chart-data").textContent);
const [across, up] = data.axes;
const byId = (id) => document.getElementById(id);

// In a frame, an action is its place in data.actions, or one of these.
const NONE = -1;
const MIXED = -2;

const GREY = "#c9ced6";
const VALUE_COLOURS = ["#440154", "#3b528b", "#21918c", "#5ec962", "#fde725"];

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

// Infinite values arrive as "inf" and "-inf".
function brief(value, digits = 4) {
  if (typeof value !== "number") return value === null ? "" : value.replace("inf", "∞");
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e9)) return value.toExponential(Math.min(digits, 3) - 1);
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

// The least and the greatest of the finite numbers, which differ even if the numbers do not.
function extent(values) {
  const numbers = values.filter(Number.isFinite);
  const low = numbers.reduce((a, b) => Math.min(a, b), numbers[0] ?? 0);
  const high = numbers.reduce((a, b) => Math.max(a, b), low);
  return [low, high > low ? high : low + Math.max(1, Math.abs(low))];
}

function draw(id, option) {
  const chart = echarts.getInstanceByDom(byId(id)) ?? echarts.init(byId(id));
  chart.resize();
  chart.setOption({ animation: false, textStyle: { fontFamily: "system-ui, sans-serif" }, ...option }, true);
}

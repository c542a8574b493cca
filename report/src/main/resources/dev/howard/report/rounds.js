"use strict";
// The proven bound and the residual of each round of the run itself. They are drawn as powers of ten, which leaves
// out 0 and infinity.
function drawRounds() {
  const series = [["proven bound", "bound", "#2563a8"], ["Bellman residual", "residual", "#e08a2e"]]
    .map(([name, key, color]) => ({
      name,
      color,
      type: "line",
      data: data.rounds.map((round) => (round[key] > 0 ? Math.log10(round[key]) : null)),
    }))
    .filter((line) => line.data.some(Number.isFinite));
  byId("rounds-panel").hidden = series.length === 0;
  draw("rounds", {
    grid: { left: 60, right: 18, top: 34, bottom: 44 },
    legend: {},
    tooltip: { trigger: "axis", valueFormatter: (power) => (Number.isFinite(power) ? brief(10 ** power, 3) : "none") },
    xAxis: { type: "category", data: data.rounds.map((round) => round.number), name: "round", nameLocation: "middle", nameGap: 28, axisLine: { onZero: false } },
    yAxis: { type: "value", scale: true, minInterval: 1, axisLabel: { formatter: (power) => brief(10 ** power, 1) } },
    series,
  });
}

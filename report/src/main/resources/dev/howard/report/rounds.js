"use strict";
// The proven bound and the residual of each round of the run itself. A logarithmic axis shows neither 0 nor infinity.
function drawRounds() {
  const series = [["proven bound", "bound", "#2563a8"], ["Bellman residual", "residual", "#e08a2e"]]
    .map(([name, key, color]) => ({
      name,
      color,
      type: "line",
      data: data.rounds.filter((round) => round[key] > 0).map((round) => [round.number, round[key]]),
    }))
    .filter((line) => line.data.length > 0);
  byId("rounds-panel").hidden = series.length === 0;
  draw("rounds", {
    grid: { left: 60, right: 18, top: 34, bottom: 44 },
    legend: {},
    tooltip: { trigger: "axis", valueFormatter: (value) => brief(value, 3) },
    xAxis: { type: "value", name: "round", nameLocation: "middle", nameGap: 28, min: 1, minInterval: 1, splitLine: { show: false } },
    yAxis: { type: "log", axisLabel: { formatter: (value) => brief(value, 1) } },
    series,
  });
}

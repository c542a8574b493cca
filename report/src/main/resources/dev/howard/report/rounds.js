"use strict";
// The proven bound and the residual of each round of the run itself. They are drawn as powers of ten, which leaves
// out 0 and infinity.
function drawRounds() {
  const series = [["proven bound", "bound", theme("accent")], ["Bellman residual", "residual", "#e08a2e"]]
    .map(([name, key, color]) => ({
      name,
      color,
      type: "line",
      data: data.rounds.map((round) => (round[key] > 0 ? Math.log10(round[key]) : null)),
    }))
    .filter((line) => line.data.some(Number.isFinite));
  byId("rounds-panel").hidden = series.length === 0 || data.rounds.length < 2;
  byId("rounds").setAttribute("aria-label", `After round ${data.rounds.at(-1)?.number}, the bound is ${brief(data.rounds.at(-1)?.bound)}.`);
  draw("rounds", {
    grid: { left: 60, right: 18, top: 34, bottom: 44 },
    legend: { top: 0, textStyle: { color: theme("faint") } },
    tooltip: { trigger: "axis", valueFormatter: (power) => (Number.isFinite(power) ? brief(10 ** power, 3) : "none") },
    xAxis: { type: "category", data: data.rounds.map((round) => round.number), name: "round", nameLocation: "middle", nameGap: 28 },
    yAxis: { type: "value", scale: true, minInterval: 1, axisLabel: { formatter: (power) => brief(10 ** power, 1) } },
    series,
  });
}

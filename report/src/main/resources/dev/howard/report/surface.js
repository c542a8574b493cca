"use strict";
// The values over two variables as a surface, in parallel projection. The tiles are painted from the back.
function drawSurface(view) {
  const MOST_TILES = 50;
  const [columns, rows] = [across.levels.length, up.levels.length];
  const values = new Map(view.states.map((state) => [across.at[state] + columns * up.at[state], valueOf(view, state)]));
  const [low, high] = extent([...values.values()]);
  const { clientWidth: width, clientHeight: height } = byId("surface");
  const project = (x, y, z) => [width * (0.42 + 0.48 * x - 0.3 * y), height * (0.93 - 0.17 * x - 0.24 * y - 0.5 * z)];
  const corner = ([column, row]) => {
    const value = values.get(column + columns * row);
    return [column / (columns - 1), row / (rows - 1), Number.isFinite(value) ? (isFlat([low, high]) ? 0 : (value - low) / (high - low)) : NaN];
  };
  const [dx, dy] = [columns, rows].map((count) => Math.ceil(count / MOST_TILES));
  const tiles = [];
  for (let row = rows - 1; row >= dy; row -= dy) {
    for (let column = columns - 1; column >= dx; column -= dx) {
      const corners = [[column, row], [column - dx, row], [column - dx, row - dy], [column, row - dy]].map(corner);
      const level = corners.reduce((sum, [, , z]) => sum + z / 4, 0);
      if (Number.isNaN(level)) continue;
      tiles.push({
        type: "polygon",
        shape: { points: corners.map((point) => project(...point)) },
        style: { fill: echarts.color.lerp(level, VALUE_COLOURS), stroke: "#ffffff70", lineWidth: 0.5 },
      });
    }
  }
  const frame = [[0, 1, 1], [0, 1, 0], [0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0]].map((point) => project(...point));
  const label = (text, align, ...point) => {
    const [x, y] = project(...point);
    return { type: "text", x, y, style: { text, align, verticalAlign: "middle", fill: theme("faint"), fontSize: 12 } };
  };
  const span = (axis) => `${axis.name}: ${axis.levels[0]} to ${axis.levels.at(-1)}`;
  const children = [
    { type: "polyline", shape: { points: frame }, style: { stroke: "#9aa4b0" } },
    ...tiles,
    label(span(across), "left", 0.4, -0.14, 0),
    label(span(up), width < 480 ? "center" : "right", -0.1, 0.35, width < 480 ? -0.2 : 0),
    ...(tiles.length ? [label(brief(low, digitsOf([low, high])), "right", -0.02, 1, 0), label(brief(high, digitsOf([low, high])), "right", -0.02, 1, 1)] : []),
  ];
  draw("surface", { graphic: [{ type: "group", silent: true, children }] });
}

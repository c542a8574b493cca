"use strict";
// What colours and short names stand for. A legend is text beside its chart, so that it wraps where a canvas would cut it.
const ACTION_COLOURS = ["#8ab8e6", "#f6b26b", "#93cf93", "#e68a8a", "#c3a6e0", "#f1dc78", "#86d4d0", "#f0aed0", "#c2a98c", "#b9cf6a"];
const ENDING_COLOURS = { goal: "#1e8e4e", hazard: "#b3261e", end: GREY };
const MIXED_COLOUR = "#d9d0bd";
const START_OUTLINE = { borderColor: "#e6007e", borderWidth: 3 };
const MOST_IN_LEGEND = 24;

// Where some names are long, all go by a number.
const areNumbered = !data.actionsAreNumbers && data.symbols.some((symbol) => symbol.length > 14);
const shortName = (action) => (areNumbered ? `#${action + 1}` : data.symbols[action]);
const endingOf = (state) => data.endings[state] ?? { label: "end", kind: "end" };

// In a view, a state has an action, or its policy mixes, or the process is over.
const isOver = (view, state) => view.action[state] === NONE || state in data.endings;
const actionOf = (view, state) => (isOver(view, state) ? NONE : view.action[state]);

function nameIn(view, state) {
  const action = actionOf(view, state);
  return action === NONE ? endingOf(state).label : action === MIXED ? "mixed" : data.actions[action];
}

function colourIn(view, state) {
  const action = actionOf(view, state);
  if (action === NONE) return ENDING_COLOURS[endingOf(state).kind];
  return action === MIXED ? MIXED_COLOUR : data.actionsAreNumbers ? theme("accent") : ACTION_COLOURS[action % ACTION_COLOURS.length];
}

function swatch(style, ...texts) {
  const [item, patch] = [element("span", ""), element("i", "")];
  Object.assign(patch.style, style);
  item.append(...texts.slice(0, -1), patch, texts.at(-1));
  return item;
}

function scaleItem(range, colours) {
  const [low, high] = range.map((end) => brief(end, digitsOf(range)));
  return Object.assign(swatch({ background: `linear-gradient(to right, ${colours})` }, low, high), { className: "scale" });
}

// The items for some states of a view, and for the start.
function actionItems(view, states) {
  const items = new Map();
  for (const state of states.toSorted((a, b) => actionOf(view, a) - actionOf(view, b))) {
    const action = actionOf(view, state);
    items.set((areNumbered && action >= 0 ? `${shortName(action)}: ` : "") + nameIn(view, state), colourIn(view, state));
  }
  const shown = [...items].slice(0, MOST_IN_LEGEND).map(([text, background]) => swatch({ background }, text));
  if (items.size > MOST_IN_LEGEND) shown.push(element("span", `and ${items.size - MOST_IN_LEGEND} more, which the table names`));
  if (data.starts.some((state) => view.states.includes(state))) shown.push(swatch({ border: `3px solid ${START_OUTLINE.borderColor}` }, "start"));
  return shown;
}

const setLegend = (id, items) => byId(`${id}-legend`).replaceChildren(...items);

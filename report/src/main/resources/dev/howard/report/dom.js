"use strict";
// Names from the model reach the page as text nodes or on a canvas, never as markup.
const byId = (id) => document.getElementById(id);

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

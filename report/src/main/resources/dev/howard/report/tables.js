"use strict";
// Searchable tables. Rows enter the page only as they are shown.
function addTable({ title, columns, numeric, rows }) {
  const PAGE = 100;
  const section = byId("table").content.firstElementChild.cloneNode(true);
  const [search, more] = [section.querySelector("input"), section.querySelector("button")];
  const cells = (tag, row) => row.map((text, column) => element(tag, text, numeric[column] ? "number" : ""));
  let shown = PAGE;
  const show = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = (word, row) => row.some((text, column) => !numeric[column] && text.toLowerCase().includes(word));
    const found = rows.filter((row) => words.every((word) => matches(word, row)));
    section.querySelector("tbody").replaceChildren(
      ...found.slice(0, shown).map((row) => {
        const line = element("tr", "");
        line.append(...cells("td", row));
        return line;
      }),
    );
    section.querySelector(".count").textContent = `${Math.min(shown, found.length)} of ${found.length} rows`;
    more.hidden = found.length <= shown;
  };
  section.querySelector("h2").textContent = title;
  section.querySelector("thead tr").append(...cells("th", columns.map((name) => name.replaceAll("_", " "))));
  search.oninput = () => {
    shown = PAGE;
    show();
  };
  more.onclick = () => {
    shown *= 4;
    show();
  };
  show();
  byId("tables").append(section);
}

"use strict";
// Tables to search and to sort. Rows enter the page only as they are shown.
const PAGE = 100;
const MOST_PRINTED = 2000;

// Spaces count only between two words, so that "(20, 0)" is "(20,0)".
const plain = (text) => text.toLowerCase().replace(/\s*([,()[\]])\s*/g, "$1").replace(/\s+/g, " ").trim();
const numberIn = (text) => Number(text.replace(/inf|∞/, "Infinity"));

// Whether a number, as far as it was typed, is that of a cell.
function isNear(typed, cell) {
  const places = typed.split(".")[1]?.length ?? 0;
  return /^-?[\d.]+$/.test(typed) && (Math.abs(numberIn(cell) - Number(typed)) <= 0.5 * 10 ** -places || (places > 0 && cell.startsWith(typed)));
}

// The first way that finds any rows: a whole name, a number, a part of a name, or parts for each word.
function search(rows, numeric, text) {
  const wanted = plain(text);
  const names = (row) => row.filter((_, column) => !numeric[column]).map(plain);
  const ways = [
    (row) => plain(row[0]) === wanted,
    (row) => names(row).includes(wanted),
    (row) => row.some((cell, column) => numeric[column] && isNear(wanted, cell)),
    (row) => names(row).some((name) => name.includes(wanted)),
    (row) => wanted.split(" ").every((word) => names(row).some((name) => name.includes(word))),
  ];
  return wanted ? ways.values().map((way) => rows.filter(way)).find((found) => found.length > 0) ?? [] : rows;
}

const collator = new Intl.Collator("en", { numeric: true });
const compare = (a, b) => numberIn(a) - numberIn(b) || collator.compare(a, b);

// Returns what gives it its rows.
function addTable(parent, columns, numeric) {
  const table = byId("table").content.firstElementChild.cloneNode(true);
  const [input, more] = [table.querySelector("input"), table.querySelector("button")];
  const cells = (tag, row) => row.map((text, column) => element(tag, text, numeric[column] ? "number" : ""));
  const heads = cells("th", columns.map(() => ""));
  let [rows, shown, order] = [[], PAGE, null];
  const show = (most = shown) => {
    const found = search(rows, numeric, input.value);
    const sorted = order ? found.toSorted((a, b) => order.sign * compare(a[order.column], b[order.column])) : found;
    table.querySelector("tbody").replaceChildren(
      ...sorted.slice(0, most).map((row) => {
        const line = element("tr", "");
        line.append(...cells("td", row));
        return line;
      }),
    );
    const matching = input.value ? ` that match “${input.value}”` : "";
    table.querySelector(".count").textContent = `${Math.min(most, found.length)} of ${found.length} rows${matching}`;
    more.hidden = found.length <= most;
  };
  heads.forEach((head, column) => {
    head.append(element("button", columns[column].replaceAll("_", " ")));
    head.onclick = () => {
      order = { column, sign: order?.column === column ? -order.sign : 1 };
      heads.forEach((other) => other.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", order.sign > 0 ? "ascending" : "descending");
      show();
    };
  });
  table.querySelector("thead tr").append(...heads);
  input.oninput = () => show((shown = PAGE));
  more.onclick = () => show((shown *= 4));
  addEventListener("beforeprint", () => show(Math.max(shown, MOST_PRINTED)));
  addEventListener("afterprint", () => show());
  addEventListener("pageshow", () => show());
  parent.append(table);
  return (next) => {
    rows = next;
    show();
  };
}

function addListing({ title, columns, numeric, rows }) {
  const section = element("section", "");
  section.append(element("h2", title));
  addTable(section, columns, numeric)(rows);
  byId("tables").append(section);
}

JSON.parse(byId("table-data").textContent).forEach(addListing);

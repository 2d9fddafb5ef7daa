const table = document.getElementById("claim-table");
const filters = document.getElementById("claim-filters");
const fields = [...filters.querySelectorAll("input, select")];
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator("en", { numeric: true });
let order = ""; // A column's key, after a minus if it descends.

function filter() {
  const { words, backend, ...choices } = Object.fromEntries(new FormData(filters));
  const wanted = words.toLowerCase().split(/\s+/);
  const offered = rows.filter(({ dataset }) =>
    backend ? backend === "*" || backend === dataset.backend : "decides" in dataset);
  const shown = new Set(offered.filter((row) => {
    const text = row.textContent.toLowerCase();
    const chosen = Object.entries(choices).every(([key, value]) => !value || row.dataset[key] === value);
    return chosen && wanted.every((word) => text.includes(word));
  }));
  for (const row of rows) row.hidden = !shown.has(row);
  filters.querySelector("output").value = `${shown.size} of ${offered.length}`;
}

function compareCells(a, b, direction) {
  if (!("value" in a.dataset)) return direction * collator.compare(a.textContent, b.textContent);
  const [x, y] = [a, b].map((cell) => Number(cell.dataset.value || NaN));
  // Cells without a number go last in either direction.
  return Number.isNaN(x) - Number.isNaN(y) || direction * (x - y) || 0;
}

function sort() {
  const direction = order.startsWith("-") ? -1 : 1;
  const column = headings.findIndex((each) => each.dataset.key === order.replace(/^-/, ""));
  for (const each of headings) each.removeAttribute("aria-sort");
  headings[column]?.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const compare = (a, b) => (column < 0 ? 0 : compareCells(a.cells[column], b.cells[column], direction));
  table.tBodies[0].append(...[...rows].sort(compare));
}

function writeAddress(hash = "#claims") {
  const view = [...fields.map((field) => [field.name, field.value]), ["sort", order]];
  const address = new URL(hash, location.href);
  address.search = new URLSearchParams(view.filter(([, value]) => value));
  history.replaceState(null, "", address);
}

function readAddress() {
  const view = new URLSearchParams(location.search);
  for (const field of fields) {
    field.value = view.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.value = ""; // A choice that this run does not have.
  }
  if (order !== (view.get("sort") ?? "")) {
    order = view.get("sort") ?? "";
    sort();
  }
  filter();
  revealLinkedClaim();
}

function clear() {
  for (const field of fields) field.value = "";
}

function revealLinkedClaim() {
  const row = rows.find((each) => [each.id, encodeURI(each.id)].includes(location.hash.slice(1).replace(/%2B/g, "+")));
  if (!row) return;
  if (row.hidden) {
    clear();
    if (!("decides" in row.dataset)) filters.elements.backend.value = "*";
    filter();
    writeAddress(location.hash);
  }
  row.querySelector("details").open = true;
  row.scrollIntoView({ block: "center" });
  row.querySelector(".own").focus({ preventScroll: true });
}

function refilter() {
  filter();
  writeAddress();
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    order = order === heading.dataset.key ? `-${order}` : heading.dataset.key;
    sort();
    writeAddress();
  });
}
filters.addEventListener("input", refilter);
filters.addEventListener("submit", (event) => event.preventDefault());
filters.elements.clear.addEventListener("click", () => {
  clear();
  refilter();
});
filters.hidden = false;
// The browser restores fields, and goes to a fragment, after this script has run.
for (const event of ["pageshow", "popstate", "hashchange"]) addEventListener(event, readAddress);

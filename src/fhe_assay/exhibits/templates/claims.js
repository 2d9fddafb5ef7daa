const table = document.getElementById("claim-table");
const filters = document.getElementById("claim-filters");
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator("en", { numeric: true });

function filter() {
  const { words, ...choices } = Object.fromEntries(new FormData(filters));
  const wanted = words.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const text = row.textContent.toLowerCase();
    const chosen = Object.entries(choices).every(([key, value]) => !value || row.dataset[key] === value);
    row.hidden = !(chosen && wanted.every((word) => text.includes(word)));
  }
  filters.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

function compareCells(a, b, direction) {
  if (!("value" in a.dataset)) return direction * collator.compare(a.textContent, b.textContent);
  const [x, y] = [a, b].map((cell) => Number(cell.dataset.value || NaN));
  // Cells without a number go last in either direction.
  return Number.isNaN(x) - Number.isNaN(y) || direction * (x - y) || 0;
}

function sortBy(heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const each of heading.parentElement.cells) each.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const column = heading.cellIndex;
  rows.sort((a, b) => compareCells(a.cells[column], b.cells[column], direction));
  table.tBodies[0].append(...rows);
}

for (const heading of table.tHead.rows[0].cells) heading.addEventListener("click", () => sortBy(heading));
filters.addEventListener("input", filter);
filters.addEventListener("submit", (event) => event.preventDefault());
filters.hidden = false;
// On going back, the browser restores the fields after this script has run.
addEventListener("pageshow", filter);

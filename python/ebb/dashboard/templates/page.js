"use strict";
// Tabs, lists and drill-down. Every figure, sentence and chart was made in Python: nothing is worked out here.

const MORE_ROWS = 100;
const byText = new Intl.Collator("en", { numeric: true }).compare;
const exact = (cell) => cell.dataset.value ?? cell.textContent;
const lists = new Map();

// Rows without a value stay at the end in both directions.
function sorted(rows, heading, order) {
  const sign = order === "ascending" ? 1 : -1;
  const compare = heading.matches(".title") ? byText : (a, b) => a - b;
  const keyed = rows.map((row) => [exact(row.cells[heading.cellIndex]), row]);
  keyed.sort(([a], [b]) => (a && b ? sign * compare(a, b) : !a - !b));
  return keyed.map(([, row]) => row);
}

// The cells' exact values are already safe in a spreadsheet. The byte order mark tells Excel that this is UTF-8.
function download(list, rows) {
  const names = [...list.querySelectorAll("thead th")].map((heading) => heading.dataset.name);
  const field = (text) => (/[",;\s]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const lines = [names, ...rows.map((row) => [...row.cells].map(exact))].map((line) => `${line.map(field)}\r\n`);
  const href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: `${list.id}.csv` }).click();
}

function setUpList(list) {
  const part = (selector) => list.querySelector(selector);
  const everyRow = [...part("tbody").rows, ...part("template").content.children];
  const firstRows = part("tbody").rows.length;
  const filters = [...list.querySelectorAll("select")];
  let [rows, found] = [everyRow, everyRow];
  if (list.dataset.headOf) {
    const whole = () => lists.get(list.dataset.headOf);
    return part(".download").addEventListener("click", () => download(whole().list, whole().everyRow));
  }

  function show(count = firstRows, isFromLink = false) {
    const typed = part("input")?.value.trim() ?? "";
    const sought = typed.toLowerCase();
    const texts = (row, cells) => [...row.querySelectorAll(cells)].map((cell) => cell.textContent.toLowerCase());
    const isNamed = (row) => texts(row, ".title, [hidden]").includes(sought);
    const mentions = (row) => texts(row, ":scope > :not(.number, .rank)").some((text) => text.includes(sought));
    found = rows.filter(
      (row) =>
        filters.every((filter) => !filter.value || row.cells[filter.dataset.column].textContent === filter.value) &&
        (!sought || (isFromLink ? isNamed(row) : mentions(row))),
    );
    const limit = Math.min(count, found.length);
    part("tbody").replaceChildren(...found.slice(0, limit));
    part(".more").hidden = limit === found.length;
    part(".download").disabled = !found.length;
    part("[role=status]").textContent = found.length
      ? `Showing ${limit.toLocaleString("en")} of ${found.length.toLocaleString("en")}`
      : "Nothing matches.";
    if (part(".absent")) {
      part(".absent").hidden = !sought || everyRow.some(isNamed);
      part(".absent b").textContent = `No id or name here is exactly “${typed}”.`;
    }
  }

  function find(id) {
    for (const filter of filters) filter.value = "";
    part("input").value = id;
    show(firstRows, true);
    return found.length > 0;
  }

  for (const button of list.querySelectorAll("thead button")) {
    button.addEventListener("click", () => {
      const heading = button.parentNode;
      const reverse = { ascending: "descending", descending: "ascending" };
      const order = reverse[heading.ariaSort] ?? (heading.matches(".number") ? "descending" : "ascending");
      part("[aria-sort]")?.removeAttribute("aria-sort");
      heading.setAttribute("aria-sort", order);
      rows = sorted(everyRow, heading, order);
      show();
    });
  }
  part(".controls")?.addEventListener("input", () => show());
  part(".download").addEventListener("click", () => download(list, found));
  part(".more").addEventListener("click", () => {
    const firstNew = part("tbody").rows.length;
    show(firstNew + MORE_ROWS);
    Object.assign(found[firstNew], { tabIndex: -1 }).focus();
  });
  lists.set(list.id, { list, everyRow, find });
  show();
}

// Starting Plotly takes longer than the rest of the page, so it waits for the first chart.
function startPlotly() {
  const script = document.createElement("script");
  script.textContent = document.getElementById("plotly").textContent;
  document.head.append(script);
}

function drawCharts() {
  const colours = getComputedStyle(document.documentElement);
  const read = (json) => JSON.parse(json.replace(/var\((--[\w-]+)\)/g, (_, name) => colours.getPropertyValue(name)));
  for (const chart of document.querySelectorAll(".shown .chart")) {
    if (!window.Plotly) startPlotly();
    const { data, layout } = read(chart.dataset.figure);
    const template = read(document.getElementById("chart-theme").textContent);
    Plotly.newPlot(chart, data, { ...layout, template }, { displayModeBar: false, responsive: true });
  }
}

// Mail and chat programs hand an address on encoded, decoded or encoded twice.
function readings(text) {
  try {
    const decoded = decodeURIComponent(text);
    return decoded === text ? [text] : [...readings(decoded), text];
  } catch {
    return [text];
  }
}

// The address names a view (#networks), a heading in one (#evidence/networks) or an id (#networks/ID).
// An id has a page, kept as text, or else is looked up in the view's list, which says why it might be absent.
function navigate(event) {
  const [, tab, rest] = location.hash.match(/^#([^/]*)(?:\/(.*))?$/) ?? [];
  const home = [...document.querySelectorAll(".view:not(#detail)")].find((view) => view.id === tab);
  const ids = rest ? readings(rest) : [];
  const once = ids.at(-2) ?? rest;
  const page = [once, ...ids].map((id) => pages.get(`${tab}/${id}`)).find(Boolean);
  const detail = document.getElementById("detail");
  detail.querySelectorAll(".chart").forEach((chart) => Plotly.purge(chart));
  detail.innerHTML = page?.textContent ?? "";
  detail.querySelectorAll(".list").forEach(setUpList);

  const view = page ? detail : (home ?? document.getElementById("overview"));
  for (const other of document.querySelectorAll(".view")) other.classList.toggle("shown", other === view);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${(home ?? view).id}`;
  const heading = [document.getElementById(`${tab}/${rest}`)].find((named) => named?.matches("h2"));
  const list = rest && !page && !heading && lists.get(view.querySelector(".long")?.id);
  const isListed = list && list.find(once);
  for (const note of document.querySelectorAll(".unpaged")) note.hidden = !isListed;
  document.getElementById("unknown").hidden = !tab || Boolean(home);
  drawCharts();

  // Coming back from a page, the reader is put where they left the list.
  const previous = event && new URL(event.oldURL).hash;
  const origin = [...view.querySelectorAll("tbody a")].find((link) => link.hash === previous);
  if (origin) {
    origin.focus();
  } else if (heading) {
    heading.focus();
    heading.scrollIntoView();
  } else {
    if (event) view.querySelector("h1").focus();
    scrollTo(0, 0);
  }
}

const pages = new Map(
  [...document.querySelectorAll("script[type='text/html']")].map((page) => [decodeURIComponent(page.id), page]),
);
document.documentElement.classList.add("js");
document.querySelectorAll(".list").forEach(setUpList);
addEventListener("hashchange", navigate);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawCharts);
navigate();

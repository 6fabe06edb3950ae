"use strict";

const FIRST_ROWS = 20, MORE_ROWS = 1000;
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// A narrow screen shows a row as a card, with each cell under its column's heading.
function reveal(row) {
  const headings = row.closest("table").tHead.rows[0].cells;
  for (const cell of row.cells) cell.dataset.heading = headings[cell.cellIndex].textContent;
  row.hidden = false;
}
all("tbody tr:not([hidden])").forEach(reveal);

// The browser may put back what a control held, so the page follows its controls whenever it is shown.
function follow(form, update) {
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  window.addEventListener("pageshow", update);
}

for (const listing of all(".listing")) {
  const form = listing.querySelector("form"), said = listing.querySelector(".shown"), more = listing.querySelector(".more");
  const groups = all("tbody", listing).map((body) => ({
    facets: JSON.parse(body.dataset.facets), count: Number(body.dataset.count ?? 1), rows: [...body.rows],
  }));
  let most = FIRST_ROWS, shown = [];

  const update = () => {
    const choices = all("select", form).filter(({ value }) => value);
    const sought = form.querySelector("input").value.trim().toLowerCase();
    const chosen = groups.filter(({ facets }) => choices.every(({ name, value }) => facets[name].includes(value)));
    const held = chosen.flatMap(({ rows }) => rows);
    const found = sought ? held.filter((row) => row.textContent.toLowerCase().includes(sought)) : held;
    for (const row of shown) row.hidden = true;
    shown = found.slice(0, most);
    shown.forEach(reveal);

    const total = chosen.reduce((sum, { count }) => sum + count, 0), noun = listing.dataset.noun;
    said.textContent = `Showing ${shown.length.toLocaleString("en")} of ${counted(sought ? found.length : total, noun)}.`
      + (held.length < total ? ` This page holds only the ${counted(held.length, noun)} with the largest amounts.` : "");
    more.hidden = shown.length === found.length;
  };
  follow(form, update);
  more.addEventListener("click", () => {
    most += MORE_ROWS;
    update();
  });

  for (const link of all(`a[href="#${listing.closest("section").id}"][data-choices]`)) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      form.reset();
      for (const [name, value] of Object.entries(JSON.parse(link.dataset.choices))) form.elements[name].value = value;
      most = MORE_ROWS;
      update();
      said.tabIndex = -1;
      said.focus({ preventScroll: true });
      form.scrollIntoView();
    });
  }
}

for (const chart of all(".bars")) {
  const bars = [...chart.children], readout = chart.nextElementSibling;
  let current;
  const show = (index) => {
    current = Math.min(Math.max(index, 0), bars.length - 1);
    readout.textContent = bars[current].dataset.readout;
    bars.forEach((bar, position) => bar.classList.toggle("current", position === current));
  };
  bars.forEach((bar, index) => bar.addEventListener("pointerenter", () => show(index)));
  chart.addEventListener("keydown", (event) => {
    const next = {
      ArrowLeft: current - 1, ArrowUp: current - 1, ArrowRight: current + 1, ArrowDown: current + 1, Home: 0, End: bars.length,
    }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      show(next);
    }
  });
  const atRisk = bars.findLastIndex((bar) => "atRisk" in bar.dataset);
  show(atRisk < 0 ? bars.length : atRisk);
}

for (const form of all(".periods")) {
  const views = all(".waterfall", form.closest("section"));
  follow(form, () => views.forEach((view, index) => (view.hidden = index !== form.elements[0].selectedIndex)));
}

for (const button of all(".command button")) {
  button.addEventListener("click", async () => {
    const command = button.previousElementSibling;
    // Where a browser keeps its clipboard closed, the command is at least selected.
    getSelection().selectAllChildren(command);
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
    button.addEventListener("blur", () => (button.textContent = "Copy"), { once: true });
  });
}

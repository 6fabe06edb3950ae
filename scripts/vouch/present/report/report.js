"use strict";

for (const filters of document.querySelectorAll(".filters")) {
  const rows = [...document.getElementById(filters.dataset.table).tBodies[0].rows];
  const texts = rows.map((row) => row.textContent.toLowerCase());
  const choices = [...filters.querySelectorAll("select")];
  const apply = () => {
    const sought = filters.querySelector("input").value.trim().toLowerCase();
    rows.forEach((row, index) => {
      const isChosen = choices.every(({ name, value }) => !value || row.dataset[name] === value);
      row.hidden = !isChosen || !texts[index].includes(sought);
    });
    const shown = rows.filter((row) => !row.hidden).length;
    filters.querySelector("output").textContent = `${shown.toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
  };
  filters.addEventListener("input", apply);
  apply();
}

for (const chart of document.querySelectorAll(".readable")) {
  const section = chart.closest("section");
  const periods = [...section.querySelector("tbody").rows];
  const drawings = [...chart.querySelectorAll("svg")].map((svg) => [...svg.querySelectorAll(".verified rect")]);
  let current;
  const show = (index) => {
    current = Math.min(Math.max(index, 0), periods.length - 1);
    section.querySelector(".readout").textContent = periods[current].dataset.readout;
    for (const bars of drawings) {
      bars.forEach((bar, position) => bar.classList.toggle("current", position === current));
    }
  };
  // The nearest bar, so that a period too small to point at can still be read.
  const showNearest = ({ clientX }) => {
    const bars = drawings.find((drawn) => drawn[0].closest("svg").clientWidth);
    const distances = bars.map((bar) => {
      const { left, width } = bar.getBoundingClientRect();
      return Math.abs(left + width / 2 - clientX);
    });
    show(distances.indexOf(Math.min(...distances)));
  };
  chart.addEventListener("pointermove", showNearest);
  chart.addEventListener("pointerdown", showNearest);
  chart.addEventListener("keydown", (event) => {
    const next = { ArrowLeft: current - 1, ArrowRight: current + 1, Home: 0, End: periods.length }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      show(next);
    }
  });
  show(periods.findLastIndex((period) => "atRisk" in period.dataset));
}

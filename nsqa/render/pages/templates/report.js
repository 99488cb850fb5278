// A user's text reaches the page through textContent, or inside an explanation that the templates escaped.
const PAGE_SIZE = 50;
const find = (selector) => document.querySelector(selector);

async function unpack(element) {
  const bytes = Uint8Array.from(atob(element.textContent), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

// Search ignores case, accents and the kind of apostrophe.
const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").replaceAll("’", "'").toLowerCase();

const lines = (await unpack(find("#lines"))).map((line, place) => ({
  ...line,
  place,
  searched: folded([line.id, line.text, line.context, line.facts, line.gold, line.predicted].join("\n")),
}));
const blocks = document.querySelectorAll("script.block");
const blockSize = Number(find("#list").dataset.blockSize);
let chosen = null; // the button of a confusion cell or of a kind of support
let matches = [];
let page = 0;

function isChosen(line) {
  if (!chosen) return true;
  const { support, row, column } = chosen.dataset;
  return support ? line.support === support : line.row === row && line.column.includes(column);
}

function filter() {
  const words = folded(find("#search").value).split(/\s+/);
  const outcome = find("#outcomes :checked").value;
  matches = lines.filter(
    (line) =>
      (outcome === "all" || (outcome === "correct") === (line.credit === 1)) &&
      isChosen(line) &&
      words.every((word) => line.searched.includes(word)),
  );
  const [found, all] = [matches, lines].map((some) => some.length.toLocaleString("en"));
  find("#count").textContent = `${found} of ${all}, the most confident mistakes first`;
  show(0);
}

function show(number) {
  page = number;
  const pages = Math.ceil(matches.length / PAGE_SIZE);
  find("#list").replaceChildren(...matches.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE).map(drawn));
  find("nav").hidden = pages < 2;
  find("#page").textContent = `Page ${page + 1} of ${pages}`;
  find("#previous").disabled = page === 0;
  find("#next").disabled = page + 1 >= pages;
}

function drawn(line) {
  const details = find("#line").content.firstElementChild.cloneNode(true);
  const [outcome, tone, name] =
    line.credit === 1 ? ["✓", "supports", "correct"]
    : line.credit ? ["≈", "neutral", "partly correct: a tie"]
    : ["✕", "contradicts", "mistake"];
  const confidence = line.confidence === null ? "" : `${(100 * line.confidence).toFixed(1)}%`;
  const { id, text, context, gold, predicted } = line;
  for (const [part, content] of Object.entries({ outcome, id, text, context, gold, predicted, confidence })) {
    details.querySelector(`.${part}`).textContent = content;
  }
  Object.assign(details.querySelector(".outcome"), { className: `outcome ${tone}`, title: name, ariaLabel: name });
  details.addEventListener("toggle", () => explain(details, line.place), { once: true });
  return details;
}

async function explain(details, place) {
  const block = await unpack(blocks[Math.floor(place / blockSize)]);
  details.insertAdjacentHTML("beforeend", block[place % blockSize]);
}

function choose(button) {
  chosen?.removeAttribute("aria-pressed");
  chosen = button === chosen ? null : button;
  chosen?.setAttribute("aria-pressed", "true");
  find("#clear").hidden = !chosen;
  if (chosen) {
    find("#clear").textContent = `${chosen.dataset.support ?? chosen.title} ✕`;
    find("#outcomes [value=all]").checked = true;
  }
  filter();
  if (chosen) find("#examples").scrollIntoView();
}

function turn(step) {
  show(page + step);
  find("#examples").scrollIntoView();
}

for (const button of document.querySelectorAll("[data-row], [data-support]")) {
  button.addEventListener("click", () => choose(button));
}
find("#clear").addEventListener("click", () => choose(null));
find("#search").addEventListener("input", filter);
find("#outcomes").addEventListener("change", filter);
find("#previous").addEventListener("click", () => turn(-1));
find("#next").addEventListener("click", () => turn(1));
filter();

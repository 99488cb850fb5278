// A user's text reaches the page through textContent, or inside a part that the service's templates escaped.
const find = (selector, within = document) => within.querySelector(selector);
const tabs = [...document.querySelectorAll("[role=tab]")];
const running = new Map(); // for each panel, what aborts its request

async function fetched(path, options = {}) {
  const token = sessionStorage.token;
  let reply;
  try {
    reply = await fetch(path, { ...options, headers: token ? { Authorization: `Bearer ${token}` } : {} });
  } catch {
    throw new Error("The service does not answer. Is nsqa serve still running?");
  }
  if (reply.ok) return reply.text();
  if (reply.status === 401) {
    askForToken(token ? "That token is wrong." : "");
    throw new Error("Enter the token first.");
  }
  const { detail } = await reply.json().catch(() => ({ detail: `the request failed with status ${reply.status}.` }));
  throw new Error(detail[0].toUpperCase() + detail.slice(1));
}

function askForToken(failure) {
  sessionStorage.removeItem("token");
  if (!find("#unlock")) return location.reload(); // the service has been started anew, with a token
  find("#unlock").hidden = false;
  find("#unlock .failure").textContent = failure;
  find("#token").focus();
}

async function listDocuments() {
  const list = find("#documents");
  const summary = find("summary", list); // it stays, for it may have the focus
  const part = document.createElement("div");
  try {
    part.innerHTML = await fetched("page/documents");
    summary.replaceChildren(...find("summary", part).childNodes);
    find("summary", part).remove();
  } catch (error) {
    summary.textContent = "The documents cannot be listed";
    part.textContent = error.message;
  }
  summary.nextElementSibling?.remove();
  list.append(part);
}

async function submit(panel, verb, row) {
  running.get(panel)?.abort();
  const { signal } = running.set(panel, new AbortController()).get(panel);
  const [progress, failure, result] = [".progress", ".failure", ".result"].map((name) => find(name, panel));
  failure.textContent = result.textContent = "";
  progress.textContent = "Working…";
  result.ariaBusy = progress.classList.toggle("working", true);
  try {
    result.innerHTML = await fetched(`page/${verb}`, { method: "POST", body: JSON.stringify(row), signal });
    progress.textContent = find(".headline", result).textContent; // for a screen reader
    listDocuments();
  } catch (error) {
    if (signal.aborted) return;
    progress.textContent = "";
    failure.textContent = error.message;
  }
  result.ariaBusy = progress.classList.toggle("working", false);
}

function choose(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
}

function showSource() {
  find("#pasted").hidden = find("#source").disabled = find("[name=against]:checked").value !== "source";
}

function onSubmit(form, act) {
  form?.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

onSubmit(find("#ask form"), () => submit(find("#ask"), "ask", { question: find("#question").value }));
onSubmit(find("#check form"), () => {
  const [text, source] = [find("#text").value, find("#source")];
  if (source.disabled) submit(find("#check"), "check", { claim: text });
  else submit(find("#check"), "entail", { premise: source.value, hypothesis: text });
});
onSubmit(find("#unlock"), () => {
  sessionStorage.token = find("#token").value.trim();
  find("#unlock").reset();
  find("#unlock").hidden = true;
  for (const failure of document.querySelectorAll(".failure")) failure.textContent = "";
  find("[role=tabpanel]:not([hidden]) :is(input, textarea)").focus();
  listDocuments();
});
for (const tab of tabs) {
  tab.addEventListener("click", () => choose(tab));
  tab.addEventListener("keydown", ({ key }) => {
    if (key === "ArrowLeft" || key === "ArrowRight") choose(tabs.find((other) => other !== tab));
  });
}
find("#check form").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.currentTarget.requestSubmit();
});
find("#check fieldset").addEventListener("change", showSource);
find("#documents").addEventListener("toggle", ({ target }) => target.open && listDocuments());
showSource(); // a browser may have restored the choice
find("#question").focus();
if (find("#unlock") && !sessionStorage.token) askForToken("");
else listDocuments();

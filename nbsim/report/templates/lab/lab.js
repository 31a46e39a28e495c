// The controls are the truth. Each change rewrites the address and asks for that address's result.
// Only the newest request is listened to, and until it answers, the result is marked out of date.
const byId = (id) => document.getElementById(id);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const { lessons, terms } = JSON.parse(byId("content").textContent);
const form = document.querySelector("form"), main = document.querySelector("main");
const controls = all("[data-default]");
const TYPING_MS = 300;

// What the address holds beside the controls.
const state = { lesson: "", guess: "", device: "", pin: "" };
let request = null, typing = null;

function queryOf(values) {
  return new URLSearchParams(Object.entries(values).filter(([, value]) => value !== "")).toString();
}

function choice() {
  const changed = controls.filter((each) => each.value !== each.dataset.default || each.validity.badInput);
  // An emptied or mistyped number must not pass for the default.
  const typed = (each) => each.value || (each.dataset.default || each.validity.badInput ? "?" : "");
  return Object.fromEntries(changed.map((each) => [each.name, typed(each)]));
}

/** Gives the names of the values that no control can take. */
function choose(values) {
  const refused = new Set(Object.keys(values));
  for (const control of controls) {
    const wanted = String(values[control.name] ?? control.dataset.default);
    Object.assign(control, { value: wanted, disabled: false });
    if (control.value === wanted) refused.delete(control.name);
    else control.value = control.dataset.default;
  }
  byId("more").open ||= all("#more [name]").some((each) => each.name in choice());
  return [...refused];
}

function pin() {
  state.pin = queryOf({ ...choice(), device: state.device || "median" });
}

function setStatus(kind, text) {
  main.className = kind;
  byId("status").textContent = text;
  byId("result").ariaBusy = kind === "stale";
  byId("pin").disabled = kind !== "fresh";
  document.querySelector("progress").hidden = true;
  if (kind === "fresh") byId("download").href = `nbsim-lab.zip${location.search}`;
  else byId("download").removeAttribute("href");
  if (kind !== "fresh" && kind !== "stale") byId("result").replaceChildren();
}

function showState() {
  history.replaceState(null, "", `/?${queryOf({ ...choice(), ...state })}`.replace(/\?$/, ""));
  for (const each of all("#guide section")) each.hidden = each.id !== `lesson-${state.lesson}`;
  for (const each of all("[data-lesson]")) each.ariaCurrent = each.dataset.lesson === state.lesson;
  for (const each of all("[name=guess]")) each.checked = each.value === state.guess;
  byId("unpin").hidden = !state.pin;
  byId("notice").hidden = true;
  for (const control of controls) {
    const hint = byId(`${control.name}-hint`);
    const text = control.selectedOptions?.[0].dataset.note || hint.dataset.hint;
    if (hint.textContent !== text) markTerms(Object.assign(hint, { textContent: text }));
  }
}

function cancel() {
  clearTimeout(typing);
  request?.close();
}

function update(delayMs = 0) {
  cancel();
  showState();
  setStatus("stale", "Out of date. Simulating…");
  typing = setTimeout(ask, delayMs);
}

function ask() {
  request = new EventSource(`result${location.search}`);
  const on = (event, act) => request.addEventListener(event, ({ data }) => act(JSON.parse(data)));
  const end = (kind, text) => { cancel(); setStatus(kind, text); };
  on("used", (keys) => controls.forEach((each) => { each.disabled = !keys.includes(each.name); }));
  on("progress", ([ended, seconds]) => {
    byId("status").textContent = `Out of date. ${Math.round(seconds)} s simulated, ${ended} done…`;
    document.querySelector("progress").hidden = false;
  });
  on("problem", (problem) => end("refused", `No result. ${problem}`));
  on("result", (html) => {
    showResult(html);
    end("fresh", "The result matches the controls.");
  });
  request.onerror = () => end("refused", "No result: the lab has stopped. Start nbsim lab again.");
}

function showResult(html) {
  const result = byId("result"), focused = result.contains(document.activeElement) && document.activeElement.id;
  const opened = all("details[open]", result).map((each) => each.id);
  result.replaceChildren(document.createRange().createContextualFragment(html)); // runs the grid's script
  for (const each of all("details", result)) each.open = opened.includes(each.id);
  all("section", result).forEach(markTerms);
  byId(focused)?.focus({ preventScroll: true });
}

const meanings = new Map(Object.entries(terms).map(([term, meaning]) => [term.toLowerCase(), meaning]));
const anyTerm = new RegExp(`\\b(${Object.keys(terms).sort((a, b) => b.length - a.length).join("|")})s?\\b`, "gi");

/** Makes the first use of each term a button for its meaning. */
function markTerms(root) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), texts = [], seen = new Set();
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (let text of texts) {
    if (text.parentElement.closest("button, label, summary, h2, pre, code, script, style, [role=status]")) continue;
    let done = 0;
    for (const match of text.data.matchAll(anyTerm)) {
      const meaning = meanings.get(match[1].toLowerCase());
      if (seen.has(meaning)) continue;
      seen.add(meaning);
      const word = text.splitText(match.index - done), term = document.createElement("span");
      text = word.splitText(match[0].length);
      done = match.index + match[0].length;
      word.replaceWith(Object.assign(term, { className: "term", role: "button", tabIndex: 0, title: meaning }));
      term.append(word);
    }
  }
}

function showMeaning(term) {
  const box = byId("meaning"), { left, top, bottom } = term.getBoundingClientRect();
  box.textContent = `${term.textContent}: ${term.title}`;
  box.showPopover();
  box.style.left = `${Math.max(0, Math.min(left, innerWidth - box.offsetWidth - 8))}px`;
  box.style.top = `${bottom + box.offsetHeight < innerHeight ? bottom : top - box.offsetHeight}px`;
}

function openLesson(number) {
  Object.assign(state, { lesson: number, guess: "", device: "", pin: "" });
  choose(lessons[number - 1]?.start ?? {});
  cancel();
  showState();
  setStatus("waiting", "Predict first. Then try it.");
  if (!number) update();
}

function takeStep(name) {
  const { start, steps } = lessons[state.lesson - 1];
  Object.assign(state, { device: "", pin: "" });
  choose(start);
  if (Object.keys(steps[name]).length) pin();
  choose({ ...start, ...steps[name] });
  update();
}

document.onclick = ({ target }) => {
  const { lesson, step, device } = target.closest("button")?.dataset ?? {};
  if (target.matches(".term")) showMeaning(target);
  if (lesson !== undefined) openLesson(lesson);
  if (step) takeStep(step);
  if (device) { state.device = device; update(); }
};
document.onkeydown = (event) => {
  if (!event.target.matches(".term") || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  showMeaning(event.target);
};
document.onscroll = () => byId("meaning").hidePopover();
form.oninput = ({ target }) => update(target.type === "number" ? TYPING_MS : 0);
form.onsubmit = (event) => event.preventDefault();
byId("guide").onchange = ({ target }) => { state.guess = target.value; showState(); };
byId("pin").onclick = () => { pin(); update(); };
byId("unpin").onclick = () => { state.pin = ""; update(); };

const given = Object.fromEntries(new URLSearchParams(location.search));
for (const key of Object.keys(state)) { state[key] = given[key] ?? ""; delete given[key]; }
if (!byId(`lesson-${state.lesson}`)) state.lesson = "";
const refused = choose(given);
byId("notice").textContent = `The lab cannot use what the address gave for: ${refused.join(", ")}.`;
all("#guide section").forEach(markTerms);
if (state.lesson && !state.guess && !state.pin && !Object.keys(given).length) openLesson(state.lesson);
else update();
byId("notice").hidden = !refused.length;

// The page shows what the bot sends, and sends back the token of a button. It knows no rule and no game.

import { blobUrl, byId, html } from "./elements.js";
import { ask, greetTelegram, newTapId, pause } from "./link.js";
import { Picture } from "./picture.js";
import { afterTap, matching, withoutSubject } from "./taps.js";

const PRESENT = "/present";
// With more buttons than this on the map, their list is folded away.
const MOST_LISTED = 6;
const PINNED_LETTERS = 56;
const MOST_TOLD = 4;

const picture = new Picture({ onTap: tap, describe });
let screen = { words: { offline: "The connection is lost. Trying again…" } };
// The answers to the present question, and the hotspots tapped so far towards one of them.
let answers = [], picked = [];
let sending = null, offline = false, shut = false, listOpen = false;

// Sending

function send(route, body, { byPlayer = true } = {}) {
  if (sending) return sending;
  document.body.ariaBusy = "true";
  sending = ask(route, body, lost).then((answer) => show(answer, byPlayer)).finally(() => {
    sending = null;
    document.body.ariaBusy = "false";
  });
  return sending;
}

const press = (token, how) => send("press", { token, id: newTapId(), picture: picture.name }, how);

function upload(file) {
  if (file && screen.uploads) {
    send(`upload?${new URLSearchParams({ name: file.name, id: newTapId() })}`, file);
  }
}

function lost() {
  offline = true;
  notify(screen.words.offline);
}

async function followTheGame() {
  while (!shut) {
    const { stamp } = screen;
    const answer = await ask("wait", { stamp }, lost);
    await sending;
    if (answer.status === 401) return show(answer);
    if (answer.status !== 200) await pause(10);
    else if (stamp !== screen.stamp) continue;
    else if (offline || (answer.stamp !== stamp && (screen.again || !stamp))) {
      await press(screen.again || PRESENT, { byPlayer: false });
      if (screen.stamp === stamp) await pause(2);
    } else if (answer.stamp !== stamp) {
      screen.stamp = answer.stamp;
      notify(screen.words.news, button({ label: screen.words.back, token: PRESENT, primary: true }));
    }
  }
}

// Tapping the picture

// Gives whether the tap meant anything.
function tap(hotspots) {
  if (sending) return true;
  const next = afterTap(answers, picked, hotspots.map(({ name }) => name));
  const picking = picked.length + next.picked.length > 0;
  // A unit that this menu does not list opens its own.
  const token = next.button?.token ?? (!picking && hotspots.find(({ menu }) => menu)?.menu);
  if (token) press(token);
  else pick(next.picked);
  return Boolean(token || picking);
}

function pick(names) {
  picked = names;
  const left = matching(answers, picked);
  picture.mark("legal", left.flatMap(({ hotspots }) => hotspots));
  picture.mark("picked", picked);
  const cancel = html("button", { type: "button", onclick: () => pick([]) }, screen.words.cancel);
  const choices = [html("p", {}, screen.words.which), row([...left.map(button), cancel])];
  byId("choices").replaceChildren(...picked.length ? choices : []);
  if (picked.length) byId("panel").scrollTop = 0;
}

function describe([hotspot, ...below]) {
  if (!hotspot) return "";
  const here = ({ hotspots }) => [hotspot, ...below].some(({ name }) => name === hotspots.at(-1));
  const told = matching(answers, picked).filter(here).slice(0, MOST_TOLD);
  const lines = told.flatMap(({ label, prospects }) =>
    prospects.startsWith(label) ? [prospects] : [label, prospects]
  );
  return [hotspot.contents, ...lines].filter(Boolean).join("\n");
}

// Showing

async function show(next, byPlayer) {
  shut = next.status === 401;
  await picture.load(next.picture);
  const words = next.words ?? screen.words;
  notify(next.notice || (offline ? words.online : ""));
  offline = false;
  if (!next.messages && !shut) return;
  const hadFocus = byId("panel").contains(document.activeElement) ||
    byId("hand").contains(document.activeElement);
  screen = { messages: [], tools: [], ...next, words };
  document.documentElement.lang = screen.language;
  document.title = screen.messages.findLast(({ title }) => title)?.title ?? "Fieldpost";
  for (const each of document.querySelectorAll("[data-word]")) each.ariaLabel = words[each.dataset.word];
  const choose = html("button", { type: "button", onclick: () => byId("file").click() }, words.upload);
  if (byPlayer || !byId("tools").contains(document.activeElement)) {
    byId("tools").replaceChildren(
      ...screen.tools.map(button),
      ...screen.uploads && !screen.picture ? [choose] : [],
    );
  }
  byId("messages").replaceChildren(...screen.messages.map(message));
  picture.show(screen.picture, words.board);
  answers = withoutSubject(screen.messages.flatMap(({ buttons }) => buttons));
  pick([]);
  byId("panel").scrollTop = 0;
  if (hadFocus || byPlayer) byId("panel").focus({ preventScroll: true });
}

// Buttons that the map does not offer stay in sight however long the text, if they take little room.
function message({ title, text, file, buttons, navigation }) {
  const onMap = matching(buttons, []);
  const others = buttons.filter((each) => !onMap.includes(each)).map(button);
  const ways = navigation.map((each) => Object.assign(button(each), { className: "quiet" }));
  const small = (list) => list.reduce((sum, each) => sum + each.textContent.length + 4, 0) <= PINNED_LETTERS;
  const together = small([...others, ...ways]), list = row(onMap.map(button));
  const ontoggle = ({ target }) => listOpen = target.open;
  const folded = html("details", { open: listOpen, ontoggle }, html("summary", {}, screen.words.folded));
  if (onMap.length > MOST_LISTED) folded.append(list);
  return html(
    "article",
    {},
    title && html("h1", {}, title),
    text && html("p", {}, text),
    file && html("a", { href: blobUrl(file.data), download: file.name }, file.name),
    !together && row(others),
    list.parentNode ?? list,
    row([...together ? others : [], ...ways], small(ways) ? "pinned" : ""),
  );
}

function button({ label, token, primary, hotspots = [], prospects = "" }) {
  const element = html(
    "button",
    { type: "button", className: primary ? "primary" : "", title: prospects },
    label,
  );
  element.dataset.token = token;
  element.onclick = () => press(token);
  element.onfocus = element.onpointerenter = () => picture.mark("pointed", hotspots);
  element.onblur = element.onpointerleave = () => picture.mark("pointed", []);
  return element;
}

const row = (buttons, kind = "") => html("div", { className: `row ${kind}` }, ...buttons);

function notify(words, action) {
  byId("notice").replaceChildren(...[words, action].filter(Boolean));
}

// Starting

byId("file").onchange = ({ target }) => {
  upload(target.files[0]);
  target.value = "";
};
addEventListener("dragover", (event) => screen.uploads && event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  upload(event.dataTransfer.files[0]);
});
addEventListener("keydown", ({ key }) => key === "Escape" && pick([]));
greetTelegram();
await press(PRESENT, { byPlayer: false });
await followTheGame();

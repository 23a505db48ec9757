// Steps through the turns that page.rs wrote. Text only ever goes into text nodes.
"use strict";

/**
 * @typedef {{id: number, name: number, at: ?[number, number], total: ?[number, number],
 *   why: number, cards: number[]}} Someone
 * @typedef {{turn: number, game: number, heading: number, objectives: number, size: [number, number],
 *   changes: number[], panel: number, picks: number[][], status: number, log: number,
 *   chosen: ?number, people: Someone[]}} Turn
 * @typedef {{title: string, who: ?number, turns: Turn[], looks: [string, string, boolean][],
 *   runs: [number, string][], lines: number[][], blocks: number[][], cells: [string, number][]}} Replay
 */

/** The pixels of one column of the map, and of one row. */
const COLUMN = 14;
const ROW = 28;
const MILLISECONDS_A_TURN = 350;
const SHAPES = /([\u0391-\u03c9\u2190-\u2bff])/;

/** @param {string} id @returns {HTMLElement} */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Replay} */
const replay = JSON.parse(element("replay").textContent ?? "");
for (const turn of replay.turns) {
  const listed = /** @type {any[]} */ (turn.people);
  turn.people = listed.map(([id, name, at, total, why, cards]) => ({ id, name, at, total, why, cards }));
}
const slider = /** @type {HTMLInputElement} */ (element("slider"));

/** The place in `replay.turns` that is shown, and the map as it then is. */
let shown = -1;
/** @type {number[]} */
const cells = [];
/** @type {?number} */
let clicked = replay.who;
/** @type {?number} */
let timer = null;

/** @param {number} number @returns {HTMLElement} */
function line(number) {
  const row = document.createElement("div");
  for (const run of replay.lines[number]) {
    const [look, text] = replay.runs[run];
    const [front, back, isBold] = replay.looks[look];
    const span = document.createElement("span");
    span.style.color = front && `#${front}`;
    span.style.background = back && `#${back}`;
    span.style.fontWeight = isBold ? "bold" : "";
    for (const piece of text.split(SHAPES)) {
      const holder = SHAPES.test(piece) ? span.appendChild(document.createElement("i")) : span;
      holder.append(piece);
    }
    row.append(span);
  }
  return row;
}

/** @param {HTMLElement} place @param {number} block @returns {HTMLElement} */
function fill(place, block) {
  place.replaceChildren(...replay.blocks[block].map(line));
  return place;
}

/** @param {string} id @returns {CanvasRenderingContext2D} */
function pen(id) {
  const canvas = /** @type {HTMLCanvasElement} */ (element(id));
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/** @param {Turn} turn */
function drawMap(turn) {
  const [columns, rows] = turn.size;
  const map = pen("cells");
  map.canvas.width = columns * COLUMN;
  map.canvas.height = rows * ROW;
  // It is kept short enough for the reasons to show beneath it.
  element("map").style.maxWidth = `min(${map.canvas.width}px, ${(52 * columns * COLUMN) / (rows * ROW)}vh)`;
  map.textBaseline = "middle";
  for (const isGround of [true, false]) {
    for (let place = 0; place < columns * rows; place++) {
      const [glyph, look] = replay.cells[cells[place]];
      const [front, back, isBold] = replay.looks[look];
      const x = (place % columns) * COLUMN;
      const y = Math.floor(place / columns) * ROW;
      map.fillStyle = `#${isGround ? back : front}`;
      if (isGround) {
        map.fillRect(x, y, COLUMN, ROW);
      } else if (glyph !== " ") {
        map.font = `${isBold ? "bold " : ""}23px "DejaVu Sans Mono", Menlo, Consolas, monospace`;
        map.fillText(glyph, x, y + ROW / 2 + 1);
      }
    }
  }
}

/** Whoever was clicked or, until then, whom the panel has chosen. @param {Turn} turn @returns {Someone | undefined} */
function chosenOn(turn) {
  /** @param {?number} id */
  const withId = (id) => turn.people.find((someone) => someone.id === id);
  return withId(clicked) ?? withId(turn.chosen) ?? turn.people[0];
}

/** @param {Someone} someone @param {boolean} isChosen @returns {HTMLButtonElement} */
function buttonFor(someone, isChosen) {
  const button = document.createElement("button");
  button.title = line(someone.name).textContent ?? "";
  button.dataset.who = String(someone.id);
  button.setAttribute("aria-pressed", String(isChosen));
  return button;
}

/** @param {Turn} turn @param {Someone | undefined} chosen */
function drawPeople(turn, chosen) {
  const [columns, rows] = turn.size;
  const figures = [];
  const names = [];
  for (const someone of turn.people) {
    const name = buttonFor(someone, someone === chosen);
    name.append(line(someone.name));
    names.push(name);
    if (someone.at) {
      const figure = buttonFor(someone, someone === chosen);
      figure.style.left = `${(100 * someone.at[0]) / columns}%`;
      figure.style.top = `${(100 * someone.at[1]) / rows}%`;
      figure.style.width = `${200 / columns}%`;
      figure.style.height = `${100 / rows}%`;
      // Whoever stands on a body goes over it.
      figure.style.zIndex = someone.total ? "1" : "";
      figures.push(figure);
    }
  }
  const picks = [];
  for (const [id, column, row, width, height] of turn.picks) {
    const someone = turn.people.find((one) => one.id === id);
    if (someone) {
      const pick = buttonFor(someone, someone === chosen);
      pick.style.cssText = `left: ${column}ch; top: ${17 * row}px; width: ${width}ch; height: ${17 * height}px`;
      picks.push(pick);
    }
  }
  element("people").replaceChildren(...names);
  element("figures").replaceChildren(...figures);
  element("picks").replaceChildren(...picks);
}

/** @param {Someone | undefined} chosen */
function drawReasons(chosen) {
  const cards = (chosen?.cards ?? []).map((card) => fill(document.createElement("div"), card));
  cards.forEach((card) => card.classList.add("text"));
  element("cards").replaceChildren(...cards);
  element("why").replaceChildren(...(chosen ? replay.blocks[chosen.why].map(line) : []));
}

/** Their total over this game, in the colours of its stances. @param {Turn} now @param {Someone | undefined} chosen */
function drawTrend(now, chosen) {
  const trend = pen("trend");
  const { width, height } = trend.canvas;
  const step = width / Math.max(1, replay.turns.length - 1);
  trend.clearRect(0, 0, width, height);
  replay.turns.forEach((turn, place) => {
    const total = turn.people.find((someone) => someone.id === chosen?.id)?.total;
    if (total && turn.game === now.game) {
      const tall = 4 + ((height - 4) * Math.min(Math.max(total[0], 0), 26)) / 26;
      trend.fillStyle = `#${replay.looks[total[1]][0]}`;
      trend.fillRect(Math.floor((place - 0.5) * step), height - tall, Math.ceil(step), tall);
    }
  });
}

/** @param {number} wanted */
function show(wanted) {
  const place = Math.min(Math.max(wanted, 0), replay.turns.length - 1);
  // Each turn holds only what changed on the map, so going back starts again from the first.
  for (const { changes } of replay.turns.slice(place < shown ? 0 : shown + 1, place + 1)) {
    let cell = 0;
    for (let index = 0; index < changes.length; index += 2) {
      cell += changes[index];
      cells[cell] = changes[index + 1];
    }
  }
  shown = place;
  const turn = replay.turns[place];
  const chosen = chosenOn(turn);
  slider.value = String(place);
  element("heading").replaceChildren(line(turn.heading));
  fill(element("objectives"), turn.objectives);
  fill(element("panel"), turn.panel);
  fill(element("status"), turn.status);
  const log = fill(element("log"), turn.log);
  log.scrollTop = log.scrollHeight;
  drawMap(turn);
  drawPeople(turn, chosen);
  drawReasons(chosen);
  drawTrend(turn, chosen);
}

function pause() {
  clearInterval(timer ?? undefined);
  timer = null;
  element("play").textContent = "Play";
}

/** @param {number} place */
function seek(place) {
  pause();
  show(place);
}

function playOrPause() {
  if (timer !== null) {
    return pause();
  }
  if (shown === replay.turns.length - 1) {
    show(0);
  }
  element("play").textContent = "Pause";
  const step = () => (shown + 1 < replay.turns.length ? show(shown + 1) : pause());
  timer = setInterval(step, MILLISECONDS_A_TURN);
}

/** @param {number} step */
function chooseAnother(step) {
  const turn = replay.turns[shown];
  const chosen = chosenOn(turn);
  if (chosen) {
    const count = turn.people.length;
    clicked = turn.people[(turn.people.indexOf(chosen) + step + count) % count].id;
    show(shown);
  }
}

/** @type {Record<string, () => void>} */
const BUTTONS = {
  first: () => seek(0),
  back: () => seek(shown - 1),
  play: playOrPause,
  next: () => seek(shown + 1),
  last: () => seek(Infinity),
};

/** @type {Record<string, () => void>} */
const KEYS = {
  Home: BUTTONS.first,
  ArrowLeft: BUTTONS.back,
  ",": BUTTONS.back,
  " ": BUTTONS.play,
  ArrowRight: BUTTONS.next,
  ".": BUTTONS.next,
  End: BUTTONS.last,
  PageUp: () => seek(shown - 10),
  PageDown: () => seek(shown + 10),
  ArrowUp: () => chooseAnother(-1),
  ArrowDown: () => chooseAnother(1),
};

for (const [id, act] of Object.entries(BUTTONS)) {
  element(id).addEventListener("click", act);
}
document.addEventListener("keydown", (event) => {
  const act = KEYS[event.key];
  if (act && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    // Or Space would also press whichever button was last clicked.
    /** @type {HTMLElement} */ (document.activeElement)?.blur();
    act();
  }
});
// While it plays, a button may be replaced between going down and coming up, so both are heeded.
for (const kind of ["pointerdown", "click"]) {
  document.addEventListener(kind, (event) => {
    const button = /** @type {Element} */ (event.target).closest("[data-who]");
    if (button instanceof HTMLElement) {
      clicked = Number(button.dataset.who);
      show(shown);
    }
  });
}
element("trend").addEventListener("click", (event) => {
  seek(Math.round((event.offsetX / element("trend").clientWidth) * (replay.turns.length - 1)));
});
slider.addEventListener("input", () => seek(Number(slider.value)));

document.title = `${replay.title}: a Cold Feet replay`;
slider.max = String(replay.turns.length - 1);
show(0);

// The exported component and the C++ World run the same generated materials and commands.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import test from "node:test";
import { log, modules, Node } from "./support/engine.mjs";
import { program, Project } from "./support/project.mjs";

const MATERIALS = 24;
const COMMANDS = 600;
const CLIPS = ["a", "b", "c", "d", "e"];
const ANIMATED = { "flash.amount": 1, "flash.color": 4, "flow.amount": 1, "flow.offset": 2, "flow.tiling": 2 };
const SETTABLE = { ...ANIMATED, "flow.velocity": 2 };
const EASES = ["linear", "step", "smoothstep"].concat(
  "sine quad cubic quart quint expo circ back elastic bounce"
    .split(" ")
    .flatMap((family) => [`in_${family}`, `out_${family}`, `in_out_${family}`]),
);

let state = 1;
const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
const pick = (items) => items[Math.floor(random() * items.length)];
const numbers = (count) => Array.from({ length: count }, () => Math.round(10 + random() * 90) / 100);
const toml = (count) => (count === 1 ? numbers(1)[0] : `[${numbers(count)}]`);
// Round times make starts, ends and keys fall on frames and on each other.
const span = () => pick([0.05, 0.1, 0.25, 0.5, 1, 0.137]);

let eased = 0;
function track(count) {
  const ease = () => `"${EASES[eased++ % EASES.length]}"`;
  const first = span();
  return pick([
    () => toml(count),
    () => `{ keys = [${[0, 1, 0, 1, 0].map((peak, i) => `[${(i * first).toFixed(3)}, ${count === 1 ? peak : toml(count)}]`)}] }`,
    () => `{ from = ${toml(count)}, to = ${toml(count)}, duration = ${first}, ease = ${ease()} }`,
    () => `{ from = ${toml(count)}, to = ${toml(count)}, duration = ${first}, delay = ${span()} }`,
    () => `{ keys = [[0, ${toml(count)}], [${first}, ${toml(count)}, ${ease()}], [${first + span()}, ${toml(count)}, ${ease()}]] }`,
  ])();
}

function material() {
  let text = `per_actor = ${JSON.stringify(Object.keys(SETTABLE))}
    [effects.flash]
    [effects.flow]
    velocity = ${toml(2)}
    [effects.dissolve]
    noise = { size = 16 }
    distort = 0.1
    [effects.lightning]
    [effects.glow]
    color = { follow = "flash.color" }\n`;
  for (const clip of CLIPS) {
    text += `[clips.${clip}]
      loops = ${pick([1, 1, 2, 3, '"forever"'])}
      yoyo = ${random() < 0.3}
      hold = ${random() < 0.4}
      hides = ${random() < 0.4}
      reveals = ${random() < 0.25}
      retrigger = "${pick(["restart", "restart", "ignore"])}"
      clock = "${pick(["actor", "actor", "real"])}"
      markers = ${pick(["[]", '[[0, "first"]]', '[[0.05, "first"], [0.25, "second"]]', '[[0.137, "first"]]'])}\n`;
    for (const name of new Set([pick(Object.keys(ANIMATED)), pick(Object.keys(ANIMATED))])) {
      text += `${name} = ${track(ANIMATED[name])}\n`;
    }
  }
  return text;
}

function command() {
  const assignment = (from) => {
    const name = pick(Object.keys(from));
    return [name, ...numbers(from[name]).map((number) => number * pick([1, 1, 3]))];
  };
  const play = () => ["play", pick(CLIPS), pick([0, 0, 0, span()]), pick([1, 1, 2, 0.7]), pick([0, 0, 1])];
  const advance = () => ["advance", pick([1 / 60, 1 / 60, 1 / 144, 0.05, 0.1, span(), 3])];
  return pick([
    ...Array(12).fill(advance),
    ...Array(4).fill(play),
    () => [...play(), ...assignment(ANIMATED)],
    () => ["set", ...assignment(SETTABLE)],
    ...Array(2).fill(() => ["stop", pick([0, span(), span()]), ...(random() < 0.2 ? [] : [pick(CLIPS)])]),
    () => (random() < 0.2 ? ["reset"] : ["flashLimit", ...pick([[], [0.35, 3], [0.8, 1.7]])]),
    () => ["seek", pick(CLIPS), span()],
    () => ["paused", pick([0, 0, 0, 1])],
    () => ["timeScale", pick([1, 1, 0.5, 2, 0.3, 0])],
    () => ["hitStop", span()],
  ])();
}

function apply(fx, [verb, first, ...rest]) {
  if (verb === "advance") fx.update(first);
  else if (verb === "set") fx.set(first, rest);
  else if (verb === "stop") fx.stop(...rest, { fade: first });
  else if (verb === "paused") fx.paused = first === 1;
  else if (verb === "timeScale") fx.timeScale = first;
  else if (verb === "flashLimit") fx.constructor.setFlashLimit(first ? { strength: first, rate: rest[0] } : null);
  else if (verb !== "play") fx[verb](first, ...rest);
  else fx.play(first, { delay: rest[0], speed: rest[1], reverse: rest[2] === 1, set: rest[3] ? { [rest[3]]: rest.slice(4) } : {} });
}

const project = new Project();
const load = await project.loader(modules());

for (let index = 0; index < MATERIALS; index++) {
  const text = material();
  // Under a flash limit, a World shows what a change of speed means for a strobe only at its next advance.
  const settled = (words) => (["paused", "timeScale"].includes(words[0]) ? [words, ["advance", 0]] : [words]);
  const commands = Array.from({ length: COMMANDS }, command).flatMap(settled);
  test(`generated material ${index} has the values and events of a World`, () => {
    const file = project.export(`case${index}`, text);
    const input = commands.map((words) => `${words.join(" ")}\n`).join("");
    const expected = execFileSync(program("cocos-world-driver"), [file], { input, encoding: "utf8" }).split("\n");

    const fx = new Node("actor").addComponent(load(`Case${index}Fx`)[`Case${index}Fx`]);
    const ended = [];
    fx.node.on("actorfx-clip-ended", (clip) => ended.push(clip));
    fx.node.on("actorfx-clip-marker", (marker, clip) => ended.push(`${clip}:${marker}`));
    fx.constructor.setFlashLimit(null);
    const periods = fx.definition.phases.flatMap((phase) => Array(phase.count).fill(phase.period));
    // A change of the flash limit makes a World's flickering phase jump, where ours goes on. Its pace is compared.
    let jump = 0;
    const flicker = fx.definition.phases.find((phase) => phase.flashes);
    commands.forEach((words, step) => {
      const where = () => `after ${commands.slice(Math.max(step - 8, 0), step + 1).join("; ")}\n${text}`;
      const isUnsettled = settled(words).length > 1;
      const [verdict, values, events] = expected[step].split("|").map((part) => part.trim());
      apply(fx, words);
      if ((log.splice(0).length > 0) !== (verdict === "refused")) assert.fail(`${verdict} ${where()}`);
      const wanted = values.split(" ").map(Number).slice(0, -2);
      const shown = fx.player.values();
      assert.equal(shown.length, wanted.length);
      if (words[0] === "reset") jump = 0;
      if (words[0] === "flashLimit") jump = shown[flicker.offset] - wanted[flicker.offset];
      wanted[flicker.offset] = (wanted[flicker.offset] + jump + flicker.period) % flicker.period;
      shown.forEach((value, i) => {
        const apart = Math.abs(value - wanted[i]);
        const period = periods[i - (shown.length - periods.length)] ?? Infinity;
        if (!isUnsettled && !(Math.min(apart, period - apart) < 1e-4)) assert.fail(`value ${i} is ${value}, not ${wanted[i]}, ${where()}`);
      });
      // A World reports a clip that ends as it starts with the next advance, and so must we.
      if (words[0] === "advance") assert.deepEqual(ended.splice(0).sort(), events.split(" ").filter(Boolean).sort(), where());
    });
  });
}

test("the generated materials use every ease", () => assert.ok(eased >= EASES.length));

// Scenes and recorded hands that once went wrong, from the folder that PALPA_TEST_DATA names.
import { existsSync } from 'node:fs';
import type { Rapier } from 'palpa/rapier';
import { expect, test } from 'vitest';
import * as v from '../src/vectors.js';
import * as pinned from './rapier-pinned.js';
import * as newest from './rapier.js';
import { Replay } from './replay.js';

const folder = `${process.env.PALPA_TEST_DATA ?? ''}/cases`;
const hands = 'hands.csv.gz';
const tableTop = 0.75;
const bothHands = 0b11;

function expectWithin(measure: string, value: number, lowest: number, highest: number): void {
  if (process.env.PALPA_TEST_FIGURES) console.log(`${measure}: ${value.toPrecision(4)}`);
  expect(value, measure).toBeGreaterThanOrEqual(lowest);
  expect(value, measure).toBeLessThanOrEqual(highest);
}

const placeOf = (replay: Replay, name: string) => replay.body(name).motion.pose.position;
const speedOf = (replay: Replay, name: string) => v.length(replay.body(name).motion.velocity);

const open = (rapier: Rapier, scene: string, recording?: string) =>
  Replay.open(rapier, `${folder}/${scene}`, recording);
const onEach = test.skipIf(!existsSync(folder)).for([
  ['Rapier 0.21', newest.RAPIER],
  ['Rapier 0.19', pinned.RAPIER],
] as const);

onEach('two still hands hold a jar and its lid, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'jar-lid/scene.json', hands);
  replay.runTo(2);
  const before = placeOf(replay, 'jar');
  let furthest = 0;
  replay.runTo(3.5, () => {
    furthest = Math.max(furthest, v.length(v.subtract(placeOf(replay, 'jar'), before)));
  });
  expect(replay.body('jar').heldBy ^ replay.body('lid').heldBy).toBe(bothHands);
  expectWithin('the jar strays, mm', 1000 * furthest, 0, 3);
  expectWithin('its speed, mm/s', 1000 * speedOf(replay, 'jar'), 0, 5);
});

onEach('a jar is lifted by its lid, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'jar-lifted-by-lid/scene.json', hands);
  replay.runTo(0.3);
  const before = placeOf(replay, 'jar');
  replay.runTo(2.5);
  expectWithin('the jar rises, mm', 1000 * (placeOf(replay, 'jar').y - before.y), 390, 410);
});

onEach('an upturned jar rests on its lid, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'jar-lifted-by-lid/upside-down.json');
  replay.runTo(2.5);
  const lidThickness = 0.02;
  const sunk = tableTop + lidThickness / 2 - placeOf(replay, 'lid').y;
  expectWithin('the lid is in the table, mm', 1000 * sunk, -0.5, 0.5);
  expectWithin('the jar moves, mm/s', 1000 * speedOf(replay, 'jar'), 0, 5);
});

onEach('a cupboard stops a door, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'door-and-cupboard/scene.json', hands);
  let widest = 0;
  replay.runTo(3, () => (widest = Math.max(widest, replay.mechanisms()[0].value)));
  expectWithin('the door opens, degrees', (widest * 180) / Math.PI, 22, 24);
});

onEach('a tap on a keypad presses one key once, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'keypad/scene.json', hands);
  const presses: number[] = [];
  let before = replay.mechanisms();
  replay.runTo(1.2, () => {
    const now = replay.mechanisms();
    now.forEach(({ pressed }, key) => pressed && !before[key].pressed && presses.push(key));
    before = now;
  });
  expect(presses).toEqual([0]);
});

onEach('plates come with their tray through a teleport, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'tray-teleport/scene.json', hands);
  const onTray = () =>
    ['plate0', 'plate1', 'plate2'].map((plate) =>
      v.toLocal(replay.body('tray').motion.pose, placeOf(replay, plate)),
    );
  replay.runTo(2.4);
  const [start, before] = [placeOf(replay, 'tray'), onTray()];
  replay.runTo(3.5);
  expectWithin('the tray goes, mm', 1000 * (placeOf(replay, 'tray').x - start.x), 590, 610);
  const slips = onTray().map((place, i) => v.length(v.subtract(place, before[i])));
  expectWithin('a plate slips, mm', 1000 * Math.max(...slips), 0, 3);
});

onEach('a marble falls to the bottom of a mug, on %s', async ([, rapier]) => {
  const replay = await open(rapier, 'marble-in-mug/scene.json');
  replay.runTo(1.5);
  const [mugFloor, radius] = [0.0065, 0.008];
  const gap = placeOf(replay, 'marble').y - radius - mugFloor;
  expectWithin('the marble is above the bottom, mm', 1000 * gap, -1, 1);
});

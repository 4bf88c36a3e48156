// Finds how fine a clay this device can hold, by timing it.
import type { Functions } from './native.generated.js';

// About as much as a hand keeps awake, and under half of a frame at 90 Hz.
const trialMetres = 0.06;
const budgetMilliseconds = 5;
const spacings = [0.008, 0.006, 0.005, 0.004, 0.0035, 0.003, 0.0025];
const warmingSteps = 60;
const timedSteps = 9;

type Trial = Pick<Functions, 'clay_trial_create' | 'clay_trial_step' | 'clay_trial_destroy'>;

function stepMilliseconds(c: Trial, spacing: number, steps: number, now: () => number): number {
  const trial = c.clay_trial_create(trialMetres, spacing);
  if (!trial) return Infinity;
  const times = Array.from({ length: steps }, () => {
    const start = now();
    return c.clay_trial_step(trial) ? now() - start : Infinity;
  });
  c.clay_trial_destroy(trial);
  return times.sort((a, b) => a - b)[steps >> 1];
}

/** Metres between particles: the finest that keeps to the budget, or else the coarsest. */
export async function chooseSpacing(c: Trial, now = () => performance.now()): Promise<number> {
  // The browser compiles what is hot a second time, between tasks.
  stepMilliseconds(c, spacings[0], warmingSteps, now);
  let chosen = spacings[0];
  for (const spacing of spacings.slice(1)) {
    await new Promise((resolve) => setTimeout(resolve, 20));
    if (stepMilliseconds(c, spacing, timedSteps, now) > budgetMilliseconds) break;
    chosen = spacing;
  }
  return chosen;
}

import { expect, test } from 'vitest';
import { chooseSpacing } from '../page/resolution.js';

// A device whose clay step takes this long at 4 mm, and longer as the fourth power of the fineness.
function spacingOn(milliseconds: number): Promise<number> {
  let [time, spacing] = [0, 0];
  const device = {
    clay_trial_create: (_side: number, asked: number) => Number((spacing = asked) > 0),
    clay_trial_step: () => (time += milliseconds * (0.004 / spacing) ** 4),
    clay_trial_destroy: () => undefined,
  };
  return chooseSpacing(device, () => time);
}

test('a slower device gets coarser clay', async () => {
  expect(await Promise.all([0.1, 4, 6, 1000].map(spacingOn))).toEqual([
    0.0025, 0.004, 0.005, 0.008,
  ]);
});

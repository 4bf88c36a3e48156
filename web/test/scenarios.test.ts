import { describe, test } from 'vitest';
import { compileSuite, runSuite, suites, testNames } from './scenarios/runner.js';

// The left hand's half, and the forty towers, would triple the time.
const runsAll = Boolean(process.env.PALPA_ALL_SCENARIOS);

for (const suite of suites.filter((name) => runsAll || name !== 'towers')) {
  const compiled = await compileSuite(suite);
  const names = (await testNames(compiled)).filter((name) => runsAll || !name.endsWith('(left)'));
  describe(suite, () => {
    test.for(names)('%s', async (name) => {
      const figures = await runSuite(compiled, (offered) => offered === name);
      if (figures.length) console.log(figures.join('\n'));
    });
  });
}

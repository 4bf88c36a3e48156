// The first lessons of the forge and the benches, in the page's workshop and on its engine.
import { test } from 'vitest';
import { engines } from './scenarios/engines.js';
import { compileSuite, runSuite, testNames } from './scenarios/runner.js';

const compiled = await compileSuite('craft_lessons');
const create = await engines.rapier();

test.for(await testNames(compiled))('%s', async (name) => {
  const figures = await runSuite(compiled, (offered) => offered === name, create);
  if (figures.length) console.log(figures.join('\n'));
});

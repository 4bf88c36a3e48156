export { RapierEngine, type RapierOptions } from './engine.js';
export type { Rapier, RapierBody } from './rapier.js';
export { tuneRapier } from './tune.js';

// The scenarios' limits that an engine cannot meet, and what it must meet in their place.
// docs/havok.md and docs/rapier.md give the reason for each.
import type { EngineName } from './engines.js';

/** The start of a scenario's name, a part of the expression that it checks, and the range allowed. */
type Limit = [scenario: string, measure: string, lowest: number, highest: number];

// The piece sticks and slips, and the scenario reads its speed in a single step.
const hauling: Limit = ['a_bight_hauls', 'velocity.z', -1.35, -0.65];

// A hand that goes on pressing after a slam is now and then jolted, and the scenario has such a slam.
const jolted: Limit[] = [
  ['the_hand_and_a_cube_under_it', 'seen.shake', 0, 0.0045],
  ['the_hand_and_a_cube_under_it', 't->longest_step', 0, 0.0045],
];

const limits: Record<EngineName, Limit[]> = {
  rapier: [hauling],
  'rapier-pinned': [
    ...jolted,
    ['the_hand_and_a_cube_under_it', 'seen.deepest', 0, 0.0025],
    ['palms_rub', 'mean_gap', 0, 0.006],
    hauling,
    ['a_pan_in_a_jittery_hand', 'worst', 0, 2.7],
    ['a_shaken_weight', 'widest', 0, 1.3],
    ['a_tower_of_fifteen_cubes', 'farthest', 0, 0.006],
    ['a_whip_dropped_on_a_table', 't->fastest', 0, 0.015],
    ['a_practised_lash', 'levers_thrown', 14, 20],
    ['a_lever_settles_in_a_detent', 'degrees_of', 44.95, 45.05],
    ['a_lever_settles_in_a_detent', 'PALPA_EVENT_LIMIT', 0, 1],
  ],
  havok: [
    ...jolted,
    ['palms_rub', 'mean_gap', 0, 0.006],
    ['a_swung_hammer', 'thickness_millimetres', 1.5, 12],
    ['two_kilograms_hang', 'vec3_distance', 0, 0.025],
  ],
};

export const excusesFor =
  (engine: EngineName, name: string) => (expression: string, value: number) =>
    limits[engine].some(
      ([scenario, measure, lowest, highest]) =>
        name.startsWith(scenario) &&
        expression.includes(measure) &&
        value >= lowest &&
        value <= highest,
    );

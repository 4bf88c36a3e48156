import type * as RAPIER from '@dimforge/rapier3d-compat';

/** The module that you imported and initialised. Palpa never loads a Rapier of its own. */
export type Rapier = Pick<
  typeof RAPIER,
  | 'ActiveHooks'
  | 'CoefficientCombineRule'
  | 'ColliderDesc'
  | 'EventQueue'
  | 'JointData'
  | 'RigidBodyDesc'
  | 'RigidBodyType'
  | 'ShapeType'
  | 'SolverFlags'
  | 'World'
  | 'version'
>;

/** A rigid body, or a collider that has none. */
export type RapierBody = RAPIER.RigidBody | RAPIER.Collider;

export { CharacterHand, type CharacterOptions } from './character.js';
export { setPose, SurfaceGeometry, SurfaceMesh } from './geometry.js';
export { HandObject } from './hand.js';
export { XRHandInput } from './input.js';
export { LatticeObject, type Lattice } from './lattice.js';
export { GlowingMaterial, PiecesObject } from './pieces.js';
export { RopeObject } from './rope.js';
export { ScaffoldObject } from './scaffold.js';
export { WorldObject } from './world.js';

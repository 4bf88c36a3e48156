import { BufferAttribute, InstancedBufferGeometry, Mesh, ShaderMaterial, Vector3 } from 'three';
import type { Cell, Pose, Vec3 } from '../index.js';
import { setPose } from './geometry.js';

const mostFingertips = 10;
const farAway = new Vector3(1e6, 1e6, 1e6);

// One instance for each point, as a square that faces the eye and is twice its width, for a halo.
const vertexShader = /* glsl */ `
uniform vec3 counts;
uniform float unit, pointSize, reach;
uniform vec3 fingertips[${mostFingertips}];
varying vec2 across;
varying float nearness;
void main() {
  ivec3 n = ivec3(counts);
  vec3 cell = vec3(gl_InstanceID % n.x, gl_InstanceID / n.x % n.y, gl_InstanceID / (n.x * n.y));
  vec4 centre = modelMatrix * vec4(cell * unit, 1.0);
  float nearest = 1e9;
  for (int i = 0; i < ${mostFingertips}; i++) nearest = min(nearest, distance(fingertips[i], centre.xyz));
  nearness = 1.0 - smoothstep(0.0, 1.8 * unit, nearest);
  vec3 share = cell / (counts - 1.0);
  float shown = clamp((reach * 1.15 - max(share.x, max(share.y, share.z))) / 0.15, 0.0, 1.0);
  float size = pointSize * shown * (1.0 + 2.2 * nearness);
  vec3 seen = (viewMatrix * centre).xyz;
  across = position.xy;
  gl_Position = projectionMatrix * vec4(seen + size * (position - normalize(seen)), 1.0);
}`;

const fragmentShader = /* glsl */ `
uniform float strength;
varying vec2 across;
varying float nearness;
void main() {
  float radius = length(across);
  float core = 1.0 - smoothstep(0.35, 0.6, radius);
  float halo = 0.5 * nearness * (1.0 - smoothstep(0.4, 1.0, radius));
  vec3 color = mix(vec3(0.2, 0.75, 1.0), vec3(1.0), core * (0.5 + 0.5 * nearness));
  gl_FragColor = vec4(color, strength * max(core * (0.8 + 0.2 * nearness), halo));
  #include <colorspace_fragment>
}`;

export interface Lattice {
  pose: Pose;
  cells: Cell;
  unit: number;
  pointSize: number;
  /** The share of each axis that has its points. */
  reach: number;
  strength: number;
}

/** The points at the corners of a grid's cells. They grow and glow near a fingertip. */
export class LatticeObject extends Mesh<InstancedBufferGeometry, ShaderMaterial> {
  private readonly uniforms = {
    counts: { value: new Vector3(2, 2, 2) },
    unit: { value: 0 },
    pointSize: { value: 0 },
    reach: { value: 0 },
    strength: { value: 0 },
    fingertips: { value: Array.from({ length: mostFingertips }, () => new Vector3()) },
  };

  constructor() {
    super(
      new InstancedBufferGeometry(),
      new ShaderMaterial({ vertexShader, fragmentShader, transparent: true, depthWrite: false }),
    );
    const corners = new Float32Array([-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]);
    this.geometry
      .setAttribute('position', new BufferAttribute(corners, 3))
      .setIndex([0, 1, 2, 2, 1, 3]);
    this.geometry.instanceCount = 1;
    this.material.uniforms = this.uniforms;
    this.frustumCulled = false;
  }

  update(lattice: Lattice, fingertips: readonly Vec3[]): void {
    const { uniforms } = this;
    const { x, y, z } = uniforms.counts.value.copy(lattice.cells).addScalar(1);
    this.geometry.instanceCount = x * y * z;
    setPose(this, lattice.pose);
    for (const key of ['unit', 'pointSize', 'reach', 'strength'] as const)
      uniforms[key].value = lattice[key];
    const nearest = this.nearestOf(fingertips, lattice);
    uniforms.fingertips.value.forEach((tip, i) => tip.copy(nearest.at(i) ?? farAway));
  }

  // The shader has room for two hands' fingertips, so with more the nearest go first.
  private nearestOf(fingertips: readonly Vec3[], { cells, unit }: Lattice): readonly Vec3[] {
    if (fingertips.length <= mostFingertips) return fingertips;
    const middle = new Vector3()
      .copy(cells)
      .multiplyScalar(unit / 2)
      .applyQuaternion(this.quaternion)
      .add(this.position);
    return [...fingertips].sort((a, b) => middle.distanceTo(a) - middle.distanceTo(b));
  }
}

import { Group, MeshStandardMaterial } from 'three';
import type { Material } from '../index.js';
import { setPose, SurfaceMesh } from './geometry.js';

/** Of a vertex's colour it lights only the share that its alpha says, and emits the rest. */
export class GlowingMaterial extends MeshStandardMaterial {
  override onBeforeCompile(...[shader]: Parameters<MeshStandardMaterial['onBeforeCompile']>): void {
    shader.fragmentShader = shader.fragmentShader.replace(
      '#include <emissivemap_fragment>',
      `$&
      #ifdef USE_COLOR_ALPHA
        totalEmissiveRadiance += diffuseColor.rgb * (1.0 - vColor.a);
        diffuseColor = vec4(diffuseColor.rgb * vColor.a, opacity);
      #endif`,
    );
  }
}

/** A mesh for each piece. One that has not changed is not sent to the GPU again. */
export class PiecesObject extends Group {
  readonly looks = {
    clay: new GlowingMaterial({ vertexColors: true, roughness: 0.85 }),
    metal: new GlowingMaterial({ vertexColors: true, roughness: 0.45, metalness: 0.4 }),
    wood: new GlowingMaterial({ vertexColors: true, roughness: 0.7 }),
  };
  private readonly shown = new Map<bigint, { mesh: SurfaceMesh; version?: bigint }>();

  constructor(private readonly source: Material) {
    super();
  }

  update(): void {
    const pieces = this.source.pieces();
    for (const { id, kind, surface, surfaceVersion, shownPose } of pieces) {
      const entry = this.shown.get(id) ?? { mesh: new SurfaceMesh(this.looks[kind]) };
      if (!this.shown.has(id)) this.add(entry.mesh);
      if (entry.version !== surfaceVersion) entry.mesh.geometry.setSurface(surface);
      entry.version = surfaceVersion;
      this.shown.set(id, entry);
      setPose(entry.mesh, shownPose);
    }
    for (const [id, { mesh }] of this.shown)
      if (!pieces.some((piece) => piece.id === id) && this.shown.delete(id))
        mesh.removeFromParent().geometry.dispose();
  }
}

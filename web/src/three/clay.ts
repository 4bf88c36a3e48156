import { Group, MeshStandardMaterial } from 'three';
import type { Clay } from '../index.js';
import { setPose, SurfaceMesh } from './geometry.js';

/** A mesh for each piece of clay. One that has not changed is not sent to the GPU again. */
export class ClayObject extends Group {
  readonly material = new MeshStandardMaterial({ vertexColors: true, roughness: 0.85 });
  private readonly shown = new Map<bigint, { mesh: SurfaceMesh; version?: bigint }>();

  constructor(readonly clay: Clay) {
    super();
  }

  update(): void {
    const pieces = this.clay.pieces();
    for (const { id, surface, surfaceVersion, shownPose } of pieces) {
      const entry = this.shown.get(id) ?? { mesh: new SurfaceMesh(this.material) };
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

// Turns the workshop's drawings into a three.js scene.
import * as THREE from 'three';
import { readSurface } from '../src/surface.js';
import { LatticeObject, setPose, SurfaceGeometry } from '../src/three/index.js';
import type { Heap } from '../src/wasm/heap.js';
import { createLook, kindOf, lookKinds, type Look, type LookKind } from './looks.js';
import {
  DrawingItem,
  DrawingLattice,
  DrawingSign,
  type Drawing,
  type Vec3,
} from './native.generated.js';
import { Sign } from './sign.js';

const towardSun = new THREE.Vector3(-0.42, 0.74, 0.525);
const shadowPixels = 2048;
const shadowReaches = [1.25, 2.5, 5]; // metres
const keptFrames = 300;
const sunIntensity = 2.4;
const glowReachRadii = 1.6;

/** Objects that are handed out afresh each frame, and hidden when not needed. */
class Pool<T extends THREE.Object3D> {
  private readonly items: T[] = [];
  private used = 0;

  constructor(
    private readonly parent: THREE.Object3D,
    private readonly make: () => T,
  ) {}

  take(): T {
    if (this.used === this.items.length)
      this.parent.add(this.items[this.items.push(this.make()) - 1]);
    const item = this.items[this.used++];
    item.visible = true;
    return item;
  }

  clear(): void {
    for (const item of this.items) item.visible = false;
    this.used = 0;
  }
}

export class Scenery extends THREE.Scene {
  private readonly sun = new THREE.DirectionalLight(0xfff2dd, sunIntensity);
  // Always there, since another number of lights would need other shaders.
  private readonly glows = [0, 1].map(() => new THREE.PointLight(0, 0, 1, 0));
  private readonly meshes = new Map<string, Pool<THREE.Mesh<SurfaceGeometry, Look>>>();
  private readonly lattices = new Pool(this, () => new LatticeObject());
  private readonly signs = new Pool(this, () => new Sign());
  private readonly surfaces = new Map<
    number,
    { geometry: SurfaceGeometry; revision: bigint; frame: number }
  >();
  private frame = 0;

  constructor() {
    super();
    this.background = new THREE.Color(0x333b47);
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(shadowPixels);
    this.sun.shadow.radius = 2;
    this.add(
      ...this.glows,
      this.sun,
      this.sun.target,
      new THREE.HemisphereLight(0xd5dfee, 0x9c8f80, 2),
    );
  }

  private meshOf(kind: LookKind, geometry: SurfaceGeometry) {
    const hasColors = geometry.hasAttribute('color');
    const key = hasColors ? `${kind} in colours` : kind;
    let pool = this.meshes.get(key);
    if (!pool)
      this.meshes.set(
        key,
        (pool = new Pool(this, () => new THREE.Mesh(geometry, createLook(kind, hasColors)))),
      );
    const mesh = pool.take();
    mesh.geometry = geometry;
    mesh.castShadow = mesh.receiveShadow = kind === 'lit';
    return mesh;
  }

  /** Draws one of everything, so that no shader is compiled in the middle of a visit. */
  async warmUp(renderer: THREE.WebGLRenderer): Promise<void> {
    const vertices = new Float32Array([0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1]);
    const plain = { vertices, stride: 6, triangles: new Uint32Array([0, 1, 2]) };
    for (const surface of [plain, { ...plain, colors: new Uint8Array(12) }])
      for (const kind of lookKinds) this.meshOf(kind, new SurfaceGeometry(surface));
    this.lattices.take();
    this.signs.take();
    const camera = new THREE.PerspectiveCamera();
    camera.position.z = 1000;
    this.aimSun({ position: towardSun, target: new THREE.Vector3() });
    await renderer.compileAsync(this, camera);
    renderer.render(this, camera);
    this.clearPools();
  }

  private clearPools(): void {
    for (const pool of [...this.meshes.values(), this.lattices, this.signs]) pool.clear();
  }

  // The map moves by whole pixels, so that shadows do not crawl as the head moves.
  private aimSun({ position, target }: Drawing['camera']): void {
    const { shadow } = this.sun;
    const centre = this.sun.target.position.copy(target);
    const wanted = 1.1 * centre.distanceTo(position);
    const reach = shadowReaches.find((metres) => metres >= wanted) ?? wanted;
    const pixel = (2 * reach) / shadowPixels;
    const facing = new THREE.Quaternion().setFromRotationMatrix(
      new THREE.Matrix4().lookAt(towardSun, new THREE.Vector3(), this.up),
    );
    centre
      .applyQuaternion(facing.clone().invert())
      .divideScalar(pixel)
      .round()
      .multiplyScalar(pixel)
      .applyQuaternion(facing);
    this.sun.position.copy(centre).addScaledVector(towardSun, 2 * reach);
    Object.assign(shadow.camera, {
      left: -reach,
      right: reach,
      top: reach,
      bottom: -reach,
      near: 0,
      far: 4 * reach,
    });
    shadow.camera.updateProjectionMatrix();
    shadow.normalBias = 2.5 * pixel;
  }

  private geometryOf(heap: Heap, { surface, revision }: DrawingItem): SurfaceGeometry {
    let kept = this.surfaces.get(surface);
    if (!kept)
      this.surfaces.set(
        surface,
        (kept = { geometry: new SurfaceGeometry(), revision: 0n, frame: 0 }),
      );
    const isCurrent = revision === 0n ? kept.frame === this.frame : kept.revision === revision;
    if (!isCurrent) kept.geometry.setSurface(readSurface(heap, surface));
    kept.revision = revision;
    kept.frame = this.frame;
    return kept.geometry;
  }

  show(heap: Heap, drawing: Drawing): void {
    this.frame++;
    this.clearPools();
    this.aimSun(drawing.camera);
    this.glows.forEach((glow, index) => {
      const { position, color, radius } = drawing.lights[index];
      glow.intensity = index < drawing.lightCount ? sunIntensity : 0;
      glow.position.copy(position);
      glow.color.setRGB(color.x, color.y, color.z);
      glow.distance = glowReachRadii * radius;
    });
    for (let i = 0; i < drawing.itemCount; i++) {
      const item = DrawingItem.read(heap, drawing.items + i * DrawingItem.size);
      const geometry = this.geometryOf(heap, item);
      if (geometry.drawRange.count === 0) continue;
      const mesh = this.meshOf(kindOf(item), geometry);
      mesh.material.show(item);
      mesh.castShadow &&= !item.look.isShadowless;
      mesh.frustumCulled = item.revision !== 0n;
      setPose(mesh, item.pose);
    }
    const fingertips: Vec3[] = drawing.fingertips.slice(0, drawing.fingertipCount);
    for (let i = 0; i < drawing.latticeCount; i++)
      this.lattices
        .take()
        .update(DrawingLattice.read(heap, drawing.lattices + i * DrawingLattice.size), fingertips);
    for (let i = 0; i < drawing.signCount; i++)
      this.signs.take().show(DrawingSign.read(heap, drawing.signs + i * DrawingSign.size));
    for (const [address, { geometry, frame }] of this.surfaces)
      if (frame < this.frame - keptFrames && this.surfaces.delete(address)) geometry.dispose();
  }
}

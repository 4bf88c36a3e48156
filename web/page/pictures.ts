// Small pictures of saved work. They have a renderer of their own, so play never waits for one.
import * as THREE from 'three';
import type { Surface } from '../src/index.js';
import { SurfaceGeometry } from '../src/three/index.js';

const size = { width: 360, height: 240 };
const viewDegrees = 24;
const margin = 1.1;
const towardEye = new THREE.Vector3(0.3, 0.5, 1).normalize();

export class Pictures {
  private readonly renderer = new THREE.WebGLRenderer({ antialias: true });
  private readonly scene = new THREE.Scene();
  private readonly material = new THREE.MeshLambertMaterial({ vertexColors: true });

  constructor() {
    this.renderer.setSize(size.width, size.height, false);
    this.scene.background = new THREE.Color(0x66717f);
    const sun = new THREE.DirectionalLight(0xfff2dd, 2.2);
    sun.position.set(-0.6, 0.7, 0.6);
    this.scene.add(sun, new THREE.HemisphereLight(0xd5dfee, 0x6b6157, 1.5));
  }

  /** As a data URL. */
  draw(surface: Surface): string {
    const geometry = new SurfaceGeometry(surface);
    geometry.computeBoundingSphere();
    const { center, radius } = geometry.boundingSphere ?? new THREE.Sphere();
    const distance =
      (margin * Math.max(radius, 0.001)) / Math.sin(THREE.MathUtils.degToRad(viewDegrees / 2));
    const aspect = size.width / size.height;
    const camera = new THREE.PerspectiveCamera(viewDegrees, aspect, distance / 2, 2 * distance);
    camera.position.copy(center).addScaledVector(towardEye, distance);
    camera.lookAt(center);
    const mesh = new THREE.Mesh(geometry, this.material);
    this.renderer.render(this.scene.add(mesh), camera);
    mesh.removeFromParent();
    geometry.dispose();
    return this.renderer.domElement.toDataURL('image/jpeg', 0.85);
  }
}

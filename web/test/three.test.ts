import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { jointNames } from 'palpa';
import { CharacterHand, WorldObject } from 'palpa/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { at, Play } from './play.js';

const vector = ({ x, y, z }: { x: number; y: number; z: number }) => new THREE.Vector3(x, y, z);

test('hands, ropes, scaffolds and ghosts come and go as objects, where Palpa has them', async () => {
  const play = await Play.create();
  const { world } = play;
  const shown = new WorldObject(world);
  play.addTable();
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(0.04, 0.04, 0.04));
  shown.follow(
    world.body(play.addCube(at(0, 0.02, 0))).set({ grabbable: true, footprint: [at(0, 0, 0)] }),
    mesh,
  );
  const scaffold = world.addScaffold({ position: at(0.2, 0, -0.06), unit: 0.04 });
  const rope = world.addRope({ start: at(1, 3, 0), length: 2 });
  rope.tie(0);
  play.pinch(at(0, 0.026, 0));
  play.glide(0.4, at(0, 0.085, 0));
  play.glide(0.6, at(0.265, 0, 0));
  shown.update();

  const bounds = (object: THREE.Object3D | undefined) =>
    new THREE.Box3().setFromObject(object ?? shown);
  expect([shown.left.visible, shown.right.visible, shown.right.ghost.visible]).toEqual([
    false,
    true,
    false,
  ]);
  expect(bounds(shown.right.skin).containsPoint(vector(play.joint('indexTip')))).toBe(true);
  expect(bounds(shown.right.skin).getSize(new THREE.Vector3()).length()).toBeLessThan(0.35);
  expect(mesh.position.distanceTo(at(0.265, 0.105, 0))).toBeLessThan(0.005);
  const ghost = shown.children.find(
    (child) => child instanceof THREE.Mesh && child.geometry === mesh.geometry,
  );
  expect(ghost?.position.distanceTo(at(0.26, 0.1, 0))).toBeLessThan(1e-4);
  expect(bounds(shown.ropes.get(rope)).max.y).toBeCloseTo(3, 1);
  expect(shown.scaffolds.get(scaffold)?.lattice.geometry.instanceCount).toBe(125);

  const count = shown.children.length;
  rope.remove();
  scaffold.remove();
  shown.update();
  expect(shown.children.length).toBe(count - 2);
});

// In centimetres, along +X, with every bone's own axes turned some other way.
function madeCharacter(): THREE.SkinnedMesh {
  const root = new THREE.Group();
  const bones: THREE.Bone[] = [];
  const add = (name: string, parent: THREE.Object3D, x: number, y: number, z: number) => {
    const bone = Object.assign(new THREE.Bone(), { name });
    bone.position.set(x, y, z);
    bone.rotation.set(bones.push(bone), 2 * bones.length, 0);
    parent.attach(bone);
    return bone;
  };
  const wrist = add('LeftHand', add('LeftForeArm', root, -25, 0, 0), 0, 0, 0);
  ['Thumb', 'Index', 'Middle', 'Ring', 'Pinky'].forEach((finger, i) => {
    let parent = wrist;
    for (let k = 0; k < 4; k++) {
      const [x, y, z] = i ? [9 + 2.8 * k, 0, 5 - 2 * i] : [3 + 2.4 * k, -1 - k, 3 + 1.6 * k];
      parent = add(`LeftHand${finger}${k + 1}`, parent, x, y, z);
    }
  });
  const mesh = new THREE.SkinnedMesh();
  root.add(mesh).scale.setScalar(0.01);
  root.rotation.y = 1;
  mesh.bind(new THREE.Skeleton(bones));
  return mesh;
}

async function farthestBone(mesh: THREE.SkinnedMesh, side: 'left' | 'right') {
  const { world } = await Play.create();
  const character = new CharacterHand(world[side], mesh);
  const rotation = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.4, 2, -1));
  for (let time = 0.01; time < 0.5; time += 0.01) {
    world[side].track({
      time,
      wrist: { position: at(0.3, 1.2, -0.4), rotation },
      posture: { curl: [0.3, 0.2, 0.5, 0.7, 0.9] },
    });
    world.advance(time);
  }
  character.update();
  const { joints } = world[side].state().shownPose;
  // A fingertip is measured from the skin, and not from a bone that ends there.
  const misses = jointNames.flatMap((name, joint) => {
    const bone = character.boneOf(name);
    const solid = new THREE.Vector3().fromArray(joints, 7 * joint);
    return bone && joint && !name.endsWith('Tip')
      ? bone.getWorldPosition(new THREE.Vector3()).distanceTo(solid)
      : [];
  });
  expect(misses.length).toBeGreaterThanOrEqual(16);
  return Math.max(...misses);
}

test("a character's bones follow the solid hand, whatever their axes and units", async () => {
  expect(await farthestBone(madeCharacter(), 'left')).toBeLessThan(0.003);
  const { world } = await Play.create();
  expect(() => new CharacterHand(world.right, madeCharacter())).toThrow(/right/);
});

const rigs = `${process.env.PALPA_TEST_DATA ?? ''}/rigs`;
const real = existsSync(rigs)
  ? readdirSync(rigs, { recursive: true, encoding: 'utf8' }).filter((name) =>
      /(right|male)\.glb$/.test(name),
    )
  : [];

test.skipIf(real.length === 0)('so do those of real characters', async () => {
  // Node has no images to load textures into.
  const loader = new GLTFLoader().register(() => ({
    name: 'plain',
    loadMaterial: () => Promise.resolve(new THREE.MeshBasicMaterial()),
  }));
  for (const name of real) {
    const { scene } = await loader.parseAsync(
      new Uint8Array(readFileSync(`${rigs}/${name}`)).buffer,
      '',
    );
    const mesh = scene.getObjectByProperty('isSkinnedMesh', true) as THREE.SkinnedMesh;
    expect(await farthestBone(mesh, 'right'), name).toBeLessThan(0.005);
  }
});

test("a hand flattens clay on the host's table, and its mesh follows", async () => {
  const play = await Play.create();
  play.addTable();
  const shown = new WorldObject(play.world);
  const shape = { kind: 'box', size: at(0.1, 0.05, 0.1) } as const;
  const lump = play.world.material.add({
    shape,
    position: at(0, 0.025, -0.11),
    spacing: 0.005,
    color: 0xff8000,
  });
  const height = () => {
    shown.update();
    const ray = new THREE.Raycaster(vector(play.joint('middleTip')).setY(1), vector(at(0, -1, 0)));
    shown.updateMatrixWorld();
    return ray.intersectObject(shown.pieces).at(0)?.point.y;
  };
  play.wrist = at(0, 0.3, 0.04);
  play.glide(0.2);
  expect(height()).toBeCloseTo(0.05, 2);
  play.glide(1, at(0, 0.02 - play.joint('middleTip').y, 0));
  play.glide(0.4, at(0, 0.1, 0));
  expect(height()).toBeLessThan(0.04);
  expect(play.last('knead')?.lump).toBe(lump);
  const { color } = (shown.pieces.children[0] as THREE.Mesh).geometry.attributes;
  expect([color.getX(0), color.getY(0), color.getZ(0)].map((c) => c.toFixed(1))).toEqual([
    '1.0',
    '0.2',
    '0.0',
  ]);
  lump.remove();
  shown.update();
  expect([lump.exists, shown.pieces.children]).toEqual([false, []]);
});

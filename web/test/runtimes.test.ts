// XRHandInput on mock sessions, each of which behaves as some real browser and runtime do.
import { jointNames, Tracker, type Vec3 } from 'palpa';
import { controlsOf, WorldObject } from 'palpa/three';
import { Matrix4, Quaternion, Vector3, type WebGLRenderer } from 'three';
import { expect, test } from 'vitest';
import { at, Play } from './play.js';
import { RAPIER } from './rapier.js';

const frameMilliseconds = 1000 / 90;
const upright = { x: 0, y: 0, z: 0, w: 1 };
const touch = ['oculus-touch', 'generic-trigger-squeeze-thumbstick'];
const head = at(0, 1.6, 0);

class Session {
  readonly space = new EventTarget();
  /** The predicted display time, and how much earlier the animation loop says that it is. */
  milliseconds = 1000;
  lead = () => 25;
  profiles = ['generic-hand'];
  buttons = [0];
  hasHand = true;
  grip = at(0, 0, 0);
  /** Palpa's 26, or none while they are lost. */
  joints?: Float32Array;
  private readonly shown: WorldObject;

  private constructor(
    readonly play: Play,
    private readonly poser: Tracker,
  ) {
    this.shown = new WorldObject(play.world);
    play.physics.gravity = at(0, 0, 0);
  }

  static async create(): Promise<Session> {
    return new Session(await Play.create(), await Tracker.create('right'));
  }

  pose(position: Vec3, pinchGap: number, rotation = upright): void {
    this.poser.reset();
    this.poser.track({ time: 0, wrist: { position, rotation }, posture: { pinch: 1, pinchGap } });
    this.joints = this.poser.tracked().pose.joints.slice();
  }

  /** As SteamVR's skeleton lies on a Touch controller, with its tips 59 mm apart. */
  poseOnController(): void {
    this.poser.reset();
    this.poser.track({ time: 0, controller: { pose: { position: this.grip, rotation: upright } } });
    const [x, y, z, ...turn] = this.poser.tracked().pose.joints.subarray(7, 14);
    this.pose(at(x, y, z), 0.042, { x: turn[0], y: turn[1], z: turn[2], w: turn[3] });
  }

  addCubeBetweenTips() {
    const [thumb, index] = (['thumbTip', 'indexTip'] as const).map((name) =>
      new Vector3().fromArray(this.joints ?? [], 7 * jointNames.indexOf(name)),
    );
    const cube = this.play.addCube(thumb.lerp(index, 0.5));
    cube.collider(0).setHalfExtents(at(0.012, 0.012, 0.012));
    this.play.world.body(cube).set({ grabbable: true });
    return cube;
  }

  private frame(): unknown {
    const { joints } = this;
    const spaces = Array.from({ length: 25 }, (_, index) => 7 * (index + 1));
    const source = {
      handedness: 'right',
      targetRayMode: 'tracked-pointer',
      profiles: this.profiles,
      gripSpace: {},
      gamepad: { buttons: this.buttons.map((value) => ({ value })), axes: [] },
      hand: this.hasHand ? { values: () => spaces } : undefined,
    };
    const matrixAt = (values: Float32Array, start: number) =>
      new Matrix4().compose(
        new Vector3().fromArray(values, start),
        new Quaternion().fromArray(values, start + 3),
        new Vector3(1, 1, 1),
      ).elements;
    return {
      predictedDisplayTime: this.milliseconds,
      session: { inputSources: [source] },
      getPose: () => ({ transform: { position: this.grip, orientation: upright } }),
      getJointPose: (start: number) => joints && { transform: { matrix: matrixAt(joints, start) } },
    };
  }

  pass(frames: number, before: (frame: number) => void = () => undefined): void {
    for (let frame = 1; frame <= frames; frame++) {
      before(frame);
      this.milliseconds += frameMilliseconds;
      const xr = {
        isPresenting: true,
        getFrame: () => this.frame(),
        getReferenceSpace: () => this.space,
      };
      this.shown.advance({ xr } as unknown as WebGLRenderer, this.milliseconds - this.lead());
    }
  }

  /** A bare hand appears there, and pinches a cube. */
  takeCube(wrist: Vec3) {
    this.pose(wrist, 0.05);
    const cube = this.addCubeBetweenTips();
    this.pass(10);
    this.pose(wrist, 0);
    this.pass(20);
    expect(this.held).toBe(cube);
    return cube;
  }

  get held() {
    return this.play.world.right.state().held?.native;
  }
}

const apart = (a: Vec3, b: Vec3) => new Vector3().copy(a).distanceTo(b);

test('a trigger takes things though the browser also gives joints made from the controller', async () => {
  const session = await Session.create();
  Object.assign(session, { profiles: touch, buttons: [0, 0], grip: at(0.2, 1, -0.3) });
  session.poseOnController();
  const cube = session.addCubeBetweenTips();
  session.pass(20);
  expect(session.held).toBeUndefined();
  session.pass(20, (frame) => (session.buttons[0] = Math.min(frame / 8, 1)));
  expect(session.held).toBe(cube);
  session.pass(20, (frame) => (session.buttons[0] = Math.max(1 - frame / 8, 0)));
  expect(session.held).toBeUndefined();
});

test.for([true, false])(
  'a lost hand keeps its hold, and never falls to the controller that is made from it (%s)',
  async (keepsHand) => {
    const session = await Session.create();
    const wrist = at(0.2, 1.2, -0.3);
    const cube = session.takeCube(wrist);
    const palm = session.play.joint('palm');
    for (const frames of [1, 18, 40, 200]) {
      const profiles = keepsHand ? session.profiles : ['generic-button'];
      Object.assign(session, { joints: undefined, hasHand: keepsHand, profiles, grip: head });
      session.pass(frames);
      expect(apart(session.play.joint('palm'), palm)).toBeLessThan(0.001);
      expect(session.held).toBe(frames < 45 ? cube : undefined);
      session.hasHand = true;
      session.pose(wrist, 0);
      session.pass(20);
    }

    Object.assign(session, { joints: undefined, hasHand: false, profiles: touch, buttons: [0, 0] });
    session.pass(120);
    expect(apart(session.play.joint('palm'), head)).toBeLessThan(0.06);
  },
);

test('a recentre carries what is held, and disturbs nothing on the way', async () => {
  const session = await Session.create();
  const cube = session.takeCube(at(0, 1, 0));
  const before = cube.translation();
  const post = session.play.addCube({ ...before, x: before.x + 0.3 });
  session.space.dispatchEvent(new Event('reset'));
  session.pose(at(0.6, 1, 0), 0);
  session.pass(1);
  expect(apart(cube.translation(), { ...before, x: before.x + 0.6 })).toBeLessThan(0.001);
  session.pass(45);
  expect(session.held).toBe(cube);
  expect(apart(post.linvel(), at(0, 0, 0))).toBe(0);
});

test("a throw is timed by the frame's display time, however its callback jitters", async () => {
  for (const pace of [1.1, 1.7, 2.3]) {
    const session = await Session.create();
    session.lead = () => 25 + 2 * Math.sin(pace * session.milliseconds);
    const cube = session.takeCube(at(0, 1, 0));
    let z = 0;
    session.pass(40, (frame) => {
      z -= (Math.min(frame / 5, 4) * frameMilliseconds) / 1000;
      session.pose(at(0, 1, z), frame < 36 ? 0 : 0.08);
    });
    expect(Math.abs(cube.linvel().z / -4 - 1)).toBeLessThan(0.005);
  }
});

test("a Vive wand's pad is its stick, while it is pressed", () => {
  const stickOf = (axes: number[], pressed: boolean) => {
    const buttons = [{ value: 0 }, { value: 0 }, { value: 0, pressed }];
    const { stickX, stickY } = controlsOf({
      gamepad: { axes, buttons },
    } as unknown as XRInputSource);
    return [stickX, stickY + 0];
  };
  expect(stickOf([0.5, -0.8], false)).toEqual([0, 0]);
  expect(stickOf([0.5, -0.8], true)).toEqual([0.5, 0.8]);
  expect(stickOf([0.5, -0.8, 0.1, -0.9], false)).toEqual([0.1, 0.9]);
});

test('a character is not blocked by its own hands or what they hold', async () => {
  const session = await Session.create();
  const { physics, engine, world } = session.play;
  const cube = session.takeCube(at(0, 1, 0));
  const capsule = physics.createCollider(
    RAPIER.ColliderDesc.capsule(0.6, 0.2).setTranslation(0, 0.8, 0.15),
  );
  physics.createCollider(RAPIER.ColliderDesc.cuboid(2, 2, 0.05).setTranslation(0, 0, -0.6));
  engine.setCharacter(capsule);
  const controller = physics.createCharacterController(0.01);
  const walk = () => {
    const step = at(0, 0, -0.01);
    controller.computeColliderMovement(capsule, step, undefined, undefined, engine.blocksCharacter);
    capsule.setTranslation(
      new Vector3().copy(capsule.translation()).add(controller.computedMovement()),
    );
  };
  session.pass(30, walk);
  expect(capsule.translation().z).toBeCloseTo(-0.15, 3);
  expect(session.held).toBe(cube);
  expect(world.right.state().separation).toBeLessThan(0.001);
  session.pass(60, walk);
  expect(capsule.translation().z).toBeCloseTo(-0.34, 2);
});

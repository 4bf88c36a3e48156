// The little vector arithmetic that crossing between libraries takes.
import type { Pose, Quat, Vec3 } from './wasm/native.generated.js';

export const zero: Readonly<Vec3> = Object.freeze({ x: 0, y: 0, z: 0 });
export const unturned: Readonly<Quat> = Object.freeze({ x: 0, y: 0, z: 0, w: 1 });

export const vec3 = (x = 0, y = 0, z = 0): Vec3 => ({ x, y, z });
export const quat = (x = 0, y = 0, z = 0, w = 1): Quat => ({ x, y, z, w });
export const scale = (v: Vec3, by: number) => vec3(v.x * by, v.y * by, v.z * by);
export const add = (a: Vec3, b: Vec3, by = 1) =>
  vec3(a.x + b.x * by, a.y + b.y * by, a.z + b.z * by);
export const subtract = (a: Vec3, b: Vec3) => add(a, b, -1);
export const dot = (a: Vec3, b: Vec3) => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (v: Vec3) => Math.sqrt(dot(v, v));
export const cross = (a: Vec3, b: Vec3) =>
  vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
export const inverse = (q: Quat) => quat(-q.x, -q.y, -q.z, q.w);

export function rotate(q: Quat, v: Vec3): Vec3 {
  const x = 2 * (q.y * v.z - q.z * v.y);
  const y = 2 * (q.z * v.x - q.x * v.z);
  const z = 2 * (q.x * v.y - q.y * v.x);
  return vec3(
    v.x + q.w * x + q.y * z - q.z * y,
    v.y + q.w * y + q.z * x - q.x * z,
    v.z + q.w * z + q.x * y - q.y * x,
  );
}

export function multiply(a: Quat, b: Quat): Quat {
  return quat(
    a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  );
}

export function normalised(q: Quat): Quat {
  const size = Math.sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
  return size > 1e-9 ? quat(q.x / size, q.y / size, q.z / size, q.w / size) : quat();
}

export const fromTurn = (turn: Vec3) => {
  const angle = length(turn);
  const share = angle > 1e-9 ? Math.sin(angle / 2) / angle : 0.5;
  return quat(turn.x * share, turn.y * share, turn.z * share, Math.cos(angle / 2));
};

export const toWorld = (pose: Pose, point: Vec3) =>
  add(pose.position, rotate(pose.rotation, point));
export const toLocal = (pose: Pose, point: Vec3) =>
  rotate(inverse(pose.rotation), subtract(point, pose.position));

export function poseOf({ position = zero, rotation = unturned }: Partial<Pose>): Pose {
  return { position, rotation };
}

// The materials for a drawing's items.
import { Color, MeshBasicMaterial, ShaderMaterial, SRGBColorSpace, Vector3 } from 'three';
import { GlowingMaterial } from '../src/three/index.js';
import type { DrawingItem, SceneFinish } from './native.generated.js';

const finishes: Record<SceneFinish, { roughness: number; metalness: number; pattern: number }> = {
  matte: { roughness: 0.85, metalness: 0, pattern: 0 },
  glossy: { roughness: 0.3, metalness: 0, pattern: 0 },
  wood: { roughness: 0.7, metalness: 0, pattern: 1 },
  metal: { roughness: 0.35, metalness: 0.45, pattern: 0 },
  china: { roughness: 0.25, metalness: 0, pattern: 2 },
  light: { roughness: 1, metalness: 0, pattern: 0 },
  clear: { roughness: 0, metalness: 0, pattern: 0 },
};
const glowShare = 0.35;
const ghostOpacity = 0.28;

// Growth rings about the longest axis, and a plate's bands, as in the program's own shader.
const patterns = /* glsl */ `
varying vec3 place;
uniform int pattern;
uniform vec3 halfSize;
vec3 patterned(vec3 albedo) {
  vec3 p = halfSize.x >= max(halfSize.y, halfSize.z) ? place : halfSize.y >= halfSize.z ? place.yzx : place.zxy;
  vec2 drift = 0.008 * sin(p.x * vec2(5.3, 7.9) + p.zy * 17.0 + albedo.rg * 90.0);
  float ring = 520.0 * length(p.yz + drift + vec2(0.07 + 0.03 * p.x, 0.04));
  ring += 1.6 * sin(0.37 * ring);
  float sharp = 1.0 - smoothstep(0.3, 1.2, fwidth(ring));
  float grain = 1.0 + 0.025 * sin(0.13 * ring) + sharp * (0.035 * sin(ring) + 0.015 * sin(2.0 * ring + 1.0));
  float share = length(place.xz) / max(halfSize.x, 1e-6);
  float soft = fwidth(share) + 1e-4;
  float gap = min(abs(share - 0.87) - 0.045, min(abs(share - 0.76), abs(share - 0.3)) - 0.009);
  if (pattern == 1) return albedo * vec3(grain, grain * grain, grain * grain * grain);
  return pattern == 2 ? mix(vec3(0.02, 0.07, 0.3), albedo, smoothstep(-soft, soft, gap)) : albedo;
}`;

const paint = (
  color: Color,
  {
    look: {
      color: { x, y, z },
    },
  }: DrawingItem,
) => color.setRGB(x, y, z, SRGBColorSpace);

class LitLook extends GlowingMaterial {
  private readonly extra = {
    pattern: { value: 0 },
    halfSize: { value: new Vector3() },
    offset: { value: new Vector3() },
  };

  override onBeforeCompile(...given: Parameters<GlowingMaterial['onBeforeCompile']>): void {
    super.onBeforeCompile(...given);
    const [shader] = given;
    Object.assign(shader.uniforms, this.extra);
    shader.vertexShader =
      `varying vec3 place;\nuniform vec3 offset;\n${shader.vertexShader}`.replace(
        '#include <begin_vertex>',
        '$&\nplace = position + offset;',
      );
    shader.fragmentShader = `${patterns}\n${shader.fragmentShader}`.replace(
      '#include <color_fragment>',
      '$&\nif (pattern != 0) diffuseColor.rgb = patterned(diffuseColor.rgb);',
    );
  }

  show(item: DrawingItem): void {
    const { roughness, metalness, pattern } = finishes[item.look.finish];
    this.roughness = item.style === 'skin' ? 0.65 : roughness;
    this.metalness = metalness;
    this.emissive
      .copy(paint(this.color, item))
      .addScalar(0.2)
      .multiplyScalar(glowShare * item.glow);
    this.extra.pattern.value = pattern;
    this.extra.halfSize.value.copy(item.patternHalfSize);
    this.extra.offset.value.copy(item.patternOffset);
  }
}

class PlainLook extends MeshBasicMaterial {
  show(item: DrawingItem): void {
    paint(this.color, item);
    if (this.transparent) this.opacity = Math.min(ghostOpacity * item.opacity, 1);
  }
}

// Flames and steam, which thin to nothing at their outline.
class VapourLook extends ShaderMaterial {
  constructor(vertexColors: boolean) {
    super({
      vertexColors,
      transparent: true,
      depthWrite: false,
      uniforms: { paint: { value: new Color() }, opacity: { value: 1 }, evenness: { value: 0 } },
      vertexShader: /* glsl */ `
        varying vec4 tint;
        varying float facing;
        void main() {
          vec4 seen = modelViewMatrix * vec4(position, 1.0);
          facing = dot(normalize(normalMatrix * normal), normalize(-seen.xyz));
          tint = vec4(1.0);
          #ifdef USE_COLOR_ALPHA
            tint = color;
          #endif
          gl_Position = projectionMatrix * seen;
        }`,
      fragmentShader: /* glsl */ `
        uniform vec3 paint;
        uniform float opacity;
        uniform float evenness;
        varying vec4 tint;
        varying float facing;
        void main() {
          float depth = smoothstep(0.3, 1.0, facing);
          gl_FragColor = vec4(paint, opacity * mix(depth * depth, 1.0, evenness)) * tint;
          #include <colorspace_fragment>
        }`,
    });
  }

  show(item: DrawingItem): void {
    paint(this.uniforms.paint.value as Color, item);
    this.uniforms.opacity.value = item.opacity;
    this.uniforms.evenness.value = item.evenness;
  }
}

export type Look = LitLook | PlainLook | VapourLook;

/** Each kind, with and without colours at the vertices, is one shader program. */
export const lookKinds = ['lit', 'plain', 'ghost', 'vapour'] as const;
export type LookKind = (typeof lookKinds)[number];

export function kindOf({ style, look }: DrawingItem): LookKind {
  if (style === 'ghost' || style === 'vapour') return style;
  return style === 'marker' || look.finish === 'light' ? 'plain' : 'lit';
}

export function createLook(kind: LookKind, vertexColors: boolean): Look {
  if (kind === 'lit') return new LitLook({ vertexColors });
  if (kind === 'vapour') return new VapourLook(vertexColors);
  const ghostly =
    kind === 'ghost' ? { transparent: true, depthTest: false, depthWrite: false } : {};
  return new PlainLook({ vertexColors, toneMapped: false, ...ghostly });
}

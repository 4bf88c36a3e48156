import { CanvasTexture, Mesh, MeshBasicMaterial, PlaneGeometry, SRGBColorSpace } from 'three';
import { setPose } from '../src/three/index.js';
import type { DrawingSign } from './native.generated.js';

const em = 48;
const height = Math.round(1.3 * em);
const font = `${0.86 * em}px system-ui, sans-serif`;
const fillSteps = 32;
const plane = new PlaneGeometry();

/** A line of words in the world, on a panel. */
export class Sign extends Mesh<PlaneGeometry, MeshBasicMaterial> {
  private readonly canvas = document.createElement('canvas');
  private drawn = '';

  constructor() {
    super(
      plane,
      new MeshBasicMaterial({ transparent: true, depthWrite: false, toneMapped: false }),
    );
    this.material.map = new CanvasTexture(this.canvas);
    this.material.map.colorSpace = SRGBColorSpace;
    this.material.map.anisotropy = 4;
  }

  show(sign: DrawingSign): void {
    const pixel = sign.textHeight / em;
    const least = Math.round(sign.width / pixel);
    const fill = Math.round(sign.fill * fillSteps) / fillSteps;
    const wanted = `${sign.text} ${least} ${fill} ${String(sign.isBare)}`;
    if (wanted !== this.drawn) this.draw(sign, least, fill);
    this.drawn = wanted;
    this.name = sign.text;
    this.scale.set(this.canvas.width * pixel, height * pixel, 1);
    setPose(this, sign.pose);
  }

  private draw({ text, isBare }: DrawingSign, least: number, fill: number): void {
    const { canvas } = this;
    const pen = canvas.getContext('2d');
    const { map } = this.material;
    if (!pen || !map) return;
    pen.font = font;
    const width = Math.max(Math.ceil(pen.measureText(text).width) + em, least - em / 2);
    if (width !== canvas.width) map.dispose();
    Object.assign(canvas, { width, height });
    pen.fillStyle = '#12141ab8';
    if (!isBare) pen.fillRect(0, 0, width, height);
    pen.fillStyle = '#d98524e6';
    pen.fillRect(0, 0, fill * width, height);
    Object.assign(pen, { font, fillStyle: '#f2f2f5', textAlign: 'center', textBaseline: 'middle' });
    pen.fillText(text, width / 2, height / 2);
    map.needsUpdate = true;
  }
}

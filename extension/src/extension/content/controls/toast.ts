import { Float } from "./float";

const BASE_MS = 2500;
const MS_PER_CHARACTER = 50;

let float: Float | undefined;
let timer: number | undefined;

export function toast(text: string): void {
  float ??= new Float("status", null);
  float.show();
  float.box.textContent = text;
  float.moveTo(0, 0);
  float.moveBeside(new DOMRect(0, innerHeight - 16, innerWidth, 0), "above");
  clearTimeout(timer);
  timer = window.setTimeout(() => float?.hide(), BASE_MS + MS_PER_CHARACTER * text.length);
}

export { INKS, Painter, type Stroke } from "./painter";
export { describeRange, locateQuotes } from "./ranges";

export { HIGHLIGHT_COLOURS, type HighlightRange, Painter } from "./painter";
export { describeRange, locateQuotes } from "./ranges";

/** The content script's bundle takes a style sheet as its text. */
declare module "*/floats.css" {
  const css: string;
  export default css;
}

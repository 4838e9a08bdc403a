/** The bundler handles stylesheets. */
declare module "*.css";

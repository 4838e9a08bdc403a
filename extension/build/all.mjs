await import("./web.mjs");
await import("./extension.mjs");

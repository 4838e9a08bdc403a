import { readFileSync } from "node:fs";

const readJson = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url), "utf8"));
const { version } = readJson("../../../package.json");
const paperSites = readJson("../../src/shared/sites/matches.json");

/** Chromium derives the id, and so the place of the stored notes, from this public key. Without it
 * the id follows the folder's path, and an update from another folder would start empty. */
const PUBLIC_KEY =
  "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEApz5+OJu6bVtgyz+UYunxrdcLGEXP4KjyM8bvMaKkbppBAklc5nJtenwFwIpuCW0Opam+FyL4WR2bvafHZVQ4E8V5BKepM6CH/cl9wIg4eHbRHZ+kGPu+xcXS2ChySRzg8ceTf1XWJDJnGq6bspZmFKm4KPyEeUMNNQWkuzCd5JxzAWS21ZGng7eCCHN9SPP/xSK4hDehIj9sAvAJvDseVk8975y1C0LE0iOOwU01awZPoe8JbdTivUJF4Nbcslr4MUtk1ECQZ/DMSieCqnINetkgkqasZuIiy2af7SJ51Jhnq9+8V9xVBDRKZOHDYBQcptt7fReOS8jS0M/4LdAQNQIDAQAB";
/** Firefox keeps an add-on's data under this id. Neither may ever change. */
const GECKO_ID = "{dbd1f1d2-b138-4b06-8aea-0f1157e0b5db}";

const icons = Object.fromEntries([16, 32, 48, 128].map((size) => [size, `icons/${size}.png`]));

/** Every permission, with the reason that the stores ask for. */
export const REASONS = {
  activeTab:
    "Reads the page that the user has just clicked Postil on, to save it, highlight it, look " +
    "up its citations or get its PDF.",
  alarms: "Syncs with the user's server every two minutes.",
  contextMenus: "Offers to save, highlight, quote and look up from the context menu.",
  scripting:
    "Starts Postil's own script in that page after the click, and on sites that the user allows.",
  storage:
    "Keeps state that must outlive the background worker, such as a connection that awaits " +
    "approval.",
  unlimitedStorage:
    "Keeps the browser from evicting notes that were written offline and are not yet sent.",
  sidePanel: "Shows the page's notes, and the papers that it mentions, beside the page.",
  host_permissions:
    "On these sites of research papers, recognises the paper, paints its highlights, marks " +
    "saved papers in lists, shows a citation's card and gets the PDF that the user wants to read.",
  optional_host_permissions:
    "Asked for one site at a time, when the user wants highlights to return there without a click, " +
    "or to read its PDFs in Postil.",
};

const permissions = [
  "activeTab",
  "alarms",
  "contextMenus",
  "scripting",
  "storage",
  "unlimitedStorage",
];
const shortcut = (key, description) => ({
  suggested_key: { default: `Alt+Shift+${key}` },
  description,
});

const common = {
  manifest_version: 3,
  name: "Postil",
  version,
  description:
    "Look papers up as you browse, keep notes that follow them, and share reading lists. " +
    "Works with your own Postil server.",
  icons,
  action: { default_title: "Postil", default_popup: "popup.html", default_icon: icons },
  options_ui: { page: "options.html", open_in_tab: true },
  omnibox: { keyword: "pp" },
  commands: {
    _execute_action: shortcut("K", "Search papers"),
    save: shortcut("D", "Save this paper or page"),
    lookup: shortcut("L", "Look up the selected text"),
    note: shortcut("M", "Show notes, and write one on the selected text"),
    panel: { description: "Open the side panel" },
    read: { description: "Read this PDF in Postil" },
    highlight: { description: "Highlight the selected text" },
  },
  content_scripts: [{ matches: paperSites, js: ["content.js"], run_at: "document_end" }],
  // The same sites again, to learn the address of a PDF, where no script runs.
  host_permissions: paperSites,
  optional_host_permissions: ["*://*/*"],
  web_accessible_resources: [{ resources: ["card.html", "on-demand/*"], matches: ["<all_urls>"] }],
  // Stating a policy also stops Firefox from upgrading http://labhost to https.
  content_security_policy: {
    extension_pages:
      // To Firefox, 'self' does not cover the blob in which a page hands a PDF to the worker.
      "default-src 'self'; connect-src 'self' http: https: blob:; img-src 'self' data:; " +
      "object-src 'none'",
  },
};

const chromium = {
  ...common,
  key: PUBLIC_KEY,
  minimum_chrome_version: "128",
  permissions: [...permissions, "sidePanel"],
  background: { service_worker: "background.js" },
  side_panel: { default_path: "panel.html" },
};

export const manifests = {
  chromium,
  firefox: {
    ...common,
    permissions,
    // Chromium allows no fifth default key.
    commands: {
      ...common.commands,
      panel: shortcut("P", "Open the sidebar"),
      read: shortcut("R", common.commands.read.description),
    },
    background: { scripts: ["background.js"] },
    sidebar_action: {
      default_title: "Postil",
      default_panel: "panel.html",
      default_icon: icons,
      open_at_install: false,
    },
    browser_specific_settings: {
      gecko: {
        id: GECKO_ID,
        strict_min_version: "142.0",
        // What you save or look up goes to your own server, which Mozilla counts as collection.
        data_collection_permissions: {
          required: ["browsingActivity", "searchTerms", "websiteContent"],
        },
      },
    },
  },
};

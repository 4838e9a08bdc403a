const RING = "M8 2.25a5.75 5.75 0 1 0 0 11.5a5.75 5.75 0 0 0 0-11.5";
const dot = (x: number, y: number) => `M${x} ${y - 0.4}a.4 .4 0 1 0 0 .8a.4 .4 0 0 0 0-.8`;

/** Strokes on a 16-unit grid. */
const PATHS = {
  alert: `M8 2.5l6 10.75H2zM8 6.75v2.5M8 11.2v.05`,
  area: "M2.5 5.5v-3h3M10.5 2.5h3v3M13.5 10.5v3h-3M5.5 13.5h-3v-3M6 6h4v4H6z",
  "arrow-down": "M8 3v10M4 9l4 4l4-4",
  "arrow-left": "M13 8H3M7 4L3 8l4 4",
  "arrow-right": "M3 8h10M9 4l4 4l-4 4",
  "arrow-up": "M8 13V3M4 7l4-4l4 4",
  bell: "M3 11.5h10l-1.25-2V6.25a3.75 3.75 0 0 0-7.5 0V9.5zM6.75 13.75h2.5",
  bookmark: "M4 2.5h8v11l-4-3l-4 3z",
  calendar: "M2.5 3.75h11v9.75h-11zM2.5 6.75h11M5.5 2.25v2.5M10.5 2.25v2.5",
  check: "M3 8.5l3.25 3.25L13 4.5",
  "chevron-down": "M4.5 6.5L8 10l3.5-3.5",
  "chevron-left": "M9.75 4.5L6.25 8l3.5 3.5",
  "chevron-right": "M6.25 4.5L9.75 8l-3.5 3.5",
  close: "M4 4l8 8M12 4l-8 8",
  copy: "M5.75 5.75h7.75v7.75H5.75zM3.5 10.25h-1V2.5h7.75v1",
  download: "M8 2.5v7.5M5 7.25l3 3l3-3M2.75 11v2.5h10.5V11",
  edit: "M2.75 13.25l.75-3l7.5-7.5L13.25 5l-7.5 7.5zM9.5 4.25l2.25 2.25",
  extension: "M2.5 3h11v10h-11zM2.5 5.75h11M9.75 5.75V13",
  external: "M6.5 3.5H3V13h9.5V9.5M9.25 2.5h4.25v4.25M13.5 2.5L7.75 8.25",
  eye: "M1.5 8q2.5-4.25 6.5-4.25T14.5 8Q12 12.25 8 12.25T1.5 8M8 6.25a1.75 1.75 0 1 0 0 3.5a1.75 1.75 0 0 0 0-3.5",
  "eye-off": "M1.5 8q2.5-4.25 6.5-4.25T14.5 8Q12 12.25 8 12.25T1.5 8M3 13.5l10-11",
  file: "M3.75 2h5.5l3 3v9h-8.5zM9 2.25v3h3M6 8.5h4M6 11h4",
  filter: "M2.5 4.25h11M4.5 8h7M6.5 11.75h3",
  globe: `${RING}M2.25 8h11.5M8 2.25q-4.5 5.75 0 11.5q4.5-5.75 0-11.5`,
  grip: [4, 8, 12].map((y) => dot(6, y) + dot(10, y)).join(""),
  highlight: "M5.5 8.5l5.25-6l2.75 2.5l-5.5 5.75l-3 .5zM2.5 13.75h11",
  history: `${RING}M8 5v3.25l2.25 1.25`,
  info: `${RING}M8 7.5v3.25M8 5.25v.05`,
  keyboard: "M1.75 4h12.5v8H1.75zM4.5 6.75h.05M8 6.75h.05M11.5 6.75h.05M5.5 9.5h5",
  library: "M2.5 2.75h3v10.5h-3zM5.5 4.25h3v9h-3zM9 4.5l2.5-.75l2.5 8.75l-2.5.75z",
  link: "M6.5 9.5l3-3M7.25 4.5l1-1a3 3 0 0 1 4.25 4.25l-1 1M8.75 11.5l-1 1A3 3 0 0 1 3.5 8.25l1-1",
  list: "M6 4h7.5M6 8h7.5M6 12h7.5M2.75 4h.1M2.75 8h.1M2.75 12h.1",
  "list-add": "M2.5 4h11M2.5 8h5M2.5 12h5M11.75 7.75v5M9.25 10.25h5",
  lock: "M3.5 7.25h9v6.25h-9zM5.5 7.25V5a2.5 2.5 0 0 1 5 0v2.25",
  menu: "M2.5 4h11M2.5 8h11M2.5 12h11",
  minus: "M3 8h10",
  moon: "M13.25 9.75A5.5 5.5 0 1 1 6.25 2.75a5.5 5.5 0 0 0 7 7",
  more: dot(3.5, 8) + dot(8, 8) + dot(12.5, 8),
  note: "M2.5 3h11v8H7.5l-3 2.5V11h-2z",
  offline:
    "M4.5 12a2.75 2.75 0 0 1-.25-5.5a3.9 3.9 0 0 1 7.5 0A2.75 2.75 0 0 1 11.5 12zM3 14L13 2.5",
  person: "M8 2.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5M3 13.5q.5-3.75 5-3.75t5 3.75",
  plus: "M8 3v10M3 8h10",
  quote: "M6.5 8h-4V4h4v4q0 3.25-3 4M13.5 8h-4V4h4v4q0 3.25-3 4",
  read: `${RING}M5.5 8.25l1.75 1.75l3.25-3.75`,
  reading: `${RING}M8 5v6a3 3 0 0 0 0-6M9.25 6v4`,
  reply: "M6 3.5L2.5 7L6 10.5M2.5 7H9q4.5 0 4.5 5.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M10.5 10.5l3.25 3.25",
  settings: "M2.5 5h11M2.5 11h11M6 3v4M10 9v4",
  share: "M8 10V2.5M5 5.25l3-3l3 3M3 8.5v5h10v-5",
  "sign-out": "M6.5 2.75H3v10.5h3.5M6.5 8h7M10.75 5l3 3l-3 3",
  sort: "M5 3v10M2.5 10.5L5 13l2.5-2.5M11 13V3M8.5 5.5L11 3l2.5 2.5",
  sun: "M8 5.5a2.5 2.5 0 1 0 0 5a2.5 2.5 0 0 0 0-5M8 1.75v1M8 13.25v1M1.75 8h1M13.25 8h1M3.5 3.5l.75.75M11.75 11.75l.75.75M3.5 12.5l.75-.75M11.75 4.25l.75-.75",
  sync: "M2.75 7a5.3 5.3 0 0 1 10-1.5M13 2.5v3.25H9.75M13.25 9a5.3 5.3 0 0 1-10 1.5M3 13.5v-3.25h3.25",
  tag: "M2.5 2.5H8l5.75 5.75l-5.5 5.5L2.5 8zM5.5 5.5h.05",
  team: "M6 3.25a2.25 2.25 0 1 0 0 4.5a2.25 2.25 0 0 0 0-4.5M1.75 13Q2.25 9.75 6 9.75T10.25 13M10.5 3.5a2.25 2.25 0 0 1 0 4M12 10q2 .75 2.25 3",
  to_read: RING,
  trash: "M2.75 4.5h10.5M6.25 4.5v-2h3.5v2M4 4.5l.6 9h6.8l.6-9",
  triage: "M2.5 6.5h11v7h-11zM3.75 4.25h8.5M5.25 2h5.5",
  undo: "M5.5 3L2.5 6l3 3M2.5 6h7.25a3.5 3.5 0 0 1 0 7H6.5",
  upload: "M8 10.25V2.75M5 5.5l3-3l3 3M2.75 11v2.5h10.5V11",
  vote: "M8 3.75l5 8H3z",
};

export type IconName = keyof typeof PATHS;

/** Decorative: the control that holds it gives the name. A reading status is an icon's name. */
export function Icon(props: { name: IconName; size?: number; filled?: boolean }) {
  const { name, size = 16, filled } = props;
  return (
    <svg
      class="icon"
      width={size}
      height={size}
      viewBox="0 0 16 16"
      fill={filled ? "currentColor" : "none"}
      stroke="currentColor"
      stroke-width={size > 20 ? 0.9 : 1.35}
      stroke-linecap="round"
      stroke-linejoin="round"
      aria-hidden="true"
    >
      <path d={PATHS[name]} />
    </svg>
  );
}

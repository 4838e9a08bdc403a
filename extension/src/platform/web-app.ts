/** Addresses in the web app. */

export const paperPage = (server: string, id: string) =>
  `${server}/papers/${encodeURIComponent(id)}`;

export const searchPage = (server: string, query: string) =>
  `${server}/?${new URLSearchParams({ q: query })}`;

/** Addresses in the web app. */

export const paperPage = (server: string, id: string) =>
  `${server}/papers/${encodeURIComponent(id)}`;

export const readerPage = (server: string, fileId: string) =>
  `${server}/read/${encodeURIComponent(fileId)}`;

export const listPage = (server: string, id: string) => `${server}/lists/${encodeURIComponent(id)}`;

export const searchPage = (server: string, query: string) =>
  `${server}/?${new URLSearchParams({ q: query })}`;

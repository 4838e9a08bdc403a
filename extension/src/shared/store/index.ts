export { eraseStore, openStore, type Store, type StoreOptions } from "./store";

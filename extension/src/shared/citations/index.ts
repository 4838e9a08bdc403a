export { describeEntry, type EntryDescription, type ReferenceEntry, withoutLabel } from "./entry";
export { findCitations, type InTextCitation } from "./find";
export { ReferenceList, type ResolvedCitation } from "./resolve";

"""The one queue of background work. docs/architecture.md says how to add a job."""

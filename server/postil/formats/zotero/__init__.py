"""Zotero's data folder, its RDF export and its API's JSON, which all fill a `ZoteroLibrary`."""

"""A folder of Markdown pages that stays current.

`pages` runs where the database is. The rest runs where the folder is, and needs no database.
"""

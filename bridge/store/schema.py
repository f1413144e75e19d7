"""The SQL tables of the stored format. `format.py` has the bodies of their rows."""

FORMAT = 4
APPLICATION_ID = 0x47524150  # "GRAP"

# json_extract alone would fail at a damaged row, and so stop every world's migration or repair.
_TEXT = "CAST(body AS TEXT)"
ENTRY_OF_DELIVERY = f"CASE WHEN json_valid({_TEXT}) THEN json_extract({_TEXT}, '$.entry') END"
DELIVERIES_INDEX = f"CREATE INDEX deliveries_of_entry ON deliveries (table_id, {ENTRY_OF_DELIVERY})"
REINDEX = "REINDEX deliveries_of_entry"
"""A damaged delivery no longer matches the index, which SQLite takes for damage to the file."""

SCHEMA = f"""
BEGIN;
CREATE TABLE tables (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, world TEXT NOT NULL, body BLOB NOT NULL,
    UNIQUE (key, world));
CREATE TABLE records (
    table_id INTEGER, token TEXT, body BLOB NOT NULL,
    PRIMARY KEY (table_id, token)) WITHOUT ROWID;
CREATE TABLE corrections (
    table_id INTEGER, subject TEXT, body BLOB NOT NULL,
    PRIMARY KEY (table_id, subject)) WITHOUT ROWID;
-- With a rowid: in an index, each of these long rows would spill onto a page of its own.
CREATE TABLE entries (
    table_id INTEGER, number INTEGER, body BLOB NOT NULL,
    PRIMARY KEY (table_id, number));
CREATE TABLE deliveries (
    table_id INTEGER, number INTEGER, body BLOB NOT NULL,
    PRIMARY KEY (table_id, number)) WITHOUT ROWID;
CREATE TABLE requests (
    table_id INTEGER, id TEXT, body BLOB NOT NULL,
    PRIMARY KEY (table_id, id)) WITHOUT ROWID;
CREATE TABLE secrets (hash BLOB PRIMARY KEY, kind TEXT NOT NULL, expires REAL) WITHOUT ROWID;
{DELIVERIES_INDEX};
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""

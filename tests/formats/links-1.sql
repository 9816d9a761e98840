-- A file as format 1 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-26T19:38:34.201+00:00','links','{"key": "example"}');
INSERT INTO "events" VALUES(2,'2026-12-26T19:38:34.205+00:00','link','{"role": "invitation", "name": "", "secret": "example-1"}');
INSERT INTO "events" VALUES(3,'2026-12-26T19:38:34.206+00:00','link','{"role": "organiser", "name": "", "secret": "example-2"}');
INSERT INTO "events" VALUES(4,'2026-12-26T19:38:34.207+00:00','link','{"role": "judge", "name": "Ann", "secret": "example-3"}');
INSERT INTO "events" VALUES(5,'2026-12-26T19:38:34.208+00:00','link','{"role": "judge", "name": "Bob", "secret": "example-4"}');
INSERT INTO "events" VALUES(6,'2026-12-26T19:38:34.209+00:00','link','{"role": "judge", "name": "Bob", "secret": null}');
INSERT INTO "events" VALUES(7,'2026-12-26T19:38:34.213+00:00','port','8123');
COMMIT;

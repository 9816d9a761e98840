-- A file as format 1 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-25T13:13:25.664+00:00','study','{"algorithm": "parwis-markov", "parameters": {"measure": "markov"}, "max_items": 20000, "items": ["a", "b", 3], "budget": 10, "seed": 1, "k": 1, "log": [[0, 1, false]]}');
INSERT INTO "events" VALUES(2,'2026-12-25T13:13:25.666+00:00','answer','{"winner": 1, "loser": 2, "tie": true, "left": null}');
INSERT INTO "events" VALUES(3,'2026-12-25T13:13:40.642+00:00','answer','{"winner": 0, "loser": 2, "tie": false, "left": 0}');
INSERT INTO "events" VALUES(4,'2026-12-25T13:13:40.647+00:00','undo','3');
INSERT INTO "events" VALUES(5,'2026-12-25T13:13:40.649+00:00','add','"d"');
INSERT INTO "events" VALUES(6,'2026-12-25T13:13:40.650+00:00','answer','{"winner": 3, "loser": 0, "tie": false, "left": null}');
INSERT INTO "events" VALUES(7,'2026-12-25T13:13:40.651+00:00','withdraw','1');
INSERT INTO "events" VALUES(8,'2026-12-25T13:13:40.653+00:00','budget','12');
COMMIT;

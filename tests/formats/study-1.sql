-- A file as format 1 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-25T13:13:21.171+00:00','study','{"algorithm": "optimist", "parameters": {"prior": 0.73, "optimism": 5.8, "per_size": 1, "per_budget": 1, "taper": 0.49, "bend": 0.84, "final_prior": 0.69, "doubt": 0.14}, "max_items": 10000000, "items": ["a", "b", 3], "budget": 10, "seed": 1, "k": 1, "log": [[0, 1, false]]}');
INSERT INTO "events" VALUES(2,'2026-12-25T13:13:21.174+00:00','answer','{"winner": 1, "loser": 2, "tie": true, "left": null}');
INSERT INTO "events" VALUES(3,'2026-12-25T13:13:25.635+00:00','answer','{"winner": 0, "loser": 2, "tie": false, "left": 0}');
INSERT INTO "events" VALUES(4,'2026-12-25T13:13:25.637+00:00','undo','3');
INSERT INTO "events" VALUES(5,'2026-12-25T13:13:25.638+00:00','add','"d"');
INSERT INTO "events" VALUES(6,'2026-12-25T13:13:25.640+00:00','answer','{"winner": 3, "loser": 0, "tie": false, "left": null}');
INSERT INTO "events" VALUES(7,'2026-12-25T13:13:25.641+00:00','withdraw','1');
INSERT INTO "events" VALUES(8,'2026-12-25T13:13:25.643+00:00','budget','12');
COMMIT;

-- A ranking in both orders, as format 3 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-30T03:44:48.294+00:00','study','{"algorithm": "ranker", "learner": "ranker", "parameters": {"prior": 0.7, "at_random": 0.3}, "max_items": 20000, "items": [0, 1, 2, 3, 4], "budget": 12, "seed": 0, "k": "all", "log": [], "outsiders": [], "cases": [], "repeats": false, "group": 2, "prior": {}}');
INSERT INTO "events" VALUES(2,'2026-12-30T03:44:48.298+00:00','answer','{"items": [2, 4], "case": null, "judge": null, "best": [4], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(3,'2026-12-30T03:44:48.301+00:00','answer','{"items": [1, 3], "case": null, "judge": null, "best": [3], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(4,'2026-12-30T03:44:48.303+00:00','answer','{"items": [4, 0], "case": null, "judge": null, "best": [4], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(5,'2026-12-30T03:44:48.305+00:00','answer','{"items": [3, 0], "case": null, "judge": null, "best": [3], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(6,'2026-12-30T03:44:48.306+00:00','answer','{"items": [1, 2], "case": null, "judge": null, "best": [2], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(7,'2026-12-30T03:44:48.308+00:00','answer','{"items": [0, 1], "case": null, "judge": null, "best": [1], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(8,'2026-12-30T03:44:48.326+00:00','budget','16');
COMMIT;

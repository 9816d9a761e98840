-- A file as format 2 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-26T19:38:34.175+00:00','study','{"algorithm": "optimist", "learner": "optimist", "parameters": {"prior": 0.865, "optimism": 6.68, "per_size": 0.889, "per_budget": 0.861, "taper": 0.635, "bend": 0.744, "final_prior": 0.836, "doubt": 0.432, "panel": 0.00374, "fixed": 0.016, "fatigue": 0.694, "per_group": 0.7, "lean": 0.2, "per_guess": 0.5, "probes": 0.08}, "max_items": 10000000, "group": 3, "items": ["a", "b", "c", "d", "e"], "cases": [], "budget": 6, "seed": 1, "k": 1, "repeats": true, "log": [], "outsiders": [], "prior": {"a": 3.0, "b": 2.0, "e": 1.0}}');
INSERT INTO "events" VALUES(2,'2026-12-26T19:38:34.179+00:00','answer','{"items": [0, 1, 2], "case": null, "judge": "ann", "best": [0], "ordered": false, "cost": 1}');
INSERT INTO "events" VALUES(3,'2026-12-26T19:38:34.185+00:00','answer','{"items": [3, 0, 4], "case": null, "judge": "bob", "best": [3], "ordered": false, "cost": 1}');
INSERT INTO "events" VALUES(4,'2026-12-26T19:38:34.186+00:00','skip','{"items": [1, 2, 3], "case": null, "judge": null}');
INSERT INTO "events" VALUES(5,'2026-12-26T19:38:34.187+00:00','answer','{"items": [0, 3], "case": null, "judge": "ann", "best": [0], "ordered": false, "cost": 1}');
INSERT INTO "events" VALUES(6,'2026-12-26T19:38:34.188+00:00','answer','{"items": [4, 2, 1], "case": null, "judge": null, "best": [4], "ordered": false, "cost": 1}');
INSERT INTO "events" VALUES(7,'2026-12-26T19:38:34.189+00:00','undo','6');
INSERT INTO "events" VALUES(8,'2026-12-26T19:38:34.190+00:00','note','{"question": "Which?"}');
INSERT INTO "events" VALUES(9,'2026-12-26T19:38:34.191+00:00','aside','["bob"]');
COMMIT;

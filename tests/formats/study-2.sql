-- A file as format 2 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-26T08:08:33.158+00:00','study','{"algorithm": "optimist", "learner": "optimist", "parameters": {"prior": 0.834, "optimism": 6.03, "per_size": 0.906, "per_budget": 0.869, "taper": 0.532, "bend": 0.545, "final_prior": 0.549, "doubt": 0.164, "panel": 0.2, "fixed": 0.05, "fatigue": 1}, "max_items": 10000000, "items": ["a", "b"], "cases": ["x", "y"], "budget": 9, "seed": 1, "k": 1, "repeats": true, "log": [[0, 2, false]], "outsiders": ["old"]}');
INSERT INTO "events" VALUES(2,'2026-12-26T08:08:33.168+00:00','answer','{"items": [0, 1], "case": 0, "judge": "ann", "best": [0], "ordered": false, "cost": 1}');
INSERT INTO "events" VALUES(3,'2026-12-26T08:08:33.170+00:00','answer','{"items": [1, 0], "case": 1, "judge": "bo", "best": [1, 0], "ordered": false, "cost": 1}');
INSERT INTO "events" VALUES(4,'2026-12-26T08:08:33.172+00:00','undo','2');
INSERT INTO "events" VALUES(5,'2026-12-26T08:08:33.174+00:00','skip','{"items": [0, 1], "case": 0, "judge": null}');
INSERT INTO "events" VALUES(6,'2026-12-26T08:08:46.448+00:00','answer','{"items": [1, 0], "case": 1, "judge": null, "best": [0], "ordered": false, "cost": 2}');
COMMIT;

-- A team's study with a changed answer, as format 3 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-30T03:44:48.499+00:00','study','{"algorithm": "optimist", "learner": "optimist", "parameters": {"prior": 0.865, "optimism": 6.68, "per_size": 0.889, "per_budget": 0.861, "taper": 0.635, "bend": 0.744, "final_prior": 0.836, "doubt": 0.432, "panel": 0.00374, "fixed": 0.016, "fatigue": 0.694, "per_group": 0.7, "lean": 0.2, "per_guess": 0.5, "probes": 0.08}, "max_items": 10000000, "items": ["a.txt", "b.txt", "c.txt"], "budget": 15, "seed": 0, "k": 1, "log": [], "outsiders": [], "cases": [], "repeats": true, "group": 2, "prior": {}}');
INSERT INTO "events" VALUES(2,'2026-12-30T03:44:48.501+00:00','note','{"question": "Which is clearer?"}');
INSERT INTO "events" VALUES(3,'2026-12-30T03:44:48.503+00:00','note','{"team": true}');
INSERT INTO "events" VALUES(4,'2026-12-30T03:44:48.504+00:00','note','{"blind": true}');
INSERT INTO "events" VALUES(5,'2026-12-30T03:44:48.506+00:00','note','{"cap": 6}');
INSERT INTO "events" VALUES(6,'2026-12-30T03:44:48.507+00:00','note','{"cap": 20}');
INSERT INTO "events" VALUES(7,'2026-12-30T03:44:48.510+00:00','answer','{"items": [0, 2], "case": null, "judge": "ann", "best": [0], "ordered": true, "cost": 1, "asked_unnamed": false}');
INSERT INTO "events" VALUES(8,'2026-12-30T03:44:48.512+00:00','answer','{"items": [0, 1], "case": null, "judge": "ann", "best": [0], "ordered": true, "cost": 1, "asked_unnamed": false}');
INSERT INTO "events" VALUES(9,'2026-12-30T03:44:48.514+00:00','change','{"answer": 7, "best": [2]}');
COMMIT;

-- A file as format 4 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-30T03:57:16.706+00:00','study','{"algorithm": "optimist", "learner": "optimist", "parameters": {"prior": 0.865, "optimism": 6.68, "per_size": 0.889, "per_budget": 0.861, "taper": 0.635, "bend": 0.744, "final_prior": 0.836, "doubt": 0.432, "panel": 0.00374, "fixed": 0.016, "fatigue": 0.694, "per_group": 0.7, "lean": 0.2, "per_guess": 0.5, "probes": 0.08}, "max_items": 10000000, "items": ["a", "b", "c"], "budget": 20, "seed": 0, "k": 1, "log": [[1, 0, false, null, null, 0]], "outsiders": [], "cases": [], "repeats": true, "group": 2, "prior": {}, "given": {"budget": 20}}');
INSERT INTO "events" VALUES(2,'2026-12-30T03:57:16.752+00:00','contents','{"0": "9592cbdc73ffcb5d", "1": "4add8ffaa2562382", "2": "cc1cf640b120c8ca"}');
INSERT INTO "events" VALUES(3,'2026-12-30T03:57:16.753+00:00','settings','{"judge": "model", "both_orders": true}');
INSERT INTO "events" VALUES(4,'2026-12-30T03:57:16.760+00:00','answer','{"items": [1, 2], "case": null, "judge": "model", "best": [1], "ordered": false, "cost": 2, "asked_unnamed": false}');
INSERT INTO "events" VALUES(5,'2026-12-30T03:57:16.763+00:00','answer','{"items": [1, 0], "case": null, "judge": "model", "best": [0], "ordered": true, "cost": 1, "asked_unnamed": false, "is_half": true}');
INSERT INTO "events" VALUES(6,'2026-12-30T03:57:16.767+00:00','settings','{"budget": 8}');
INSERT INTO "events" VALUES(7,'2026-12-30T03:57:16.768+00:00','budget','8');
INSERT INTO "events" VALUES(8,'2026-12-30T03:57:16.770+00:00','renew','0');
INSERT INTO "events" VALUES(9,'2026-12-30T03:57:16.771+00:00','contents','{"3": "8fb21ae705b251bf"}');
COMMIT;

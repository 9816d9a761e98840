-- A file as format 3 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-30T03:57:18.394+00:00','triage','{"method": "gp-rank", "seed": 0, "detectors": false, "parameters": {"hope": 0.7, "slope": 0.01, "isolation": 2.0, "leaves": 0.5, "closeness": 0.25, "direction": 1.0, "trend": 0.2, "crowding": 0.1, "width": 0.5, "clip": 4.0, "noise": 0.3, "stay": 0.35}}');
INSERT INTO "events" VALUES(2,'2026-12-30T03:57:18.408+00:00','settings','{"ignore": ["note"], "keep": [], "id": null, "labels": "checked"}');
INSERT INTO "events" VALUES(3,'2026-12-30T03:57:18.408+00:00','answer','{"is_anomaly": false, "record": [{"fee": 4, "kind": "x", "note": "p"}, 0, 1, ["fee"]], "teaches": true}');
INSERT INTO "events" VALUES(4,'2026-12-30T03:57:18.425+00:00','answer','{"is_anomaly": false, "record": [{"fee": 900, "kind": "y", "note": "r"}, 0, 1, []]}');
INSERT INTO "events" VALUES(5,'2026-12-30T03:57:18.438+00:00','undo','4');
INSERT INTO "events" VALUES(6,'2026-12-30T03:57:18.438+00:00','answer','{"is_anomaly": true, "record": [{"fee": 900, "kind": "y", "note": "r"}, 0, 1, []]}');
INSERT INTO "events" VALUES(7,'2026-12-30T03:57:18.451+00:00','answer','{"is_anomaly": null, "record": [{"fee": 1, "kind": "x", "note": "s"}, 0, 1, ["fee"]]}');
COMMIT;

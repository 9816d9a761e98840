-- A file as format 2 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-26T19:38:37.110+00:00','triage','{"method": "gp-rank", "seed": 1, "detectors": false, "parameters": {"hope": 0.7, "slope": 0.01, "isolation": 2.0, "leaves": 0.5, "closeness": 0.25, "direction": 1.0, "trend": 0.2, "crowding": 0.1, "width": 0.5, "clip": 4.0, "noise": 0.3, "stay": 0.35}}');
INSERT INTO "events" VALUES(2,'2026-12-26T19:38:37.122+00:00','settings','{"ignore": ["note"], "id": "ticket", "labels": null}');
INSERT INTO "events" VALUES(3,'2026-12-26T19:38:37.122+00:00','answer','{"is_anomaly": false, "record": [{"ticket": "p", "shop": "a", "fee": "$1.00", "note": 0}, 0], "teaches": true}');
INSERT INTO "events" VALUES(4,'2026-12-26T19:38:37.145+00:00','answer','{"is_anomaly": true, "record": [{"ticket": "t", "shop": "a", "fee": "$900.00", "note": 4}, 0]}');
INSERT INTO "events" VALUES(5,'2026-12-26T19:38:37.156+00:00','answer','{"is_anomaly": null, "record": [{"ticket": "u", "shop": "b", "fee": null, "note": 5}, 0]}');
INSERT INTO "events" VALUES(6,'2026-12-26T19:38:37.168+00:00','answer','{"is_anomaly": true, "record": [{"ticket": "q", "shop": "a", "fee": "$2.00", "note": 1}, 0]}');
INSERT INTO "events" VALUES(7,'2026-12-26T19:38:37.174+00:00','undo','6');
INSERT INTO "events" VALUES(8,'2026-12-26T19:38:37.189+00:00','answer','{"is_anomaly": false, "record": [{"ticket": "r", "shop": "a", "fee": "$3.50", "note": 2}, 0]}');
COMMIT;

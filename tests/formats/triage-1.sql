-- A file as format 1 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-25T13:13:40.659+00:00','triage','{"method": "ojrank", "seed": 1, "detectors": false, "parameters": {"pairs": 20, "margin": 0.1, "step": 0.1, "momentum": 0.75, "mask": true, "mistakes_only": false}, "table": "2c709f1493d1e7dcf3a80b595fed257296545c781529671d509ebd8ccd74a9c0"}');
INSERT INTO "events" VALUES(2,'2026-12-25T13:13:42.199+00:00','answer','{"row": 3, "is_anomaly": true}');
INSERT INTO "events" VALUES(3,'2026-12-25T13:13:43.697+00:00','answer','{"row": 0, "is_anomaly": null}');
INSERT INTO "events" VALUES(4,'2026-12-25T13:13:43.699+00:00','answer','{"row": 2, "is_anomaly": true}');
INSERT INTO "events" VALUES(5,'2026-12-25T13:13:43.701+00:00','undo','null');
INSERT INTO "events" VALUES(6,'2026-12-25T13:13:43.702+00:00','answer','{"row": 1, "is_anomaly": false}');
COMMIT;

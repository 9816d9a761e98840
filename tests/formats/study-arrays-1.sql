-- A file as format 1 stores it. Every later release must open it, so never regenerate this.
PRAGMA application_id = 1347573587;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE events (number INTEGER PRIMARY KEY, time TEXT NOT NULL, kind TEXT NOT NULL, data TEXT NOT NULL);
INSERT INTO "events" VALUES(1,'2026-12-26T08:08:26.997+00:00','study','{"algorithm": "optimist", "parameters": {"prior": 0.834, "optimism": 6.03, "per_size": 0.906, "per_budget": 0.869, "taper": 0.532, "bend": 0.545, "final_prior": 0.549, "doubt": 0.164}, "max_items": 10000000, "items": ["[0 0 0 ... 0 0 0]", "[1 1 1 ... 1 1 1]", "[2 2 2 ... 2 2 2]", "[3 3 3 ... 3 3 3]", "[4 4 4 ... 4 4 4]", "[5 5 5 ... 5 5 5]", "[6 6 6 ... 6 6 6]", "[7 7 7 ... 7 7 7]", "[8 8 8 ... 8 8 8]", "[9 9 9 ... 9 9 9]", "[10 10 10 ... 10 10 10]", "[11 11 11 ... 11 11 11]"], "budget": 30, "seed": 1, "k": 1, "log": []}');
INSERT INTO "events" VALUES(2,'2026-12-26T08:08:27.362+00:00','answer','{"winner": 11, "loser": 9, "tie": false, "left": 11}');
INSERT INTO "events" VALUES(3,'2026-12-26T08:08:27.394+00:00','answer','{"winner": 10, "loser": 3, "tie": false, "left": 10}');
INSERT INTO "events" VALUES(4,'2026-12-26T08:08:27.409+00:00','answer','{"winner": 8, "loser": 6, "tie": false, "left": 8}');
INSERT INTO "events" VALUES(5,'2026-12-26T08:08:27.413+00:00','answer','{"winner": 5, "loser": 1, "tie": false, "left": 1}');
INSERT INTO "events" VALUES(6,'2026-12-26T08:08:27.419+00:00','answer','{"winner": 7, "loser": 4, "tie": false, "left": 7}');
INSERT INTO "events" VALUES(7,'2026-12-26T08:08:27.424+00:00','answer','{"winner": 2, "loser": 0, "tie": false, "left": 2}');
INSERT INTO "events" VALUES(8,'2026-12-26T08:08:27.433+00:00','answer','{"winner": 11, "loser": 10, "tie": false, "left": 11}');
INSERT INTO "events" VALUES(9,'2026-12-26T08:08:27.437+00:00','answer','{"winner": 8, "loser": 5, "tie": false, "left": 5}');
INSERT INTO "events" VALUES(10,'2026-12-26T08:08:27.441+00:00','answer','{"winner": 7, "loser": 2, "tie": false, "left": 7}');
INSERT INTO "events" VALUES(11,'2026-12-26T08:08:27.457+00:00','answer','{"winner": 11, "loser": 8, "tie": false, "left": 8}');
COMMIT;

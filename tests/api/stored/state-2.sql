-- A state.db in format 2, as that release wrote it. Never edit this: add a file for the next format.
PRAGMA foreign_keys = OFF;
BEGIN TRANSACTION;
CREATE TABLE disabled_config_rules (definition TEXT PRIMARY KEY);
INSERT INTO "disabled_config_rules" VALUES('{"action":"stop","gate":"deploy"}');
CREATE TABLE hits (
  id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, rule_id TEXT NOT NULL, rule TEXT NOT NULL,
  state TEXT NOT NULL, message TEXT NOT NULL, held_until INTEGER NOT NULL, answered_at INTEGER NOT NULL, report TEXT NOT NULL,
  gate TEXT NOT NULL, task_id TEXT NOT NULL, agent TEXT NOT NULL, session_id TEXT NOT NULL, subagent_id TEXT NOT NULL,
  turn_id TEXT NOT NULL, cwd TEXT NOT NULL, tool TEXT NOT NULL, arguments TEXT NOT NULL, call_id TEXT NOT NULL);
INSERT INTO "hits" VALUES(1,1772359200047,'1','--gate review','stopped','',0,0,'DEBUG-20260301-100000.md','review','T-001','','','','','HOME','','','');
INSERT INTO "hits" VALUES(2,1772359200168,'3','--match push','stopped','',0,0,'DEBUG-20260301-100000-2.md','','','codex','one','helper','a','/srv/shop','Bash','{"command":"git push"}','call-1');
CREATE TABLE kept_calls (key INTEGER PRIMARY KEY REFERENCES kept_sessions ON DELETE CASCADE, ledger BLOB NOT NULL);
INSERT INTO "kept_calls" VALUES(1,X'8D7F0508E4ECCC9602000000000000007AED85700625AE42E830D7A89C0100006400000000000000000000000000000000000000000000000A0000000000000000000000000000000000000000000000FBE485700620AE42B838D7A89C0100006400000000000000000000000000000000000000000000000A0000000000000000000000000000000000000000000000636C617564652D736F6E6E65742D342D3500');
INSERT INTO "kept_calls" VALUES(2,X'272A27C03EA04ABA0100000000000000457D5B2C8DDC21D15848D7A89C0100006400000000000000000000000000000000000000000000000A00000000000000000000000000000000000000000000006770742D352E3500');
INSERT INTO "kept_calls" VALUES(3,X'7CC92E064294C73D010000000000000084B4CF8AF8DAE5498840D7A89C0100006400000000000000000000000000000000000000000000000A0000000000000000000000000000000000000000000000636C617564652D736F6E6E65742D342D3500');
CREATE TABLE kept_sessions (
  key INTEGER PRIMARY KEY,
  agent TEXT NOT NULL, log_folder TEXT NOT NULL, id TEXT NOT NULL, parent_id TEXT NOT NULL,
  status INTEGER NOT NULL,
  title TEXT NOT NULL, cwd TEXT NOT NULL, is_subagent INTEGER NOT NULL, began_at INTEGER NOT NULL,
  UNIQUE (agent, log_folder, id, parent_id, began_at));
INSERT INTO "kept_sessions" VALUES(1,'claude','HOME/.claude/projects','claude-1','',7582570735411479341,'One','/srv/shop',0,1772359200000);
INSERT INTO "kept_sessions" VALUES(2,'codex','HOME/.codex/sessions','019ca8d7-2d00-7000-8000-000000000001','',-7140097099292319967,'Three','/srv/shop',0,1772359200000);
INSERT INTO "kept_sessions" VALUES(3,'claude','HOME/.claude/projects','agent-a1','claude-1',-755348793034624949,'Task','/srv/shop',1,1772359204000);
CREATE TABLE notices (id INTEGER PRIMARY KEY AUTOINCREMENT, hit INTEGER UNIQUE, queued_at INTEGER NOT NULL, url TEXT NOT NULL, body TEXT NOT NULL,
  state TEXT NOT NULL, error TEXT NOT NULL);
INSERT INTO "notices" VALUES(1,1,1772359200052,'','','failed','curl ended with status 22: curl: (22) The requested URL returned error: 500');
INSERT INTO "notices" VALUES(2,NULL,1772359200076,'','','failed','curl ended with status 22: curl: (22) The requested URL returned error: 500');
INSERT INTO "notices" VALUES(3,2,1772359200170,'','','failed','curl ended with status 22: curl: (22) The requested URL returned error: 500');
CREATE TABLE rules (id INTEGER PRIMARY KEY AUTOINCREMENT, definition TEXT NOT NULL, is_enabled INTEGER NOT NULL);
INSERT INTO "rules" VALUES(1,'{"action":"stop","gate":"review"}',1);
INSERT INTO "rules" VALUES(2,'{"action":"pause","contextOver":"80","costOver":"2.5","match":"git push","once":"true","path":"src","project":"/srv/shop","repeats":"3","session":"one","tool":"bash"}',0);
INSERT INTO "rules" VALUES(3,'{"action":"stop","match":"push"}',1);
CREATE TABLE steps (caller TEXT PRIMARY KEY, until INTEGER NOT NULL);
CREATE TABLE streaks (caller TEXT PRIMARY KEY, digest INTEGER NOT NULL, count INTEGER NOT NULL, time INTEGER NOT NULL);
INSERT INTO "streaks" VALUES('session one helper',8732106760857500480,1,1772359200166);
CREATE TABLE task_lines (task INTEGER NOT NULL REFERENCES tasks, time INTEGER NOT NULL, kind TEXT NOT NULL, actor TEXT NOT NULL, text TEXT NOT NULL);
INSERT INTO "task_lines" VALUES(1,1772359200000,'added','','评审');
INSERT INTO "task_lines" VALUES(1,1772359200015,'started','','');
INSERT INTO "task_lines" VALUES(1,1772359200032,'note','planner','Planned');
INSERT INTO "task_lines" VALUES(1,1772359200063,'gate','review','stopped (hit 1)');
INSERT INTO "task_lines" VALUES(1,1772359200075,'ended','','stopped: breakpoint');
INSERT INTO "task_lines" VALUES(2,1772359200112,'added','','Lost');
INSERT INTO "task_lines" VALUES(2,1772359200128,'alert','sweep','still pending, so try 1 of 2');
INSERT INTO "task_lines" VALUES(2,1772359200147,'alert','sweep','still pending, so try 2 of 2');
CREATE TABLE task_sessions (task INTEGER NOT NULL REFERENCES tasks, session_id TEXT NOT NULL, UNIQUE (task, session_id));
INSERT INTO "task_sessions" VALUES(1,'one');
CREATE TABLE tasks (
  key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE COLLATE NOCASE, title TEXT NOT NULL, status TEXT NOT NULL, reason TEXT NOT NULL,
  created_at INTEGER NOT NULL, started_at INTEGER NOT NULL, closed_at INTEGER NOT NULL, waiting_since INTEGER NOT NULL,
  retries INTEGER NOT NULL, alerts INTEGER NOT NULL, folder TEXT NOT NULL, retry TEXT NOT NULL, on_end TEXT NOT NULL,
  has_on_end_run INTEGER NOT NULL, on_end_error TEXT NOT NULL, notice INTEGER NOT NULL);
INSERT INTO "tasks" VALUES(1,'T-001','评审','stopped','breakpoint',1772359200000,1772359200015,1772359200075,1772359200000,0,0,'HOME','','cat switch',0,'cat ended with status 1: cat: switch: No such file or directory',2);
INSERT INTO "tasks" VALUES(2,'T-002','Lost','pending','',1772359200111,0,0,1772359200147,2,2,'HOME','true','',0,'',0);
CREATE INDEX hits_by_state ON hits (state, session_id, turn_id);
CREATE INDEX task_lines_by_task ON task_lines (task);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('rules',3);
INSERT INTO "sqlite_sequence" VALUES('tasks',2);
INSERT INTO "sqlite_sequence" VALUES('hits',2);
INSERT INTO "sqlite_sequence" VALUES('notices',3);
COMMIT;
PRAGMA user_version = 2;

-- Create a table
SELECT CURRENT_ROLE(), CURRENT_DATABASE(), CURRENT_WAREHOUSE();
DESCRIBE TABLE "SHOP"."_TM_CHECKPOINTS";
DESCRIBE TABLE "SHOP"."ORDERS";
DESCRIBE TABLE "SHOP"."_TM_CHECKPOINTS";
SHOW TERSE SCHEMAS IN DATABASE STARTS WITH 'SHOP';
CREATE SCHEMA IF NOT EXISTS "SHOP";
CREATE TABLE IF NOT EXISTS "SHOP"."_TM_CHECKPOINTS" ("TABLE_NAME" VARCHAR(134217728), "FORMAT" NUMBER(38,0), "EPOCH" NUMBER(38,0), "SEQUENCE" NUMBER(38,0), "CHECKPOINT" VARCHAR(134217728), "SAVED_AT" TIMESTAMP_LTZ(6), "LOADED_AT" TIMESTAMP_LTZ(6), "NEWEST_ROW_AT" TIMESTAMP_LTZ(6), "ROWS_AT_MOST" NUMBER(38,0), "INTACT" BOOLEAN, "PENDING" VARCHAR(134217728));
DESCRIBE TABLE "SHOP"."_TM_REJECTS";
CREATE TABLE IF NOT EXISTS "SHOP"."_TM_REJECTS" ("TABLE_NAME" VARCHAR(134217728), "ROW_KEY" VARCHAR(134217728), "COLUMN_NAME" VARCHAR(134217728), "REASON" VARCHAR(134217728), "ORIGINAL" VARCHAR(134217728), "ORIGINAL_BYTES" BINARY(67108864), "PART" NUMBER(38,0), "ID" VARCHAR(134217728), "REJECTED_AT" TIMESTAMP_LTZ(6), "FORMAT" NUMBER(38,0));
DESCRIBE TABLE "SHOP"."ORDERS";
CREATE TABLE "SHOP"."ORDERS" (
  "ID" NUMBER(38,0),
  "TOTAL" NUMBER(12,2),
  "DUE" DATE,
  "_TM_INGESTED_AT" TIMESTAMP_LTZ(6),
  "_TM_LOADED_AT" TIMESTAMP_LTZ(6),
  _tm_deleted BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'tidemark 1c168adb00d208e4 309531a9',
  "_TM_ROW_ID" NUMBER(38,0)
);
BEGIN TRANSACTION;
INSERT INTO "SHOP"."_TM_CHECKPOINTS" ("EPOCH", "SEQUENCE", "CHECKPOINT", saved_at, table_name, "FORMAT", intact)
SELECT 1, 0, '{}', '<now>'::TIMESTAMP_LTZ(6), 'orders', 1, TRUE
FROM (SELECT count(*) AS n FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '')) others WHERE n = 0;
COMMIT;
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');

-- A range of the first load
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 NUMBER(38,0), c1 NUMBER(12,2), c2 DATE, arrival NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::NUMBER(38,0), $1:c1::NUMBER(12,2), $1:c2::DATE, $1:arrival::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
BEGIN TRANSACTION;
INSERT INTO "SHOP"."ORDERS" ("ID", "TOTAL", "DUE", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, '<now>'::TIMESTAMP_LTZ(6), '<now>'::TIMESTAMP_LTZ(6), FALSE, s.arrival + <now> FROM "SHOP"._tm_staged_rows s;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 1, "CHECKPOINT" = '{"it''s": 1}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 2 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."ORDERS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "SHOP"."ORDERS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 0;
COMMIT;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SHOW UNIQUE KEYS IN TABLE "SHOP"."ORDERS";
ALTER TABLE "SHOP"."ORDERS" ADD CONSTRAINT _TM_KEY_0C2E267B86E8A073 UNIQUE ("ID");

-- A poll that reads a key twice, and a value that does not fit
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rejects (row_key VARCHAR(134217728), column_name VARCHAR(134217728), reason VARCHAR(134217728), original VARCHAR(134217728), original_bytes BINARY(67108864), part NUMBER(38,0), id VARCHAR(134217728));
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 NUMBER(38,0), c1 NUMBER(12,2), c2 DATE, arrival NUMBER(38,0), priority NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rejects_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rejects_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rejects FROM (SELECT $1:row_key::VARCHAR(134217728), $1:column_name::VARCHAR(134217728), $1:reason::VARCHAR(134217728), $1:original::VARCHAR(134217728), $1:original_bytes::BINARY(67108864), $1:part::NUMBER(38,0), $1:id::VARCHAR(134217728) FROM '@"SHOP"._tm_staged_rejects_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::NUMBER(38,0), $1:c1::NUMBER(12,2), $1:c2::DATE, $1:arrival::NUMBER(38,0), $1:priority::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DELETE FROM "SHOP"._tm_staged_rows WHERE arrival IN (
  SELECT arrival FROM (
    SELECT arrival,
      row_number() OVER (PARTITION BY s.c0 ORDER BY priority DESC, arrival DESC) AS n
    FROM "SHOP"._tm_staged_rows s) ranked
  WHERE n > 1);
DESCRIBE TABLE "SHOP"."_TM_CHECKPOINTS";
DESCRIBE TABLE "SHOP"."_TM_REJECTS";
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SELECT count(*) FROM (SELECT 1 FROM "SHOP"."ORDERS" WHERE _tm_loaded_at >= '<now>'::TIMESTAMP_LTZ(6) LIMIT 1);
BEGIN TRANSACTION;
MERGE INTO "SHOP"."ORDERS" AS t USING "SHOP"._tm_staged_rows AS s ON t."ID" = s.c0
WHEN MATCHED AND (t._tm_deleted = TRUE OR (t."TOTAL" IS DISTINCT FROM s.c1 OR t."DUE" IS DISTINCT FROM s.c2)) THEN UPDATE SET "ID" = s.c0, "TOTAL" = s.c1, "DUE" = s.c2, _tm_ingested_at = '<now>'::TIMESTAMP_LTZ(6), _tm_loaded_at = '<now>'::TIMESTAMP_LTZ(6), _tm_deleted = FALSE, _tm_row_id = s.arrival + <now>
WHEN NOT MATCHED THEN INSERT ("ID", "TOTAL", "DUE", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id) VALUES (s.c0, s.c1, s.c2, '<now>'::TIMESTAMP_LTZ(6), '<now>'::TIMESTAMP_LTZ(6), FALSE, s.arrival + <now>);
INSERT INTO "SHOP"."_TM_REJECTS" ("TABLE_NAME", "ROW_KEY", "COLUMN_NAME", "REASON", "ORIGINAL", "ORIGINAL_BYTES", "PART", "ID", "REJECTED_AT", "FORMAT")
SELECT 'orders', row_key, column_name, reason, original, original_bytes, part, id, '<now>'::TIMESTAMP_LTZ(6), 1
FROM (SELECT s.*, row_number() OVER (PARTITION BY id ORDER BY part) AS n FROM "SHOP"._tm_staged_rejects s) s
WHERE n = 1 AND NOT EXISTS (SELECT 1 FROM "SHOP"."_TM_REJECTS" r WHERE r.id = s.id) AND part = 1;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 2, "CHECKPOINT" = '{"it''s": 2}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 2 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."ORDERS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "SHOP"."ORDERS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 1;
COMMIT;
DROP STAGE "SHOP"._tm_staged_rejects_files;
DROP TABLE "SHOP"._tm_staged_rejects;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;

-- Reconcile a range, with hard deletes
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 NUMBER(38,0), c1 NUMBER(12,2), c2 DATE, arrival NUMBER(38,0), priority NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::NUMBER(38,0), $1:c1::NUMBER(12,2), $1:c2::DATE, $1:arrival::NUMBER(38,0), $1:priority::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SELECT count(*) FROM (SELECT 1 FROM "SHOP"."ORDERS" WHERE _tm_loaded_at >= '<now>'::TIMESTAMP_LTZ(6) LIMIT 1);
BEGIN TRANSACTION;
UPDATE "SHOP"."ORDERS" AS t SET _tm_row_id = RANDOM()
WHERE t._tm_row_id IS NULL;
DELETE FROM "SHOP"."ORDERS" AS t WHERE t._tm_deleted = FALSE AND (t."ID" >= 1 AND t."ID" < 3) AND NOT EXISTS (SELECT 1 FROM "SHOP"._tm_staged_rows s WHERE t."ID" = s.c0);
DELETE FROM "SHOP"."ORDERS" AS t WHERE t._tm_deleted = TRUE AND (t."ID" >= 1 AND t."ID" < 3) AND NOT EXISTS (SELECT 1 FROM "SHOP"._tm_staged_rows s WHERE t."ID" = s.c0);
MERGE INTO "SHOP"."ORDERS" AS t USING "SHOP"._tm_staged_rows AS s ON t."ID" = s.c0
WHEN MATCHED AND (t._tm_deleted = TRUE OR (t."TOTAL" IS DISTINCT FROM s.c1 OR t."DUE" IS DISTINCT FROM s.c2)) THEN UPDATE SET "ID" = s.c0, "TOTAL" = s.c1, "DUE" = s.c2, _tm_ingested_at = '<now>'::TIMESTAMP_LTZ(6), _tm_loaded_at = '<now>'::TIMESTAMP_LTZ(6), _tm_deleted = FALSE, _tm_row_id = s.arrival + <now>
WHEN NOT MATCHED THEN INSERT ("ID", "TOTAL", "DUE", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id) VALUES (s.c0, s.c1, s.c2, '<now>'::TIMESTAMP_LTZ(6), '<now>'::TIMESTAMP_LTZ(6), FALSE, s.arrival + <now>);
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 3, "CHECKPOINT" = '{"it''s": 3}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 0 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 1 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."ORDERS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 0 > 0 THEN NULL WHEN 1 > 0 THEN (SELECT count(*) FROM "SHOP"."ORDERS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 2;
COMMIT;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;

-- Verify
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 NUMBER(38,0), c1 NUMBER(12,2), c2 DATE, arrival NUMBER(38,0), priority NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::NUMBER(38,0), $1:c1::NUMBER(12,2), $1:c2::DATE, $1:arrival::NUMBER(38,0), $1:priority::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SELECT w.kind, w.total, w.staged, CASE WHEN w.kind = 'EXTRA' THEN TO_VARCHAR(t."ID") ELSE TO_VARCHAR(s.c0) END, CASE WHEN (t."TOTAL" IS DISTINCT FROM s.c1) THEN 1 ELSE 0 END, CASE WHEN (t."DUE" IS DISTINCT FROM s.c2) THEN 1 ELSE 0 END
FROM (SELECT * FROM (
  SELECT arrival, stored, kind, count(*) OVER (PARTITION BY kind) AS total,
    count(arrival) OVER (PARTITION BY kind) AS staged,
    row_number() OVER (PARTITION BY kind ORDER BY arrival, stored) AS n
  FROM (SELECT arrival, stored,
  CASE WHEN absent = 1 THEN 'MISSING' WHEN n > 1 THEN 'EXTRA' ELSE 'DIFFERENT' END AS kind
FROM (
  SELECT s.arrival, COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN t._tm_deleted IS NULL THEN 1 ELSE 0 END AS absent, CASE WHEN t._tm_deleted = FALSE THEN 1 ELSE 0 END AS live, CASE WHEN (t."TOTAL" IS DISTINCT FROM s.c1 OR t."DUE" IS DISTINCT FROM s.c2) AND NOT (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > '<now>'::TIMESTAMP_LTZ(6) AND t._tm_loaded_at < '<now>'::TIMESTAMP_LTZ(6)) THEN 1 ELSE 0 END AS wrong,
    row_number() OVER (PARTITION BY s.arrival ORDER BY t._tm_deleted, CASE WHEN t._tm_loaded_at IS NULL THEN 1 ELSE 0 END, t._tm_loaded_at DESC, t._tm_ingested_at DESC, t._tm_row_id DESC) AS n
  FROM "SHOP"._tm_staged_rows s LEFT JOIN "SHOP"."ORDERS" t ON t."ID" = s.c0 AND (t._tm_deleted = FALSE OR (t._tm_deleted = TRUE AND (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > '<now>'::TIMESTAMP_LTZ(6) AND t._tm_loaded_at < '<now>'::TIMESTAMP_LTZ(6))))) pairs
WHERE absent = 1 OR (n = 1 AND wrong = 1) OR (n > 1 AND live = 1)
UNION ALL SELECT NULL, stored, 'EXTRA' FROM (
  SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > '<now>'::TIMESTAMP_LTZ(6) AND t._tm_loaded_at < '<now>'::TIMESTAMP_LTZ(6)) THEN 1 ELSE 0 END AS newer, 1 AS n FROM "SHOP"."ORDERS" t WHERE t._tm_deleted = FALSE AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM "SHOP"._tm_staged_rows s WHERE t."ID" = s.c0)) unstaged
WHERE n = 1 AND newer = 0) faults) ranked
WHERE n <= 10 LIMIT 30) w
LEFT JOIN "SHOP"._tm_staged_rows s ON s.arrival = w.arrival
LEFT JOIN "SHOP"."ORDERS" t ON COALESCE(t._tm_row_id, 0) = w.stored
ORDER BY w.n;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;

-- Widen a column, turn one into text, add one, and start history
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
DESCRIBE TABLE "SHOP"."ORDERS";
SHOW UNIQUE KEYS IN TABLE "SHOP"."ORDERS";
ALTER TABLE "SHOP"."ORDERS" DROP CONSTRAINT _TM_KEY_0C2E267B86E8A073;
BEGIN TRANSACTION;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 4, "CHECKPOINT" = '{"it''s": 4}', saved_at = '<now>'::TIMESTAMP_LTZ(6), "PENDING" = 'retype;total;decimal(12,2);decimal(20,2)
retype;due;date;text
add;note;text
add;_tm_valid_from;timestamptz(6)
add;_tm_valid_to;timestamptz(6)
add;_tm_active;boolean
history'
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 3;
COMMIT;
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SELECT * FROM "SHOP"."ORDERS" WHERE 1 = 0;
ALTER TABLE "SHOP"."ORDERS" ADD COLUMN "NOTE" VARCHAR(134217728);
ALTER TABLE "SHOP"."ORDERS" ADD COLUMN "_TM_VALID_FROM" TIMESTAMP_LTZ(6);
ALTER TABLE "SHOP"."ORDERS" ADD COLUMN "_TM_VALID_TO" TIMESTAMP_LTZ(6);
ALTER TABLE "SHOP"."ORDERS" ADD COLUMN "_TM_ACTIVE" BOOLEAN;
ALTER TABLE "SHOP"."ORDERS" ADD COLUMN "_TM_NEW_78332DC43B0BC3CC" VARCHAR(134217728);
ALTER TABLE "SHOP"."ORDERS" ALTER COLUMN "TOTAL" SET DATA TYPE NUMBER(20,2);
BEGIN TRANSACTION;
UPDATE "SHOP"."ORDERS" SET "_TM_NEW_78332DC43B0BC3CC" = TO_VARCHAR("DUE", 'YYYY-MM-DD') WHERE 1 = 1;
UPDATE "SHOP"."ORDERS" SET _tm_active = CASE WHEN _tm_deleted = TRUE THEN FALSE ELSE TRUE END,
  _tm_valid_from = CASE WHEN _tm_deleted = TRUE AND _tm_ingested_at < _tm_loaded_at
    THEN _tm_ingested_at ELSE _tm_loaded_at END,
  _tm_valid_to = CASE WHEN _tm_deleted = TRUE THEN _tm_loaded_at END
WHERE 1 = 1;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "PENDING" = 'swap;due;date;text'
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 4;
COMMIT;
SELECT * FROM "SHOP"."ORDERS" WHERE 1 = 0;
ALTER TABLE "SHOP"."ORDERS" RENAME COLUMN "DUE" TO "_TM_OLD_78332DC43B0BC3CC";
SELECT * FROM "SHOP"."ORDERS" WHERE 1 = 0;
ALTER TABLE "SHOP"."ORDERS" RENAME COLUMN "_TM_NEW_78332DC43B0BC3CC" TO "DUE";
SELECT * FROM "SHOP"."ORDERS" WHERE 1 = 0;
ALTER TABLE "SHOP"."ORDERS" DROP COLUMN "_TM_OLD_78332DC43B0BC3CC";
SELECT * FROM "SHOP"."ORDERS" WHERE 1 = 0;
BEGIN TRANSACTION;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "PENDING" = NULL
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 4;
COMMIT;

-- Fill the new column, under history with soft deletes
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 NUMBER(38,0), c1 NUMBER(20,2), c2 VARCHAR(134217728), c3 VARCHAR(134217728), arrival NUMBER(38,0), priority NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::NUMBER(38,0), $1:c1::NUMBER(20,2), $1:c2::VARCHAR(134217728), $1:c3::VARCHAR(134217728), $1:arrival::NUMBER(38,0), $1:priority::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SELECT count(*) FROM (SELECT 1 FROM "SHOP"."ORDERS" WHERE _tm_loaded_at >= '<now>'::TIMESTAMP_LTZ(6) LIMIT 1);
SELECT count(*) FROM "SHOP"."ORDERS";
CREATE TEMPORARY TABLE "SHOP"._tm_worksheet_1 (arrival NUMBER(38,0), stored NUMBER(38,0));
BEGIN TRANSACTION;
UPDATE "SHOP"."ORDERS" AS t SET _tm_row_id = RANDOM()
WHERE t._tm_row_id IS NULL OR t._tm_row_id IN (SELECT t._tm_row_id FROM "SHOP"."ORDERS" t WHERE 1 = 1 GROUP BY t._tm_row_id HAVING count(*) > 1);
UPDATE "SHOP"."ORDERS" AS t SET _tm_deleted = TRUE, _tm_loaded_at = '<now>'::TIMESTAMP_LTZ(6), _tm_active = FALSE, _tm_valid_to = '<now>'::TIMESTAMP_LTZ(6)
WHERE t._tm_active = TRUE AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM "SHOP"._tm_staged_rows s WHERE t."ID" = s.c0);
UPDATE "SHOP"."ORDERS" AS t SET "NOTE" = s.c3
FROM (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM "SHOP"._tm_staged_rows s LEFT JOIN "SHOP"."ORDERS" t ON t."ID" = s.c0 AND t._tm_active = TRUE WHERE (t._tm_active = TRUE AND (COLLATE(t."NOTE", '') IS DISTINCT FROM COLLATE(s.c3, '')) AND (t."ID" IS DISTINCT FROM s.c0 OR t."TOTAL" IS DISTINCT FROM s.c1 OR COLLATE(t."DUE", '') IS DISTINCT FROM COLLATE(s.c2, '')))) p JOIN "SHOP"._tm_staged_rows s ON s.arrival = p.arrival) s
WHERE t._tm_row_id = s.stored;
UPDATE "SHOP"."ORDERS" AS t SET "NOTE" = s.c3, _tm_loaded_at = '<now>'::TIMESTAMP_LTZ(6)
FROM (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM "SHOP"._tm_staged_rows s LEFT JOIN "SHOP"."ORDERS" t ON t."ID" = s.c0 AND t._tm_active = TRUE WHERE (t._tm_active = TRUE AND (COLLATE(t."NOTE", '') IS DISTINCT FROM COLLATE(s.c3, '')) AND NOT (t."ID" IS DISTINCT FROM s.c0 OR t."TOTAL" IS DISTINCT FROM s.c1 OR COLLATE(t."DUE", '') IS DISTINCT FROM COLLATE(s.c2, '')))) p JOIN "SHOP"._tm_staged_rows s ON s.arrival = p.arrival) s
WHERE t._tm_row_id = s.stored;
INSERT INTO "SHOP"._tm_worksheet_1
SELECT s.arrival, t._tm_row_id AS stored FROM "SHOP"._tm_staged_rows s LEFT JOIN "SHOP"."ORDERS" t ON t."ID" = s.c0 AND t._tm_active = TRUE WHERE (t._tm_deleted IS NULL OR t._tm_deleted = TRUE OR (t."TOTAL" IS DISTINCT FROM s.c1 OR COLLATE(t."DUE", '') IS DISTINCT FROM COLLATE(s.c2, '') OR COLLATE(t."NOTE", '') IS DISTINCT FROM COLLATE(s.c3, '')));
UPDATE "SHOP"."ORDERS" AS t SET _tm_active = FALSE, _tm_valid_to = '<now>'::TIMESTAMP_LTZ(6)
WHERE t._tm_active = TRUE AND t._tm_row_id IN (SELECT stored FROM "SHOP"._tm_worksheet_1);
INSERT INTO "SHOP"."ORDERS" ("ID", "TOTAL", "DUE", "NOTE", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_valid_from, _tm_active, _tm_row_id)
SELECT s.c0, s.c1, s.c2, s.c3, '<now>'::TIMESTAMP_LTZ(6), '<now>'::TIMESTAMP_LTZ(6), FALSE, '<now>'::TIMESTAMP_LTZ(6), TRUE, s.arrival + <now> FROM "SHOP"._tm_staged_rows s JOIN "SHOP"._tm_worksheet_1 c ON c.arrival = s.arrival;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 5, "CHECKPOINT" = '{"it''s": 5}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 2 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."ORDERS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "SHOP"."ORDERS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 4;
COMMIT;
DROP TABLE "SHOP"._tm_worksheet_1;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;

-- Empty one column, and hash another
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
DESCRIBE TABLE "SHOP"."_TM_CHECKPOINTS";
DESCRIBE TABLE "SHOP"."_TM_REJECTS";
CREATE TEMPORARY TABLE "SHOP"._tm_originals_c3 (arrival NUMBER(38,0), original VARCHAR(134217728));
INSERT INTO "SHOP"._tm_originals_c3 (arrival, original)
SELECT row_number() OVER (ORDER BY n), original FROM (
  SELECT t."NOTE" AS original, row_number() OVER (PARTITION BY COLLATE(t."NOTE", '') ORDER BY t._tm_loaded_at) AS n
  FROM "SHOP"."ORDERS" t WHERE t."NOTE" IS NOT NULL) ranked
WHERE n = 1;
CREATE TEMPORARY TABLE "SHOP"._tm_substitutes_c3 (arrival NUMBER(38,0), substitute VARCHAR(134217728));
SELECT arrival, original FROM "SHOP"._tm_originals_c3 WHERE arrival >= 1 AND arrival < 101;
CREATE TEMPORARY STAGE "SHOP"._tm_substitutes_c3_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_substitutes_c3_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_substitutes_c3 FROM (SELECT $1:arrival::NUMBER(38,0), $1:substitute::VARCHAR(134217728) FROM '@"SHOP"._tm_substitutes_c3_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DESCRIBE TABLE "SHOP"."ORDERS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '');
SELECT count(*) FROM (SELECT 1 FROM "SHOP"."ORDERS" WHERE _tm_loaded_at >= '<now>'::TIMESTAMP_LTZ(6) LIMIT 1);
BEGIN TRANSACTION;
UPDATE "SHOP"."ORDERS" AS t SET _tm_loaded_at = '<now>'::TIMESTAMP_LTZ(6)
WHERE t._tm_active = TRUE AND (t."TOTAL" IS NOT NULL OR t."NOTE" IS NOT NULL);
UPDATE "SHOP"."ORDERS" AS t SET "TOTAL" = NULL
WHERE (t."TOTAL" IS NOT NULL);
UPDATE "SHOP"."ORDERS" AS t SET "NOTE" = s.substitute
FROM (SELECT o.original, n.substitute FROM "SHOP"._tm_originals_c3 o JOIN "SHOP"._tm_substitutes_c3 n ON n.arrival = o.arrival) s
WHERE COLLATE(t."NOTE", '') = COLLATE(s.original, '');
DELETE FROM "SHOP"."_TM_REJECTS" WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND (REPLACE(reason, '; it is in the key, so the row is left out', '') <> reason OR column_name = 'total' OR REPLACE(row_key, '"total":', '') <> row_key OR column_name = 'note' OR REPLACE(row_key, '"note":', '') <> row_key);
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 6, "CHECKPOINT" = '{"it''s": 6}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 1 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."ORDERS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "SHOP"."ORDERS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('orders', '') AND "EPOCH" = 1 AND "SEQUENCE" = 5;
COMMIT;
DROP TABLE "SHOP"._tm_originals_c3;
DROP STAGE "SHOP"._tm_substitutes_c3_files;
DROP TABLE "SHOP"._tm_substitutes_c3;

-- A table without a key
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('events', '');
DESCRIBE TABLE "SHOP"."EVENTS";
DESCRIBE TABLE "SHOP"."EVENTS";
CREATE TABLE "SHOP"."EVENTS" (
  "AT" TIMESTAMP_LTZ(6),
  "WHAT" VARCHAR(134217728),
  "_TM_INGESTED_AT" TIMESTAMP_LTZ(6),
  "_TM_LOADED_AT" TIMESTAMP_LTZ(6),
  _tm_deleted BOOLEAN NOT NULL DEFAULT FALSE COMMENT 'tidemark 862417b9e7c3720b c1f96b26',
  "_TM_ROW_ID" NUMBER(38,0)
);
BEGIN TRANSACTION;
INSERT INTO "SHOP"."_TM_CHECKPOINTS" ("EPOCH", "SEQUENCE", "CHECKPOINT", saved_at, table_name, "FORMAT", intact)
SELECT 1, 0, '{}', '<now>'::TIMESTAMP_LTZ(6), 'events', 1, TRUE
FROM (SELECT count(*) AS n FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('events', '')) others WHERE n = 0;
COMMIT;
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('events', '');
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 TIMESTAMP_LTZ(6), c1 VARCHAR(134217728), arrival NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::TIMESTAMP_LTZ(6), $1:c1::VARCHAR(134217728), $1:arrival::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DESCRIBE TABLE "SHOP"."EVENTS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('events', '');
BEGIN TRANSACTION;
INSERT INTO "SHOP"."EVENTS" ("AT", "WHAT", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, '<now>'::TIMESTAMP_LTZ(6), '<now>'::TIMESTAMP_LTZ(6), FALSE, s.arrival + <now> FROM "SHOP"._tm_staged_rows s;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 1, "CHECKPOINT" = '{"it''s": 1}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 1 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."EVENTS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "SHOP"."EVENTS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('events', '') AND "EPOCH" = 1 AND "SEQUENCE" = 0;
COMMIT;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;
CREATE TEMPORARY TABLE "SHOP"._tm_staged_rows (c0 TIMESTAMP_LTZ(6), c1 VARCHAR(134217728), arrival NUMBER(38,0), priority NUMBER(38,0));
CREATE TEMPORARY STAGE "SHOP"._tm_staged_rows_files;
PUT 'file://<spool>/<file>.parquet' '@"SHOP"._tm_staged_rows_files' AUTO_COMPRESS = FALSE SOURCE_COMPRESSION = NONE OVERWRITE = TRUE;
COPY INTO "SHOP"._tm_staged_rows FROM (SELECT $1:c0::TIMESTAMP_LTZ(6), $1:c1::VARCHAR(134217728), $1:arrival::NUMBER(38,0), $1:priority::NUMBER(38,0) FROM '@"SHOP"._tm_staged_rows_files')
FILES = ('<file>.parquet')
FILE_FORMAT = (TYPE = PARQUET USE_VECTORIZED_SCANNER = TRUE) ON_ERROR = ABORT_STATEMENT PURGE = TRUE;
DESCRIBE TABLE "SHOP"."EVENTS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('events', '');
SELECT count(*) FROM (SELECT 1 FROM "SHOP"."EVENTS" WHERE _tm_loaded_at >= '<now>'::TIMESTAMP_LTZ(6) LIMIT 1);
CREATE TEMPORARY TABLE "SHOP"._tm_worksheet_1 (arrival NUMBER(38,0), stored NUMBER(38,0));
BEGIN TRANSACTION;
UPDATE "SHOP"."EVENTS" AS t SET _tm_row_id = RANDOM()
WHERE t._tm_row_id IS NULL OR t._tm_row_id IN (SELECT t._tm_row_id FROM "SHOP"."EVENTS" t WHERE (t."AT" >= '2026-01-31 00:00:00.000000+00:00'::TIMESTAMP_LTZ(6)) GROUP BY t._tm_row_id HAVING count(*) > 1);
INSERT INTO "SHOP"._tm_worksheet_1
SELECT s.arrival, t.stored FROM (SELECT arrival, fp, row_number() OVER (PARTITION BY fp ORDER BY arrival) AS n
  FROM (SELECT s.arrival, SHA2_BINARY(CONCAT_WS('|', COALESCE(RTRIM(RTRIM(TO_VARCHAR(s.c0, 'YYYY-MM-DD HH24:MI:SS.FF6'), '0'), '.') || '+00', 'null'), COALESCE(SHA2(COLLATE(s.c1, '')), 'null'))) AS fp FROM "SHOP"._tm_staged_rows s WHERE 1 = 1) s) s
FULL JOIN (SELECT stored, spare, fp, row_number() OVER (PARTITION BY fp ORDER BY loaded) AS n
  FROM (SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t."AT" >= '2026-01-31 00:00:00.000000+00:00'::TIMESTAMP_LTZ(6)) AND 1 = 1 THEN 1 ELSE 0 END AS spare, t._tm_loaded_at AS loaded, SHA2_BINARY(CONCAT_WS('|', COALESCE(RTRIM(RTRIM(TO_VARCHAR(t."AT", 'YYYY-MM-DD HH24:MI:SS.FF6'), '0'), '.') || '+00', 'null'), COALESCE(SHA2(COLLATE(t."WHAT", '')), 'null'))) AS fp
    FROM "SHOP"."EVENTS" t WHERE t._tm_deleted = FALSE AND ((t."AT" >= '2026-01-31 00:00:00.000000+00:00'::TIMESTAMP_LTZ(6)) OR 1 = 0)) t) t
ON s.fp = t.fp AND s.n = t.n
WHERE t.stored IS NULL OR (s.arrival IS NULL AND t.spare = 1);
UPDATE "SHOP"."EVENTS" AS t SET _tm_deleted = TRUE, _tm_loaded_at = '<now>'::TIMESTAMP_LTZ(6)
WHERE t._tm_deleted = FALSE AND t._tm_row_id IN (SELECT stored FROM "SHOP"._tm_worksheet_1);
INSERT INTO "SHOP"."EVENTS" ("AT", "WHAT", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, '<now>'::TIMESTAMP_LTZ(6), '<now>'::TIMESTAMP_LTZ(6), FALSE, s.arrival + <now> FROM "SHOP"._tm_staged_rows s JOIN "SHOP"._tm_worksheet_1 c ON c.arrival = s.arrival;
UPDATE "SHOP"."_TM_CHECKPOINTS" SET "EPOCH" = 1, "SEQUENCE" = 2, "CHECKPOINT" = '{"it''s": 2}', saved_at = '<now>'::TIMESTAMP_LTZ(6), newest_row_at = CASE WHEN 2 > 0 THEN '<now>'::TIMESTAMP_LTZ(6) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "SHOP"."EVENTS" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "SHOP"."EVENTS") ELSE rows_at_most END, loaded_at = '<now>'::TIMESTAMP_LTZ(6), intact = TRUE
WHERE COLLATE(table_name, '') = COLLATE('events', '') AND "EPOCH" = 1 AND "SEQUENCE" = 1;
COMMIT;
DROP TABLE "SHOP"._tm_worksheet_1;
DROP STAGE "SHOP"._tm_staged_rows_files;
DROP TABLE "SHOP"._tm_staged_rows;

-- Read a checkpoint
DESCRIBE TABLE "SHOP"."EVENTS";
SELECT "FORMAT", "EPOCH", "SEQUENCE", DATE_PART(EPOCH_MICROSECOND, loaded_at), DATE_PART(EPOCH_MICROSECOND, newest_row_at), rows_at_most, intact, "CHECKPOINT", "PENDING"
FROM "SHOP"."_TM_CHECKPOINTS" WHERE COLLATE(table_name, '') = COLLATE('events', '');
SELECT count(*) FROM (SELECT 1 FROM "SHOP"."EVENTS" WHERE _tm_loaded_at >= '<now>'::TIMESTAMP_LTZ(6) LIMIT 1);

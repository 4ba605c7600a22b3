-- Create a table
SET application_name = 'tidemark';
SET timezone TO 'UTC';
SET extra_float_digits TO 2;
SELECT database_isolation_level FROM svv_redshift_databases WHERE database_name = current_database();
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_checkpoints'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_checkpoints'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT 1 FROM pg_namespace WHERE nspname = 'shop';
CREATE SCHEMA "shop";
CREATE TABLE IF NOT EXISTS "shop"."_tm_checkpoints" ("table_name" VARCHAR(65535), "format" INTEGER, "epoch" BIGINT, "sequence" BIGINT, "checkpoint" VARCHAR(65535), "checkpoint_2" VARCHAR(65535), "checkpoint_3" VARCHAR(65535), "checkpoint_4" VARCHAR(65535), "checkpoint_5" VARCHAR(65535), "checkpoint_6" VARCHAR(65535), "checkpoint_7" VARCHAR(65535), "checkpoint_8" VARCHAR(65535), "checkpoint_9" VARCHAR(65535), "checkpoint_10" VARCHAR(65535), "checkpoint_11" VARCHAR(65535), "checkpoint_12" VARCHAR(65535), "checkpoint_13" VARCHAR(65535), "checkpoint_14" VARCHAR(65535), "checkpoint_15" VARCHAR(65535), "checkpoint_16" VARCHAR(65535), "saved_at" TIMESTAMPTZ, "loaded_at" TIMESTAMPTZ, "newest_row_at" TIMESTAMPTZ, "rows_at_most" BIGINT, "intact" BOOLEAN, "pending" VARCHAR(65535), "pending_2" VARCHAR(65535), "pending_3" VARCHAR(65535), "pending_4" VARCHAR(65535), "pending_5" VARCHAR(65535), "pending_6" VARCHAR(65535), "pending_7" VARCHAR(65535), "pending_8" VARCHAR(65535), "pending_9" VARCHAR(65535), "pending_10" VARCHAR(65535), "pending_11" VARCHAR(65535), "pending_12" VARCHAR(65535), "pending_13" VARCHAR(65535), "pending_14" VARCHAR(65535), "pending_15" VARCHAR(65535), "pending_16" VARCHAR(65535));
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_rejects'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
CREATE TABLE IF NOT EXISTS "shop"."_tm_rejects" ("table_name" VARCHAR(65535), "row_key" VARCHAR(65535), "column_name" VARCHAR(65535), "reason" VARCHAR(65535), "original" VARCHAR(65535), "original_bytes" VARBYTE(1024000), "part" INTEGER, "id" VARCHAR(65535), "rejected_at" TIMESTAMPTZ, "format" INTEGER);
BEGIN TRANSACTION;
CREATE TABLE "shop"."orders" (
  "id" BIGINT,
  "total" DECIMAL(12,2),
  "due" DATE,
  "_tm_ingested_at" TIMESTAMPTZ,
  "_tm_loaded_at" TIMESTAMPTZ,
  _tm_deleted BOOLEAN NOT NULL DEFAULT ('tidemark 1c168adb00d208e4 309531a9' = ''),
  "_tm_row_id" BIGINT
) DISTSTYLE EVEN SORTKEY (_tm_loaded_at);
INSERT INTO "shop"."_tm_checkpoints" ("epoch", "sequence", "checkpoint", saved_at, table_name, "format", intact)
SELECT 1, 0, '{}', CAST('<now>' AS TIMESTAMPTZ), 'orders', 1, TRUE
FROM (SELECT count(*) AS n FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535))) others WHERE n = 0;
COMMIT;

-- A range of the first load
CREATE TEMPORARY TABLE _tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 DATE, arrival BIGINT);
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535));
BEGIN TRANSACTION;
INSERT INTO "shop"."orders" ("id", "total", "due", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, s.arrival + <now> FROM _tm_staged_rows s;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 1, "checkpoint" = '{"it''s": 1}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."orders" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."orders") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 0;
COMMIT;
DROP TABLE _tm_staged_rows;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT k.conname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
JOIN pg_constraint k ON k.conrelid = c.oid;
ALTER TABLE "shop"."orders" ADD CONSTRAINT _tm_key_93a8ad87f4ec775c_b892b533 UNIQUE ("id");

-- A poll that reads a key twice, and a value that does not fit
CREATE TEMPORARY TABLE _tm_staged_rejects (row_key VARCHAR(65535), column_name VARCHAR(65535), reason VARCHAR(65535), original VARCHAR(65535), original_bytes VARBYTE(1024000), part INTEGER, id VARCHAR(65535));
CREATE TEMPORARY TABLE _tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 DATE, arrival BIGINT, priority BIGINT);
COPY _tm_staged_rejects FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
DELETE FROM _tm_staged_rows WHERE arrival IN (
  SELECT arrival FROM (
    SELECT arrival,
      row_number() OVER (PARTITION BY s.c0 ORDER BY priority DESC, arrival DESC) AS n
    FROM _tm_staged_rows s) ranked
  WHERE n > 1);
ANALYZE _tm_staged_rows (c0, arrival);
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_checkpoints'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_rejects'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."orders" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;
BEGIN TRANSACTION;
UPDATE "shop"."orders" AS t SET _tm_row_id = CAST(RANDOM() * 2147483647 AS BIGINT) * -4294967296 - CAST(RANDOM() * 4294967295 AS BIGINT)
WHERE t._tm_row_id IS NULL;
CREATE TEMPORARY TABLE _tm_worksheet_1 AS SELECT s.arrival, t._tm_row_id AS stored FROM _tm_staged_rows s LEFT JOIN "shop"."orders" t ON t."id" = s.c0 WHERE (t._tm_deleted IS NULL OR t._tm_deleted = TRUE OR (CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."due" = s.c2 OR (t."due" IS NULL AND s.c2 IS NULL) THEN 0 ELSE 1 END = 1));
ANALYZE _tm_worksheet_1 (arrival, stored);
DELETE FROM "shop"."orders" WHERE "shop"."orders"._tm_row_id IN (SELECT stored FROM _tm_worksheet_1);
INSERT INTO "shop"."orders" ("id", "total", "due", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, s.arrival + <now> FROM _tm_staged_rows s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
INSERT INTO "shop"."_tm_rejects" ("table_name", "row_key", "column_name", "reason", "original", "original_bytes", "part", "id", "rejected_at", "format")
SELECT 'orders', row_key, column_name, reason, original, original_bytes, part, id, CAST('<now>' AS TIMESTAMPTZ), 1
FROM (SELECT s.*, row_number() OVER (PARTITION BY id ORDER BY part) AS n FROM _tm_staged_rejects s) s
WHERE n = 1 AND NOT EXISTS (SELECT 1 FROM "shop"."_tm_rejects" r WHERE r.id = s.id) AND part = 1;
DROP TABLE _tm_worksheet_1;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 2, "checkpoint" = '{"it''s": 2}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."orders" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."orders") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 1;
COMMIT;
DROP TABLE _tm_staged_rejects;
DROP TABLE _tm_staged_rows;

-- Reconcile a range, with hard deletes
CREATE TEMPORARY TABLE _tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 DATE, arrival BIGINT, priority BIGINT);
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
ANALYZE _tm_staged_rows (c0, arrival);
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."orders" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;
BEGIN TRANSACTION;
UPDATE "shop"."orders" AS t SET _tm_row_id = CAST(RANDOM() * 2147483647 AS BIGINT) * -4294967296 - CAST(RANDOM() * 4294967295 AS BIGINT)
WHERE t._tm_row_id IS NULL;
DELETE FROM "shop"."orders" WHERE "shop"."orders"._tm_deleted = FALSE AND ("shop"."orders"."id" >= 1 AND "shop"."orders"."id" < 3) AND NOT EXISTS (SELECT 1 FROM _tm_staged_rows s WHERE "shop"."orders"."id" = s.c0);
DELETE FROM "shop"."orders" WHERE "shop"."orders"._tm_deleted = TRUE AND ("shop"."orders"."id" >= 1 AND "shop"."orders"."id" < 3) AND NOT EXISTS (SELECT 1 FROM _tm_staged_rows s WHERE "shop"."orders"."id" = s.c0);
CREATE TEMPORARY TABLE _tm_worksheet_1 AS SELECT s.arrival, t._tm_row_id AS stored FROM _tm_staged_rows s LEFT JOIN "shop"."orders" t ON t."id" = s.c0 WHERE (t._tm_deleted IS NULL OR t._tm_deleted = TRUE OR (CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."due" = s.c2 OR (t."due" IS NULL AND s.c2 IS NULL) THEN 0 ELSE 1 END = 1));
ANALYZE _tm_worksheet_1 (arrival, stored);
DELETE FROM "shop"."orders" WHERE "shop"."orders"._tm_row_id IN (SELECT stored FROM _tm_worksheet_1);
INSERT INTO "shop"."orders" ("id", "total", "due", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, s.arrival + <now> FROM _tm_staged_rows s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
DROP TABLE _tm_worksheet_1;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 3, "checkpoint" = '{"it''s": 3}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 0 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 1 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."orders" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 0 > 0 THEN NULL WHEN 1 > 0 THEN (SELECT count(*) FROM "shop"."orders") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 2;
COMMIT;
DROP TABLE _tm_staged_rows;

-- Verify
CREATE TEMPORARY TABLE _tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 DATE, arrival BIGINT, priority BIGINT);
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
ANALYZE _tm_staged_rows (c0, arrival);
SELECT w.kind, w.total, w.staged, CASE WHEN w.kind = 'EXTRA' THEN CAST(t."id" AS VARCHAR(64)) ELSE CAST(s.c0 AS VARCHAR(64)) END, CASE WHEN (CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END, CASE WHEN (CASE WHEN t."due" = s.c2 OR (t."due" IS NULL AND s.c2 IS NULL) THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END
FROM (SELECT * FROM (
  SELECT arrival, stored, kind, count(*) OVER (PARTITION BY kind) AS total,
    count(arrival) OVER (PARTITION BY kind) AS staged,
    row_number() OVER (PARTITION BY kind ORDER BY arrival, stored) AS n
  FROM (SELECT arrival, stored,
  CASE WHEN absent = 1 THEN 'MISSING' WHEN n > 1 THEN 'EXTRA' ELSE 'DIFFERENT' END AS kind
FROM (
  SELECT s.arrival, COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN t._tm_deleted IS NULL THEN 1 ELSE 0 END AS absent, CASE WHEN t._tm_deleted = FALSE THEN 1 ELSE 0 END AS live, CASE WHEN (CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."due" = s.c2 OR (t."due" IS NULL AND s.c2 IS NULL) THEN 0 ELSE 1 END = 1) AND NOT (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > CAST('<now>' AS TIMESTAMPTZ) AND t._tm_loaded_at < CAST('<now>' AS TIMESTAMPTZ)) THEN 1 ELSE 0 END AS wrong,
    row_number() OVER (PARTITION BY s.arrival ORDER BY t._tm_deleted, CASE WHEN t._tm_loaded_at IS NULL THEN 1 ELSE 0 END, t._tm_loaded_at DESC, t._tm_ingested_at DESC, t._tm_row_id DESC) AS n
  FROM _tm_staged_rows s LEFT JOIN "shop"."orders" t ON t."id" = s.c0 AND (t._tm_deleted = FALSE OR (t._tm_deleted = TRUE AND (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > CAST('<now>' AS TIMESTAMPTZ) AND t._tm_loaded_at < CAST('<now>' AS TIMESTAMPTZ))))) pairs
WHERE absent = 1 OR (n = 1 AND wrong = 1) OR (n > 1 AND live = 1)
UNION ALL SELECT NULL, stored, 'EXTRA' FROM (
  SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > CAST('<now>' AS TIMESTAMPTZ) AND t._tm_loaded_at < CAST('<now>' AS TIMESTAMPTZ)) THEN 1 ELSE 0 END AS newer, 1 AS n FROM "shop"."orders" t WHERE t._tm_deleted = FALSE AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM _tm_staged_rows s WHERE t."id" = s.c0)) unstaged
WHERE n = 1 AND newer = 0) faults) ranked
WHERE n <= 10 LIMIT 30) w
LEFT JOIN _tm_staged_rows s ON s.arrival = w.arrival
LEFT JOIN "shop"."orders" t ON COALESCE(t._tm_row_id, 0) = w.stored
ORDER BY w.n;
DROP TABLE _tm_staged_rows;

-- Widen a column, turn one into text, add one, and start history
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535));
SELECT k.conname FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
JOIN pg_constraint k ON k.conrelid = c.oid;
BEGIN TRANSACTION;
ALTER TABLE "shop"."orders" DROP CONSTRAINT "_tm_key_93a8ad87f4ec775c_b892b533";
ALTER TABLE "shop"."orders" ADD COLUMN "note" VARCHAR(65535);
ALTER TABLE "shop"."orders" ADD COLUMN "_tm_valid_from" TIMESTAMPTZ;
ALTER TABLE "shop"."orders" ADD COLUMN "_tm_valid_to" TIMESTAMPTZ;
ALTER TABLE "shop"."orders" ADD COLUMN "_tm_active" BOOLEAN;
ALTER TABLE "shop"."orders" ADD COLUMN "_tm_new_d827ec0ad54c27fd" DECIMAL(20,2);
ALTER TABLE "shop"."orders" ADD COLUMN "_tm_new_78332dc43b0bc3cc" VARCHAR(65535);
UPDATE "shop"."orders" SET "_tm_new_d827ec0ad54c27fd" = CAST("total" AS DECIMAL(20,2)), "_tm_new_78332dc43b0bc3cc" = CAST("due" AS VARCHAR(64)) WHERE 1 = 1;
UPDATE "shop"."orders" SET _tm_active = CASE WHEN _tm_deleted = TRUE THEN FALSE ELSE TRUE END,
  _tm_valid_from = CASE WHEN _tm_deleted = TRUE AND _tm_ingested_at < _tm_loaded_at
    THEN _tm_ingested_at ELSE _tm_loaded_at END,
  _tm_valid_to = CASE WHEN _tm_deleted = TRUE THEN _tm_loaded_at END
WHERE 1 = 1;
ALTER TABLE "shop"."orders" RENAME COLUMN "total" TO "_tm_old_d827ec0ad54c27fd";
ALTER TABLE "shop"."orders" RENAME COLUMN "_tm_new_d827ec0ad54c27fd" TO "total";
ALTER TABLE "shop"."orders" DROP COLUMN "_tm_old_d827ec0ad54c27fd";
ALTER TABLE "shop"."orders" RENAME COLUMN "due" TO "_tm_old_78332dc43b0bc3cc";
ALTER TABLE "shop"."orders" RENAME COLUMN "_tm_new_78332dc43b0bc3cc" TO "due";
ALTER TABLE "shop"."orders" DROP COLUMN "_tm_old_78332dc43b0bc3cc";
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 4, "checkpoint" = '{"it''s": 4}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ)
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 3;
COMMIT;

-- Fill the new column, under history with soft deletes
CREATE TEMPORARY TABLE _tm_staged_rows (c0 BIGINT, c1 DECIMAL(20,2), c2 VARCHAR(65535), c3 VARCHAR(65535), arrival BIGINT, priority BIGINT);
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
ANALYZE _tm_staged_rows (c0, arrival);
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."orders" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;
SELECT count(*) FROM "shop"."orders";
BEGIN TRANSACTION;
UPDATE "shop"."orders" AS t SET _tm_row_id = CAST(RANDOM() * 2147483647 AS BIGINT) * -4294967296 - CAST(RANDOM() * 4294967295 AS BIGINT)
WHERE t._tm_row_id IS NULL OR t._tm_row_id IN (SELECT t._tm_row_id FROM "shop"."orders" t WHERE 1 = 1 GROUP BY t._tm_row_id HAVING count(*) > 1);
UPDATE "shop"."orders" AS t SET _tm_deleted = TRUE, _tm_loaded_at = CAST('<now>' AS TIMESTAMPTZ), _tm_active = FALSE, _tm_valid_to = CAST('<now>' AS TIMESTAMPTZ)
WHERE t._tm_active = TRUE AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM _tm_staged_rows s WHERE t."id" = s.c0);
UPDATE "shop"."orders" AS t SET "note" = s.c3
FROM (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM _tm_staged_rows s LEFT JOIN "shop"."orders" t ON t."id" = s.c0 AND t._tm_active = TRUE WHERE (t._tm_active = TRUE AND (CASE WHEN CAST(t."note" AS VARBYTE(65535)) = CAST(s.c3 AS VARBYTE(65535)) OR (CAST(t."note" AS VARBYTE(65535)) IS NULL AND CAST(s.c3 AS VARBYTE(65535)) IS NULL) THEN 0 ELSE 1 END = 1) AND (CASE WHEN t."id" = s.c0 OR (t."id" IS NULL AND s.c0 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(t."due" AS VARBYTE(65535)) = CAST(s.c2 AS VARBYTE(65535)) OR (CAST(t."due" AS VARBYTE(65535)) IS NULL AND CAST(s.c2 AS VARBYTE(65535)) IS NULL) THEN 0 ELSE 1 END = 1))) p JOIN _tm_staged_rows s ON s.arrival = p.arrival) s
WHERE t._tm_row_id = s.stored;
UPDATE "shop"."orders" AS t SET "note" = s.c3, _tm_loaded_at = CAST('<now>' AS TIMESTAMPTZ)
FROM (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM _tm_staged_rows s LEFT JOIN "shop"."orders" t ON t."id" = s.c0 AND t._tm_active = TRUE WHERE (t._tm_active = TRUE AND (CASE WHEN CAST(t."note" AS VARBYTE(65535)) = CAST(s.c3 AS VARBYTE(65535)) OR (CAST(t."note" AS VARBYTE(65535)) IS NULL AND CAST(s.c3 AS VARBYTE(65535)) IS NULL) THEN 0 ELSE 1 END = 1) AND NOT (CASE WHEN t."id" = s.c0 OR (t."id" IS NULL AND s.c0 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(t."due" AS VARBYTE(65535)) = CAST(s.c2 AS VARBYTE(65535)) OR (CAST(t."due" AS VARBYTE(65535)) IS NULL AND CAST(s.c2 AS VARBYTE(65535)) IS NULL) THEN 0 ELSE 1 END = 1))) p JOIN _tm_staged_rows s ON s.arrival = p.arrival) s
WHERE t._tm_row_id = s.stored;
CREATE TEMPORARY TABLE _tm_worksheet_1 AS SELECT s.arrival, t._tm_row_id AS stored FROM _tm_staged_rows s LEFT JOIN "shop"."orders" t ON t."id" = s.c0 AND t._tm_active = TRUE WHERE (t._tm_deleted IS NULL OR t._tm_deleted = TRUE OR (CASE WHEN t."total" = s.c1 OR (t."total" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(t."due" AS VARBYTE(65535)) = CAST(s.c2 AS VARBYTE(65535)) OR (CAST(t."due" AS VARBYTE(65535)) IS NULL AND CAST(s.c2 AS VARBYTE(65535)) IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(t."note" AS VARBYTE(65535)) = CAST(s.c3 AS VARBYTE(65535)) OR (CAST(t."note" AS VARBYTE(65535)) IS NULL AND CAST(s.c3 AS VARBYTE(65535)) IS NULL) THEN 0 ELSE 1 END = 1));
ANALYZE _tm_worksheet_1 (arrival, stored);
UPDATE "shop"."orders" AS t SET _tm_active = FALSE, _tm_valid_to = CAST('<now>' AS TIMESTAMPTZ)
WHERE t._tm_active = TRUE AND t._tm_row_id IN (SELECT stored FROM _tm_worksheet_1);
INSERT INTO "shop"."orders" ("id", "total", "due", "note", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_valid_from, _tm_active, _tm_row_id)
SELECT s.c0, s.c1, s.c2, s.c3, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, CAST('<now>' AS TIMESTAMPTZ), TRUE, s.arrival + <now> FROM _tm_staged_rows s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
DROP TABLE _tm_worksheet_1;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 5, "checkpoint" = '{"it''s": 5}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."orders" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."orders") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 4;
COMMIT;
DROP TABLE _tm_staged_rows;

-- Empty one column, and hash another
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_checkpoints'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = '_tm_rejects'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
CREATE TEMPORARY TABLE _tm_originals_c3 (arrival BIGINT, original VARCHAR(65535));
INSERT INTO _tm_originals_c3 (arrival, original)
SELECT row_number() OVER (ORDER BY n), original FROM (
  SELECT t."note" AS original, row_number() OVER (PARTITION BY CAST(t."note" AS VARBYTE(65535)) ORDER BY t._tm_loaded_at) AS n
  FROM "shop"."orders" t WHERE t."note" IS NOT NULL) ranked
WHERE n = 1;
ANALYZE _tm_originals_c3;
CREATE TEMPORARY TABLE _tm_substitutes_c3 (arrival BIGINT, substitute VARCHAR(65535));
SELECT arrival, original FROM _tm_originals_c3 WHERE arrival >= 1 AND arrival < 101;
COPY _tm_substitutes_c3 FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
ANALYZE _tm_substitutes_c3 (arrival);
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'orders'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."orders" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;
BEGIN TRANSACTION;
UPDATE "shop"."orders" AS t SET _tm_loaded_at = CAST('<now>' AS TIMESTAMPTZ)
WHERE t._tm_active = TRUE AND (t."total" IS NOT NULL OR t."note" IS NOT NULL);
UPDATE "shop"."orders" AS t SET "total" = NULL
WHERE (t."total" IS NOT NULL);
UPDATE "shop"."orders" AS t SET "note" = s.substitute
FROM (SELECT o.original, n.substitute FROM _tm_originals_c3 o JOIN _tm_substitutes_c3 n ON n.arrival = o.arrival) s
WHERE CAST(t."note" AS VARBYTE(65535)) = CAST(s.original AS VARBYTE(65535));
DELETE FROM "shop"."_tm_rejects" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND (REPLACE(reason, '; it is in the key, so the row is left out', '') <> reason OR column_name = 'total' OR REPLACE(row_key, '"total":', '') <> row_key OR column_name = 'note' OR REPLACE(row_key, '"note":', '') <> row_key);
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 6, "checkpoint" = '{"it''s": 6}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 1 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."orders" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."orders") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('orders' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 5;
COMMIT;
DROP TABLE _tm_originals_c3;
DROP TABLE _tm_substitutes_c3;

-- A table without a key
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535));
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'events'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
BEGIN TRANSACTION;
CREATE TABLE "shop"."events" (
  "at" TIMESTAMPTZ,
  "what" VARCHAR(65535),
  "_tm_ingested_at" TIMESTAMPTZ,
  "_tm_loaded_at" TIMESTAMPTZ,
  _tm_deleted BOOLEAN NOT NULL DEFAULT ('tidemark 862417b9e7c3720b c1f96b26' = ''),
  "_tm_row_id" BIGINT
) DISTSTYLE EVEN SORTKEY (_tm_loaded_at);
INSERT INTO "shop"."_tm_checkpoints" ("epoch", "sequence", "checkpoint", saved_at, table_name, "format", intact)
SELECT 1, 0, '{}', CAST('<now>' AS TIMESTAMPTZ), 'events', 1, TRUE
FROM (SELECT count(*) AS n FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535))) others WHERE n = 0;
COMMIT;
CREATE TEMPORARY TABLE _tm_staged_rows (c0 TIMESTAMPTZ, c1 VARCHAR(65535), arrival BIGINT);
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'events'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535));
BEGIN TRANSACTION;
INSERT INTO "shop"."events" ("at", "what", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, s.arrival + <now> FROM _tm_staged_rows s;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 1, "checkpoint" = '{"it''s": 1}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 1 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."events" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."events") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 0;
COMMIT;
DROP TABLE _tm_staged_rows;
CREATE TEMPORARY TABLE _tm_staged_rows (c0 TIMESTAMPTZ, c1 VARCHAR(65535), arrival BIGINT, priority BIGINT);
COPY _tm_staged_rows FROM 's3://bucket/loads/tidemark-staging/<file>.manifest' IAM_ROLE default FORMAT AS PARQUET MANIFEST STATUPDATE OFF;
ANALYZE _tm_staged_rows (arrival);
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'events'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."events" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;
BEGIN TRANSACTION;
UPDATE "shop"."events" AS t SET _tm_row_id = CAST(RANDOM() * 2147483647 AS BIGINT) * -4294967296 - CAST(RANDOM() * 4294967295 AS BIGINT)
WHERE t._tm_row_id IS NULL OR t._tm_row_id IN (SELECT t._tm_row_id FROM "shop"."events" t WHERE (t."at" >= CAST('2026-01-31 00:00:00.000000+00' AS TIMESTAMPTZ)) GROUP BY t._tm_row_id HAVING count(*) > 1);
CREATE TEMPORARY TABLE _tm_worksheet_1 AS SELECT s.arrival, t.stored FROM (SELECT arrival, fp, row_number() OVER (PARTITION BY fp ORDER BY arrival) AS n
  FROM (SELECT s.arrival, SHA2(COALESCE(CAST(s.c0 AS VARCHAR(64)), '-') || ',' || COALESCE(SHA2(s.c1, 256), '-'), 256) AS fp FROM _tm_staged_rows s WHERE 1 = 1) s) s
FULL JOIN (SELECT stored, spare, fp, row_number() OVER (PARTITION BY fp ORDER BY loaded) AS n
  FROM (SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t."at" >= CAST('2026-01-31 00:00:00.000000+00' AS TIMESTAMPTZ)) AND 1 = 1 THEN 1 ELSE 0 END AS spare, t._tm_loaded_at AS loaded, SHA2(COALESCE(CAST(t."at" AS VARCHAR(64)), '-') || ',' || COALESCE(SHA2(t."what", 256), '-'), 256) AS fp
    FROM "shop"."events" t WHERE t._tm_deleted = FALSE AND ((t."at" >= CAST('2026-01-31 00:00:00.000000+00' AS TIMESTAMPTZ)) OR 1 = 0)) t) t
ON s.fp = t.fp AND s.n = t.n
WHERE t.stored IS NULL OR (s.arrival IS NULL AND t.spare = 1);
ANALYZE _tm_worksheet_1 (arrival, stored);
UPDATE "shop"."events" AS t SET _tm_deleted = TRUE, _tm_loaded_at = CAST('<now>' AS TIMESTAMPTZ)
WHERE t._tm_deleted = FALSE AND t._tm_row_id IN (SELECT stored FROM _tm_worksheet_1);
INSERT INTO "shop"."events" ("at", "what", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, s.arrival + <now> FROM _tm_staged_rows s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
DROP TABLE _tm_worksheet_1;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 2, "checkpoint" = '{"it''s": 2}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."events" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."events") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 1;
COMMIT;
DROP TABLE _tm_staged_rows;

-- Read a checkpoint
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'events'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('events' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."events" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;

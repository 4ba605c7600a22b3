-- A poll by INSERT, with a key of text that is NULL in one row
CREATE TEMPORARY TABLE _tm_staged_rows (c0 VARCHAR(65535), c1 DECIMAL(5,2), c2 REAL, c3 VARBYTE(1024000), c4 DATE, c5 TIMESTAMPTZ, c6 TIME, arrival BIGINT, priority BIGINT);
BEGIN TRANSACTION;
INSERT INTO _tm_staged_rows VALUES
('it''s a \\', '1.50', '0.10000000149011612', FROM_HEX('00ff'), '0044-03-15 BC', '2026-01-31 12:00:00.000000+00', '24:00:00', 0, 0),
(NULL, NULL, NULL, NULL, NULL, NULL, NULL, 1, 0);
COMMIT;
DELETE FROM _tm_staged_rows WHERE arrival IN (
  SELECT arrival FROM (
    SELECT arrival,
      row_number() OVER (PARTITION BY CAST(s.c0 AS VARBYTE(65535)) ORDER BY priority DESC, arrival DESC) AS n
    FROM _tm_staged_rows s) ranked
  WHERE n > 1);
ANALYZE _tm_staged_rows (c0, arrival);
SELECT coalesce(pg_get_expr(d.adbin, d.adrelid), '') FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace AND n.nspname = 'shop' AND c.relname = 'notes'
LEFT JOIN pg_attribute a ON a.attrelid = c.oid AND a.attname = '_tm_deleted' AND c.relkind = 'r'
LEFT JOIN pg_attrdef d ON d.adrelid = c.oid AND d.adnum = a.attnum;
SELECT "format", "epoch", "sequence", DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(loaded_at AS TIMESTAMP)), DATEDIFF(microsecond, CAST('1970-01-01' AS TIMESTAMP), CAST(newest_row_at AS TIMESTAMP)), rows_at_most, intact, "checkpoint", "checkpoint_2", "checkpoint_3", "checkpoint_4", "checkpoint_5", "checkpoint_6", "checkpoint_7", "checkpoint_8", "checkpoint_9", "checkpoint_10", "checkpoint_11", "checkpoint_12", "checkpoint_13", "checkpoint_14", "checkpoint_15", "checkpoint_16", "pending", "pending_2", "pending_3", "pending_4", "pending_5", "pending_6", "pending_7", "pending_8", "pending_9", "pending_10", "pending_11", "pending_12", "pending_13", "pending_14", "pending_15", "pending_16"
FROM "shop"."_tm_checkpoints" WHERE CAST(table_name AS VARBYTE(65535)) = CAST('Notes' AS VARBYTE(65535));
SELECT count(*) FROM (SELECT 1 FROM "shop"."notes" WHERE _tm_loaded_at >= CAST('<now>' AS TIMESTAMPTZ) LIMIT 1) found;
BEGIN TRANSACTION;
UPDATE "shop"."notes" AS t SET _tm_row_id = CAST(RANDOM() * 2147483647 AS BIGINT) * -4294967296 - CAST(RANDOM() * 4294967295 AS BIGINT)
WHERE t._tm_row_id IS NULL;
CREATE TEMPORARY TABLE _tm_worksheet_1 AS SELECT s.arrival, t._tm_row_id AS stored FROM _tm_staged_rows s LEFT JOIN "shop"."notes" t ON CAST(COALESCE(t."k", '0') AS VARBYTE(65535)) = CAST(COALESCE(s.c0, '0') AS VARBYTE(65535)) AND CASE WHEN t."k" IS NULL THEN 1 ELSE 0 END = CASE WHEN s.c0 IS NULL THEN 1 ELSE 0 END WHERE (t._tm_deleted IS NULL OR t._tm_deleted = TRUE OR (CASE WHEN t."n" = s.c1 OR (t."n" IS NULL AND s.c1 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(CAST(t."f" AS DOUBLE PRECISION) AS VARCHAR(64)) = CAST(CAST(s.c2 AS DOUBLE PRECISION) AS VARCHAR(64)) OR (CAST(CAST(t."f" AS DOUBLE PRECISION) AS VARCHAR(64)) IS NULL AND CAST(CAST(s.c2 AS DOUBLE PRECISION) AS VARCHAR(64)) IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."b" = s.c3 OR (t."b" IS NULL AND s.c3 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."d" = s.c4 OR (t."d" IS NULL AND s.c4 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."z" = s.c5 OR (t."z" IS NULL AND s.c5 IS NULL) THEN 0 ELSE 1 END = 1 OR CASE WHEN t."t" = s.c6 OR (t."t" IS NULL AND s.c6 IS NULL) THEN 0 ELSE 1 END = 1));
ANALYZE _tm_worksheet_1 (arrival, stored);
DELETE FROM "shop"."notes" WHERE "shop"."notes"._tm_row_id IN (SELECT stored FROM _tm_worksheet_1);
INSERT INTO "shop"."notes" ("k", "n", "f", "b", "d", "z", "t", _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, s.c3, s.c4, s.c5, s.c6, CAST('<now>' AS TIMESTAMPTZ), CAST('<now>' AS TIMESTAMPTZ), FALSE, s.arrival + <now> FROM _tm_staged_rows s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
DROP TABLE _tm_worksheet_1;
UPDATE "shop"."_tm_checkpoints" SET "epoch" = 1, "sequence" = 2, "checkpoint" = '{"it''s": 2}', "checkpoint_2" = NULL, "checkpoint_3" = NULL, "checkpoint_4" = NULL, "checkpoint_5" = NULL, "checkpoint_6" = NULL, "checkpoint_7" = NULL, "checkpoint_8" = NULL, "checkpoint_9" = NULL, "checkpoint_10" = NULL, "checkpoint_11" = NULL, "checkpoint_12" = NULL, "checkpoint_13" = NULL, "checkpoint_14" = NULL, "checkpoint_15" = NULL, "checkpoint_16" = NULL, saved_at = CAST('<now>' AS TIMESTAMPTZ), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS TIMESTAMPTZ) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM "shop"."notes" t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT count(*) FROM "shop"."notes") ELSE rows_at_most END, loaded_at = CAST('<now>' AS TIMESTAMPTZ), intact = TRUE
WHERE CAST(table_name AS VARBYTE(65535)) = CAST('Notes' AS VARBYTE(65535)) AND "epoch" = 1 AND "sequence" = 1;
COMMIT;
DROP TABLE _tm_staged_rows;

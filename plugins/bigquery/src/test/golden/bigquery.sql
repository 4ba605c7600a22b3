-- Create a table
CREATE TABLE IF NOT EXISTS `acme`.`shop`.`_tm_fence_orders` (`table_name` STRING, `format` INT64, `epoch` INT64, `sequence` INT64, `checkpoint` STRING, `saved_at` TIMESTAMP, `loaded_at` TIMESTAMP, `newest_row_at` TIMESTAMP, `rows_at_most` INT64, `intact` BOOL, `pending` STRING);
CREATE TABLE IF NOT EXISTS `acme`.`shop`.`_tm_rejects` (`table_name` STRING, `row_key` STRING, `column_name` STRING, `reason` STRING, `original` STRING, `original_bytes` BYTES, `part` INT64, `id` STRING, `rejected_at` TIMESTAMP, `format` INT64);
CREATE TABLE `acme`.`shop`.`orders` (
  `id` INT64,
  `total` NUMERIC,
  `due` DATE,
  `_tm_ingested_at` TIMESTAMP,
  `_tm_loaded_at` TIMESTAMP,
  _tm_deleted BOOL DEFAULT FALSE NOT NULL,
  `_tm_row_id` INT64
)
CLUSTER BY `id`
OPTIONS (labels = [('tidemark', 'tidemark-1c168adb00d208e4-309531a9')]);
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
INSERT INTO `acme`.`shop`.`_tm_fence_orders` (`epoch`, `sequence`, `checkpoint`, saved_at, table_name, `format`, intact)
SELECT 1, 0, '{}', TIMESTAMP 'NOW', 'orders', 1, TRUE
FROM (SELECT count(*) AS n FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders') others WHERE n = 0;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';

-- A range of the first load
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
INSERT INTO `acme`.`shop`.`orders` (`id`, `total`, `due`, _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, TIMESTAMP 'NOW', TIMESTAMP 'NOW', FALSE, s.arrival + FIRST_ID FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s;
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `epoch` = 1, `sequence` = 1, `checkpoint` = '{"it\'s": 1}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`orders` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`orders`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 0;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';

-- A poll that reads a key twice, and a value that does not fit
/* A load job appends a Parquet file to _tm_staged_rejects_UNIQUE */;
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
DELETE FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` WHERE arrival IN (
  SELECT arrival FROM (
    SELECT arrival,
      row_number() OVER (PARTITION BY s.c0 ORDER BY priority DESC, arrival DESC) AS n
    FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s) ranked
  WHERE n > 1);
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
SELECT CASE WHEN EXISTS (SELECT 1 FROM `acme`.`shop`.`orders` WHERE _tm_loaded_at >= TIMESTAMP 'NOW') THEN 1 ELSE 0 END;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
MERGE INTO `acme`.`shop`.`orders` AS t USING `acme`.`shop`.`_tm_staged_rows_UNIQUE` AS s ON t.`id` = s.c0 AND (t.`id` IN (2, 3))
WHEN MATCHED AND (t._tm_deleted = TRUE OR (t.`total` IS DISTINCT FROM s.c1 OR t.`due` IS DISTINCT FROM s.c2)) THEN UPDATE SET t.`id` = s.c0, t.`total` = s.c1, t.`due` = s.c2, t._tm_ingested_at = TIMESTAMP 'NOW', t._tm_loaded_at = TIMESTAMP 'NOW', t._tm_deleted = FALSE, t._tm_row_id = s.arrival + FIRST_ID
WHEN NOT MATCHED THEN INSERT (`id`, `total`, `due`, _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id) VALUES (s.c0, s.c1, s.c2, TIMESTAMP 'NOW', TIMESTAMP 'NOW', FALSE, s.arrival + FIRST_ID);
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
INSERT INTO `acme`.`shop`.`_tm_rejects` (`table_name`, `row_key`, `column_name`, `reason`, `original`, `original_bytes`, `part`, `id`, `rejected_at`, `format`)
SELECT 'orders', row_key, column_name, reason, original, original_bytes, part, id, TIMESTAMP 'NOW', 1
FROM (SELECT s.*, row_number() OVER (PARTITION BY id ORDER BY part) AS n FROM `acme`.`shop`.`_tm_staged_rejects_UNIQUE` s) s
WHERE n = 1 AND NOT EXISTS (SELECT 1 FROM `acme`.`shop`.`_tm_rejects` r WHERE r.id = s.id) AND part = 1;
SET _tm_rows_rejected = _tm_rows_rejected + @@row_count;
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `epoch` = 1, `sequence` = 2, `checkpoint` = '{"it\'s": 2}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`orders` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`orders`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 1;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;

-- Reconcile a range, with hard deletes
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
SELECT CASE WHEN EXISTS (SELECT 1 FROM `acme`.`shop`.`orders` WHERE _tm_loaded_at >= TIMESTAMP 'NOW') THEN 1 ELSE 0 END;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`orders` AS t SET _tm_row_id = FARM_FINGERPRINT(GENERATE_UUID())
WHERE t._tm_row_id IS NULL AND ((t.`id` IN (1)) OR (t.`id` >= 1 AND t.`id` < 3));
DELETE FROM `acme`.`shop`.`orders` AS t WHERE t._tm_deleted = FALSE AND (t.`id` >= 1 AND t.`id` < 3) AND NOT EXISTS (SELECT 1 FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s WHERE t.`id` = s.c0);
SET (_tm_rows_removed, _tm_rows_deleted) = (_tm_rows_removed + @@row_count, _tm_rows_deleted + @@row_count);
DELETE FROM `acme`.`shop`.`orders` AS t WHERE t._tm_deleted = TRUE AND (t.`id` >= 1 AND t.`id` < 3) AND NOT EXISTS (SELECT 1 FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s WHERE t.`id` = s.c0);
SET _tm_rows_removed = _tm_rows_removed + @@row_count;
MERGE INTO `acme`.`shop`.`orders` AS t USING `acme`.`shop`.`_tm_staged_rows_UNIQUE` AS s ON t.`id` = s.c0 AND (t.`id` IN (1))
WHEN MATCHED AND (t._tm_deleted = TRUE OR (t.`total` IS DISTINCT FROM s.c1 OR t.`due` IS DISTINCT FROM s.c2)) THEN UPDATE SET t.`id` = s.c0, t.`total` = s.c1, t.`due` = s.c2, t._tm_ingested_at = TIMESTAMP 'NOW', t._tm_loaded_at = TIMESTAMP 'NOW', t._tm_deleted = FALSE, t._tm_row_id = s.arrival + FIRST_ID
WHEN NOT MATCHED THEN INSERT (`id`, `total`, `due`, _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id) VALUES (s.c0, s.c1, s.c2, TIMESTAMP 'NOW', TIMESTAMP 'NOW', FALSE, s.arrival + FIRST_ID);
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `epoch` = 1, `sequence` = 3, `checkpoint` = '{"it\'s": 3}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`orders` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`orders`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 2;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;

-- Verify
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
SELECT w.kind, w.total, w.staged, CASE WHEN w.kind = 'EXTRA' THEN CAST(t.`id` AS STRING) ELSE CAST(s.c0 AS STRING) END, CASE WHEN (t.`total` IS DISTINCT FROM s.c1) THEN 1 ELSE 0 END, CASE WHEN (t.`due` IS DISTINCT FROM s.c2) THEN 1 ELSE 0 END
FROM (SELECT * FROM (
  SELECT arrival, stored, kind, count(*) OVER (PARTITION BY kind) AS total,
    count(arrival) OVER (PARTITION BY kind) AS staged,
    row_number() OVER (PARTITION BY kind ORDER BY arrival, stored) AS n
  FROM (SELECT arrival, stored,
  CASE WHEN absent = 1 THEN 'MISSING' WHEN n > 1 THEN 'EXTRA' ELSE 'DIFFERENT' END AS kind
FROM (
  SELECT s.arrival, COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN t._tm_deleted IS NULL THEN 1 ELSE 0 END AS absent, CASE WHEN t._tm_deleted = FALSE THEN 1 ELSE 0 END AS live, CASE WHEN (t.`total` IS DISTINCT FROM s.c1 OR t.`due` IS DISTINCT FROM s.c2) AND NOT (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > TIMESTAMP 'NOW' AND t._tm_loaded_at < TIMESTAMP 'NOW') THEN 1 ELSE 0 END AS wrong,
    row_number() OVER (PARTITION BY s.arrival ORDER BY t._tm_deleted, CASE WHEN t._tm_loaded_at IS NULL THEN 1 ELSE 0 END, t._tm_loaded_at DESC, t._tm_ingested_at DESC, t._tm_row_id DESC) AS n
  FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s LEFT JOIN `acme`.`shop`.`orders` t ON t.`id` = s.c0 AND (t.`id` IN (1)) AND (t._tm_deleted = FALSE OR (t._tm_deleted = TRUE AND (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > TIMESTAMP 'NOW' AND t._tm_loaded_at < TIMESTAMP 'NOW')))) pairs
WHERE absent = 1 OR (n = 1 AND wrong = 1) OR (n > 1 AND live = 1)
UNION ALL SELECT NULL, stored, 'EXTRA' FROM (
  SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > TIMESTAMP 'NOW' AND t._tm_loaded_at < TIMESTAMP 'NOW') THEN 1 ELSE 0 END AS newer, 1 AS n FROM `acme`.`shop`.`orders` t WHERE t._tm_deleted = FALSE AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s WHERE t.`id` = s.c0)) unstaged
WHERE n = 1 AND newer = 0) faults) ranked
WHERE n <= 10 LIMIT 30) w
LEFT JOIN `acme`.`shop`.`_tm_staged_rows_UNIQUE` s ON s.arrival = w.arrival
LEFT JOIN `acme`.`shop`.`orders` t ON COALESCE(t._tm_row_id, 0) = w.stored
ORDER BY w.n;

-- Widen a column, turn one into text, add one, and start history
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `epoch` = 1, `sequence` = 4, `checkpoint` = '{"it\'s": 4}', saved_at = TIMESTAMP 'NOW', `pending` = 'retype;due;date;text\u000aadd;note;text\u000aadd;_tm_valid_from;timestamptz(6)\u000aadd;_tm_valid_to;timestamptz(6)\u000aadd;_tm_active;boolean\u000ahistory'
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 3;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
ALTER TABLE `acme`.`shop`.`orders`
  ADD COLUMN IF NOT EXISTS `note` STRING,
  ADD COLUMN IF NOT EXISTS `_tm_valid_from` TIMESTAMP,
  ADD COLUMN IF NOT EXISTS `_tm_valid_to` TIMESTAMP,
  ADD COLUMN IF NOT EXISTS `_tm_active` BOOL,
  ADD COLUMN IF NOT EXISTS `_tm_new_78332dc43b0bc3cc` STRING;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`orders` AS _tm_row SET `_tm_new_78332dc43b0bc3cc` = CAST(`due` AS STRING) WHERE 1 = 1;
UPDATE `acme`.`shop`.`orders` SET _tm_active = CASE WHEN _tm_deleted = TRUE THEN FALSE ELSE TRUE END,
  _tm_valid_from = CASE WHEN _tm_deleted = TRUE AND _tm_ingested_at < _tm_loaded_at
    THEN _tm_ingested_at ELSE _tm_loaded_at END,
  _tm_valid_to = CASE WHEN _tm_deleted = TRUE THEN _tm_loaded_at END
WHERE 1 = 1;
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `pending` = 'swap;due;date;text'
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 4;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;
ALTER TABLE `acme`.`shop`.`orders` RENAME COLUMN `due` TO `_tm_old_78332dc43b0bc3cc`;
ALTER TABLE `acme`.`shop`.`orders` RENAME COLUMN `_tm_new_78332dc43b0bc3cc` TO `due`;
ALTER TABLE `acme`.`shop`.`orders` DROP COLUMN `_tm_old_78332dc43b0bc3cc`;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `pending` = NULL
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 4;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;

-- Fill the new column, under history with soft deletes
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
SELECT CASE WHEN EXISTS (SELECT 1 FROM `acme`.`shop`.`orders` WHERE _tm_loaded_at >= TIMESTAMP 'NOW') THEN 1 ELSE 0 END;
SELECT count(*) FROM `acme`.`shop`.`orders`;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
CREATE TEMPORARY TABLE _tm_worksheet_1 (arrival INT64, stored INT64);
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`orders` AS t SET _tm_row_id = FARM_FINGERPRINT(GENERATE_UUID())
WHERE t._tm_row_id IS NULL OR t._tm_row_id IN (SELECT t._tm_row_id FROM `acme`.`shop`.`orders` t WHERE 1 = 1 GROUP BY t._tm_row_id HAVING count(*) > 1);
UPDATE `acme`.`shop`.`orders` AS t SET _tm_deleted = TRUE, _tm_loaded_at = TIMESTAMP 'NOW', _tm_active = FALSE, _tm_valid_to = TIMESTAMP 'NOW'
WHERE t._tm_active = TRUE AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s WHERE t.`id` = s.c0);
SET (_tm_rows_stamped, _tm_rows_deleted) = (_tm_rows_stamped + @@row_count, _tm_rows_deleted + @@row_count);
UPDATE `acme`.`shop`.`orders` AS t SET t.`note` = s.c3
FROM (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s LEFT JOIN `acme`.`shop`.`orders` t ON t.`id` = s.c0 AND (t.`id` IN (1)) AND t._tm_active = TRUE WHERE (t._tm_active = TRUE AND (t.`note` IS DISTINCT FROM s.c3) AND (t.`id` IS DISTINCT FROM s.c0 OR t.`total` IS DISTINCT FROM s.c1 OR t.`due` IS DISTINCT FROM s.c2))) p JOIN `acme`.`shop`.`_tm_staged_rows_UNIQUE` s ON s.arrival = p.arrival) s
WHERE t._tm_row_id = s.stored;
UPDATE `acme`.`shop`.`orders` AS t SET t.`note` = s.c3, _tm_loaded_at = TIMESTAMP 'NOW'
FROM (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s LEFT JOIN `acme`.`shop`.`orders` t ON t.`id` = s.c0 AND (t.`id` IN (1)) AND t._tm_active = TRUE WHERE (t._tm_active = TRUE AND (t.`note` IS DISTINCT FROM s.c3) AND NOT (t.`id` IS DISTINCT FROM s.c0 OR t.`total` IS DISTINCT FROM s.c1 OR t.`due` IS DISTINCT FROM s.c2))) p JOIN `acme`.`shop`.`_tm_staged_rows_UNIQUE` s ON s.arrival = p.arrival) s
WHERE t._tm_row_id = s.stored;
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
INSERT INTO _tm_worksheet_1
SELECT s.arrival, t._tm_row_id AS stored FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s LEFT JOIN `acme`.`shop`.`orders` t ON t.`id` = s.c0 AND (t.`id` IN (1)) AND t._tm_active = TRUE WHERE (t._tm_deleted IS NULL OR t._tm_deleted = TRUE OR (t.`total` IS DISTINCT FROM s.c1 OR t.`due` IS DISTINCT FROM s.c2 OR t.`note` IS DISTINCT FROM s.c3));
UPDATE `acme`.`shop`.`orders` AS t SET _tm_active = FALSE, _tm_valid_to = TIMESTAMP 'NOW'
WHERE t._tm_active = TRUE AND t._tm_row_id IN (SELECT stored FROM _tm_worksheet_1) AND (t.`id` IN (1));
INSERT INTO `acme`.`shop`.`orders` (`id`, `total`, `due`, `note`, _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_valid_from, _tm_active, _tm_row_id)
SELECT s.c0, s.c1, s.c2, s.c3, TIMESTAMP 'NOW', TIMESTAMP 'NOW', FALSE, TIMESTAMP 'NOW', TRUE, s.arrival + FIRST_ID FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `epoch` = 1, `sequence` = 5, `checkpoint` = '{"it\'s": 5}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`orders` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`orders`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 4;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
DROP TABLE _tm_worksheet_1;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;

-- Empty one column, and hash another
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
INSERT INTO `acme`.`shop`.`_tm_originals_c3_UNIQUE` (arrival, original)
SELECT row_number() OVER (ORDER BY n), original FROM (
  SELECT t.`note` AS original, row_number() OVER (PARTITION BY t.`note` ORDER BY t._tm_loaded_at) AS n
  FROM `acme`.`shop`.`orders` t WHERE t.`note` IS NOT NULL) ranked
WHERE n = 1;
SELECT arrival, original FROM `acme`.`shop`.`_tm_originals_c3_UNIQUE` WHERE arrival >= 1 AND arrival < 101;
/* A load job appends a Parquet file to _tm_substitutes_c3_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_orders` WHERE table_name = 'orders';
SELECT CASE WHEN EXISTS (SELECT 1 FROM `acme`.`shop`.`orders` WHERE _tm_loaded_at >= TIMESTAMP 'NOW') THEN 1 ELSE 0 END;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`orders` AS t SET _tm_loaded_at = TIMESTAMP 'NOW'
WHERE t._tm_active = TRUE AND (t.`total` IS NOT NULL OR t.`note` IS NOT NULL);
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
UPDATE `acme`.`shop`.`orders` AS t SET t.`total` = NULL
WHERE (t.`total` IS NOT NULL);
UPDATE `acme`.`shop`.`orders` AS t SET t.`note` = s.substitute
FROM (SELECT o.original, n.substitute FROM `acme`.`shop`.`_tm_originals_c3_UNIQUE` o JOIN `acme`.`shop`.`_tm_substitutes_c3_UNIQUE` n ON n.arrival = o.arrival) s
WHERE t.`note` = s.original;
DELETE FROM `acme`.`shop`.`_tm_rejects` WHERE table_name = 'orders' AND (REPLACE(reason, '; it is in the key, so the row is left out', '') <> reason OR column_name = 'total' OR REPLACE(row_key, '"total":', '') <> row_key OR column_name = 'note' OR REPLACE(row_key, '"note":', '') <> row_key);
UPDATE `acme`.`shop`.`_tm_fence_orders` SET `epoch` = 1, `sequence` = 6, `checkpoint` = '{"it\'s": 6}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`orders` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`orders`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'orders' AND `epoch` = 1 AND `sequence` = 5;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;

-- A table without a key
CREATE TABLE IF NOT EXISTS `acme`.`shop`.`_tm_fence_events` (`table_name` STRING, `format` INT64, `epoch` INT64, `sequence` INT64, `checkpoint` STRING, `saved_at` TIMESTAMP, `loaded_at` TIMESTAMP, `newest_row_at` TIMESTAMP, `rows_at_most` INT64, `intact` BOOL, `pending` STRING);
CREATE TABLE `acme`.`shop`.`events` (
  `at` TIMESTAMP,
  `what` STRING,
  `_tm_ingested_at` TIMESTAMP,
  `_tm_loaded_at` TIMESTAMP,
  _tm_deleted BOOL DEFAULT FALSE NOT NULL,
  `_tm_row_id` INT64
)
CLUSTER BY `at`
OPTIONS (labels = [('tidemark', 'tidemark-862417b9e7c3720b-c1f96b26')]);
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
INSERT INTO `acme`.`shop`.`_tm_fence_events` (`epoch`, `sequence`, `checkpoint`, saved_at, table_name, `format`, intact)
SELECT 1, 0, '{}', TIMESTAMP 'NOW', 'events', 1, TRUE
FROM (SELECT count(*) AS n FROM `acme`.`shop`.`_tm_fence_events` WHERE table_name = 'events') others WHERE n = 0;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_events` WHERE table_name = 'events';
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_events` WHERE table_name = 'events';
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
BEGIN TRANSACTION;
INSERT INTO `acme`.`shop`.`events` (`at`, `what`, _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, TIMESTAMP 'NOW', TIMESTAMP 'NOW', FALSE, s.arrival + FIRST_ID FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s;
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
UPDATE `acme`.`shop`.`_tm_fence_events` SET `epoch` = 1, `sequence` = 1, `checkpoint` = '{"it\'s": 1}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`events` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`events`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'events' AND `epoch` = 1 AND `sequence` = 0;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;
/* A load job appends a Parquet file to _tm_staged_rows_UNIQUE */;
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_events` WHERE table_name = 'events';
SELECT CASE WHEN EXISTS (SELECT 1 FROM `acme`.`shop`.`events` WHERE _tm_loaded_at >= TIMESTAMP 'NOW') THEN 1 ELSE 0 END;
DECLARE _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed INT64 DEFAULT 0;
CREATE TEMPORARY TABLE _tm_worksheet_1 (arrival INT64, stored INT64);
BEGIN TRANSACTION;
UPDATE `acme`.`shop`.`events` AS t SET _tm_row_id = FARM_FINGERPRINT(GENERATE_UUID())
WHERE t._tm_row_id IS NULL OR t._tm_row_id IN (SELECT t._tm_row_id FROM `acme`.`shop`.`events` t WHERE (t.`at` >= TIMESTAMP '2026-01-31 00:00:00+00') GROUP BY t._tm_row_id HAVING count(*) > 1);
INSERT INTO _tm_worksheet_1
SELECT s.arrival, t.stored FROM (SELECT arrival, fp, row_number() OVER (PARTITION BY fp ORDER BY arrival) AS n
  FROM (SELECT s.arrival, SHA256(CONCAT(TO_JSON_STRING(s.c0), ',', TO_JSON_STRING(s.c1))) AS fp FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s WHERE 1 = 1) s) s
FULL JOIN (SELECT stored, spare, fp, row_number() OVER (PARTITION BY fp ORDER BY loaded) AS n
  FROM (SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t.`at` >= TIMESTAMP '2026-01-31 00:00:00+00') AND 1 = 1 THEN 1 ELSE 0 END AS spare, t._tm_loaded_at AS loaded, SHA256(CONCAT(TO_JSON_STRING(t.`at`), ',', TO_JSON_STRING(t.`what`))) AS fp
    FROM `acme`.`shop`.`events` t WHERE t._tm_deleted = FALSE AND ((t.`at` >= TIMESTAMP '2026-01-31 00:00:00+00') OR 1 = 0)) t) t
ON s.fp = t.fp AND s.n = t.n
WHERE t.stored IS NULL OR (s.arrival IS NULL AND t.spare = 1);
UPDATE `acme`.`shop`.`events` AS t SET _tm_deleted = TRUE, _tm_loaded_at = TIMESTAMP 'NOW'
WHERE t._tm_deleted = FALSE AND t._tm_row_id IN (SELECT stored FROM _tm_worksheet_1);
SET (_tm_rows_stamped, _tm_rows_deleted) = (_tm_rows_stamped + @@row_count, _tm_rows_deleted + @@row_count);
INSERT INTO `acme`.`shop`.`events` (`at`, `what`, _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, TIMESTAMP 'NOW', TIMESTAMP 'NOW', FALSE, s.arrival + FIRST_ID FROM `acme`.`shop`.`_tm_staged_rows_UNIQUE` s JOIN _tm_worksheet_1 c ON c.arrival = s.arrival;
SET (_tm_rows_loaded, _tm_rows_stamped) = (_tm_rows_loaded + @@row_count, _tm_rows_stamped + @@row_count);
UPDATE `acme`.`shop`.`_tm_fence_events` SET `epoch` = 1, `sequence` = 2, `checkpoint` = '{"it\'s": 2}', saved_at = TIMESTAMP 'NOW', newest_row_at = CASE WHEN _tm_rows_stamped > 0 THEN TIMESTAMP 'NOW' WHEN _tm_rows_removed > 0 THEN (SELECT max(t._tm_loaded_at) FROM `acme`.`shop`.`events` t) ELSE newest_row_at END, rows_at_most = CASE WHEN _tm_rows_stamped > 0 THEN NULL WHEN _tm_rows_removed > 0 THEN (SELECT count(*) FROM `acme`.`shop`.`events`) ELSE rows_at_most END, loaded_at = TIMESTAMP 'NOW', intact = TRUE
WHERE table_name = 'events' AND `epoch` = 1 AND `sequence` = 1;
SET _tm_moved = @@row_count;
IF _tm_moved = 1 THEN COMMIT TRANSACTION; ELSE ROLLBACK TRANSACTION; END IF;
DROP TABLE _tm_worksheet_1;
SELECT _tm_moved, _tm_rows_loaded, _tm_rows_deleted, _tm_rows_rejected, _tm_rows_stamped, _tm_rows_removed;

-- Read a checkpoint
SELECT `format`, `epoch`, `sequence`, UNIX_MICROS(loaded_at), UNIX_MICROS(newest_row_at), rows_at_most, intact, `checkpoint`, `pending`
FROM `acme`.`shop`.`_tm_fence_events` WHERE table_name = 'events';
SELECT CASE WHEN EXISTS (SELECT 1 FROM `acme`.`shop`.`events` WHERE _tm_loaded_at >= TIMESTAMP 'NOW') THEN 1 ELSE 0 END;

-- Create a table
SELECT CAST(SERVERPROPERTY('EngineEdition') AS INT);
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_checkpoints]');
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_checkpoints]');
SELECT name FROM sys.schemas WHERE name = N'shop';
CREATE SCHEMA [shop];
CREATE TABLE [shop].[_tm_checkpoints] ([table_name] NVARCHAR(4000), [format] INT, [epoch] BIGINT, [sequence] BIGINT, [checkpoint] NVARCHAR(MAX), [saved_at] DATETIMEOFFSET(6), [loaded_at] DATETIMEOFFSET(6), [newest_row_at] DATETIMEOFFSET(6), [rows_at_most] BIGINT, [intact] BIT, [pending] NVARCHAR(MAX)) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_rejects]');
CREATE TABLE [shop].[_tm_rejects] ([table_name] NVARCHAR(4000), [row_key] NVARCHAR(MAX), [column_name] NVARCHAR(4000), [reason] NVARCHAR(MAX), [original] NVARCHAR(MAX), [original_bytes] VARBINARY(MAX), [part] INT, [id] NVARCHAR(4000), [rejected_at] DATETIMEOFFSET(6), [format] INT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
CREATE TABLE [shop].[orders] (
  [id] BIGINT,
  [total] DECIMAL(12,2),
  [due] DATE,
  [_tm_ingested_at] DATETIMEOFFSET(6),
  [_tm_loaded_at] DATETIMEOFFSET(6),
  _tm_deleted BIT NOT NULL CONSTRAINT [tidemark 1c168adb00d208e4 309531a9 <unique>] DEFAULT 0,
  [_tm_row_id] BIGINT
) WITH (DISTRIBUTION = ROUND_ROBIN, CLUSTERED COLUMNSTORE INDEX);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
INSERT INTO [shop].[_tm_checkpoints] ([epoch], [sequence], [checkpoint], saved_at, table_name, [format], intact)
SELECT 1, 0, N'{}', CAST('<now>' AS DATETIMEOFFSET(6)), N'orders', 1, 1
FROM (SELECT count(*) AS n FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32))) others WHERE n = 0;
COMMIT;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;

-- A range of the first load
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 INT, arrival BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] DECIMAL(12, 2) , [c2] INT , [arrival] BIGINT ) ;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
INSERT INTO [shop].[orders] ([id], [total], [due], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, s.arrival + <first id> FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival FROM #_tm_staged_rows) s;
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 1, [checkpoint] = N'{"it''s": 1}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[orders] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[orders]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 0;
COMMIT;
DROP TABLE #_tm_staged_rows;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;

-- A poll that reads a key twice, and a value that does not fit
CREATE TABLE #_tm_staged_rejects (row_key NVARCHAR(MAX), column_name NVARCHAR(4000), reason NVARCHAR(MAX), original NVARCHAR(MAX), original_bytes VARBINARY(MAX), part INT, id NVARCHAR(4000)) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rejects] ([row_key] NVARCHAR(MAX) , [column_name] NVARCHAR(4000) , [reason] NVARCHAR(MAX) , [original] NVARCHAR(MAX) , [original_bytes] VARBINARY(MAX) , [part] INT , [id] NVARCHAR(4000) ) ;
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 INT, arrival BIGINT, priority BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] DECIMAL(12, 2) , [c2] INT , [arrival] BIGINT , [priority] BIGINT ) ;
DELETE FROM #_tm_staged_rows WHERE arrival IN (
  SELECT arrival FROM (
    SELECT arrival,
      row_number() OVER (PARTITION BY s.c0 ORDER BY priority DESC, arrival DESC) AS n
    FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s) ranked
  WHERE n > 1);
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_checkpoints]');
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_rejects]');
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT CASE WHEN EXISTS (SELECT 1 FROM [shop].[orders] WHERE _tm_loaded_at >= CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END;
CREATE TABLE #_tm_worksheet_1 (arrival BIGINT, stored BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[orders] SET _tm_row_id = CAST(CAST(NEWID() AS BINARY(8)) AS BIGINT)
WHERE [shop].[orders]._tm_row_id IS NULL;
INSERT INTO #_tm_worksheet_1
SELECT s.arrival, t._tm_row_id AS stored FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s LEFT JOIN [shop].[orders] t ON t.[id] = s.c0 WHERE (t._tm_deleted IS NULL OR t._tm_deleted = 1 OR (CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN t.[due] = s.c2 OR COALESCE(t.[due], s.c2) IS NULL THEN 0 ELSE 1 END = 1));
DELETE FROM [shop].[orders] WHERE [shop].[orders]._tm_row_id IN (SELECT stored FROM #_tm_worksheet_1);
INSERT INTO [shop].[orders] ([id], [total], [due], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, s.arrival + <first id> FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s JOIN #_tm_worksheet_1 c ON c.arrival = s.arrival;
INSERT INTO [shop].[_tm_rejects] ([table_name], [row_key], [column_name], [reason], [original], [original_bytes], [part], [id], [rejected_at], [format])
SELECT N'orders', row_key, column_name, reason, original, original_bytes, part, id, CAST('<now>' AS DATETIMEOFFSET(6)), 1
FROM (SELECT s.*, row_number() OVER (PARTITION BY id ORDER BY part) AS n FROM #_tm_staged_rejects s) s
WHERE n = 1 AND NOT EXISTS (SELECT 1 FROM [shop].[_tm_rejects] r WHERE r.id = s.id) AND part = 1;
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 2, [checkpoint] = N'{"it''s": 2}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[orders] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[orders]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 1;
COMMIT;
DROP TABLE #_tm_worksheet_1;
DROP TABLE #_tm_staged_rejects;
DROP TABLE #_tm_staged_rows;

-- Reconcile a range, with hard deletes
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 INT, arrival BIGINT, priority BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] DECIMAL(12, 2) , [c2] INT , [arrival] BIGINT , [priority] BIGINT ) ;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT CASE WHEN EXISTS (SELECT 1 FROM [shop].[orders] WHERE _tm_loaded_at >= CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END;
CREATE TABLE #_tm_worksheet_1 (arrival BIGINT, stored BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[orders] SET _tm_row_id = CAST(CAST(NEWID() AS BINARY(8)) AS BIGINT)
WHERE [shop].[orders]._tm_row_id IS NULL;
DELETE FROM [shop].[orders] WHERE [shop].[orders]._tm_deleted = 0 AND ([shop].[orders].[id] >= 1 AND [shop].[orders].[id] < 3) AND NOT EXISTS (SELECT 1 FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s WHERE [shop].[orders].[id] = s.c0);
DELETE FROM [shop].[orders] WHERE [shop].[orders]._tm_deleted = 1 AND ([shop].[orders].[id] >= 1 AND [shop].[orders].[id] < 3) AND NOT EXISTS (SELECT 1 FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s WHERE [shop].[orders].[id] = s.c0);
INSERT INTO #_tm_worksheet_1
SELECT s.arrival, t._tm_row_id AS stored FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s LEFT JOIN [shop].[orders] t ON t.[id] = s.c0 WHERE (t._tm_deleted IS NULL OR t._tm_deleted = 1 OR (CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN t.[due] = s.c2 OR COALESCE(t.[due], s.c2) IS NULL THEN 0 ELSE 1 END = 1));
DELETE FROM [shop].[orders] WHERE [shop].[orders]._tm_row_id IN (SELECT stored FROM #_tm_worksheet_1);
INSERT INTO [shop].[orders] ([id], [total], [due], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, s.c2, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, s.arrival + <first id> FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s JOIN #_tm_worksheet_1 c ON c.arrival = s.arrival;
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 3, [checkpoint] = N'{"it''s": 3}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 0 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 1 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[orders] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 0 > 0 THEN NULL WHEN 1 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[orders]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 2;
COMMIT;
DROP TABLE #_tm_worksheet_1;
DROP TABLE #_tm_staged_rows;

-- Verify
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 DECIMAL(12,2), c2 INT, arrival BIGINT, priority BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] DECIMAL(12, 2) , [c2] INT , [arrival] BIGINT , [priority] BIGINT ) ;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT w.kind, w.total, w.staged, CASE WHEN w.kind = 'EXTRA' THEN CAST(t.[id] AS NVARCHAR(MAX)) ELSE CAST(s.c0 AS NVARCHAR(MAX)) END, CASE WHEN (CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END, CASE WHEN (CASE WHEN t.[due] = s.c2 OR COALESCE(t.[due], s.c2) IS NULL THEN 0 ELSE 1 END = 1) THEN 1 ELSE 0 END
FROM (SELECT TOP 30 * FROM (SELECT * FROM (
  SELECT arrival, stored, kind, COUNT_BIG(*) OVER (PARTITION BY kind) AS total,
    COUNT_BIG(arrival) OVER (PARTITION BY kind) AS staged,
    row_number() OVER (PARTITION BY kind ORDER BY arrival, stored) AS n
  FROM (SELECT arrival, stored,
  CASE WHEN absent = 1 THEN 'MISSING' WHEN n > 1 THEN 'EXTRA' ELSE 'DIFFERENT' END AS kind
FROM (
  SELECT s.arrival, COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN t._tm_deleted IS NULL THEN 1 ELSE 0 END AS absent, CASE WHEN t._tm_deleted = 0 THEN 1 ELSE 0 END AS live, CASE WHEN (CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN t.[due] = s.c2 OR COALESCE(t.[due], s.c2) IS NULL THEN 0 ELSE 1 END = 1) AND NOT (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > CAST('<now>' AS DATETIMEOFFSET(6)) AND t._tm_loaded_at < CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END AS wrong,
    row_number() OVER (PARTITION BY s.arrival ORDER BY t._tm_deleted, CASE WHEN t._tm_loaded_at IS NULL THEN 1 ELSE 0 END, t._tm_loaded_at DESC, t._tm_ingested_at DESC, t._tm_row_id DESC) AS n
  FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s LEFT JOIN [shop].[orders] t ON t.[id] = s.c0 AND (t._tm_deleted = 0 OR (t._tm_deleted = 1 AND (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > CAST('<now>' AS DATETIMEOFFSET(6)) AND t._tm_loaded_at < CAST('<now>' AS DATETIMEOFFSET(6)))))) pairs
WHERE absent = 1 OR (n = 1 AND wrong = 1) OR (n > 1 AND live = 1)
UNION ALL SELECT NULL, stored, 'EXTRA' FROM (
  SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t._tm_loaded_at IS NOT NULL AND t._tm_loaded_at > CAST('<now>' AS DATETIMEOFFSET(6)) AND t._tm_loaded_at < CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END AS newer, 1 AS n FROM [shop].[orders] t WHERE t._tm_deleted = 0 AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s WHERE t.[id] = s.c0)) unstaged
WHERE n = 1 AND newer = 0) faults) ranked
WHERE n <= 10) limited) w
LEFT JOIN (SELECT c0, c1, DATEADD(day, CAST(c2 AS INT), CAST('1970-01-01' AS DATE)) AS c2, arrival, priority FROM #_tm_staged_rows) s ON s.arrival = w.arrival
LEFT JOIN [shop].[orders] t ON COALESCE(t._tm_row_id, 0) = w.stored
ORDER BY w.n;
DROP TABLE #_tm_staged_rows;

-- Widen a column, turn one into text, add one, and start history
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT name FROM sys.masked_columns WHERE object_id = OBJECT_ID(N'[shop].[orders]')
UNION ALL SELECT COL_NAME(major_id, minor_id) FROM sys.database_permissions
WHERE class = 1 AND major_id = OBJECT_ID(N'[shop].[orders]') AND minor_id > 0 AND state = 'D';
SELECT name FROM sys.indexes WHERE type = 5 AND object_id = OBJECT_ID(N'[shop].[orders]');
DROP INDEX [ClusteredIndex_orders] ON [shop].[orders];
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 4, [checkpoint] = N'{"it''s": 4}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), [pending] = N'retype;total;decimal(12,2);decimal(20,2)
retype;due;date;text
add;note;text
add;_tm_valid_from;timestamptz(6)
add;_tm_valid_to;timestamptz(6)
add;_tm_active;boolean
history'
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 3;
COMMIT;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT * FROM [shop].[orders] WHERE 1 = 0;
ALTER TABLE [shop].[orders] ADD [note] NVARCHAR(MAX), [_tm_valid_from] DATETIMEOFFSET(6), [_tm_valid_to] DATETIMEOFFSET(6), [_tm_active] BIT, [_tm_new_d827ec0ad54c27fd] DECIMAL(20,2), [_tm_new_78332dc43b0bc3cc] NVARCHAR(MAX);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[orders] SET [_tm_new_d827ec0ad54c27fd] = CAST([total] AS DECIMAL(20,2)), [_tm_new_78332dc43b0bc3cc] = CAST([due] AS NVARCHAR(MAX)) WHERE 1 = 1;
UPDATE [shop].[orders] SET _tm_active = CASE WHEN _tm_deleted = 1 THEN 0 ELSE 1 END,
  _tm_valid_from = CASE WHEN _tm_deleted = 1 AND _tm_ingested_at < _tm_loaded_at
    THEN _tm_ingested_at ELSE _tm_loaded_at END,
  _tm_valid_to = CASE WHEN _tm_deleted = 1 THEN _tm_loaded_at END
WHERE 1 = 1;
UPDATE [shop].[_tm_checkpoints] SET [pending] = N'swap;total;decimal(12,2);decimal(20,2)
swap;due;date;text'
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 4;
COMMIT;
SELECT * FROM [shop].[orders] WHERE 1 = 0;
EXEC sp_rename N'[shop].[orders].[total]', N'_tm_old_d827ec0ad54c27fd', 'COLUMN';
SELECT * FROM [shop].[orders] WHERE 1 = 0;
EXEC sp_rename N'[shop].[orders].[_tm_new_d827ec0ad54c27fd]', N'total', 'COLUMN';
SELECT * FROM [shop].[orders] WHERE 1 = 0;
ALTER TABLE [shop].[orders] DROP COLUMN [_tm_old_d827ec0ad54c27fd];
SELECT * FROM [shop].[orders] WHERE 1 = 0;
SELECT * FROM [shop].[orders] WHERE 1 = 0;
EXEC sp_rename N'[shop].[orders].[due]', N'_tm_old_78332dc43b0bc3cc', 'COLUMN';
SELECT * FROM [shop].[orders] WHERE 1 = 0;
EXEC sp_rename N'[shop].[orders].[_tm_new_78332dc43b0bc3cc]', N'due', 'COLUMN';
SELECT * FROM [shop].[orders] WHERE 1 = 0;
ALTER TABLE [shop].[orders] DROP COLUMN [_tm_old_78332dc43b0bc3cc];
SELECT * FROM [shop].[orders] WHERE 1 = 0;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[_tm_checkpoints] SET [pending] = NULL
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 4;
COMMIT;

-- Fill the new column, under history with soft deletes
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 DECIMAL(20,2), c2 NVARCHAR(MAX), c3 NVARCHAR(MAX), arrival BIGINT, priority BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] DECIMAL(20, 2) , [c2] NVARCHAR(MAX) , [c3] NVARCHAR(MAX) , [arrival] BIGINT , [priority] BIGINT ) ;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT CASE WHEN EXISTS (SELECT 1 FROM [shop].[orders] WHERE _tm_loaded_at >= CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END;
SELECT COUNT_BIG(*) FROM [shop].[orders];
CREATE TABLE #_tm_worksheet_1 (arrival BIGINT, stored BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[orders] SET _tm_row_id = CAST(CAST(NEWID() AS BINARY(8)) AS BIGINT)
WHERE [shop].[orders]._tm_row_id IS NULL OR [shop].[orders]._tm_row_id IN (SELECT [shop].[orders]._tm_row_id FROM [shop].[orders] WHERE 1 = 1 GROUP BY [shop].[orders]._tm_row_id HAVING count(*) > 1);
UPDATE [shop].[orders] SET _tm_deleted = 1, _tm_loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), _tm_active = 0, _tm_valid_to = CAST('<now>' AS DATETIMEOFFSET(6))
WHERE [shop].[orders]._tm_active = 1 AND 1 = 1 AND NOT EXISTS (SELECT 1 FROM #_tm_staged_rows s WHERE [shop].[orders].[id] = s.c0);
UPDATE [shop].[orders] SET [note] = _tm_new.c3
FROM [shop].[orders] JOIN (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM #_tm_staged_rows s LEFT JOIN [shop].[orders] t ON t.[id] = s.c0 AND t._tm_active = 1 WHERE (t._tm_active = 1 AND (CASE WHEN CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', s.c3) AS BINARY(32)) OR COALESCE(CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)), CAST(HASHBYTES('SHA2_256', s.c3) AS BINARY(32))) IS NULL THEN 0 ELSE 1 END = 1) AND (CASE WHEN t.[id] = s.c0 OR COALESCE(t.[id], s.c0) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(HASHBYTES('SHA2_256', t.[due]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', s.c2) AS BINARY(32)) OR COALESCE(CAST(HASHBYTES('SHA2_256', t.[due]) AS BINARY(32)), CAST(HASHBYTES('SHA2_256', s.c2) AS BINARY(32))) IS NULL THEN 0 ELSE 1 END = 1))) p JOIN #_tm_staged_rows s ON s.arrival = p.arrival) _tm_new ON [shop].[orders]._tm_row_id = _tm_new.stored;
UPDATE [shop].[orders] SET [note] = _tm_new.c3, _tm_loaded_at = CAST('<now>' AS DATETIMEOFFSET(6))
FROM [shop].[orders] JOIN (SELECT p.stored, s.c3 FROM (SELECT s.arrival, t._tm_row_id AS stored FROM #_tm_staged_rows s LEFT JOIN [shop].[orders] t ON t.[id] = s.c0 AND t._tm_active = 1 WHERE (t._tm_active = 1 AND (CASE WHEN CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', s.c3) AS BINARY(32)) OR COALESCE(CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)), CAST(HASHBYTES('SHA2_256', s.c3) AS BINARY(32))) IS NULL THEN 0 ELSE 1 END = 1) AND NOT (CASE WHEN t.[id] = s.c0 OR COALESCE(t.[id], s.c0) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(HASHBYTES('SHA2_256', t.[due]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', s.c2) AS BINARY(32)) OR COALESCE(CAST(HASHBYTES('SHA2_256', t.[due]) AS BINARY(32)), CAST(HASHBYTES('SHA2_256', s.c2) AS BINARY(32))) IS NULL THEN 0 ELSE 1 END = 1))) p JOIN #_tm_staged_rows s ON s.arrival = p.arrival) _tm_new ON [shop].[orders]._tm_row_id = _tm_new.stored;
INSERT INTO #_tm_worksheet_1
SELECT s.arrival, t._tm_row_id AS stored FROM #_tm_staged_rows s LEFT JOIN [shop].[orders] t ON t.[id] = s.c0 AND t._tm_active = 1 WHERE (t._tm_deleted IS NULL OR t._tm_deleted = 1 OR (CASE WHEN t.[total] = s.c1 OR COALESCE(t.[total], s.c1) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(HASHBYTES('SHA2_256', t.[due]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', s.c2) AS BINARY(32)) OR COALESCE(CAST(HASHBYTES('SHA2_256', t.[due]) AS BINARY(32)), CAST(HASHBYTES('SHA2_256', s.c2) AS BINARY(32))) IS NULL THEN 0 ELSE 1 END = 1 OR CASE WHEN CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', s.c3) AS BINARY(32)) OR COALESCE(CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)), CAST(HASHBYTES('SHA2_256', s.c3) AS BINARY(32))) IS NULL THEN 0 ELSE 1 END = 1));
UPDATE [shop].[orders] SET _tm_active = 0, _tm_valid_to = CAST('<now>' AS DATETIMEOFFSET(6))
WHERE [shop].[orders]._tm_active = 1 AND [shop].[orders]._tm_row_id IN (SELECT stored FROM #_tm_worksheet_1);
INSERT INTO [shop].[orders] ([id], [total], [due], [note], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_valid_from, _tm_active, _tm_row_id)
SELECT s.c0, s.c1, s.c2, s.c3, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, CAST('<now>' AS DATETIMEOFFSET(6)), 1, s.arrival + <first id> FROM #_tm_staged_rows s JOIN #_tm_worksheet_1 c ON c.arrival = s.arrival;
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 5, [checkpoint] = N'{"it''s": 5}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[orders] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[orders]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 4;
COMMIT;
DROP TABLE #_tm_worksheet_1;
DROP TABLE #_tm_staged_rows;

-- Empty one column, and hash another
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_checkpoints]');
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[_tm_rejects]');
CREATE TABLE #_tm_originals_c3 (arrival BIGINT, original NVARCHAR(MAX)) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT INTO #_tm_originals_c3 (arrival, original)
SELECT row_number() OVER (ORDER BY n), original FROM (
  SELECT t.[note] AS original, row_number() OVER (PARTITION BY CAST(HASHBYTES('SHA2_256', t.[note]) AS BINARY(32)) ORDER BY t._tm_loaded_at) AS n
  FROM [shop].[orders] t WHERE t.[note] IS NOT NULL) ranked
WHERE n = 1;
CREATE TABLE #_tm_substitutes_c3 (arrival BIGINT, substitute NVARCHAR(4000)) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
SELECT arrival, original FROM #_tm_originals_c3 WHERE arrival >= 1 AND arrival < 101;
INSERT BULK [#_tm_substitutes_c3] ([arrival] BIGINT , [substitute] NVARCHAR(4000) ) ;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[orders]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
ROLLBACK;
SELECT CASE WHEN EXISTS (SELECT 1 FROM [shop].[orders] WHERE _tm_loaded_at >= CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32));
UPDATE [shop].[orders] SET _tm_loaded_at = CAST('<now>' AS DATETIMEOFFSET(6))
WHERE [shop].[orders]._tm_active = 1 AND ([shop].[orders].[total] IS NOT NULL OR [shop].[orders].[note] IS NOT NULL);
UPDATE [shop].[orders] SET [total] = NULL
WHERE ([shop].[orders].[total] IS NOT NULL);
UPDATE [shop].[orders] SET [note] = _tm_new.substitute
FROM [shop].[orders] JOIN (SELECT o.original, n.substitute FROM #_tm_originals_c3 o JOIN #_tm_substitutes_c3 n ON n.arrival = o.arrival) _tm_new ON CAST(HASHBYTES('SHA2_256', [shop].[orders].[note]) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', _tm_new.original) AS BINARY(32));
DELETE FROM [shop].[_tm_rejects] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND (REPLACE(reason, N'; it is in the key, so the row is left out', '') <> reason OR column_name = N'total' OR REPLACE(row_key, N'"total":', '') <> row_key OR column_name = N'note' OR REPLACE(row_key, N'"note":', '') <> row_key);
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 6, [checkpoint] = N'{"it''s": 6}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 1 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[orders] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[orders]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'orders') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 5;
COMMIT;
DROP TABLE #_tm_originals_c3;
DROP TABLE #_tm_substitutes_c3;

-- A table without a key
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
ROLLBACK;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[events]');
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[events]');
CREATE TABLE [shop].[events] (
  [at] DATETIMEOFFSET(6),
  [what] NVARCHAR(MAX),
  [_tm_ingested_at] DATETIMEOFFSET(6),
  [_tm_loaded_at] DATETIMEOFFSET(6),
  _tm_deleted BIT NOT NULL CONSTRAINT [tidemark 862417b9e7c3720b c1f96b26 <unique>] DEFAULT 0,
  [_tm_row_id] BIGINT
) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
INSERT INTO [shop].[_tm_checkpoints] ([epoch], [sequence], [checkpoint], saved_at, table_name, [format], intact)
SELECT 1, 0, N'{}', CAST('<now>' AS DATETIMEOFFSET(6)), N'events', 1, 1
FROM (SELECT count(*) AS n FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32))) others WHERE n = 0;
COMMIT;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
ROLLBACK;
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 NVARCHAR(MAX), arrival BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] NVARCHAR(MAX) , [arrival] BIGINT ) ;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[events]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
ROLLBACK;
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
INSERT INTO [shop].[events] ([at], [what], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, s.arrival + <first id> FROM (SELECT DATEADD(microsecond, CAST(c0 % 1000000 AS INT), DATEADD(second, CAST(c0 / 1000000 % 86400 AS INT), DATEADD(day, CAST(c0 / 1000000 / 86400 AS INT), CAST('1970-01-01' AS DATETIMEOFFSET(6))))) AS c0, c1, arrival FROM #_tm_staged_rows) s;
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 1, [checkpoint] = N'{"it''s": 1}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 1 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[events] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[events]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 0;
COMMIT;
DROP TABLE #_tm_staged_rows;
CREATE TABLE #_tm_staged_rows (c0 BIGINT, c1 NVARCHAR(MAX), arrival BIGINT, priority BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
INSERT BULK [#_tm_staged_rows] ([c0] BIGINT , [c1] NVARCHAR(MAX) , [arrival] BIGINT , [priority] BIGINT ) ;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[events]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
ROLLBACK;
SELECT CASE WHEN EXISTS (SELECT 1 FROM [shop].[events] WHERE _tm_loaded_at >= CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END;
CREATE TABLE #_tm_worksheet_1 (arrival BIGINT, stored BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
UPDATE [shop].[events] SET _tm_row_id = CAST(CAST(NEWID() AS BINARY(8)) AS BIGINT)
WHERE [shop].[events]._tm_row_id IS NULL OR [shop].[events]._tm_row_id IN (SELECT [shop].[events]._tm_row_id FROM [shop].[events] WHERE ([shop].[events].[at] >= CAST('2026-01-31T00:00:00.000000+00:00' AS DATETIMEOFFSET(6))) GROUP BY [shop].[events]._tm_row_id HAVING count(*) > 1);
INSERT INTO #_tm_worksheet_1
SELECT s.arrival, t.stored FROM (SELECT arrival, fp, row_number() OVER (PARTITION BY fp ORDER BY arrival) AS n
  FROM (SELECT s.arrival, CAST(HASHBYTES('SHA2_256', COALESCE(0x01 + CAST(s.c0 AS BINARY(32)), 0x00) + COALESCE(0x01 + CAST(HASHBYTES('SHA2_256', s.c1) AS BINARY(32)), 0x00)) AS BINARY(32)) AS fp FROM (SELECT DATEADD(microsecond, CAST(c0 % 1000000 AS INT), DATEADD(second, CAST(c0 / 1000000 % 86400 AS INT), DATEADD(day, CAST(c0 / 1000000 / 86400 AS INT), CAST('1970-01-01' AS DATETIMEOFFSET(6))))) AS c0, c1, arrival, priority FROM #_tm_staged_rows) s WHERE 1 = 1) s) s
FULL JOIN (SELECT stored, spare, fp, row_number() OVER (PARTITION BY fp ORDER BY loaded) AS n
  FROM (SELECT COALESCE(t._tm_row_id, 0) AS stored, CASE WHEN (t.[at] >= CAST('2026-01-31T00:00:00.000000+00:00' AS DATETIMEOFFSET(6))) AND 1 = 1 THEN 1 ELSE 0 END AS spare, t._tm_loaded_at AS loaded, CAST(HASHBYTES('SHA2_256', COALESCE(0x01 + CAST(t.[at] AS BINARY(32)), 0x00) + COALESCE(0x01 + CAST(HASHBYTES('SHA2_256', t.[what]) AS BINARY(32)), 0x00)) AS BINARY(32)) AS fp
    FROM [shop].[events] t WHERE t._tm_deleted = 0 AND ((t.[at] >= CAST('2026-01-31T00:00:00.000000+00:00' AS DATETIMEOFFSET(6))) OR 1 = 0)) t) t
ON s.fp = t.fp AND s.n = t.n
WHERE t.stored IS NULL OR (s.arrival IS NULL AND t.spare = 1);
UPDATE [shop].[events] SET _tm_deleted = 1, _tm_loaded_at = CAST('<now>' AS DATETIMEOFFSET(6))
WHERE [shop].[events]._tm_deleted = 0 AND [shop].[events]._tm_row_id IN (SELECT stored FROM #_tm_worksheet_1);
INSERT INTO [shop].[events] ([at], [what], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, s.arrival + <first id> FROM (SELECT DATEADD(microsecond, CAST(c0 % 1000000 AS INT), DATEADD(second, CAST(c0 / 1000000 % 86400 AS INT), DATEADD(day, CAST(c0 / 1000000 / 86400 AS INT), CAST('1970-01-01' AS DATETIMEOFFSET(6))))) AS c0, c1, arrival, priority FROM #_tm_staged_rows) s JOIN #_tm_worksheet_1 c ON c.arrival = s.arrival;
UPDATE [shop].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 2, [checkpoint] = N'{"it''s": 2}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 2 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [shop].[events] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 2 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [shop].[events]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 1;
COMMIT;
DROP TABLE #_tm_worksheet_1;
DROP TABLE #_tm_staged_rows;

-- Read a checkpoint
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[shop].[events]');
BEGIN TRANSACTION;
UPDATE [shop].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [shop].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N'events') AS BINARY(32));
ROLLBACK;
SELECT CASE WHEN EXISTS (SELECT 1 FROM [shop].[events] WHERE _tm_loaded_at >= CAST('<now>' AS DATETIMEOFFSET(6))) THEN 1 ELSE 0 END;

CREATE TABLE #_tm_staged_rows (c0 INT, c1 BIGINT, arrival BIGINT) WITH (DISTRIBUTION = ROUND_ROBIN, HEAP);
SELECT COUNT_BIG(*) FROM #_tm_staged_rows;
COPY INTO #_tm_staged_rows FROM '<container>/tidemark-staging/<name>.parquet'
WITH (FILE_TYPE = 'PARQUET', COMPRESSION = 'SNAPPY', CREDENTIAL = (IDENTITY = 'Shared Access Signature', SECRET = '?<signature>'));
SELECT COUNT_BIG(*) FROM #_tm_staged_rows;
SELECT COALESCE(d.name, N'') FROM sys.objects o
LEFT JOIN sys.default_constraints d ON d.parent_object_id = o.object_id
WHERE o.object_id = OBJECT_ID(N'[dbo].[t]');
BEGIN TRANSACTION;
UPDATE [dbo].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N't') AS BINARY(32));
SELECT [format], [epoch], [sequence], (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), loaded_at) AS BIGINT) * 60 + DATEPART(second, loaded_at)) * 1000000 + DATEPART(microsecond, loaded_at), (CAST(DATEDIFF(minute, CAST('1970-01-01' AS DATETIMEOFFSET(6)), newest_row_at) AS BIGINT) * 60 + DATEPART(second, newest_row_at)) * 1000000 + DATEPART(microsecond, newest_row_at), rows_at_most, intact, [checkpoint], [pending]
FROM [dbo].[_tm_checkpoints] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N't') AS BINARY(32));
ROLLBACK;
BEGIN TRANSACTION;
UPDATE [dbo].[_tm_checkpoints] SET [format] = [format] WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N't') AS BINARY(32));
INSERT INTO [dbo].[t] ([id], [at], _tm_ingested_at, _tm_loaded_at, _tm_deleted, _tm_row_id)
SELECT s.c0, s.c1, CAST('<now>' AS DATETIMEOFFSET(6)), CAST('<now>' AS DATETIMEOFFSET(6)), 0, s.arrival + <first id> FROM (SELECT c0, DATEADD(microsecond, CAST(c1 % 1000000 AS INT), DATEADD(second, CAST(c1 / 1000000 % 86400 AS INT), DATEADD(day, CAST(c1 / 1000000 / 86400 AS INT), CAST('1970-01-01' AS DATETIME2(6))))) AS c1, arrival FROM #_tm_staged_rows) s;
UPDATE [dbo].[_tm_checkpoints] SET [epoch] = 1, [sequence] = 1, [checkpoint] = N'{"it''s": 1}', saved_at = CAST('<now>' AS DATETIMEOFFSET(6)), newest_row_at = CASE WHEN 1 > 0 THEN CAST('<now>' AS DATETIMEOFFSET(6)) WHEN 0 > 0 THEN (SELECT max(t._tm_loaded_at) FROM [dbo].[t] t) ELSE newest_row_at END, rows_at_most = CASE WHEN 1 > 0 THEN NULL WHEN 0 > 0 THEN (SELECT COUNT_BIG(*) FROM [dbo].[t]) ELSE rows_at_most END, loaded_at = CAST('<now>' AS DATETIMEOFFSET(6)), intact = 1
WHERE CAST(HASHBYTES('SHA2_256', table_name) AS BINARY(32)) = CAST(HASHBYTES('SHA2_256', N't') AS BINARY(32)) AND [epoch] = 1 AND [sequence] = 0;
COMMIT;
DROP TABLE #_tm_staged_rows;

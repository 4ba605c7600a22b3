openapi: 3.0.3
info:
  title: Tidemark
  version: '2.0'
  description: Pipelines and their tables, in the paths and shapes of Hevo's public API v2.0. Times are milliseconds since 1970.
servers:
  - url: /api/public/v2.0
security:
  - basic: []
paths:
  /openapi.json:
    get:
      operationId: getOpenApi
      summary: This document.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {type: object}}}
        default: {$ref: '#/components/responses/Error'}
  /pipelines:
    get:
      operationId: listPipelines
      summary: The pipelines, by name.
      parameters:
        - $ref: '#/components/parameters/StartingAfter'
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 20}}
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/PipelinePage'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    get:
      operationId: getPipeline
      summary: One pipeline.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/PipelineAnswer'}}}
        '404': {$ref: '#/components/responses/Unknown'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/run-now:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    post:
      operationId: runPipeline
      summary: Syncs each object that is not paused or skipped. It does not wait for them.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '409': {$ref: '#/components/responses/Conflict'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/verify:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    post:
      operationId: verifyPipeline
      summary: Verifies each object that is not skipped, one after another. It does not wait for that.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/status:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    put:
      operationId: setPipelineStatus
      summary: Pauses or resumes the pipeline. 409 if it is in that state already.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/StatusRequest'}}}
      responses:
        '204': {description: Done.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '409': {$ref: '#/components/responses/Conflict'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/schedule:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    get:
      operationId: getSchedule
      summary: The schedule, as a list of one.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/ScheduleList'}}}
        '404': {$ref: '#/components/responses/Unknown'}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: setSchedule
      summary: Overrides the pipeline's every or cron. A frequency out of range gets 404.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/ScheduleRequest'}}}
      responses:
        '204': {description: Done.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: dropSchedule
      summary: Goes back to the file's schedule.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/position:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    get:
      operationId: getPipelinePosition
      summary: Always 400, as no pipeline reads a log.
      responses:
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: setPipelinePosition
      summary: Always 400, as no pipeline reads a log.
      responses:
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/history:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    get:
      operationId: getPipelineHistory
      summary: Failures and changes of the pipeline as a whole, the newest first.
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 20}}
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects:
    parameters: [{$ref: '#/components/parameters/Pipeline'}]
    get:
      operationId: listObjects
      summary: The pipeline's tables, by name.
      parameters:
        - {name: search_text, in: query, description: A part of the name in any case., schema: {type: string}}
        - {name: statuses, in: query, schema: {type: array, items: {$ref: '#/components/schemas/ObjectStatus'}}}
        - {name: category, in: query, schema: {type: string, enum: [ACTIVE, INACTIVE, FAILED, AWAITING_MAPPING, HAS_FAILED_EVENTS]}}
        - $ref: '#/components/parameters/StartingAfter'
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 100}}
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/ObjectPage'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getObject
      summary: One table.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/ObjectAnswer'}}}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/pause:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: pauseObject
      summary: Stops syncing it for now.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '409': {$ref: '#/components/responses/Conflict'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/resume:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: resumeObject
      summary: Undoes a pause.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '409': {$ref: '#/components/responses/Conflict'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/skip:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: skipObject
      summary: Stops replicating it. Its copy stays.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/include:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: includeObject
      summary: Undoes a skip, and tries a failing table again.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/restart:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: restartObject
      summary: Reads it again from the beginning.
      responses:
        '204': {description: Done.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/run-now:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: runObject
      summary: Syncs it. It does not wait for that.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '409': {$ref: '#/components/responses/Conflict'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/query-mode:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getQueryMode
      summary: The mode in force.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/QueryModeAnswer'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: setQueryMode
      summary: Overrides the mode. Another mode or cursor reloads the table.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/QueryModeRequest'}}}
      responses:
        '204': {description: Done.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
    delete:
      operationId: dropQueryMode
      summary: Goes back to the file's mode.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/position:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getObjectPosition
      summary: Where the next poll reads from, as a list of one.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/PositionList'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
    put:
      operationId: setObjectPosition
      summary: Replays or skips changes.
      requestBody:
        required: true
        content: {application/json: {schema: {$ref: '#/components/schemas/PositionRequest'}}}
      responses:
        '204': {description: Done.}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/verify:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    post:
      operationId: verifyObject
      summary: Compares both ends, value by value. It does not wait for that.
      responses:
        '204': {description: Done.}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
    get:
      operationId: getObjectVerify
      summary: Whether a verify is running, and what the last one found.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/VerifyAnswer'}}}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/plan:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getObjectPlan
      summary: Why it is read as it is, with its SQL and columns. It asks the source, and may ask the destination.
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/PlanAnswer'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/rejects:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getObjectRejects
      summary: The values that the destination could not hold, the newest first. It asks the destination.
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 1000, default: 20}}
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/RejectList'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/stats:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getObjectStats
      summary: What its loads moved lately.
      parameters:
        - {name: duration, in: query, description: In minutes., schema: {type: integer, minimum: 1, maximum: 1440, default: 120}}
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/StatList'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
  /pipelines/{id}/objects/{name}/history:
    parameters: [{$ref: '#/components/parameters/Pipeline'}, {$ref: '#/components/parameters/Object'}]
    get:
      operationId: getObjectHistory
      summary: Its loads, failures and changes, the newest first.
      parameters:
        - {name: limit, in: query, schema: {type: integer, minimum: 1, maximum: 200, default: 20}}
      responses:
        '200':
          description: Found.
          content: {application/json: {schema: {$ref: '#/components/schemas/EventList'}}}
        '400': {$ref: '#/components/responses/Invalid'}
        '404': {$ref: '#/components/responses/Unknown'}
        '503': {$ref: '#/components/responses/Unavailable'}
        default: {$ref: '#/components/responses/Error'}
components:
  securitySchemes:
    basic: {type: http, scheme: basic}
  parameters:
    Pipeline: {name: id, in: path, required: true, description: The pipeline's name or id., schema: {type: string}}
    Object: {name: name, in: path, required: true, description: The table's name., schema: {type: string}}
    StartingAfter: {name: starting_after, in: query, description: The cursor of the page before., schema: {type: string}}
  responses:
    Invalid:
      description: It cannot be done as asked. Nothing was changed.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Unknown:
      description: There is no such pipeline or object.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Conflict:
      description: It does not suit the present state.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Unavailable:
      description: A database or the store cannot be used now. Retry-After says when to try again.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
    Error:
      description: 401 without the credentials, 403 from another site or over plain HTTP from another machine, 413 for a body over 64 KiB, 429 with 32 requests under way.
      content: {application/json: {schema: {$ref: '#/components/schemas/Error'}}}
  schemas:
    Error:
      type: object
      required: [success, error_code, error_message]
      properties:
        success: {type: boolean}
        error_code: {type: integer, description: The HTTP status.}
        error_message: {type: string}
    Pagination:
      type: object
      description: The last page has none.
      required: [starting_after, count]
      properties:
        starting_after: {type: string}
        count: {type: integer}
    PipelinePage:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Pipeline'}}
        pagination: {$ref: '#/components/schemas/Pagination'}
    PipelineAnswer:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: '#/components/schemas/Pipeline'}
    ObjectPage:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Object'}}
        pagination: {$ref: '#/components/schemas/Pagination'}
    ObjectAnswer:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: '#/components/schemas/Object'}
    ScheduleList:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Schedule'}}
    PositionList:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Position'}}
    StatList:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Stat'}}
    EventList:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Event'}}
    QueryModeAnswer:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: object, properties: {config: {$ref: '#/components/schemas/QueryMode'}, overridden: {type: boolean}}}
    VerifyAnswer:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: '#/components/schemas/Verify'}
    PlanAnswer:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {$ref: '#/components/schemas/Plan'}
    RejectList:
      type: object
      required: [success, data]
      properties:
        success: {type: boolean}
        data: {type: array, items: {$ref: '#/components/schemas/Reject'}}
    Pipeline:
      type: object
      required: [id, name, status]
      properties:
        id: {type: integer, format: int64}
        name: {type: string}
        status: {type: string, enum: [ACTIVE, PAUSED]}
        health_status: {type: string, enum: [OK, FAILED]}
        last_run_ts: {type: integer, format: int64, nullable: true}
        next_run_ts: {type: integer, format: int64, nullable: true}
        auto_mapping: {type: string, enum: [ENABLED]}
        source: {$ref: '#/components/schemas/End'}
        destination: {$ref: '#/components/schemas/End'}
        schedule: {$ref: '#/components/schemas/Schedule'}
        workers: {type: array, description: Only while it runs on an engine., items: {$ref: '#/components/schemas/Worker'}}
    Worker:
      type: object
      required: [name, state]
      properties:
        name: {type: string}
        state: {type: string, enum: [ready, mismatched, silent]}
        version: {type: string}
        slots: {type: integer}
        busy: {type: integer, description: How many jobs it has.}
        silent_seconds: {type: integer, format: int64}
    End:
      type: object
      description: The source's health says whether the tables can be listed, which needs both ends.
      required: [name, type]
      properties:
        name: {type: string}
        address: {type: string}
        type: {type: object, properties: {name: {type: string}, display_name: {type: string}}}
        health_status: {type: string, enum: [OK, FAILED]}
        failure_reason: {type: string, nullable: true}
    Schedule:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [FREQUENCY, CRON]}
        schedule: {type: string}
        schedule_configurable: {type: boolean}
        overridden: {type: boolean}
        metadata: {$ref: '#/components/schemas/ScheduleMetadata'}
    ScheduleMetadata:
      type: object
      description: Frequencies are in seconds.
      properties:
        frequency: {type: integer, format: int64}
        cron: {type: string}
        suggested_frequencies: {type: array, items: {type: integer, format: int64}}
        min_allowed_frequency: {type: integer, format: int64}
        max_allowed_frequency: {type: integer, format: int64}
    ObjectStatus: {type: string, enum: [ACTIVE, FINISHED, PAUSED, SKIPPED, PERMISSION_DENIED]}
    Object:
      type: object
      required: [name, status]
      properties:
        name: {type: string}
        status: {$ref: '#/components/schemas/ObjectStatus'}
        last_run_ts: {type: integer, format: int64, nullable: true}
        position: {type: object, nullable: true, allOf: [{$ref: '#/components/schemas/Position'}]}
        state: {type: string, enum: [SKIPPED, PAUSED, FAILING, LOADING, WAITING, CURRENT]}
        mode: {type: string, description: "The mode in force. Until the table has been looked at, that may be auto."}
        destination_table: {type: string, nullable: true}
        next_run_ts: {type: integer, format: int64, nullable: true}
        failure_reason: {type: string, nullable: true}
        overrides: {type: object, additionalProperties: {type: string}}
    Position:
      type: object
      required: [type]
      properties:
        type: {type: string, enum: [DEFAULT, NUMBER, DATE_TIME, DATE]}
        display_position: {type: string}
        offset: {type: integer, nullable: true}
        field_name: {type: string, nullable: true}
        keys: {type: array, items: {type: string}}
        timezone: {type: object, properties: {id: {type: string}, offset: {type: string}}}
    Stat:
      type: object
      required: [stage, count]
      properties:
        stage: {type: string, enum: [INGESTED, LOADED, DELETED, REJECTED]}
        count: {type: integer, format: int64}
    Event:
      type: object
      required: [kind, ts]
      properties:
        kind: {type: string, enum: [SYNC, FAILURE, CHANGE, VERIFY]}
        ts: {type: integer, format: int64}
        elapsed_ms: {type: integer, format: int64}
        rows_read: {type: integer, format: int64}
        rows_loaded: {type: integer, format: int64}
        rows_deleted: {type: integer, format: int64}
        values_rejected: {type: integer, format: int64}
        offset: {type: string}
        message: {type: string}
    Verify:
      type: object
      required: [running]
      properties:
        running: {type: boolean, description: Also while it waits for its turn.}
        failure_reason: {type: string, nullable: true, description: Why the latest try has no verdict. The last verdict is then an older one.}
        last: {type: object, nullable: true, allOf: [{$ref: '#/components/schemas/Verdict'}]}
    Verdict:
      type: object
      required: [ts, differs]
      properties:
        ts: {type: integer, format: int64}
        differs: {type: boolean}
        rows_compared: {type: integer, format: int64}
        rows_in_flight: {type: integer, format: int64}
        missing: {type: integer, format: int64}
        extra: {type: integer, format: int64}
        different: {type: integer, format: int64}
        repaired: {type: boolean}
        samples:
          type: array
          items:
            type: object
            properties:
              kind: {type: string, enum: [MISSING, EXTRA, DIFFERENT]}
              row: {type: string, description: 'Its key for people, such as "id = 7".'}
              columns: {type: array, items: {type: string}}
    Plan:
      type: object
      required: [mode, reason, guarantee]
      properties:
        mode: {type: string}
        reason: {type: string}
        write: {type: string}
        destination_table: {type: string}
        cursor: {type: string, nullable: true}
        guarantee: {type: string}
        next: {type: string}
        estimated_rows: {type: integer, format: int64}
        key: {type: array, items: {type: string}}
        columns:
          type: array
          items:
            type: object
            properties: {name: {type: string}, source_type: {type: string}, destination_name: {type: string}, destination_type: {type: string}}
        ddl: {type: array, items: {type: string}}
        sql: {type: array, items: {type: string}}
        advice:
          type: array
          items:
            type: object
            properties: {severity: {type: string}, message: {type: string}, remedy: {type: string}}
    Reject:
      type: object
      description: The key and the original are cut to 200 characters.
      required: [column_name, reason, original]
      properties:
        rejected_at: {type: string}
        row_key: {type: string}
        column_name: {type: string}
        reason: {type: string}
        original: {type: string}
    QueryMode:
      type: object
      description: In a request, numbers and flags may be quoted.
      required: [mode]
      properties:
        mode: {type: string, enum: [full_load, timestamp, incrementing, unique_incrementing, timestamp+incrementing, change_tracking, advanced_full_load, auto, audit, parent]}
        timestamp_column_name: {type: string, nullable: true}
        timestamp_delay_interval_ms: {type: integer, minimum: 0}
        incrementing_column_name: {type: string, nullable: true}
        unique_column_name: {type: string, nullable: true}
        stop_on_gap: {type: boolean}
        historical_enabled: {type: boolean}
    QueryModeRequest:
      type: object
      required: [config]
      properties:
        config: {$ref: '#/components/schemas/QueryMode'}
    PositionRequest:
      type: object
      description: One of time, month with year, and key_values.
      properties:
        time: {type: integer, format: int64}
        month: {type: integer, minimum: 1, maximum: 12}
        year: {type: integer}
        key_values: {type: object, description: The cursor's column with its value.}
    ScheduleRequest:
      type: object
      required: [frequency]
      properties:
        frequency: {type: integer, minimum: 1, maximum: 2678400, description: In seconds.}
    StatusRequest:
      type: object
      required: [state]
      properties:
        state: {type: string, enum: [ACTIVE, PAUSED]}

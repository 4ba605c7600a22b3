<#assign table = line.table status = line.status.name() verifying = table.verifying
  here = line.link().with("period", (period == "day")?then("day", "")).with("history", whole?then("all", ""))
  span = (period == "day")?then("day", "hour")>

<#macro fact label><div><dt>${label}</dt><dd><#nested></dd></div></#macro>

<#macro lastVerify>
<section class="card" id="verdict" aria-labelledby="verdict-title">
  <header><h2 id="verdict-title">Last verify</h2><#if line.verdict??><span class="faint"><@ui.ago line.verdict.at/></span></#if></header>
  <#if verifying.phase??><@ui.progress verifying.phase/></#if>
  <#if verifying.trouble??><p class="callout warn">It could not be verified. <@ui.prose verifying.trouble.message + " " + verifying.trouble.remedy/></p></#if>
  <#if line.verdict??>
    <#assign verdict = line.verdict>
    <p><span class="badge ${verdict.differs()?then("bad", "good")}">${verdict.differs()?then("Differs", (verdict.wrongRows() gt 0)?then("Repaired", "Equal"))}</span>
      ${verdict.sentence()}
      <#if verdict.wrongRows() gt 0>Missing ${verdict.missing}, extra ${verdict.extra}, different ${verdict.different}.</#if>
      <#if verdict.inFlight gt 0><span class="faint">Not compared: ${say.count(verdict.inFlight, "row")} that the next sync was to read.</span></#if></p>
    <#if verdict.differs()>
    <div class="scroll" tabindex="0" role="group" aria-label="Wrong rows"><table>
      <thead><tr><th scope="col">For example</th><th scope="col">Row</th><th scope="col">Columns</th></tr></thead>
      <tbody><#list verdict.samples as sample><tr><td>${sample.kind.name()?capitalize}</td><td><code>${say.name(sample.key)}</code></td><td>${say.name(sample.columns?join(", "))}</td></tr></#list></tbody>
    </table></div>
    <p class="faint"><#if table.mode.name() == "FULL_LOAD">In this mode, every change since the last sync counts too.<#else>A change that reconciliation has yet to find, such as a recent delete, counts too.</#if></p>
    <p class="remedy"><strong>What to do</strong> <code>tidemark verify --repair</code> mends only what differs. Or reload the table, and verify again.</p>
    </#if>
  <#elseif !verifying.phase?? && !verifying.trouble??>
    <p class="faint"><@ui.nothing>None yet. Verify reads the whole table and compares it in the destination, value by value.</@ui.nothing></p>
  </#if>
</section>
</#macro>

<@ui.page say.name(table.name) true>
<@ui.crumbs/>

<div id="summary" class="stack" data-live data-plan="${line.link().at("plan").with("edition", edition)}">
  <div class="heading" id="heading">
    <h1><span id="name"><@ui.name table.name/></span> <@ui.badge line.status/></h1>
    <form method="post" action="${here}" class="actions" data-quick aria-label="Actions">
      <button name="action" value="run" id="run"<#if status == "PAUSED" || status == "SKIPPED"> disabled</#if>>Run now</button>
      <#if status == "SKIPPED"><button name="action" value="include" id="hold" class="primary">Include</button>
      <#elseif table.overrides.hold??><button name="action" value="resume" id="hold" class="primary">Resume</button>
      <#elseif line.pipeline.paused><button name="action" value="resume_pipeline" id="hold" class="primary">Resume the pipeline</button>
      <#else><button name="action" value="pause" id="hold">Pause</button></#if>
      <button name="action" value="verify" id="verify">Verify</button>
      <a class="button" id="change-mode" href="${line.link().at("mode")}">Change mode…</a>
      <a class="button" id="reload" href="${line.link().at("reload")}">Reload…</a>
    </form>
  </div>

  <#if line.pipeline.trouble??><@ui.trouble "Its pipeline is failing" line.pipeline.trouble "pipeline-trouble"/></#if>
  <#if table.trouble??><@ui.trouble "The last sync failed" table.trouble "trouble"/></#if>
  <#if status == "LATE">
  <div class="callout warn" id="late">
    <h2>Its sync is ${say.due(table.dueAt)}</h2>
    <p>Nothing has failed. It is still running, or waits for a connection.</p>
    <p class="remedy"><strong>What to do</strong> Look for a lock or a slow statement at either end. If other tables take every connection, raise <code>max_connections</code>.</p>
  </div>
  </#if>
  <#if table.deletesHeld gt 0>
  <div class="callout warn" id="deletes-held">
    <h2>${say.count(table.deletesHeld, "delete")} held</h2>
    <p>The source shows fewer than half the rows of the copy, which is also how a lost privilege looks. The copy keeps the others for now.</p>
    <p class="remedy"><strong>What to do</strong> Check that the source role still sees every row. If it does, run <code>tidemark sync --allow-deletes --table NAME</code>.</p>
  </div>
  </#if>
  <@ui.storeWarning/>
  <#if status == "LOADING" && table.phase??><div class="card" id="load"><@ui.progress table.phase/></div></#if>
  <#if status == "DIFFERS"><@lastVerify/></#if>

  <dl class="card facts" id="facts">
    <@fact "Current as of"><#if table.currentAt??><span<#if line.late> class="warn"</#if>><@ui.ago table.currentAt/></span><#else>Not yet</#if></@fact>
    <@fact "Next sync"><#if status == "PAUSED" || status == "SKIPPED">On hold<#elseif table.phase??>Under way<#elseif status == "WAITING">Queued or starting<#elseif table.dueAt??>${say.due(table.dueAt)}<#else><@ui.none/></#if></@fact>
    <@fact "Rows, estimated"><#if ((table.bearing.estimatedRows)!0) gt 0>${table.bearing.estimatedRows}<#else><@ui.none/></#if></@fact>
    <@fact "Mode"><span id="mode">${table.mode}</span></@fact>
    <@fact "Offset"><#if (table.bearing.position)?has_content>${table.bearing.position}<#else><@ui.none/></#if></@fact>
  </dl>

  <section class="card" id="activity" aria-labelledby="activity-title">
    <header>
      <h2 id="activity-title">Activity</h2>
      <nav class="tabs" aria-label="Period">
        <a href="${here.with("period", "")}" id="hour"<#if period == "hour"> aria-current="true"</#if>>Last hour</a>
        <a href="${here.with("period", "day")}" id="day"<#if period == "day"> aria-current="true"</#if>>Last day</a>
      </nav>
    </header>
    <div class="pair">
      <@ui.chart "lag" "Lag" "${lag.peak()} at worst" lag "Nothing to show until it has been current."/>
      <#assign still><@ui.nothing>No row moved in the last ${span}.</@ui.nothing></#assign>
      <@ui.chart "rows" "Rows " + (period == "day")?then("per 15 minutes", "per minute") "${rows.total()} loaded or deleted" rows still/>
    </div>
  </section>
  <#if status != "DIFFERS"><@lastVerify/></#if>
</div>

<div id="plan" class="stack">
  <section class="card">
    <header><h2>How it is read</h2></header>
    <p class="faint"><a href="${line.link().at("plan")}">The reason for its mode, its SQL and its columns</a></p>
  </section>
</div>

<div id="past" class="stack" data-live>
  <section class="card" id="history" aria-labelledby="history-title">
    <header>
      <h2 id="history-title">History</h2>
      <#if whole><a href="${here.with("history", "")}#history" id="whole">Show the latest</a>
      <#elseif everyEvent gt events?size><a href="${here.with("history", "all")}#history" id="whole">Show all ${everyEvent}</a></#if>
    </header>
    <#if lastFailure?? && !table.trouble??>
    <p class="callout" id="last-error"><strong>The last error, <@ui.ago lastFailure.at/>, has passed.</strong> <@ui.prose lastFailure.message/></p>
    </#if>
    <#if events?has_content>
    <div class="scroll" tabindex="0" role="group" aria-label="History"><table class="history">
      <thead><tr><th scope="col">Time</th><th scope="col" class="event">Event</th><th scope="col" class="number">Read</th><th scope="col" class="number">Loaded</th><th scope="col" class="number">Deleted</th><th scope="col" class="number">Took</th><th scope="col">Offset</th></tr></thead>
      <tbody>
      <#list events as event>
        <#assign kind = event.kind.name()>
        <tr>
          <td><@ui.stamp event.at/></td>
          <#if kind == "SYNC">
          <td class="event">Sync<#if event.message?has_content><span class="faint"> · ${event.message}</span></#if><#if event.counts.rejected gt 0><span class="warn"> · ${say.count(event.counts.rejected, "value")} rejected</span></#if></td>
          <td class="number">${event.counts.read}</td><td class="number">${event.counts.loaded}</td><td class="number">${event.counts.deleted}</td>
          <td class="number">${say.took(event.elapsed)}</td><td class="faint">${event.offset}</td>
          <#else>
          <td class="event" colspan="6"><#if kind == "FAILURE"><span class="bad">Failure</span><#else>${kind?capitalize}</#if><span class="faint"> · <@ui.prose event.message/></span></td>
          </#if>
        </tr>
      </#list>
      </tbody>
    </table></div>
    <#else><p class="faint"><@ui.nothing>Nothing yet. Polls that find no change are not listed.</@ui.nothing></p></#if>
  </section>

  <section class="card" id="schema" aria-labelledby="schema-title">
    <header><h2 id="schema-title">Schema changes and reloads</h2></header>
    <#list reworks>
    <ol class="timeline"><#items as event><li><@ui.stamp event.at/><span><@ui.prose event.message/></span></li></#items></ol>
    <#else><p class="faint"><@ui.nothing>None in the last 30 days.</@ui.nothing></p></#list>
  </section>
</div>

<section class="card" aria-labelledby="rejects-title">
  <header id="rejected" data-live><h2 id="rejects-title">Rejects</h2><#if !storeTrouble??><span class="${(rejected gt 0)?then("warn", "faint")}">${(rejected gt 0)?then(say.count(rejected, "value"), "None")} in the last day</span></#if></header>
  <div id="rejects" class="stack">
    <p class="faint">Values that the destination cannot hold are kept in its <code>_tm_rejects</code>. Reading them wakes it.</p>
    <@ui.ask "rejects" "Show the latest"/>
  </div>
</section>
</@ui.page>

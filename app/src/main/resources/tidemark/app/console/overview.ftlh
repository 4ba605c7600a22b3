<#assign many = pipelines?size gt 1 first = search.link().with("page", "")>

<#macro answer id question summary>
<section class="card answer ${summary.tone}" id="${id}" aria-labelledby="${id}-question">
  <h2 id="${id}-question">${question}</h2>
  <p class="headline">${summary.headline}</p>
  <p class="faint">${summary.detail}</p>
</section>
</#macro>

<#macro pipelineRow pipeline>
<#local id = "pipeline-" + pipeline.id?c name = say.name(pipeline.name)
  failing = pipeline.tables?filter(table -> table.state.name() == "FAILING")?size>
<li id="${id}">
  <div>
    <h3><#if many><a href="${first.with("in", pipeline.name)}">${name}</a><#else>${name}</#if>
      <#if pipeline.paused><span class="badge held">Paused</span><#elseif pipeline.trouble??><span class="badge bad">Failing</span><#elseif failing gt 0><span class="badge bad">${failing} failing</span></#if></h3>
    <p class="faint"><span title="${pipeline.source.address}">${say.end(pipeline.source)}</span> → <span title="${pipeline.destination.address}">${say.end(pipeline.destination)}</span> · ${say.count(pipeline.tables?size, "table")} · ${say.schedule(pipeline.cadence)}</p>
  </div>
  <form method="post" action="${search.link()}" class="actions" data-quick aria-label="Pipeline ${name}">
    <input type="hidden" name="pipeline" value="${pipeline.name}">
    <button name="action" value="run_pipeline" id="${id}-run"<#if pipeline.paused> disabled</#if>>Run now</button>
    <button name="action" value="verify_pipeline" id="${id}-verify"<#if pipeline.trouble?? || !pipeline.tables?has_content> disabled</#if>>Verify all</button>
    <button name="action" value="${pipeline.paused?then("resume", "pause")}_pipeline" id="${id}-hold">${pipeline.paused?then("Resume", "Pause")}</button>
  </form>
  <#if pipeline.workers??><@workerList id + "-workers" pipeline.workers/></#if>
</li>
</#macro>

<#macro workerList id workers>
<#local ready = workers?filter(worker -> worker.state.name() == "READY")?size>
<#if !workers?has_content><p class="workers"><span class="bad">No worker is running.</span> Start <code>tidemark worker</code> with the same configuration.</p><#return></#if>
<details class="workers" id="${id}">
  <summary>${say.count(ready, "worker")} ready<#if ready lt workers?size><span class="warn">, ${workers?size - ready} not</span></#if></summary>
  <div class="scroll" tabindex="0" role="group" aria-label="Workers"><table>
    <thead><tr><th scope="col">Worker</th><th scope="col">State</th><th scope="col">Release</th><th scope="col" class="number">Slots</th><th scope="col" class="number">Jobs</th><th scope="col" class="number">Seen</th></tr></thead>
    <tbody>
    <#list workers as worker>
      <tr>
        <th scope="row">${say.name(worker.name)}</th>
        <td><span class="badge ${(worker.state.name() == "READY")?then("good", "warn")}">${worker.state.name()?capitalize}</span></td>
        <td>${worker.version}</td><td class="number">${worker.slots}</td><td class="number">${worker.busy}</td><td class="number">${worker.silentFor.toSeconds()}s ago</td>
      </tr>
    </#list>
    </tbody>
  </table></div>
</details>
</#macro>

<#macro filter group label count>
<a href="${first.with("show", group)}" id="show-${label?lower_case}"<#if search.group == group> aria-current="true"<#elseif count == 0 && group != ""> class="vacant"</#if>>${label} <span class="count<#if group == "trouble" && count gt 0> bad</#if>">${count}</span></a>
</#macro>

<#macro tableRow line chart>
<#local table = line.table status = line.status.name()>
<tr id="${line.link()}">
  <th scope="row">
    <a href="${line.link()}"><#if many><span class="faint">${say.name(line.pipeline.name)}.</span></#if><@ui.name table.name/></a>
    <#if status == "FAILING"><p class="why bad"><@ui.prose (table.trouble.message)!"Its pipeline is failing."/></p>
    <#elseif status == "LOADING" && table.phase??><@ui.progress table.phase/>
    <#elseif status == "LATE"><p class="why warn">Its sync is ${say.due(table.dueAt)}</p>
    <#elseif table.deletesHeld gt 0><p class="why warn">${say.count(table.deletesHeld, "delete")} held for a decision</p>
    <#elseif table.totals.rejected gt 0><p class="why warn">${say.count(table.totals.rejected, "value")} rejected</p></#if>
  </th>
  <td class="state"><@ui.badge line.status/></td>
  <td data-label="Mode" class="mode">${table.mode}</td>
  <td data-label="Current as of"<#if line.late> class="warn"</#if>><#if table.currentAt??><@ui.ago table.currentAt/><#else><@ui.none/></#if></td>
  <td data-label="Verified">
    <#if table.verifying.phase??><span class="busy">${table.verifying.phase.name?cap_first}</span>
    <#elseif table.verifying.trouble??><span class="warn">Verify failed</span>
    <#elseif !line.verdict??><@ui.none/>
    <#elseif line.verdict.differs()><span class="bad">${line.verdict.wrongRows()} wrong</span> <span class="faint"><@ui.ago line.verdict.at/></span>
    <#else>Equal <span class="faint"><@ui.ago line.verdict.at/></span></#if>
  </td>
  <td data-label="Rows" class="number"><#if ((table.bearing.estimatedRows)!0) gt 0>${say.about(table.bearing.estimatedRows)}<#else><@ui.none/></#if></td>
  <td data-label="Moved in 1h" class="flow">
    <svg viewBox="0 0 ${chart.steps()} 100" preserveAspectRatio="none" aria-hidden="true"><path d="${chart.outline()}"/></svg>
    <span class="moved<#if chart.total() == 0> faint</#if>"><#if storeTrouble??><@ui.none/><#else>${chart.total()}</#if></span>
  </td>
</tr>
</#macro>

<@ui.page (fresh.tone == "bad")?then(fresh.headline, (right.tone == "bad")?then(right.headline, "Overview")) true>
<h1 class="unseen">Overview</h1>

<div id="summary" class="stack" data-live>
  <div class="pair">
    <@answer "fresh" "Is it fresh?" fresh/>
    <@answer "right" "Is it right?" right/>
  </div>
  <@ui.storeWarning/>
  <#list pipelines?filter(one -> one.trouble?? && !one.paused)?sequence[0..*3] as pipeline>
    <@ui.trouble "The pipeline ${say.name(pipeline.name)} is failing" pipeline.trouble "trouble-" + pipeline.id?c/>
  </#list>
  <#if pipelines?has_content>
  <#assign listed = pipelines?filter(one -> search.pipeline == "" || one.name == search.pipeline)>
  <section class="card flush" id="pipelines" aria-label="Pipelines">
    <ul class="pipelines"><#list listed[0..*3] as pipeline><@pipelineRow pipeline/></#list></ul>
    <#if listed?size gt 3>
    <details id="more-pipelines">
      <summary>${say.count(listed?size - 3, "more pipeline")}</summary>
      <ul class="pipelines"><#list listed[3..] as pipeline><@pipelineRow pipeline/></#list></ul>
    </details>
    </#if>
  </section>
  </#if>
</div>

<section class="card flush" aria-label="Tables">
  <div class="toolbar">
    <nav id="filters" class="tabs" aria-label="Tables by state" data-live>
      <@filter "" "All" found/>
      <#list ["trouble", "loading", "paused", "current"] as group><@filter group group?cap_first groups[group]!0/></#list>
      <#if search.pipeline?has_content><a href="${first.with("in", "")}" class="chip" aria-label="Show every pipeline">in ${say.name(search.pipeline)} ×</a></#if>
    </nav>
    <form role="search" action="./">
      <#if search.pipeline?has_content><input type="hidden" name="in" value="${search.pipeline}"></#if>
      <#if search.group?has_content><input type="hidden" name="show" value="${search.group}"></#if>
      <input type="search" id="search" name="q" value="${search.words}" placeholder="Search tables" aria-label="Search tables" aria-keyshortcuts="/" maxlength="200" autocomplete="off" spellcheck="false">
    </form>
  </div>
  <div id="tables" data-live>
  <#if lines?has_content>
    <table class="tables">
      <thead><tr>
        <th scope="col">Table</th><th scope="col" class="state">State</th><th scope="col" class="mode">Mode</th>
        <th scope="col" class="age">Current as of</th><th scope="col" class="verified">Verified</th>
        <th scope="col" class="number size" title="The source's estimate">Rows</th>
        <th scope="col" class="number flow" title="Rows loaded or deleted">Moved in the last hour</th>
      </tr></thead>
      <tbody><#list lines as line><@tableRow line charts[line?index]/></#list></tbody>
    </table>
    <#if pages gt 1>
    <nav class="pager" aria-label="Pages">
      <span class="faint">${skipped + 1}–${skipped + lines?size} of ${chosen}</span>
      <#if search.page gt 1><a class="button" id="previous" rel="prev" href="${first.with("page", (search.page - 1)?c)}">Previous</a></#if>
      <#if search.page lt pages><a class="button" id="next" rel="next" href="${first.with("page", (search.page + 1)?c)}">Next</a></#if>
    </nav>
    </#if>
  <#elseif everyTable gt 0>
    <div class="blank"><h3><#if search.group == "trouble" && found gt 0>No table is in trouble<#else>No table matches</#if></h3><p><a href="./">Show all ${say.count(everyTable, "table")}</a></p></div>
  <#elseif pipelines?filter(one -> one.trouble??)?has_content>
    <div class="blank"><h3>The tables cannot be listed</h3><p>They appear here once the pipeline works.</p></div>
  <#else>
    <div class="blank"><h3>No tables yet</h3><p>Create one in the source, or name it under <code>tables</code> in the configuration. It appears here without a restart.</p></div>
  </#if>
  </div>
</section>
</@ui.page>

<#-- What the pages share. An element with data-live and an id is one that console.js keeps up to date. -->

<#macro page title live=false narrow=false>
<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${title} · Tidemark</title>
<link rel="icon" href="icon.svg">
<link rel="stylesheet" href="console.css">
<script src="console.js" defer></script>
</head>
<body<#if live> data-polls</#if>>
<a class="skip" href="#main">Skip to the content</a>
<header class="top">
  <div class="bar">
    <a class="brand" href="./"><img src="icon.svg" alt="" width="22" height="22">Tidemark</a>
    <#if live><button type="button" id="updates" class="updates" title="Stop or start the updates of this page" hidden>Live</button></#if>
  </div>
</header>
<main id="main"<#if narrow> class="narrow"</#if> tabindex="-1">
<div id="offline" role="alert"></div>
<div id="notice" class="notice<#if live> floating</#if>" role="status">
  <#if refusal??><p class="callout bad"><@prose refusal/></p><#elseif news??><p class="callout good" data-passing>${news}</p></#if>
</div>
<#nested>
</main>
<footer>Tidemark ${version} · Times are in UTC</footer>
</body>
</html>
</#macro>

<#-- A page below a table's own. -->
<#macro subpage title narrow=false>
<@page title + " · " + say.name(line.table.name) false narrow>
<@crumbs><li><a href="${line.link()}">${say.name(line.table.name)}</a></li></@crumbs>
<h1>${title}</h1>
<#nested>
</@page>
</#macro>

<#macro crumbs>
<nav aria-label="Breadcrumb"><ol class="crumbs">
  <li><a href="./">Overview</a></li>
  <li><a href="./?in=${line.pipeline.name?url("UTF-8")}">${say.name(line.pipeline.name)}</a></li>
  <#nested>
</ol></nav>
</#macro>

<#macro badge status><span class="badge ${status.tone()}">${status.label()}</span></#macro>

<#macro ago time><time datetime="${time}" title="${say.stamp(time)} UTC">${say.ago(time)}</time></#macro>

<#macro stamp time><time datetime="${time}" title="${say.ago(time)}">${say.stamp(time)}</time></#macro>

<#macro none><span class="none">–</span></#macro>

<#-- A long name breaks after an underscore. -->
<#macro name text><#list say.name(text)?split("_") as word>${word}<#sep>_<wbr></#list></#macro>

<#-- Text from the core, which marks commands and options with backticks. -->
<#macro prose text><#list text?split("`") as part><#if part?index % 2 == 1 && part?has_next><code>${part}</code><#else><#if part?index % 2 == 1>`</#if>${part}</#if></#list></#macro>

<#macro trouble title trouble id>
<div class="callout bad" id="${id}">
  <h2>${title} <small><@ago trouble.at/></small></h2>
  <p class="message"><@prose trouble.message/></p>
  <#if trouble.remedy?has_content><p class="remedy"><strong>What to do</strong> <@prose trouble.remedy/></p></#if>
</div>
</#macro>

<#macro storeWarning>
<#if storeTrouble??>
<div class="callout warn" id="store-trouble">
  <h2>The store cannot be read</h2>
  <p>No row is at risk. History, rows moved and verdicts are unknown, and a pause or a change of mode is refused.</p>
  <p class="remedy"><@prose storeTrouble/></p>
</div>
</#if>
</#macro>

<#-- That the store has nothing, which cannot be said while it is unreadable. -->
<#macro nothing><#if storeTrouble??>Unknown while the store cannot be read.<#else><#nested></#if></#macro>

<#macro progress phase>
<#local known = phase.rowsExpected gt 0 left = say.timeLeft(phase)>
<div class="progress">
  <progress max="100"<#if known> value="${say.percent(phase)}"</#if> aria-label="${phase.name}"></progress>
  <span>${phase.name?cap_first}<#if known> ${say.percent(phase)}%</#if><#if phase.rowsRead gt 0> · ${say.about(phase.rowsRead)}<#if known && phase.rowsRead lt phase.rowsExpected> of ${say.about(phase.rowsExpected)}</#if> rows</#if><#if left?has_content> · ${left}</#if></span>
</div>
</#macro>

<#macro chart id title note chart empty>
<figure class="chart" id="${id}">
  <figcaption><h3>${title}</h3><#if chart.total() gt 0><span class="faint">${note}</span></#if></figcaption>
  <#if chart.total() == 0>
  <p class="blank">${empty}</p>
  <#else>
  <div class="scale" aria-hidden="true"><#list chart.scale() as label><span>${label}</span></#list></div>
  <svg viewBox="0 0 ${chart.steps()} 100" preserveAspectRatio="none" role="img" aria-label="${title}: ${note}">
    <path class="grid" d="M0 0H${chart.steps()}M0 50H${chart.steps()}M0 100H${chart.steps()}"/>
    <#list chart.bars() as bar><rect x="${bar.step}.12" y="${100 - bar.height}" width=".76" height="${bar.height}"><title>${bar.label}</title></rect></#list>
  </svg>
  <div class="times" aria-hidden="true"><#list chart.times() as label><span>${label}</span></#list></div>
  </#if>
</figure>
</#macro>

<#-- A button for a page that asks the two ends. The script sets that page's answer into this one. -->
<#macro ask page label>
<form method="post" action="${line.link().at(page)}" data-quick><button name="ask" value="yes" id="ask-${page}">${label}</button></form>
</#macro>

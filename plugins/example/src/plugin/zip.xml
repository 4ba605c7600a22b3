<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>plugin</id>
  <formats>
    <format>zip</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/plugin/plugin.properties</source>
      <filtered>true</filtered>
    </file>
    <file>
      <source>${source.adapter}</source>
      <outputDirectory>lib</outputDirectory>
    </file>
    <file>
      <source>${destination.adapter}</source>
      <outputDirectory>lib</outputDirectory>
    </file>
  </files>
  <!-- This project's jar, and its libraries without those that the host provides. -->
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <scope>runtime</scope>
      <excludes>
        <exclude>org.slf4j:slf4j-api</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>

<?xml version="1.0" encoding="UTF-8"?>
<!-- The example job with all that it needs but Flink. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>example</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.testOutputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>io/tidemark/flink/example/**</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <scope>test</scope>
      <includes>
        <include>io.tidemark:*</include>
        <include>com.fasterxml.jackson.core:*</include>
        <include>de.siegmar:fastcsv</include>
        <include>info.picocli:picocli</include>
        <include>org.hdrhistogram:HdrHistogram</include>
        <include>it.unimi.dsi:fastutil-core</include>
      </includes>
      <unpack>true</unpack>
      <unpackOptions>
        <excludes>
          <exclude>**/module-info.class</exclude>
        </excludes>
      </unpackOptions>
    </dependencySet>
  </dependencySets>
</assembly>

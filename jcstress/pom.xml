<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tidemark</groupId>
    <artifactId>tidemark-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>tidemark-jcstress</artifactId>
  <name>Tidemark jcstress</name>
  <description>Concurrency tests and the gate around them.</description>

  <properties>
    <module.name>io.tidemark.jcstress</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-strategies</artifactId>
    </dependency>
  </dependencies>
</project>

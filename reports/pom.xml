<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.tidemark</groupId>
    <artifactId>tidemark-parent</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>tidemark-reports</artifactId>
  <name>Tidemark reports</name>
  <description>Statistics, charts, pages and the command line.</description>

  <properties>
    <module.name>io.tidemark.reports</module.name>
    <forkCount>2</forkCount>
    <!-- Further options for the bench command, under the profiles below. -->
    <bench.args/>
    <bench.profile/>
    <bench.phase>none</bench.phase>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-jmh</artifactId>
    </dependency>
    <dependency>
      <groupId>info.picocli</groupId>
      <artifactId>picocli</artifactId>
      <version>4.7.7</version>
    </dependency>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-advisor</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-conformance</artifactId>
    </dependency>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-connectors</artifactId>
    </dependency>
    <dependency>
      <groupId>org.knowm.xchart</groupId>
      <artifactId>xchart</artifactId>
      <version>3.8.8</version>
      <!-- Only for charts as PDF. -->
      <exclusions>
        <exclusion>
          <groupId>de.rototor.pdfbox</groupId>
          <artifactId>graphics2d</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>de.erichseifert.vectorgraphics2d</groupId>
      <artifactId>VectorGraphics2D</artifactId>
      <version>0.13</version>
    </dependency>
    <dependency>
      <groupId>com.samskivert</groupId>
      <artifactId>jmustache</artifactId>
      <version>1.16</version>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-math3</artifactId>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jsoup</groupId>
      <artifactId>jsoup</artifactId>
      <version>1.21.2</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.35.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <outputFile>${project.build.directory}/tidemark.jar</outputFile>
              <filters combine.children="append">
                <!-- What Parquet's reader loads of 20 MB. CodecsJarIT shows that it is enough. -->
                <filter>
                  <artifact>org.apache.hadoop:hadoop-client-api</artifact>
                  <includes>
                    <include>org/apache/hadoop/fs/*.class</include>
                    <include>org/apache/hadoop/io/Writable.class</include>
                    <include>org/apache/hadoop/io/compress/zlib/*.class</include>
                    <include>org/apache/hadoop/mapreduce/*.class</include>
                    <include>org/apache/hadoop/mapreduce/lib/input/*.class</include>
                  </includes>
                </filter>
              </filters>
              <transformers combine.children="append">
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <mainClass>io.tidemark.reports.cli.Tidemark</mainClass>
                  <manifestEntries>
                    <Implementation-Version>${project.version}</Implementation-Version>
                    <!-- The codecs load native code, of which JDK 24 and later would warn. -->
                    <Enable-Native-Access>ALL-UNNAMED</Enable-Native-Access>
                  </manifestEntries>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <argLine>-Djava.awt.headless=true -XX:TieredStopAtLevel=1</argLine>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <argLine>-Djava.awt.headless=true -XX:TieredStopAtLevel=1</argLine>
          <systemPropertyVariables>
            <tidemark.jar>${project.build.directory}/tidemark.jar</tidemark.jar>
          </systemPropertyVariables>
        </configuration>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <executions>
          <execution>
            <id>bench</id>
            <phase>${bench.phase}</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <workingDirectory>${project.parent.basedir}</workingDirectory>
              <inheritIo>true</inheritIo>
              <commandlineArgs>-jar reports/target/tidemark.jar bench --profile ${bench.profile} --out target/report --stress jcstress/target/stress-summary.json ${bench.args}</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>bench</id>
      <properties>
        <bench.profile>quick</bench.profile>
        <bench.phase>verify</bench.phase>
      </properties>
    </profile>
    <profile>
      <id>bench-full</id>
      <properties>
        <bench.profile>full</bench.profile>
        <bench.phase>verify</bench.phase>
      </properties>
    </profile>
    <profile>
      <id>flame</id>
      <properties>
        <bench.profile>flame</bench.profile>
        <bench.phase>verify</bench.phase>
      </properties>
    </profile>
  </profiles>
</project>

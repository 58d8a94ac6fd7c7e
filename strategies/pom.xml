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

  <artifactId>tidemark-strategies</artifactId>
  <name>Tidemark strategies</name>
  <description>Batch strategies, the tournament merger and their kernels.</description>

  <properties>
    <module.name>io.tidemark.strategies</module.name>
    <!-- Tests run on the class path, where they may use any library and share packages. -->
    <surefire.useModulePath>false</surefire.useModulePath>
    <!-- Without "exports": it asks for a transitive JSpecify, which users would need to compile. -->
    <xlint.args>-Xlint:all,-processing,-classfile,-path,-exports</xlint.args>
    <failsafe.useModulePath>false</failsafe.useModulePath>
    <arrow.version>19.0.0</arrow.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-core</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.tidemark</groupId>
      <artifactId>tidemark-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- For the manual's example on an Arrow vector. -->
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-vector</artifactId>
      <version>${arrow.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.arrow</groupId>
      <artifactId>arrow-memory-unsafe</artifactId>
      <version>${arrow.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <useModulePath>false</useModulePath>
            </configuration>
          </execution>
          <!-- The vector classes are part of the module, so they are compiled with its descriptor. -->
          <execution>
            <id>compile-vector</id>
            <configuration>
              <compileSourceRoots combine.self="override">
                <root>${project.basedir}/src/main/vector</root>
                <root>${project.build.sourceDirectory}</root>
              </compileSourceRoots>
              <includes>
                <include>module-info.java</include>
                <include>**/Vector*.java</include>
              </includes>
              <compilerArgs combine.children="append">
                <arg>--add-reads=${module.name}=jdk.incubator.vector</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- Arrow needs java.nio opened. -->
          <argLine>--add-modules=jdk.incubator.vector --add-opens=java.base/java.nio=ALL-UNNAMED</argLine>
        </configuration>
        <!-- The kernel tests run again at each vector width, and without the module. -->
        <executions>
          <execution>
            <id>no-module</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>-ea</argLine>
              <groups>kernel</groups>
              <reportNameSuffix>no-module</reportNameSuffix>
              <systemPropertyVariables>
                <tidemark.test.vectorBits>0</tidemark.test.vectorBits>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>128-bits</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector</argLine>
              <groups>kernel</groups>
              <reportNameSuffix>128-bits</reportNameSuffix>
              <systemPropertyVariables>
                <tidemark.test.vectorBits>128</tidemark.test.vectorBits>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>256-bits</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector</argLine>
              <groups>kernel</groups>
              <reportNameSuffix>256-bits</reportNameSuffix>
              <systemPropertyVariables>
                <tidemark.test.vectorBits>256</tidemark.test.vectorBits>
              </systemPropertyVariables>
            </configuration>
          </execution>
          <execution>
            <id>512-bits</id>
            <goals>
              <goal>test</goal>
            </goals>
            <configuration>
              <argLine>--add-modules=jdk.incubator.vector</argLine>
              <groups>kernel</groups>
              <reportNameSuffix>512-bits</reportNameSuffix>
              <systemPropertyVariables>
                <tidemark.test.vectorBits>512</tidemark.test.vectorBits>
              </systemPropertyVariables>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>build-helper-maven-plugin</artifactId>
        <version>3.6.1</version>
        <executions>
          <!-- After compiling, so that only the sources jar gains the folder. -->
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>add-source</goal>
            </goals>
            <configuration>
              <sources>
                <source>src/main/vector</source>
              </sources>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <configuration>
          <legacyMode>false</legacyMode>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
